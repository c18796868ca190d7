"""The verdict on a reference to a file."""

from functools import cache, cached_property
from typing import TYPE_CHECKING

from docs_hooks.base import limits, paths
from docs_hooks.facts.part import Part
from docs_hooks.markup.reference import Ref
from docs_hooks.model.link import MARKER, Link, Verdict, found, missing
from docs_hooks.model.target import FileTarget, NameTarget
from docs_hooks.resolve import guesses

if TYPE_CHECKING:
    from docs_hooks.resolve.site import Site


class FileResolver:
    def __init__(self, site: "Site") -> None:
        self._site, self._context = site, site.context
        self._reasons: dict[str, Verdict | None] = {}
        self._may_rewrite = cache(self._is_rewritable)

    def why_generated(self, path: str) -> Verdict | None:
        """Why a file that does not answer a reference may do so at build time."""
        if path not in self._reasons:
            self._reasons[path] = self._why_generated(path)
        return self._reasons[path]

    def _why_generated(self, path: str) -> Verdict | None:
        site, tree = self._site, self._site.tree
        if self._context.settings.is_generated(path):
            return guesses.GENERATED
        verdict = guesses.out_of_sight(tree, path) or site.links.generated(path)
        if path in tree.entries or (verdict and verdict.is_final):
            return verdict
        verdict = self._ignored.verdict(path) or verdict or guesses.from_a_source(tree, path)
        if verdict is None:
            folder, words = paths.folder_of(site.config), site.links.code_words()
            script = self._context.scripts.naming(path, site.source, folder, words)
            return guesses.named_by(script) if script else None
        return verdict

    @cached_property
    def _ignored(self) -> guesses.IgnoredOutput:
        at_root = bool(self._site.config) and not self._site.source
        return guesses.IgnoredOutput(self._context.rule_file, docs_are_at_root=at_root)

    def judge(self, target: FileTarget) -> Verdict:
        candidates = target.candidates()
        for candidate in candidates:
            if target.accepts(candidate):
                return found(candidate)
        if not candidates:
            return guesses.OUT_OF_SIGHT
        if len(target.stem) > limits.PATH_LENGTH:
            return missing() if target.ref.certain else guesses.SAMPLE
        if reasons := list(filter(None, map(self.why_generated, candidates))):
            return max(reasons, key=lambda verdict: verdict.is_final)
        if not target.ref.certain:
            return guesses.SAMPLE
        return guesses.PLACEHOLDER if "{{" in target.stem or "{%" in target.stem else missing()

    def link(
        self, rule: str, path: str, target: FileTarget | None, otherwise: Verdict | None = None
    ) -> list[Link]:
        """The link from `path` to a file. `otherwise` stands in for a plain verdict of missing."""
        if target is None:
            return []
        verdict = self.judge(target)
        link = Link(rule, path, target, otherwise or verdict if verdict.is_missing else verdict)
        if verdict.is_found:
            return [link]
        if rule in self._site.info.silenced or otherwise is guesses.SILENCED:
            return [link._replace(verdict=guesses.SILENCED)]
        if self.may_rewrite(link, is_relative=not target.is_absolute):
            return [link]
        return [link._replace(target=target._replace(may_rewrite=False))]

    def marker_link(self, part: Part, ref: Ref, file: str, *, is_there: bool) -> Link:
        """The link from the name of a marker or section to the included file that must hold it."""
        verdict = found(file) if is_there else missing(f"looked in {file}")
        if not is_there and (MARKER in self._site.info.silenced or not ref.certain):
            verdict = guesses.SILENCED
        return Link(MARKER, part.path, NameTarget(ref, part.page, ref.target, file), verdict)

    def may_rewrite(self, link: Link, *, is_relative: bool) -> bool:
        """False if a new path could break the reference for another reader of the same text."""
        return self._may_rewrite(link.path, link.target.page, is_relative)

    def _is_rewritable(self, path: str, page: str, is_relative: bool) -> bool:
        site = self._site
        if self._context.sites.reading(path) - {site}:
            return False
        readers = {*site.parts.fragments.get(path, ()), *site.tree.links_to(path)}
        if path in site.pages.all or paths.is_readme(path):  # also read where it stands
            readers.add(path)
        is_rebased = page == path and path not in site.pages.all
        is_prolog = path == site.config != page
        is_shared = is_prolog or (len(set(map(paths.folder_of, readers))) > 1 and not is_rebased)
        return not (is_shared and is_relative)
