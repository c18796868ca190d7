"""unused-images: some file mentions every image under a site.

Images are used from templates, style sheets, settings and code, so any mention of the name counts.
"""

import re
from collections.abc import Iterable, Iterator

from docs_hooks.baseline import FILE as BASELINE
from docs_hooks.finding import Finding, Result
from docs_hooks.project import Project
from docs_hooks.repo import paths
from docs_hooks.repo.tree import Tree
from docs_hooks.sites.plain import is_not_ours
from docs_hooks.sites.site import Focus, Site
from docs_hooks.sites.target import unquoted
from docs_hooks.text import composed

_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp", ".ico")
_ENDING = re.compile(rf"\.(?i:{'|'.join(suffix[1:] for suffix in _SUFFIXES)}|\*)(?![^\W_])")
_PATH_BACKWARDS = re.compile(r"[\w./%@+~*{}$-]*")
_NOT_TEXT = (
    *_SUFFIXES[:4],
    *_SUFFIXES[5:],
    ".pdf",
    ".zip",
    ".gz",
    ".mo",
    ".woff",
    ".woff2",
    ".ttf",
    ".mp4",
)
# Browsers and themes ask for these by name.
_ASKED_FOR = re.compile(r"(?:^|/)(?:favicon|apple-touch-icon|android-chrome|mstile|\.icons/)")


def check(project: Project, focus: Focus) -> Iterator[Result]:
    yield from project.problems()
    tree = project.tree
    sites = [site for site in project.sites if site.kind not in ("none", "unreadable")]
    images = {image for site in sites for image in _images(site)}
    # A link's target is used under the link's name.
    images -= {tree.resolve(link) for link in images if not tree.is_plain_file(link)}
    if focus is not None:
        keys = set(map(_key, images & focus))
        images = {image for image in images if _key(image) in keys} if keys else set()
    unused = _Unused(images, sites)
    # Most images are mentioned nearby, so the search seldom has to leave the sites.
    near = [path for path in sorted(focus or ()) if path in tree.entries]
    near += (path for site in sites for path in tree.under(site.source))
    for path in dict.fromkeys([*near, *tree.entries]):
        if not unused:
            return
        if not path.lower().endswith(_NOT_TEXT) and path != BASELINE:
            unused.strike(tree, path)
    for image in unused.images():
        message = "no page, template, style sheet or setting mentions this image"
        yield Finding(
            image, 1, 1, "image-unused", "", message, "use it, or remove it with `git rm`"
        )


def _images(site: Site) -> Iterator[str]:
    for path in site.tree.under(site.source):
        is_candidate = path.lower().endswith(_SUFFIXES) and not _ASKED_FOR.search(path)
        if (
            is_candidate
            and not is_not_ours(paths.below(path, site.source))
            and not site.settings.is_generated(path)
        ):
            yield path


def _mentions(text: str) -> Iterator[str]:
    """Each path that ends like an image, back to the first character that may not be part of it."""
    for ending in _ENDING.finditer(text):
        before = text[max(ending.start() - 255, 0) : ending.start()]
        before = composed(_unescaped(before) if "\\" in before else before)[::-1]
        path = _PATH_BACKWARDS.match(before)
        yield composed(unquoted((path[0][::-1] if path else "") + ending[0]))


def _unescaped(text: str) -> str:
    """Without Markdown's backslashes, and with JSON's `\\u00e9` as its letter."""
    return re.sub(
        r"\\u([0-9a-f]{4})|\\(?=[_-])", lambda e: chr(int(e[1], 16)) if e[1] else "", text
    )


def _key(path: str) -> str:
    """What an image and any mention of it share: the last word of the name, without suffixes."""
    stem = paths.name_of(composed(path)).rpartition(".")[0]
    stem = re.sub(r"\.[a-z]{2}(?:[-_][A-Za-z]+)?$|@[23]x$", "", stem)  # a variant of the same image
    return re.split(r"[^\w.@+~-]", stem)[-1]


def mentioned(tree: Tree, texts: Iterable[str]) -> set[str]:
    """The images in `tree` that these texts may be using."""
    mentions = {mention for text in texts for mention in _mentions(text)}
    if not mentions:
        return set()
    keys = set(map(_key, mentions))
    is_open = any(map(_is_computed, mentions))
    return {
        p for p in tree.entries if p.lower().endswith(_SUFFIXES) and (is_open or _key(p) in keys)
    }


def _is_computed(mention: str) -> bool:
    return re.search(r"[{}$*]|%s", mention.removesuffix(".*")) is not None


class _Unused:
    """The images of which no mention has been seen yet."""

    def __init__(self, images: Iterable[str], sites: list[Site]) -> None:
        self._sites = sites
        self._by_key: dict[str, set[str]] = {}
        for image in images:
            self._by_key.setdefault(_key(image), set()).add(image)

    def __bool__(self) -> bool:
        return bool(self._by_key)

    def images(self) -> list[str]:
        return [image for images in self._by_key.values() for image in images]

    def strike(self, tree: Tree, path: str) -> None:
        text = tree.peek(path)
        for mention in set(_mentions(text)):
            if _is_computed(mention):
                self._remove(self._computed(text, mention))
            elif namesakes := self._by_key.get(_key(mention)):
                suffix = "." + mention.rpartition(".")[2].lower()
                images = [image for image in namesakes if suffix in (".*", paths.suffix_of(image))]
                # A path that works from the mentioning file says which of the namesakes it means.
                exact = paths.join(paths.folder_of(path), mention)
                if (
                    exact
                    and "/" in mention
                    and tree.is_plain_file(exact)
                    and self._is_final(path, images, exact)
                ):
                    images = [
                        image
                        for image in images
                        if paths.folder_of(image) == paths.folder_of(exact)
                    ]
                self._remove(images)

    def _is_final(self, path: str, images: list[str], exact: str) -> bool:
        """False for a fragment, whose paths start at the page that includes it."""
        return images == [exact] or not any(path in site.fragments for site in self._sites)

    def _computed(self, text: str, mention: str) -> list[str]:
        """For `logos/{{ name }}.png`: the images of that kind in a folder of that name."""
        suffix = paths.suffix_of(mention)
        folders = re.findall(
            rf"(?<![\w-])([\w-]+)/[\w-]{{0,40}}(?:[{{$*]|%s)[^/\n]{{0,120}}{re.escape(suffix)}",
            text,
        )
        return [
            i
            for i in self.images()
            if paths.suffix_of(i) == suffix and paths.name_of(paths.folder_of(i)) in folders
        ]

    def _remove(self, images: list[str]) -> None:
        for image in images:
            key = _key(image)
            self._by_key[key].discard(image)
            if not self._by_key[key]:
                del self._by_key[key]
