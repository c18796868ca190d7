"""A reference together with its verdict: what a site states, and a check words."""

from enum import Enum
from typing import NamedTuple

from docs_hooks.finding import Identity
from docs_hooks.model.target import Target

# The rules that a link can break.
ENTRY, IMAGE, INCLUDE, LINK = "toctree-missing", "image-missing", "include-missing", "link-missing"
MARKER, ANCHOR, LABEL = "include-marker-missing", "anchor-missing", "label-missing"


class Status(Enum):
    FOUND = "found"  # a tracked file, label or anchor answers it
    BUILT = "built"  # a setting, an ignore rule or a known extension says that the build makes it
    UNSURE = "unsure"  # something suggests so
    MISSING = "missing"
    PENDING = "pending"  # an address that is looked up only if a check needs it


class Verdict(NamedTuple):
    status: Status
    reason: str = ""  # in words, for people
    file: str = ""  # the file that answers the reference
    is_final: bool = False  # whether it stands even against a change that takes the file away
    id: str = ""  # of the reason why it is built or unsure, by which two trees' are compared

    @property
    def is_found(self) -> bool:
        return self.status is Status.FOUND

    @property
    def is_missing(self) -> bool:
        return self.status is Status.MISSING


PENDING = Verdict(Status.PENDING)


def found(file: str, reason: str = "") -> Verdict:
    return Verdict(Status.FOUND, reason, file)


def built(id: str, reason: str, *, is_final: bool = False) -> Verdict:
    return Verdict(Status.BUILT, reason, "", is_final, id)


def unsure(id: str, reason: str, *, is_final: bool = False) -> Verdict:
    return Verdict(Status.UNSURE, reason, "", is_final, id)


def missing(reason: str = "") -> Verdict:
    """`reason` replaces the place that was looked in, where that would not explain it."""
    return Verdict(Status.MISSING, reason)


class Link(NamedTuple):
    rule: str  # the rule that it breaks, should its target be missing
    path: str  # the file that it is written in
    target: Target
    verdict: Verdict

    @property
    def identity(self) -> Identity:
        return self.path, self.rule, self.target.ref.target


class Loss(NamedTuple):
    """A reference that was found before a change, and that only a guess covers after it."""

    now: Link  # with a verdict of missing
    before: Verdict
