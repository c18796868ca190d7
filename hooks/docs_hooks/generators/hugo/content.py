"""The one tree of content that the mounts make: its pages, bundles and resources."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from enum import Enum, auto
from functools import cache, cached_property
from typing import Any, NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.text import composed
from docs_hooks.generators.hugo.command import Command
from docs_hooks.generators.hugo.config import Config
from docs_hooks.generators.hugo.matter import Matter
from docs_hooks.generators.hugo.mounts import Mount, Mounts, glob
from docs_hooks.generators.hugo.values import Table, flag, lower, string, strings, table, tables
from docs_hooks.repo.tree import Tree

MARKDOWN = (".md", ".markdown", ".mdown")
HTML = (".html", ".htm")
SUFFIXES = (*MARKDOWN, *HTML, ".adoc", ".asciidoc", ".ad", ".rst", ".org", ".pandoc", ".pdc")
ADAPTER = "_content.gotmpl"


class Role(Enum):
    SINGLE = auto()
    LEAF = auto()  # index.md
    BRANCH = auto()  # _index.md, or a folder that is a page without one
    RESOURCE = auto()


class Item(NamedTuple):
    path: str  # a file, or such a folder
    language: str
    place: str  # in the content, with its own letter case. A page's has no suffix and no `index`.
    role: Role
    is_theme: bool = False

    @property
    def key(self) -> str:
        return key_of(self.place)


def key_of(place: str) -> str:
    return lower(composed(place)).replace(" ", "-")


class Content:
    def __init__(self, tree: Tree, config: Config, mounts: Mounts) -> None:
        self.tree, self.config, self.mounts = tree, config, mounts
        self.command = Command(tree, config)
        self._matter_of = cache(lambda path: Matter(tree.peek(path)))
        self._cascade = cache(self._entries_for)
        self.why_unbuilt = cache(self._why_unbuilt)

    def split(self, name: str) -> tuple[str, str]:
        """`a` and `fr` for `a.fr.md`; the language is "" if the name has none."""
        stem = name.rpartition(".")[0] or name
        rest, _, language = stem.rpartition(".")
        is_known = rest and language.lower() in self.config.languages
        return (rest, language.lower()) if is_known else (stem, "")

    def _mounted(self, mount: Mount) -> Iterator[Item]:
        is_file = self.tree.resolve(mount.source) in self.tree.entries
        for path in [mount.source] if is_file else self.tree.walk(mount.source):
            place = mount.place_of(path)
            if not place or "/." in "/" + place or place.endswith("~") or self._is_ignored(path):
                continue
            folder, _, name = place.rpartition("/")
            stem, language = self.split(name)
            role = Role.RESOURCE
            if name.lower().endswith(SUFFIXES):
                role = {"index": Role.LEAF, "_index": Role.BRANCH}.get(stem.lower(), Role.SINGLE)
                place = paths.child(folder, stem) if role is Role.SINGLE else folder
                role = role if place else Role.BRANCH
            language = language or mount.language or self.config.default_language
            yield Item(path, language, place, role, mount.is_theme)

    @cached_property
    def _ignored(self) -> list[tuple[str, bool]]:
        """The longest fixed part of each `ignoreFiles` pattern, and whether it ends the path.

        The patterns themselves are not ours to run.
        """
        parts = []
        for pattern in strings(self.config.get("ignorefiles")):
            runs = re.findall(r"(?:[\w/ -](?![?*])|\\[./])+", re.sub(r"\\\w|\[.*", "*", pattern))
            run = max(runs, key=len, default="")
            parts.append((run.replace("\\", ""), pattern.endswith(run + "$")))
        return [(part, is_end) for part, is_end in parts if len(part) > 2]

    def _is_ignored(self, path: str) -> bool:
        return bool(self._ignored) and any(
            f"/{path}".endswith(part) if is_end else part in f"/{path}"
            for part, is_end in self._ignored
        )

    @cached_property
    def items(self) -> list[Item]:
        items = [item for mount in self.mounts.of("content") for item in self._mounted(mount)]
        branches = {item.place for item in items if item.role is Role.BRANCH}
        leaves = {item.place for item in items if item.role is Role.LEAF} - branches
        for index, item in enumerate(items if leaves else ()):
            if item.role is not Role.RESOURCE and leaves.intersection(paths.ancestors(item.place)):
                items[index] = item._replace(role=Role.RESOURCE)
        return items

    @cached_property
    def by_path(self) -> dict[str, Item]:
        return {item.path: item for item in reversed([*self.items, *self.pages.values()])}

    @cached_property
    def pages(self) -> dict[tuple[str, str], Item]:
        """Under their language and key, drafts included."""
        pages: dict[tuple[str, str], Item] = {}
        # Of two files for one page, Hugo prefers a section's, and then the one in Markdown.
        ranked = sorted(
            self.items, key=lambda it: (it.role is not Role.BRANCH, it.path.endswith(HTML))
        )
        for item in ranked:
            if item.role is not Role.RESOURCE:
                pages.setdefault((item.language, item.key), item)
        tops = {(item.language, item.place.partition("/")[0]): item for item in pages.values()}
        homes = {(language, ""): None for language in self.config.languages}
        for (language, top), below in {**tops, **homes}.items():
            folders = filter(self.tree.exists, self.folders_at(top, language))
            folder = next(folders, below.path if below else self.config.home)
            pages.setdefault((language, key_of(top)), Item(folder, language, top, Role.BRANCH))
        return pages

    def folders_at(self, place: str, language: str) -> list[str]:
        """The paths that a place in a language's content stands for, its own mounts first."""
        mounts = sorted(self.mounts.of("content"), key=lambda mount: mount.language != language)
        return [path for mount in mounts if (path := mount.file_at(place)) is not None]

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], list[Item]]:
        index: dict[tuple[str, str], list[Item]] = {}
        for (language, key), item in self.pages.items():
            index.setdefault((language, paths.name_of(key)), []).append(item)
        return index

    def named(self, name: str, language: str) -> list[Item]:
        return self._by_name.get((language, key_of(name)), [])

    def above(self, item: Item) -> list[Item]:
        """The pages whose places hold the item's, the nearest first."""
        pages = (self.pages.get((item.language, key)) for key in paths.ancestors(item.key))
        return list(filter(None, pages))

    def matter(self, item: Item) -> Matter:
        return self._matter_of(item.path)

    def setting(self, page: Item, key: str) -> Any:
        """From the page's front matter, or else from the nearest `cascade` that targets it."""
        if (own := self.matter(page).get(key)) is not None:
            return own
        return next((entry[key] for entry in self._cascade(page) if key in entry), None)

    def _entries_for(self, page: Item) -> list[Table]:
        cascades = [self.matter(item).get("cascade") for item in (page, *self.above(page))]
        cascades.append(self.config.get("cascade", page.language))
        entries = (entry for cascade in cascades if cascade for entry in tables(cascade))
        return [entry for entry in entries if is_targeted(page, entry)]

    def _why_unbuilt(self, page: Item) -> str:
        """Why Hugo leaves the page out, or ""."""
        if page.language in self.config.disabled_languages:
            return "is in a language that is turned off"
        matter, today, day = self.matter(page), date.today(), timedelta(1)  # for any time zone
        is_draft = flag(self.setting(page, "draft"))
        is_draft = is_draft or string(matter.get("published")).lower() == "false"
        if is_draft and not self._builds("buildDrafts"):
            return "is a draft"
        if matter.may_be_dated_after(today.year - 1):
            start = day_of(matter.get("publishdate") or matter.get("date"))
            if start and start > today + day and not self._builds("buildFuture"):
                return "is dated in the future"
        end = day_of(matter.get("expirydate"))
        is_over = end and end < today - day and not self._builds("buildExpired")
        return "has expired" if is_over else ""

    def _builds(self, option: str) -> bool:
        return flag(self.config.get(option.lower())) or self.command.always_has(option)

    def is_rendered(self, page: Item) -> bool:
        """False for text that is shown only if a template fetches it."""
        if page.role is Role.RESOURCE or flag(self.setting(page, "headless")):
            return False
        options = table(self.setting(page, "build") or self.setting(page, "_build"))
        return string(options.get("render")).lower() not in ("never", "link", "false")


def kind_of(page: Item) -> str:
    return "page" if page.role is not Role.BRANCH else "section" if page.place else "home"


def is_targeted(page: Item, entry: Table) -> bool:
    """For an entry of `cascade` or `permalinks`."""
    target = table(entry.get("target") or entry.get("_target"))
    facts = {"path": page.key, "kind": kind_of(page), "lang": page.language}
    facts["environment"] = "production"
    patterns = {**target, "lang": table(target, "sites", "matrix").get("languages")} | target
    return all(
        glob(strings(patterns[key]))(fact) for key, fact in facts.items() if patterns.get(key)
    )


def day_of(value: Any) -> date | None:
    try:
        return date.fromisoformat(string(value)[:10])
    except ValueError:
        return None
