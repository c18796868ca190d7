"""Why a target is missing, and the cure where it is certain."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Iterator
from difflib import SequenceMatcher
from functools import cache, cached_property
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.text import composed
from docs_hooks.comparison import Comparison
from docs_hooks.facts.files import Files
from docs_hooks.finding import Finding
from docs_hooks.markup.mentions import IMAGE_SUFFIXES
from docs_hooks.markup.reference import Kind
from docs_hooks.model.statements import IMAGE_KINDS, PAGE_SUFFIXES
from docs_hooks.model.target import FileTarget
from docs_hooks.repair import spelling
from docs_hooks.repair.apply import giving
from docs_hooks.repair.history import History
from docs_hooks.repair.renames import Move, Renames, renames_of
from docs_hooks.resolve.ownership import is_not_ours

_GUESSES = 1000  # findings in one run that get a hint though it can lead to no repair
_NEIGHBOURS = 2
_ALIKE = 0.75
_INDEXES = ("index.", "_index.", "readme.")
_IN_ANY_FOLDER = (*_INDEXES, "package.json", "__init__.py", "conf.py", "makefile")


class Answer(NamedTuple):
    reason: str
    path: str | None = None
    certain: bool = False
    is_likely: bool = False  # enough for an unsafe fix
    is_gone: bool = False  # it was there once, and no file has surely taken its place
    cause: str = ""


class Adviser:
    def __init__(self, comparison: Comparison) -> None:
        self._change = comparison.change
        self._tree, self._facts = comparison.now.tree, comparison.now.facts
        self._renames = [it for it in renames_of(comparison) if it.parent.removed]
        self._history = cache(lambda: History(comparison.change))
        self._known: dict[Hashable, Answer] = {}
        self._files = cache(lambda tree: Files(tree, self._facts))

    def advised(self, finding: Finding) -> Finding:
        """The finding with a hint, and with a fix if only one answer can be right."""
        target = finding.lookup
        assert isinstance(target, FileTarget)
        answer = self.answer(target)
        new = spelling.respelled(target, answer.path) if answer.path else None
        if new is None:
            own = None if answer.cause or answer.is_gone else finding.hint
            return finding._replace(hint=own or answer.reason, cause=answer.cause)
        is_editable = self._tree.is_editable(finding.path)
        edits = spelling.edits(finding.path, target, new) if is_editable else []
        advice = f"write '{new}'" if answer.certain else f"did you mean '{new}'?"
        return finding._replace(
            hint=f"{answer.reason}; {advice}" if answer.reason else advice,
            fix=giving(edits) if answer.certain else None,
            unsafe_fix=giving(edits) if answer.is_likely else None,
            cause=answer.cause,
        )

    def answer(self, target: FileTarget) -> Answer:
        key = target.page, target.root, target.stem, target.ref[:4]
        if key not in self._known:
            self._known[key] = next(self._answers(target))
        return self._known[key]

    def _answers(self, target: FileTarget) -> Iterator[Answer]:
        candidates, may_guess = target.candidates(), len(self._known) < _GUESSES
        for renames in self._renames:
            yield from self._from_the_change(target, renames)
        if any(map(self._tree.has_file, candidates)):
            yield Answer("the file exists, but the site cannot use it so; correct one or the other")
        recased = [
            path
            for candidate in candidates
            for path in self._by_lower_case.get(_folded(candidate), ())
            if path != candidate and target.accepts(path)
        ]
        if recased:
            is_only = len(set(map(target.spell, recased))) == 1
            is_same = composed(recased[0]) in map(composed, candidates)
            how = "how its accents are stored" if is_same else "letter case"
            yield Answer(f"{recased[0]} differs only in {how}", recased[0], is_only)
        for candidate in candidates if self._change.git and may_guess else ():
            if self._change.disk.has(candidate) and not self._tree.exists(candidate):
                yield Answer(f"{candidate} is on disk but not added; `git add` it")
        yield from self._from_commits(target, candidates)
        yield from self._from_its_form(target) if may_guess else ()
        if only := self._namesake(target):
            yield Answer(f"the only file of that name is at {only}", only, is_likely=True)
        similar = may_guess and self._similar(target)
        if similar and spelling.respelled(target, similar):
            yield Answer("", similar)
        yield Answer("correct the reference, or add the file" + _as_output(candidates))

    def _from_the_change(self, target: FileTarget, renames: Renames) -> Iterator[Answer]:
        """What the reference named before the change, and what became of that."""
        for page in dict.fromkeys([renames.origin(target.page), Move(target.page, True)]):
            candidates = target.candidates(page.path, self._files(renames.before))
            old = list(filter(renames.before.exists, candidates))
            yield from map(Answer, filter(None, map(renames.displacement, old)))
            found = filter(None, map(renames.destination, old))
            moves = [move for move in found if move.path not in target.candidates()]
            if moves:
                path = moves[0].path
                agree = len({target.spell(move.path) for move in moves}) == 1
                certain = page.certain and agree and all(move.certain for move in moves)
                was = "was" if certain else "may have been"
                if path in old:
                    reason = f"{page.path} {was} moved in this change, away from {path}"
                else:
                    reason = f"{old[0]} {was} renamed in this change to {path}"
                cause = renames.cause(page.path if path in old else old[0]) if certain else ""
                yield self._moved(target, reason, Move(path, certain), cause)
            elif old and not self._tree.exists(old[0]):
                yield _deleted(renames.loss(old[0]), old)

    def _from_commits(self, target: FileTarget, candidates: list[str]) -> Iterator[Answer]:
        """The same for earlier commits, as after a rebase onto someone else's move."""
        answers = list(self._moves_in_commits(target, candidates))
        stems = {target.spell(answer.path) if answer.path else None for answer in answers}
        if len(stems) > 1 and answers[0].certain:
            answers[0] = answers[0]._replace(certain=False, cause="")
        yield from answers

    def _moves_in_commits(self, target: FileTarget, here: list[str]) -> Iterator[Answer]:
        for old in here:
            fate = self._history().fate(old)
            if fate and fate.move:
                was = "was" if fate.move.certain else "may have been"
                reason = f"{old} {was} renamed in commit {fate.commit} to {fate.move.path}"
                yield self._moved(target, reason, fate.move, reason)
            elif fate:
                yield _deleted(f"{old} was deleted in commit {fate.commit}", [old])
        for page, commit in self._history().former_names(target.page):
            assert page
            for old in (path for path in target.candidates(page.path) if path not in here):
                fate = self._history().fate(old)
                move = fate.move if fate else Move(old, True)
                if move and move.path not in here and target.accepts(move.path):
                    cause = f"{page.path} was moved to {target.page} in commit {commit}"
                    move = move._replace(certain=move.certain and page.certain)
                    yield self._moved(target, f"{cause}, away from {move.path}", move, cause)

    def _moved(self, target: FileTarget, reason: str, move: Move, cause: str) -> Answer:
        if target.ref.kind is Kind.INCLUDE and _is_markdown(move.path) != _is_markdown(target.stem):
            return Answer(f"{reason}, which is in another markup; include it as such")
        if move.certain:
            return Answer(reason, move.path, certain=True, cause=cause)
        is_namesake = self._namesake(target) == move.path
        return Answer(reason, move.path, is_likely=is_namesake, is_gone=not is_namesake)

    def _from_its_form(self, target: FileTarget) -> Iterator[Answer]:
        """An option or a pattern that was taken for a name, and a folder named for its page."""
        is_document = len(target.endings) > 1 or "" not in target.endings
        if is_document and (option := re.match(r":[\w-]+:", target.ref.target)):
            yield Answer(
                f"'{option[0]}' is an option, but below a blank line it is read as an entry; "
                "move it up, right below the directive"
            )
        if is_document and "*" in target.stem and target.ref.kind not in IMAGE_KINDS:
            yield Answer("a pattern needs the option :glob:, right below the directive")
        folder = target.location()
        if folder is not None and self._tree.is_folder(folder):
            indexes = (paths.child(folder, name) for name in self._index_names)
            for page in (page for page in indexes if page in self._tree.entries):
                if _is_same_kind(target, page) and spelling.respelled(target, page):
                    yield Answer(f"{folder or '.'} is a folder", page)

    @cached_property
    def _index_names(self) -> list[str]:
        names = (name for name in self._tree.by_name if name.lower().startswith(_INDEXES))
        return sorted((name for name in names if name.endswith(PAGE_SUFFIXES)), key=str.lower)

    def _namesake(self, target: FileTarget) -> str | None:
        """The only file of that name, unless the name is one that any folder may have."""
        written = paths.name_of(target.stem).partition(".")[0]  # not a name that a generator adds
        names = {paths.name_of(path) for path in target.candidates()}
        own = (name for name in names if name.partition(".")[0] == written)
        files = [path for name in own for path in self._tree.by_name.get(name, ())[:2]]
        if len(files) != 1 or files[0] == target.page or not target.accepts(files[0]):
            return None
        if is_not_ours(files[0]) and not is_not_ours(target.page):
            return None
        is_common = paths.name_of(files[0]).lower().startswith(_IN_ANY_FOLDER)
        return files[0] if _is_same_kind(target, files[0]) and not is_common else None

    @cached_property
    def _by_lower_case(self) -> dict[str, list[str]]:
        folders = {
            folder
            for path in set(map(paths.folder_of, self._tree.paths))
            for folder in (path, *paths.ancestors(path))
        }
        return paths.grouped([*self._tree.paths, *folders], _folded)

    @cached_property
    def _backwards(self) -> list[str]:
        return sorted(path[::-1] for path in self._tree.paths)

    def _similar(self, target: FileTarget) -> str | None:
        """The likeliest file for a typo.

        A slip leaves the start or the end of a path intact, so the right file is next to the wrong
        name in one of two sorted lists. Only those few are compared.
        """
        ratios: dict[str, float] = {}
        for wrong in (name for name in target.candidates()[:2] if len(name) <= 500):
            backwards = (path[::-1] for path in _around(self._backwards, wrong[::-1]))
            for path in (*_around(self._tree.paths, wrong), *backwards):
                if target.accepts(path) and _is_same_kind(target, path):
                    ratios[path] = max(_likeness(wrong, path), ratios.get(path, 0))
        return max(
            (path for path in ratios if ratios[path] > _ALIKE), key=ratios.__getitem__, default=None
        )


