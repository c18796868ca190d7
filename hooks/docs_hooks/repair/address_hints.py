"""What became of a published address, and how to write its successor."""

from collections.abc import Sequence
from functools import cached_property
from posixpath import commonpath

from docs_hooks.comparison import Comparison
from docs_hooks.finding import Edit, Finding
from docs_hooks.model.target import UrlTarget
from docs_hooks.project import Project
from docs_hooks.repair import spelling
from docs_hooks.repair.apply import giving
from docs_hooks.repair.redirecting import unredirected
from docs_hooks.repair.renames import Move, Renames, renames_of


class Adviser:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison, self._now = comparison, comparison.now

    @cached_property
    def _histories(self) -> list[tuple[Project, Renames]]:
        pairs = zip(self._comparison.before, renames_of(self._comparison), strict=True)
        return [(before.project, it) for before, it in pairs if it.parent.differences]

    @cached_property
    def _redirects(self) -> dict[str, Sequence[Edit]]:
        """For each page, the redirect that --fix gives it, which mends every URL to it."""
        return {move.page: edits for _, move, edits in unredirected(self._comparison)}

    def advised(self, finding: Finding) -> Finding:
        address = finding.lookup
        assert isinstance(address, UrlTarget)
        for before, renames in self._histories:
            origin = renames.origin(address.page)
            old = _as_it_was(address, self._now, before, origin.path)
            answer = before.github.url_resolver.look_up(old) or before.github.url_resolver.look_up(
                address
            )
            if answer and answer.file:
                move = renames.destination(answer.file)
                move = move and move._replace(certain=move.certain and origin.certain)
                is_cause = move is None or (move.certain and move.path != answer.file)
                finding = finding._replace(cause=renames.cause(answer.file) if is_cause else "")
                address = _read_like(old, address, before, self._now)
                return self._following(finding, address, answer.file, move)
        return finding._replace(hint="correct the address, or add a redirect for it")

    def _following(
        self, finding: Finding, address: UrlTarget, old: str, move: Move | None
    ) -> Finding:
        if move is None:
            cure = "remove the reference, or redirect the address"
            return finding._replace(hint=f"{old} was deleted in this change; {cure}")
        new = address_of(self._now, address, move.path)
        was = "was" if move.certain else "may have been"
        reason = f"{old} {was} renamed in this change to {move.path}"
        if move.path == old:
            reason = f"{old} is no longer at that address"
        if new is None:
            return finding._replace(hint=reason)
        if not move.certain:
            return finding._replace(hint=f"{reason}; did you mean '{new}'?")
        if finding.rule == "url-missing" and (fix := giving(self._redirects.get(move.path, ()))):
            return finding._replace(hint=f"{reason}; add its redirect, or write '{new}'", fix=fix)
        is_editable = self._now.tree.is_editable(finding.path)
        edits = spelling.edits(finding.path, address, new) if is_editable else []
        return finding._replace(hint=f"{reason}; write '{new}'", fix=giving(edits))


def address_of(project: Project, like: UrlTarget, file: str) -> str | None:
    """The reference as it would be written to lead to that file, ending as it does now."""
    choices = [
        root + url
        for site in project.index.around(file)
        for host, root in site.url_resolver.roots
        if host == like.host
        for url in site.urls.of(file)
        if not site.url_resolver.redirect_at(url, exactly=True)
    ]
    # A file may have an address in each language.
    choices.sort(key=lambda path: -len(commonpath([path, like.path])))
    paths = [form for path in choices for form in _forms(path)]
    alike = [path for path in paths if _ending(path) == _ending(like.path)]
    stem = next(filter(None, map(like.spell, [*alike, *paths])), None)
    return stem and spelling.respelled_address(like, stem)


def _as_it_was(address: UrlTarget, now: Project, before: Project, old_page: str) -> UrlTarget:
    """A relative address as it read from where its page was published before."""
    site = before.renderer_of(old_page)
    if address.stem.startswith("/") or site is None or now.renderer_of(address.page) is None:
        return address
    return site.urls.target(address.ref, old_page) or address


def _read_like(old: UrlTarget, address: UrlTarget, before: Project, now: Project) -> UrlTarget:
    """The address as it reads from that one of its page's addresses from which it used to work."""
    old_site, site = before.renderer_of(old.page), now.renderer_of(address.page)
    if old is address or not (old_site and site and site.info.has_several_builders):
        return address
    pairs = zip(
        old_site.url_resolver.starts_of(old.page),
        site.url_resolver.starts_of(address.page),
        strict=False,
    )
    return address._replace(
        start=next((new for was, new in pairs if was == old.start), address.start)
    )


def _forms(path: str) -> list[str]:
    """An address, and the other spellings that a server answers with the same file."""
    if path.endswith("/"):
        return [path, path + "index.html", path.rstrip("/") or "/"]
    folder = [path.removesuffix("index.html")] * path.endswith("/index.html")
    return [path, *folder, path.removesuffix(".html")]


def _ending(path: str) -> str:
    return next(filter(path.endswith, ("/", ".html")), "")
