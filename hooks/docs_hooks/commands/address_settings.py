"""The addresses of the sites and the repository, as `init` writes them into the settings."""

import json
import re
from codecs import BOM_UTF8

from docs_hooks import settings
from docs_hooks.base.errors import Failure
from docs_hooks.base.text import decode
from docs_hooks.checks import repository_urls
from docs_hooks.finding import line_end_of
from docs_hooks.generators import registry
from docs_hooks.project import Project
from docs_hooks.report.text import inert
from docs_hooks.resolve.site import Site


class AddressSettings:
    """Those that are not set yet. An address that could raise false alarms is a comment."""

    def __init__(self, project: Project) -> None:
        self._project = project
        is_set = project.settings.repositories
        # Any further one is a former name, or the fork that this clone came from.
        self.urls = [] if is_set else repository_urls.discovered(project)[:1]
        self.top = [f"repository = {_quoted(url)}" for url in self.urls]
        self.tables: list[str] = []
        self.unsure: list[str] = []
        sites = [site for site in project.sites if site.info.kind in registry.BY_TYPE]
        # Its pages may be published below another's address, and would then seem to be missing.
        self.unplaced = [site for site in sites if not site.url_resolver.bases]
        described = {site.source for site in project.settings.sites}
        for site in sites:
            if site.url_resolver.bases and site.source not in described:
                self._add(site, next(iter(self.unplaced), None))

    def _add(self, site: Site, unplaced: Site | None) -> None:
        url = site.url_resolver.bases[0].url
        values = {"type": site.info.kind, "source": site.source or ".", "url": url}
        table = ["[[sites]]", *(f"{key} = {_quoted(value)}" for key, value in values.items())]
        if not self._keeps_the_sites(table):
            return
        if site.urls.bases() and not unplaced:
            self.tables += ["", *table]
            self.urls.append(url)
            return
        need = f"{unplaced.source or '.'} has a `url` too" if unplaced else "you are sure of it"
        self.unsure.append(f"{url}: turn it on once {need}")
        self.tables += ["", *(f"# {inert(line)}" for line in (self.unsure[-1], *table))]

    def _keeps_the_sites(self, table: list[str]) -> bool:
        def outline(values: dict[str, object]) -> set[tuple[str, str, int]]:
            project = Project(
                self._project.tree, settings.Settings("", values), self._project.facts
            )
            return {(site.source, site.config, len(site.pages.all)) for site in project.sites}

        try:
            return outline(settings.parse_toml("", "\n".join(table).encode())) == outline({})
        except (Failure, UnicodeError):
            return False

    def added_to(self, data: bytes) -> bytes | None:
        """The settings file with them; None if it is written in a way that they do not fit."""
        lines = decode(data).splitlines()
        # A key of the top level must come before the first table, and the comments above that.
        place = next((i for i, line in enumerate(lines) if re.match(r"\s*\[", line)), len(lines))
        while 0 < place < len(lines) and lines[place - 1].startswith("#"):
            place -= 1
        lines[place:place] = [*self.top, *[""] * bool(self.top and place < len(lines))]
        text = line_end_of(data).join([*lines, *self.tables, ""]).lstrip("\r\n")
        new = BOM_UTF8 * data.startswith(BOM_UTF8) + text.encode("utf-8", "surrogateescape")
        try:
            settings.Settings(settings.FILE, settings.parse_toml(settings.FILE, new))
        except Failure:
            return None
        return new


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
