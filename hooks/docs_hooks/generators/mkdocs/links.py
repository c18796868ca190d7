"""What a link or an image in a page names."""

import posixpath
from collections.abc import Iterable, Iterator

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.generators.mkdocs import reasons
from docs_hooks.generators.mkdocs.config import UNKNOWN_LEVEL
from docs_hooks.generators.mkdocs.includes import REBASED
from docs_hooks.generators.mkdocs.plugins import Does
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.markup.values import ABSENT
from docs_hooks.model.link import Link, Verdict, found, missing
from docs_hooks.model.target import Bounds, FileTarget, names_a_file, url_target
from docs_hooks.resolve import guesses
from docs_hooks.sites.pages import Part
from docs_hooks.sites.site import IMAGE, IMAGE_KINDS, LINK

# Something that a plugin or hook fills in, in any of the usual notations.
_PLACEHOLDER = deferred(r"[{}$<>*]|\[\[|%%|^@|^~")
_RAW_HTML = (Kind.HTML_IMAGE, Kind.HYPERLINK)


class Reference:
    """MkDocs looks a path up among its files. What it does not find there, the browser gets."""

    def __init__(self, site: Sources, part: Part, ref: Ref, doubt: Verdict | None) -> None:
        self._site, self._layout, self._ref = site, site.layout, ref
        self._page, self._path = part.page, part.path
        self._rule = IMAGE if ref.kind in IMAGE_KINDS else LINK
        self._language = site.language_of(part.page)
        exactly, self._home = part.options.get(REBASED, ("exactly", part.page))
        self._doubt = doubt if exactly else guesses.ROUGH_ADDRESS

    def links(self) -> Iterable[Link]:
        site, kind = self._site, self._ref.kind
        mount = self._layout.mount_of(self._page) or self._layout.mounts[0]
        target = url_target(self._ref, self._home, site.source, self._layout.has_in(mount.source))
        if target is None:
            return ()
        if _PLACEHOLDER.search(target.stem):
            self._doubt = guesses.PLACEHOLDER
        if target.is_absolute:
            return self._from_the_root(target)
        if kind is Kind.HYPERLINK and (self._is_address(target) or not site.options.is_zensical):
            return self._to_address()
        if kind is Kind.HTML_IMAGE and not site.options.is_zensical:
            return self._raw_image(target)
        if mount.alias and not paths.is_within(target.location() or "\0", mount.source):
            target = target._replace(start=self._folder_in_site, accepts=self._layout.has)
        return self._from_the_file(target)

    def _to_file(self, target: FileTarget, otherwise: Verdict | None = None) -> list[Link]:
        otherwise = self._doubt or otherwise
        return self._site.file_link(self._rule, self._path, target, self._language, otherwise)

    def _with(self, verdict: Verdict, target: FileTarget) -> list[Link]:
        (link,) = self._site.link(self._rule, self._path, target)
        return [link if link.verdict is guesses.SILENCED else link._replace(verdict=verdict)]

    def _is_there(self, target: FileTarget) -> bool:
        return self._site.file_for(target, self._language) is not None

    def _is_address(self, target: FileTarget) -> bool:
        is_built = target.tail.startswith("/") or target.stem.endswith(".html")
        return self._rule == LINK and (is_built or not names_a_file(target.stem))

    def _from_the_file(self, target: FileTarget) -> list[Link]:
        is_detour = self._leaves_the_site(target)
        if self._is_there(target) and not is_detour:
            return self._to_file(target)
        if self._is_address(target):
            return self._to_address(is_strict=not paths.suffix_of(target.stem))
        # Zensical rewrites every path, though its early releases passed over raw HTML.
        is_rewritten = self._site.options.is_zensical and self._ref.kind not in _RAW_HTML
        is_left_alone = not (target.stem.endswith(".md") or is_rewritten)
        # A browser finds its way back only if the site is served from a folder of that name.
        comes_back = self._site.roots[0][1].endswith(f"/{paths.name_of(self._site.source)}/")
        is_lost = is_detour and self._is_there(target) and not comes_back
        if is_left_alone and not is_lost and (file := self._served_file(target)):
            return self._with(reasons.AS_SERVED._replace(file=file), target)
        if is_detour and self._is_there(target):
            return self._dead(target, "MkDocs follows no path that leaves `docs_dir`")
        return self._to_file(target)

    def _dead(self, target: FileTarget, why: str) -> list[Link]:
        """A link that does not work, even if its file is there."""
        otherwise = self._doubt or missing(why)
        return self._site.link(self._rule, self._path, target._replace(accepts=_nothing), otherwise)

    def _leaves_the_site(self, target: FileTarget) -> bool:
        if self._home != self._page or not target.stem.startswith(".."):
            return False
        folder = paths.folder_of(self._site.name_of(self._page))
        return paths.join(folder, target.stem) is None

    def _folder_in_site(self, page: str) -> str:
        return paths.child(self._site.source, paths.folder_of(self._site.name_of(page))).rstrip("/")

    def _url_folder(self, page: str) -> str:
        """The folder that the built page is served from, as if the site were built in place."""
        site = self._site
        # A page that has moved away is asked about too.
        url = site.url_of(page) if page in site.pages else site.page_urls(site.name_of(page))[0]
        return paths.join(site.source, paths.folder_of(url or "") + self._shift) or ""

    @property
    def _shift(self) -> str:
        """What include-markdown puts before the fragment's paths."""
        if self._home == self._page:
            return ""
        return "/" + paths.relative(paths.folder_of(self._home), paths.folder_of(self._page))

    def _served(self, target: FileTarget) -> FileTarget:
        return target._replace(
            page=self._page,
            start=self._url_folder,
            bounds=Bounds.SERVED,
            may_rewrite=not self._shift,
        )

    def _served_file(self, target: FileTarget) -> str | None:
        """The file that a browser gets, which starts the path at the page's address."""
        served, site = self._served(target), self._site
        address = served.location()
        if address is None:
            return None
        file = site.file_for(served, self._language)
        if (file is None or site.blog_of(file)) and (site.blogs or self._language):
            return site.addresses.get(paths.below(address, site.source))
        return file

    def _raw_image(self, target: FileTarget) -> list[Link]:
        """Zensical starts it at the file, and may be what builds a mkdocs.yml."""
        site, file = self._site, self._served_file(target)
        if file:
            return [Link(self._rule, self._path, self._served(target), found(file))]
        if site.url_of(self._page) is None:
            return self._to_file(target, guesses.ROUGH_ADDRESS)
        if file := site.file_for(target, self._language):
            return self._with(reasons.OTHER_BUILDER._replace(file=file), self._served(target))
        return site.link(self._rule, self._path, self._served(target), self._doubt)

    def _from_the_root(self, target: FileTarget) -> list[Link]:
        site = self._site
        target = target._replace(accepts=self._layout.has_in(site.source))
        is_from_docs = site.options.validation("links", "absolute_links") == "relative_to_docs"
        is_from_docs &= site.options.is_zensical or self._ref.kind not in _RAW_HTML
        if is_from_docs and (self._is_there(target) or not self._is_address(target)):
            return self._to_file(target)
        if self._rule == LINK:
            return self._to_source(target) if target.stem.endswith(".md") else self._to_address()
        base = site.roots[0][1].rstrip("/")
        below = target._replace(lead=base, stem=target.stem.removeprefix(base))
        if base and target.stem.startswith(base + "/"):
            return self._to_file(
                target if self._is_there(target) > self._is_there(below) else below
            )
        is_ours = site.tree.is_folder(paths.child(site.source, target.stem.split("/")[1]))
        return self._to_file(target, None if is_ours else guesses.OTHER_ROOT)

    def _to_source(self, target: FileTarget) -> list[Link]:
        """A path from the root reaches the browser as it is, and no site has `.md` files."""
        site, options = self._site, self._site.options
        is_hidden = options.validation("links", "absolute_links") in ("ignore", UNKNOWN_LEVEL)
        if is_hidden or self._doubt or options.scripts or options.plugin_that(Does.SERVE_SOURCES):
            return self._to_address()
        if site.answer(target.stem.removeprefix(site.roots[0][1])):  # a redirect
            return self._to_address()
        why = "a path that starts with `/` is not turned into the page's address"
        return self._dead(target._replace(may_rewrite=False), why)

    def _to_address(self, *, is_strict: bool = False) -> list[Link]:
        site = self._site
        address = site.address(self._ref, self._page)
        if address is None or self._doubt is guesses.PLACEHOLDER:
            return []
        if site.options.is_zensical and not site.blog_of(self._page):  # it starts at the file
            folder = paths.folder_of(site.name_of(self._page))
            address = address._replace(start=site.roots[0][1] + paths.child(folder, ""))
        if self._shift:
            start = posixpath.normpath(address.start + self._shift[1:]).rstrip("/") + "/"
            address = address._replace(start=start, may_rewrite=False)
        (link,) = site.address_link(self._rule, self._path, address)
        is_strict &= site.options.validation("links", "unrecognized_links") == "warn"
        if not is_strict or self._doubt or site.address_doubt():
            return [link]
        link = site.looked_up(link)
        source = paths.child(site.source, address.path.removeprefix(site.roots[0][1]).strip("/"))
        if link.verdict is guesses.OTHER_PUBLISHER and not site.why_generated(source + ".md"):
            return [link._replace(verdict=missing("no page has that address"))]
        return [link]


def related_links(site: Sources, page: str) -> Iterator[Link]:
    """The `links` in a post's front matter, which start at `docs_dir` as the nav's entries do."""
    listed = site.matter(page)["links"] if site.blog_of(page) else ABSENT
    file, language = site.tree.resolve(page) or page, site.language_of(page)
    for _, value in listed.leaves():
        target = url_target(value.ref(), page, site.source, site.layout.has)
        if target and not target.is_absolute and paths.suffix_of(target.stem):
            target = target._replace(start=lambda _: site.source)
            yield from site.file_link(LINK, file, target, language)


def _nothing(path: str) -> bool:
    return False
