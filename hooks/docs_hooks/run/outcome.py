"""The results of a run, in the order in which they are reported."""

from collections.abc import Iterable
from typing import NamedTuple

from docs_hooks.checks import MORE_SPECIFIC
from docs_hooks.finding import Finding, Problem, Result, Skip


class Outcome(NamedTuple):
    findings: list[Finding]
    problems: list[Problem]
    skips: list[Skip]

    @classmethod
    def of(cls, results: Iterable[Result]) -> "Outcome":
        """Sorted, with each result once."""
        results = list(results)
        findings = {item.place: item for item in reversed(results) if isinstance(item, Finding)}
        problems: dict[tuple[str, str], Problem] = {}
        for item in results:
            if isinstance(item, Problem):
                same = problems.get((item.path, item.cause), item)
                problems[item.path, item.cause] = item._replace(
                    affects=item.affects | same.affects, fatal=item.fatal or same.fatal
                )
        skips = {item for item in results if isinstance(item, Skip)}
        return cls(
            [findings[key] for key in sorted(findings)],
            [problems[key] for key in sorted(problems)],
            sorted(skips),
        )

    def without_repeats(self) -> "Outcome":
        """Where two hooks saw one defect, only the finding of the more specific rule."""
        seen = {(finding.path, finding.line, finding.rule) for finding in self.findings}
        findings = [
            finding
            for finding in self.findings
            if not any(
                (finding.path, finding.line, rule) in seen
                for rule in MORE_SPECIFIC.get(finding.rule, ())
            )
        ]
        return self._replace(findings=findings)
