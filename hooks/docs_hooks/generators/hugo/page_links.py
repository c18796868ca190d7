"""References that name a page by its file: `ref`, a menu's `pageRef`, and `[text](page.md)`."""

from docs_hooks.base import paths
from docs_hooks.generators.hugo import reasons, shortcodes
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.content import Item, Role, key_of
from docs_hooks.generators.hugo.page_names import FileLinks, HookNames, PageNames, bare, places
from docs_hooks.generators.hugo.permalinks import sanitized
from docs_hooks.generators.hugo.variants import Variant
from docs_hooks.markup.reference import Kind, Ref, Spelling
from docs_hooks.model.link import LINK, Link, Verdict, found, missing
from docs_hooks.model.target import FileTarget, url_target
from docs_hooks.resolve import guesses
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.urls import pending_link

_NO_HOOK = "Hugo publishes no Markdown file, and no render hook rewrites the link; use `relref`"


class PageLinks:
    def __init__(self, site: Site, build: Build) -> None:
        self._site, self._build, self._content = site, build, build.content

    def _target(self, ref: Ref, page: Item, names: PageNames) -> FileTarget | None:
        target = url_target(ref, page.path, self._site.source, names.accepts)
        return target and target._replace(path_rule=names)

    def by_name(self, path: str, page: Item, ref: Ref) -> list[Link]:
        """As `ref` reads a name."""
        keys = shortcodes.VARIANT_KEYS.items()
        named = {field: name.lower() for key, field in keys if (name := ref.options.get(key))}
        variant = page.variant._replace(**named)
        names = PageNames(self._build, variant)
        target = self._target(ref, page, names)
        if target is None:
            here = FileTarget(ref, page.path, "", "", names.accepts, tail=ref.target)
            return [Link(LINK, path, here, found(page.path))] if ref.target.startswith("#") else []
        # Without quotes, an argument cannot hold a `/`.
        target = target._replace(may_rewrite=ref.spelling is not Spelling.NO_SPACES)
        matches = names.matches(self._build, target.stem, page.path)
        if len(matches) == 1 and names.accepts(matches[0].path):
            return [Link(LINK, path, target, found(matches[0].path))]
        verdict = self._why_not(target, variant, matches)
        return self._site.file_resolver.link(LINK, path, target, verdict)

    def _why_not(self, target: FileTarget, variant: Variant, matches: list[Item]) -> Verdict | None:
        """The verdict on a name that no one page answers."""
        build, content, stem = self._build, self._content, target.stem
        if target.ref.options.get("tag") in build.templates.shortcodes:
            return reasons.OWN_SHORTCODE
        if len(matches) > 1:
            first, second, *_ = matches
            return missing(f"it is ambiguous: {first.path} and {second.path} have that name")
        if matches:
            return missing(f"{matches[0].path} {content.why_unbuilt(matches[0])}")
        namesakes = content.named(bare(content, stem)[1:], variant) if stem.rfind("/") == 0 else []
        if len(namesakes) == 1 and content.command.is_old:
            return reasons.OLD_RELEASE
        keys = list(map(key_of, places(content, stem, content.by_path[target.page])))
        if any(key.partition("/")[0] in build.taxonomies for key in keys):
            return reasons.TAXONOMY
        for folder, reason in build.unseen_folders:
            if "/" not in stem or any(paths.is_within(key, folder) for key in keys):
                return reason
        top, is_below, _ = keys[-1].partition("/")
        is_foreign = target.is_absolute and is_below and (variant, top) not in content.pages
        return guesses.THEME if is_foreign and build.mounts.absent_themes else None

    def by_file(self, path: str, page: Item, ref: Ref) -> list[Link]:
        """A link to a Markdown file, which needs both that file and something to rewrite it."""
        build, files, urls = self._build, self._site.file_resolver, self._site.url_resolver
        target = self._target(ref, page, FileLinks(build, page.variant))
        if target is None:
            return []
        verdict, url = files.judge(target), build.addresses.url_from(page, target.stem)
        if not (verdict.is_missing or self._is_left_as_written(ref, verdict, url)):
            return files.link(LINK, path, target)
        if url is not None and urls.file_at(url):
            return pending_link(LINK, path, urls.target(ref, page.path))
        if verdict.is_found:
            return [Link(LINK, path, target._replace(may_rewrite=False), missing(_NO_HOOK))]
        # Many hooks make an address of it by dropping the suffix.
        is_page = url is not None and urls.file_at(bare(self._content, url).rstrip("."))
        if is_page and build.may_have_hook("link"):
            return files.link(LINK, path, target, reasons.OWN_TEMPLATE)
        return files.link(LINK, path, target, build.unseen_file(url or ""))

    def _is_left_as_written(self, ref: Ref, verdict: Verdict, url: str | None) -> bool:
        """Whether a link to a page's file surely reaches the browser, and no rule of the server."""
        build = self._build
        if not ref.certain or url is None or verdict.file not in self._content.by_path:
            return False
        if build.may_have_hook("link") or build.templates.may_rewrite_file_links:
            return False
        return self._site.url_resolver.answer(url) is None

    def through_hook(self, link: Link) -> Link:
        """A link with no suffix, which a render hook may read as a name before it is an address."""
        page, ref = self._content.by_path.get(link.target.page), link.target.ref
        if page is None or ref.kind is not Kind.LINK or self._build.hook_finds_pages is False:
            return link
        target = self._target(ref, page, HookNames(self._build, page.variant))
        if target is None:
            return link
        is_sure = self._build.hook_finds_pages
        file = next(filter(target.accepts, target.candidates()), "")
        if link.verdict.is_found and file in ("", link.verdict.file):
            return link
        if link.verdict.is_found and not is_sure:  # its anchor may be in either page
            return link._replace(target=link.target._replace(ref=ref._replace(certain=False)))
        if file:
            return link._replace(target=target, verdict=found(file))
        return link._replace(target=target) if self._is_meant_as_a_name(target, page) else link

    def _is_meant_as_a_name(self, target: FileTarget, page: Item) -> bool:
        """For a dead link that reads one way as a name, and another way as an address."""
        is_sure, stem = bool(self._build.hook_finds_pages), target.stem
        if page.role is not Role.BRANCH and not target.is_absolute:
            return is_sure or (page.role is Role.SINGLE and not stem.startswith(".."))
        return is_sure and sanitized(self._content, stem) != stem
