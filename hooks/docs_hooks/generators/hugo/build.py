"""What Hugo would make of one tree, and the parts of it that only a build can list."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

from docs_hooks.base import paths
from docs_hooks.facts.files import Files
from docs_hooks.facts.probe import Probe
from docs_hooks.generators.hugo import reasons
from docs_hooks.generators.hugo.addresses import Addresses
from docs_hooks.generators.hugo.content import Content, key_of
from docs_hooks.generators.hugo.mounts import Mounts
from docs_hooks.generators.hugo.probes import Probes
from docs_hooks.generators.hugo.syntax import is_on
from docs_hooks.generators.hugo.templates import Templates
from docs_hooks.model.link import Verdict
from docs_hooks.repo.paths import Paths
from docs_hooks.resolve import guesses

_ADAPTER = "_content.gotmpl"
_FINDS_PAGES = r"GetPage|\b(?:rel)?ref\b|\.(?:Rel)?Ref\b"


class Build:
    def __init__(self, tree: Paths, mounts: Mounts, probes: Probes) -> None:
        self.tree, self.config, self.mounts, self.probes = tree, mounts.config, mounts, probes
        self.variants, self.content = self.config.variants, Content(tree, mounts, probes)
        self.addresses = Addresses(self.content)
        self.templates = Templates(tree, mounts, probes.template)
        # Whether a theme or a mount that git lacks may bring layouts, hooks and shortcodes.
        self.lacks_templates = bool(mounts.absent_themes) or mounts.lacks_layouts
        self._earlier: dict[Files, Build] = {}

    def of(self, before: Files | None) -> "Build":
        """The same for an earlier tree, under today's configuration."""
        if before is None:
            return self

        def asking(probe: Probe[Any]) -> Callable[[str], Any]:
            return lambda path: before.ask_included(path, probe.read, *probe.arguments)

        if before not in self._earlier:
            self._earlier[before] = Build(before.tree, self.mounts, Probes(asking, self.mounts))
        return self._earlier[before]

    def _hugos_hook(self, element: str) -> bool | None:
        """Whether Hugo's own is used; None if that depends on the release, or on a theme."""
        setting = self.config.goldmark().get("renderhooks", element)
        mode = setting["useembedded"].string().lower()
        if is_on(setting["enabledefault"]) or mode in ("always", "fallback"):
            return True
        # Recent releases turn it on by themselves for several languages on one host.
        is_multilingual = len(self.variants.languages) > 1 and not self.variants.is_multihost
        if not is_multilingual or mode == "never" or self.content.command.is_old:
            return False
        return True if self.content.command.is_recent and not self.lacks_templates else None

    def may_have_hook(self, element: str) -> bool:
        """Whether a template may render each `link` or `image`."""
        is_own = element in self.templates.hooks
        return is_own or self.lacks_templates or self._hugos_hook(element) is not False

    @cached_property
    def hook_finds_pages(self) -> bool | None:
        """Whether a link is looked up as a page's name before it is an address; None if unknown."""
        own = self.templates.hooks.get("link")
        return self._hugos_hook("link") if own is None else bool(re.search(_FINDS_PAGES, own))

    @cached_property
    def taxonomies(self) -> set[str]:
        listed = self.config.get("taxonomies")
        own = (name for value in listed.table().values() for name in value.strings())
        return set(map(key_of, own)) if listed else {"tags", "categories"}

    @cached_property
    def unseen_folders(self) -> list[tuple[str, Verdict]]:
        """The keys in the content below which there may be more pages."""
        mounts, tree = self.mounts, self.tree
        folders = [(m.target, reasons.MOUNT) for m in mounts.unseen if m.component == "content"]
        for mount in mounts.of["content"]:
            for path in tree.under(mount.source):
                if path.endswith(_ADAPTER):
                    folders.append((paths.folder_of(mount.place_of(path) or ""), reasons.ADAPTED))
                elif not tree.is_plain_file(path) and guesses.out_of_sight(tree, path):
                    folders.append((mount.place_of(path) or path, guesses.OUT_OF_SIGHT))
        return [(key_of(folder), reason) for folder, reason in folders]

    def unseen_file(self, url: str) -> Verdict | None:
        targets = (m.target for m in self.mounts.unseen if m.component in ("static", "content"))
        return reasons.MOUNT if any(paths.is_within(url, one) for one in targets) else None
