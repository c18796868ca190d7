"""The labels and anchors that a local change adds or withdraws, and who may refer to them."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache

from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.comparison import MARKUP_SUFFIXES, Comparison
from docs_hooks.markup import name_search
from docs_hooks.markup.reference import ANCHORS, DEFINITIONS, LINKS, NAMES, Kind, Ref
from docs_hooks.model.link import Link, Loss
from docs_hooks.model.target import NameTarget
from docs_hooks.repair.readers import same_site
from docs_hooks.resolve.anchors import GITHUB
from docs_hooks.sites.reader import scan
from docs_hooks.sites.site import Site

# What a line holds if it makes a renderer add text or anchors: a directive, tag or snippet.
_GENERATES = deferred(r"\{[{%!a-z]|::|8<|<[A-Z]|<script|^import ", re.MULTILINE)
_LABEL_IN_CODE = deferred(r"\.\. _`?([^`\n]{1,200}?)`?:")
_MANY_WORDS = 100


class ChangedNames:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison, self._now = comparison, comparison.now
        self._labels: set[str] = set()  # as `name_search` gives their words
        self._anchors: set[str] = set()
        self._is_unbounded = False  # a doubt may have ended, whatever name it was about
        for path in sorted(comparison.changed & comparison.edited_markup):
            self._take(path)

    def _take(self, path: str) -> None:
        now, comparison = self._now, self._comparison
        texts = comparison.old_texts(path)
        readers = {*now.neighbours.around(path), *now.neighbours.including(path)}
        self._is_unbounded |= any(site.may_change_doubts(path, texts) for site in readers)
        in_code = {*_LABEL_IN_CODE.findall(now.tree.peek(path))}
        for old_text in texts:
            lost = {*_LABEL_IN_CODE.findall(old_text)} - in_code
            self._labels.update(map(name_search.word_of, lost))
        shown = [now.renderers[-1]] if texts and path.endswith((".md", ".markdown", ".rst")) else []
        for site in (*readers, *shown):
            pages = [path] if site in shown else list(site.pages_in(frozenset([path])))
            if pages and not (texts and self._is_as_it_was(site, pages[0], path, texts)):
                self._compare(site, pages)

    def _is_as_it_was(self, site: Site, page: str, path: str, old_texts: list[str]) -> bool:
        """Whether the file defines and brings in just what it did, which spares the old tree."""
        lines = {*self._now.tree.peek(path).split("\n")}
        if any(_GENERATES.search("\n".join({*old.split("\n")} ^ lines)) for old in old_texts):
            return False
        parts = [part for part in site.parts(page) if part.path == path]
        if any(part.clip or part.dialect.syntax == "notebook" for part in parts):
            return False
        wanted = LINKS | NAMES | ANCHORS
        try:
            return all(
                _outline(scan(old, part.dialect, wanted)) == _outline(site.refs(part, wanted))
                for part in parts
                for old in old_texts
            )
        except Unreadable:
            return False

    def _compare(self, site: Site, pages: list[str]) -> None:
        is_plain = site is self._now.renderers[-1]
        for _, project in self._comparison.before:
            old = same_site(project, site)
            if old is None:
                self._is_unbounded = True
                continue
            for page in pages:
                was_there = project.tree.exists(page)
                before, after = _labels(old, page) if was_there else Counter(), _labels(site, page)
                changed = (before - after) + (after - before)
                self._labels.update(name_search.word_of(name) for name, *_ in changed)
                if was_there:
                    rules = GITHUB if is_plain else None
                    had, has = old.anchors(page, rules), site.anchors(page, rules)
                    self._anchors |= had.names() - has.names()
                    self._is_unbounded |= bool(had.doubt and not has.doubt)

    @property
    def withdraws_anchors(self) -> bool:
        return self._is_unbounded or bool(self._anchors)

    def users(self) -> frozenset[str] | None:
        """The files whose text holds one of the names; None for all."""
        if self._is_unbounded:
            return None
        return frozenset([*self.label_users, *self._anchor_users()])

    @cached_property
    def label_users(self) -> list[str]:
        words, now = self._labels, self._now
        sites = (site for site in now.sites if words and site.has_labels)
        files = {path for site in sites for path in (*site.pages, *site.fragments)}
        if len(words) > _MANY_WORDS:
            return list(files)
        return [path for path in files if name_search.mentions(now.tree.peek(path), words)]

    def _anchor_users(self) -> Iterable[str]:
        if not self._anchors:
            return ()
        from docs_hooks.checks import own_urls

        now = self._now
        files = {path for site in now.sites for path in (*site.pages, *site.fragments)}
        files.update(path for path in now.tree.entries if path.endswith(MARKUP_SUFFIXES))
        if own_urls.repositories(now) or any(site.bases for site in now.sites):
            files.update(filter(own_urls.is_read, now.tree.entries))
        may_link = name_search.fragment_test(self._anchors)
        return [path for path in files if may_link(now.tree.peek(path))]

    def concerns(self, link: Link) -> bool:
        name = link.target.name if isinstance(link.target, NameTarget) else ""
        spellings = {name, name.lower().removeprefix("user-content-")}
        return bool(
            self._is_unbounded
            or spellings & self._anchors
            or self._labels & {name_search.word_of(name)}
        )


@lru_cache(maxsize=1)  # the scope asks for a change's reach first, and about its doubts later
def changed_names(comparison: Comparison) -> ChangedNames:
    return ChangedNames(comparison)


def _outline(refs: list[Ref]) -> list[object]:
    kept = (ref for ref in refs if ref.kind in DEFINITIONS or ref.kind is Kind.INCLUDE)
    return [(ref.kind, ref.target, ref.certain, ref.options) for ref in kept]


def _labels(site: Site, page: str) -> Counter[tuple[str, str, bool, bool]]:
    return Counter(
        (label.name, label.path, label.ref.certain, "titled" in label.ref.options)
        for label in site.labels_in(page)
    )


def has_new_home(comparison: Comparison, loss: Loss) -> bool:
    """Whether the change that withdrew a name also brought in something that may supply it."""
    name, file, now = loss.now.target, loss.before.file, comparison.now
    assert isinstance(name, NameTarget)
    site = now.renderer_of(name.file or name.page)
    for _, project in comparison.before:
        old = site and same_site(project, site)
        if site and old and not name.file and site.has_moved_label(old, name.name, file):
            return True
        page = name.file or name.page
        is_anchor = name.file or (name.lead and not (old and old.labels_named(name.name)))
        if site and old and is_anchor and site.anchors(page).doubt:
            gained = {*now.tree.peek(file).split("\n")} - {*project.tree.peek(file).split("\n")}
            if _GENERATES.search("\n".join(gained)) or not old.anchors(page).doubt:
                return True
    return False
