"""unused-images: some file mentions every image under a site."""

from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.checks.check import Check
from docs_hooks.facts.probe import Probe
from docs_hooks.finding import Finding, Result
from docs_hooks.markup import mentions
from docs_hooks.markup.mentions import IMAGE_SUFFIXES, last_word
from docs_hooks.model.statements import Focus
from docs_hooks.project import Project
from docs_hooks.repo.tree import Tree
from docs_hooks.resolve.ownership import is_not_ours
from docs_hooks.resolve.site import Site
from docs_hooks.settings import BASELINE

_NOT_TEXT = deferred(r"(?i)\.(?:png|jpe?g|gif|webp|avif|ico|pdf|zip|gz|mo|woff2?|ttf|mp4)$")
# Browsers and themes ask for these without their full name.
_ASKED_FOR = deferred(r"(?:^|/)(?:favicon|apple-touch-icon|android-chrome|mstile|\.icons/)")
_MESSAGE = "no page, template, style sheet or setting mentions this image"


def _mentions(text: str) -> tuple[set[str], set[tuple[str, str]]]:
    found = set(mentions.mentions(text))
    is_computed = any(map(mentions.is_computed, found))
    return found, mentions.computed_mentions(text) if is_computed else set()


_MENTIONS = Probe(_mentions, lambda path: path != BASELINE and not _NOT_TEXT.search(path))


def _run(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Result]:
    yield from project.problems()
    tree = project.tree
    sites = [site for site in project.sites if site.info.is_judged]
    unused = paths.grouped(_images(tree, sites, focus), last_word)
    # Most images are mentioned nearby, so the search seldom has to leave the sites.
    near = [*sorted(focus or ()), *(path for site in sites for path in tree.under(site.source))]
    for path in dict.fromkeys([*near, *tree.entries]):
        if not unused:
            return
        if _MENTIONS.applies(path):
            for image in set(_used_by(path, project, unused)):
                unused[last_word(image)].remove(image)
                if not unused[last_word(image)]:
                    del unused[last_word(image)]
    for image in (image for group in unused.values() for image in group):
        yield Finding(image, 1, 1, "image-unused", "", _MESSAGE, "use it, or `git rm` it")


def _images(tree: Tree, sites: list[Site], focus: Focus) -> set[str]:
    images = set()
    for site in sites:
        for path in filter(_is_image, site.pages.assets()):
            is_exempt = _ASKED_FOR.search(path) or is_not_ours(path.removeprefix(site.source))
            if not (is_exempt or site.context.settings.is_generated(path)):
                images.add(path)
    # A link's target is used under the link's name.
    images -= {tree.resolve(link) for link in images if not tree.is_plain_file(link)}
    return images if focus is None else images & focus


def _is_image(path: str) -> bool:
    return path.lower().endswith(IMAGE_SUFFIXES)


def _used_by(path: str, project: Project, unused: dict[str, list[str]]) -> Iterator[str]:
    tree = project.tree
    found, kinds = project.ask(_MENTIONS, path)
    if kinds:
        for image in (image for group in unused.values() for image in group):
            if (paths.name_of(paths.folder_of(image)), paths.suffix_of(image)) in kinds:
                yield image
    for mention in found:
        suffix = "." + mention.rpartition(".")[2].lower()
        namesakes = unused.get(last_word(mention), ())
        images = [image for image in namesakes if suffix in (".*", paths.suffix_of(image))]
        exact = paths.join(paths.folder_of(path), mention) if "/" in mention else None
        # A path that works from here says which namesake it means, unless a page includes it.
        is_exact = images and exact and images != [exact] and tree.is_plain_file(exact)
        if is_exact and not project.index.including(path):
            images = [
                image for image in images if paths.folder_of(image) == paths.folder_of(exact or "")
            ]
        yield from images


CHECK = Check(_run, probes=[_MENTIONS])