def _likeness(wrong: str, path: str) -> float:
    """Of the parts below the folder that they share."""
    shared = next(folder for folder in paths.ancestors(path) if paths.is_within(wrong, folder))
    first, second = (
        paths.below(it, shared).removesuffix(paths.suffix_of(wrong)) for it in (wrong, path)
    )
    return SequenceMatcher(None, first, second).ratio()


def _is_same_kind(target: FileTarget, path: str) -> bool:
    """A page never stands in for an image, nor an image for a page."""
    if target.ref.kind in IMAGE_KINDS or target.stem.lower().endswith(IMAGE_SUFFIXES):
        suffix = paths.suffix_of(path)
        return suffix in (*IMAGE_SUFFIXES, paths.suffix_of(target.stem)) and bool(suffix)
    return not (target.stem.endswith(PAGE_SUFFIXES) and path.lower().endswith(IMAGE_SUFFIXES))


def _is_markdown(path: str) -> bool:
    return path.endswith((".md", ".markdown", ".mdx"))


def _deleted(loss: str, files: list[str]) -> Answer:
    reason = f"{loss}; remove the reference or restore the file{_as_output(files)}"
    return Answer(reason, is_gone=True, cause=loss)


def _as_output(files: list[str]) -> str:
    cure = "; if the build makes it, add '{}' to the `generated` setting"
    return cure.format(files[0]) if files else ""


def _folded(path: str) -> str:
    return composed(path).casefold()


def _around(ordered: list[str], item: str) -> list[str]:
    index = bisect_left(ordered, item)
    return ordered[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]
