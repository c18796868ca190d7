"""Images. Hugo copies their addresses as written, unless a render hook or shortcode steps in."""

from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.generators.hugo import reasons
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.content import Item, Role
from docs_hooks.generators.hugo.file_names import FileNames, url_from
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import IMAGE, Link, Verdict, found, missing
from docs_hooks.model.target import FileTarget, url_target
from docs_hooks.resolve import guesses
from docs_hooks.resolve.site import Site


class Images:
    def __init__(self, site: Site, build: Build) -> None:
        self._site, self._build = site, build

    def of(self, path: str, page: Item, ref: Ref) -> list[Link]:
        has_hook = "argument" in ref.options or self._has_own_template(ref)
        names = FileNames(self._build, has_hook=has_hook)
        target = url_target(ref, page.path, self._site.source, names.accepts)
        if target is None:
            return []
        target = target._replace(path_rule=names)
        files = target.candidates()
        is_markdown = ref.kind is Kind.INLINE_IMAGE
        if "tag" in ref.options or (is_markdown and self._build.may_have_hook("image")):
            name = target.stem.lstrip("/")  # a page's own resource is found after a `/` too
            is_inside = page.role is not Role.SINGLE and not name.startswith("..")
            resources = names.beside(name, page) if is_inside else []
            files = [*files, *resources] if is_markdown else [*resources, *files]
            files += names.in_assets(target.stem)
        if file := next(filter(names.accepts, files), None):
            return [Link(IMAGE, path, target, found(file))]
        return self._site.file_resolver.link(
            IMAGE, path, target, self._without_a_file(target, page, names)
        )

    def _has_own_template(self, ref: Ref) -> bool:
        templates = self._build.templates
        if "tag" in ref.options:
            return templates.shortcode(ref.options["tag"]) is not None
        return ref.kind is Kind.INLINE_IMAGE and templates.hook("image") is not None

    def _without_a_file(self, target: FileTarget, page: Item, names: FileNames) -> Verdict | None:
        build, stem = self._build, target.stem
        if stem.startswith("["):  # such as `[logo]`, which the ASF's download script fills in
            return guesses.PLACEHOLDER
        if any(map(names.accepts, names.beside(stem, page))):
            return reasons.FROM_THE_FILE
        has_unseen_layouts = any(mount.component == "layouts" for mount in build.mounts.unseen)
        may_search = has_unseen_layouts or self._has_own_template(target.ref)
        if may_search and paths.name_of(stem) in self._file_names:
            return reasons.OWN_TEMPLATE
        url = url_from(build, stem, page)
        if url is None:
            return reasons.ADDRESSES
        if any(map(names.accepts, self._in_other_languages(url, page))):
            return reasons.OTHER_LANGUAGE
        top = url.partition("/")[0]
        if build.mounts.absent_themes and not self._stays_in_its_section(target, page, top):
            return guesses.THEME
        if target.is_absolute and not stem.startswith(build.base_path) and not self._has(top):
            return guesses.OTHER_ROOT
        if self._site.url_resolver.redirect_at(url):
            return reasons.REDIRECTED
        if reason := build.unseen_file(url, "static", "content"):
            return reason
        return None if target.is_absolute else missing(f"from the page's address it is /{url}")

    def _in_other_languages(self, url: str, page: Item) -> list[str]:
        build, variants = self._build, self._build.variants
        inside = url.removeprefix(variants.prefix(page.variant))
        original = variants.prefix(variants.default) + inside
        return [*build.mounts.files_at("content", inside), *build.addresses.resources_at(original)]

    def _stays_in_its_section(self, target: FileTarget, page: Item, top: str) -> bool:
        """There a theme has no files. But its hook may start the path at the site's root."""
        own = self._build.addresses.of_page(page) or ""
        from_root = self._build.mounts.files_at("static", paths.join("", target.stem) or "")
        is_near = not target.is_absolute and own.startswith(top + "/")
        return is_near and not any(map(target.accepts, from_root))

    def _has(self, top: str) -> bool:
        mounts = self._build.mounts
        folders = [*mounts.files_at("static", top), *mounts.files_at("content", top)]
        return any(map(self._build.tree.is_folder, folders))

    @cached_property
    def _file_names(self) -> set[str]:
        build = self._build
        return {paths.name_of(path) for m in build.mounts.all for path in build.tree.walk(m.source)}
