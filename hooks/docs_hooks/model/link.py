"""A reference together with its verdict: what a site states, and a check words."""

from enum import Enum
from typing import NamedTuple

from docs_hooks.finding import Identity
from docs_hooks.model.target import Target


class Status(Enum):
    FOUND = "found"  # a tracked file, label or anchor answers it
    BUILT = "built"  # a setting, an ignore rule or a known extension says that the build makes it
    UNSURE = "unsure"  # something suggests so
    MISSING = "missing"


class Verdict(NamedTuple):
    status: Status
    # Why. For what is built or unsure it leaves the target out, so that two trees' can be compared.
    reason: str = ""
    file: str = ""  # the file that answers the reference
    # Whether it stands even against a change that takes the file away.
    is_final: bool = False

    @property
    def is_found(self) -> bool:
        return self.status is Status.FOUND

    @property
    def is_missing(self) -> bool:
        return self.status is Status.MISSING


def found(file: str, reason: str = "") -> Verdict:
    return Verdict(Status.FOUND, reason, file)


def built(reason: str, *, is_final: bool = False) -> Verdict:
    return Verdict(Status.BUILT, reason, is_final=is_final)


def unsure(reason: str, *, is_final: bool = False) -> Verdict:
    return Verdict(Status.UNSURE, reason, is_final=is_final)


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
