"""Which of a page's new labels or headings took the place of an old one."""

from collections.abc import Sequence
from functools import cache
from itertools import dropwhile, takewhile
from typing import NamedTuple

from docs_hooks.markup.reference import Kind
from docs_hooks.model.statements import Definition
from docs_hooks.repo.tree import Tree

_LINES = 3  # of the text after a definition
_SKIPPED = 20


class NewName(NamedTuple):
    name: str
    is_certain: bool


class _Gap(NamedTuple):
    """A run of names that only one side has, by the last name before it that both have."""

    after: str
    is_label: bool


class _Side:
    def __init__(self, definitions: Sequence[Definition], tree: Tree, other: set[str]) -> None:
        self._lines = cache(lambda path: tree.peek(path).split("\n"))
        self._places = {(it.path, it.ref.line) for it in definitions}
        self.gaps: dict[_Gap, list[Definition]] = {}
        self.gap_of: dict[str, tuple[_Gap, int]] = {}
        kept = {True: "", False: ""}
        for definition in definitions:
            name, is_label = definition.name.lower(), definition.ref.kind is Kind.LABEL
            if name in other:
                kept[is_label] = name
            else:
                gap = _Gap(kept[is_label], is_label)
                self.gaps.setdefault(gap, []).append(definition)
                self.gap_of[name] = gap, len(self.gaps[gap]) - 1

    def text_after(self, definition: Definition) -> list[str]:
        """The start of the next paragraph, past any underline and further labels."""
        path, line = definition.path, definition.ref.line
        numbered = enumerate(self._lines(path)[line : line + _SKIPPED], line + 1)
        is_label = definition.ref.kind is Kind.LABEL

        def is_passed(item: tuple[int, str]) -> bool:
            text = item[1].strip()
            is_another = is_label and (path, item[0]) in self._places and text.endswith((":", ")="))
            return len(set(text)) < 2 or is_another

        texts = (text.strip() for _, text in dropwhile(is_passed, numbered))
        return list(takewhile(bool, texts))[:_LINES]


class RenamedAnchors:
    def __init__(
        self, before: Sequence[Definition], old: Tree, after: Sequence[Definition], new: Tree
    ) -> None:
        self._old = _Side(before, old, {it.name.lower() for it in after})
        self._new = _Side(after, new, {it.name.lower() for it in before})

    def had(self, name: str) -> bool:
        return name.lower() in self._old.gap_of

    def new_name(self, name: str) -> NewName | None:
        """It is certain if as many came as went at that place, and the text after is the same."""
        if not self.had(name):
            return None
        gap, index = self._old.gap_of[name.lower()]
        gone, come = self._old.gaps[gap], self._new.gaps.get(gap, [])
        text = self._old.text_after(gone[index])
        if len(gone) == len(come):
            return NewName(come[index].name, self._new.text_after(come[index]) == text)
        same = (it for it in come[:_SKIPPED] if self._new.text_after(it) == text)
        return next((NewName(it.name, False) for it in same), None)
