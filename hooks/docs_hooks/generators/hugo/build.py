"""What Hugo would make of one tree."""

import re
from functools import cached_property

from docs_hooks.generators.hugo.config import Config
from docs_hooks.generators.hugo.content import Content
from docs_hooks.generators.hugo.mounts import Mounts
from docs_hooks.generators.hugo.templates import Templates
from docs_hooks.generators.hugo.unseen import Unseen
from docs_hooks.generators.hugo.urls import Urls
from docs_hooks.generators.hugo.values import flag, string, table
from docs_hooks.repo.tree import Tree
from docs_hooks.sites.publication import host_and_path


class Build:
    def __init__(self, tree: Tree, config: Config) -> None:
        self.tree, self.config = tree, config
        self.mounts = Mounts(tree, config)
        self.content = Content(tree, config, self.mounts)
        self.urls = Urls(self.content)
        self.templates = Templates(tree, self.mounts)
        self.unseen = Unseen(self.content)
        self._others: dict[Tree, Build] = {}

    def of(self, tree: Tree | None) -> "Build":
        """The same for an earlier tree, under today's configuration."""
        if tree is None:
            return self
        if tree not in self._others:
            self._others[tree] = Build(tree, self.config)
        return self._others[tree]

    @cached_property
    def base_url(self) -> str:
        return string(self.config.get("baseurl", self.config.default_language))

    @cached_property
    def base_path(self) -> str:
        """From the host to the site's root, with a `/` at both ends."""
        url = self.base_url
        parts = host_and_path("//host" + url if url[:1] == "/" and url[:2] != "//" else url)
        return parts[1] if parts else "/"

    def _hugos_hook(self, element: str) -> bool | None:
        """Whether Hugo's own is used; None if that depends on the release, or on a theme."""
        setting = table(self.config.get("markup"), "goldmark", "renderhooks", element)
        mode, command = string(setting.get("useembedded")).lower(), self.content.command
        if flag(setting.get("enabledefault")) or mode in ("always", "fallback"):
            return True
        # Recent releases turn it on by themselves for several languages on one host.
        is_multilingual = len(self.config.languages) > 1 and not self.urls.is_multihost
        if not is_multilingual or mode == "never" or command.is_old:
            return False
        return True if command.release and not self.mounts.absent_themes else None

    def may_have_hook(self, element: str) -> bool:
        """Whether a template may render each `link` or `image`."""
        is_own = self.templates.hook(element) is not None
        return is_own or bool(self.mounts.absent_themes) or self._hugos_hook(element) is not False

    @cached_property
    def hook_finds_pages(self) -> bool | None:
        """Whether a link is looked up as a page's name before it is an address; None if unknown."""
        own = self.templates.hook("link")
        if own is None:
            return self._hugos_hook("link")
        return re.search(r"GetPage|\b(?:rel)?ref\b|\.(?:Rel)?Ref\b", own) is not None
