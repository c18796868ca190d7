"""Images. Hugo copies their addresses as written, unless a render hook or shortcode steps in."""

from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.generators.hugo import reasons
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.content import Item, Role
from docs_hooks.generators.hugo.file_names import ANYWHERE, ASSETS, NEAR, FileNames, Start
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import IMAGE, Link, Verdict, found, missing
from docs_hooks.model.target import FileTarget, url_target
from docs_hooks.resolve import guesses
from docs_hooks.resolve.site import Site


class Images:
    def __init__(self, site: Site, build: Build) -> None:
        self._site, self._build = site, build

    def of(self, path: str, page: Item, ref: Ref) -> list[Link]:
        target = url_target(ref, page.path, self._site.source, self._site.tree.has_file)
        if target is None:
            return []
        target = target._replace(path_rule=FileNames(self._build, self._starts(target, page)))
        if file := next(filter(target.accepts, target.candidates()), None):
            return [Link(IMAGE, path, target, found(file))]
        return self._site.file_resolver.link(IMAGE, path, target, self._why_not(target, page))

    def _starts(self, target: FileTarget, page: Item) -> tuple[Start, ...]:
        """Where a template may look. Hugo's own try the page's resources, and then the assets."""
        ref = target.ref
        if "argument" in ref.options:
            return ANYWHERE
        is_hooked = ref.kind is Kind.INLINE_IMAGE and self._build.may_have_hook("image")
        if not (is_hooked or "tag" in ref.options):
            return ()
        is_inside = page.role is not Role.SINGLE and not target.stem.startswith("..")
        return (*NEAR, ASSETS) if is_inside or self._has_own_template(ref) else (ASSETS,)

    def _has_own_template(self, ref: Ref) -> bool:
        templates = self._build.templates
        is_hooked = ref.kind is Kind.INLINE_IMAGE and "image" in templates.hooks
        return is_hooked or ref.options.get("tag") in templates.shortcodes

    def _why_not(self, target: FileTarget, page: Item) -> Verdict | None:
        """The verdict on an image that no file answers."""
        build, mounts, stem = self._build, self._build.mounts, target.stem
        if stem.startswith("["):  # such as `[logo]`, which the ASF's download script fills in
            return guesses.PLACEHOLDER
        near = (file for start in NEAR for file in start.files(build, stem, page))
        if not target.is_absolute and any(map(target.accepts, near)):
            return reasons.FROM_THE_FILE
        may_search = mounts.lacks_layouts or self._has_own_template(target.ref)
        if may_search and paths.name_of(stem) in self._file_names:
            return reasons.OWN_TEMPLATE
        url = build.addresses.url_from(page, stem)
        if url is None:
            return reasons.ADDRESSES
        inside = url.removeprefix(build.variants.prefix(page.variant))
        if any(map(target.accepts, mounts.files_at("content", inside))):
            return reasons.OTHER_LANGUAGE
        top = url.partition("/")[0]
        if mounts.absent_themes and not self._stays_in_its_section(target, page, top):
            return guesses.THEME
        tops = [*mounts.files_at("static", top), *mounts.files_at("content", top)]
        is_ours = stem.startswith(build.config.base_path) or any(map(build.tree.is_folder, tops))
        if target.is_absolute and not is_ours:
            return guesses.OTHER_ROOT
        if self._site.url_resolver.redirect_at(url):
            return reasons.REDIRECTED
        from_the_page = missing(f"from the page's address it is /{url}")
        return build.unseen_file(url) or (None if target.is_absolute else from_the_page)

    def _stays_in_its_section(self, target: FileTarget, page: Item, top: str) -> bool:
        """There a theme has no files. But its hook may start the path at the site's root."""
        own = self._build.addresses.of_page(page) or ""
        from_root = Start("static").files(self._build, target.stem, page)
        is_near = not target.is_absolute and own.startswith(top + "/")
        return is_near and not any(map(target.accepts, from_root))

    @cached_property
    def _file_names(self) -> set[str]:
        build = self._build
        return {paths.name_of(path) for m in build.mounts.all for path in build.tree.walk(m.source)}
