"""What a hook's module supplies, as `CHECK`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from docs_hooks.base import limits, paths
from docs_hooks.comparison import Comparison
from docs_hooks.facts.probe import Probe
from docs_hooks.finding import Finding, Result
from docs_hooks.model.link import Link, Loss
from docs_hooks.model.statements import Focus
from docs_hooks.model.target import FileTarget
from docs_hooks.project import Project

_NOUNS = {
    "toctree-missing": "document",
    "image-missing": "image",
    "include-missing": "file",
    "include-marker-missing": "marker",
    "redirect-broken": "destination",
    "label-missing": "label",
    "anchor-missing": "anchor",
    "object-missing": "Python object",
}


def finding_for(link: Link) -> Finding:
    target, ref = link.target, link.target.ref
    why = link.verdict.reason or (
        _looked_for(link.path, target) if isinstance(target, FileTarget) else ""
    )
    message = f"no {_NOUNS.get(link.rule, 'page or file')} '{ref.target}'" + (why and f" ({why})")
    lookup = target if len(ref.target) <= limits.PATH_LENGTH else None
    return Finding(link.path, ref.line, ref.column, link.rule, ref.target, message, lookup=lookup)


def _looked_for(path: str, target: FileTarget) -> str:
    place = next(iter(target.candidates()), target.stem)
    if len(target.endings) > 1:
        place = place.removesuffix(paths.suffix_of(place)) + ".*"
    if target.page != path and not target.is_absolute:
        place += f", from {target.page}"
    return f"looked for {place}"


def report_losses(comparison: Comparison, losses: list[Loss]) -> Iterable[Finding]:
    return (finding_for(loss.now) for loss in losses)


class Judge(Protocol):
    def __call__(
        self, project: Project, focus: Focus, *, thorough: bool
    ) -> Iterable[Link | Result]:
        """A missing link becomes a finding, and the others let a change be judged on evidence.

        The links that only a change can be blamed for are needed only with `thorough`.
        """


class Check(NamedTuple):
    run: Judge
    # The findings that need both trees. It is given the links that the change left unsure.
    on_change: Callable[[Comparison, list[Loss]], Iterable[Finding]] = report_losses
    # All that it asks, through `Project.ask`, about other files than the one being judged.
    probes: Sequence[Probe[Any]] = ()
    # The part of `run` that looks at more of a file than `Hook.reads` says.
    run_on_text: Judge | None = None
