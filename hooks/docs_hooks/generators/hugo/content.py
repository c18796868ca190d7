"""The one tree of content that the mounts make: its pages, bundles and resources."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.patterns import any_sphinx_pattern
from docs_hooks.base.text import composed
from docs_hooks.generators.hugo.command import Command, command_of
from docs_hooks.generators.hugo.config import HTML
from docs_hooks.generators.hugo.mounts import Mount, Mounts
from docs_hooks.generators.hugo.probes import Probes
from docs_hooks.generators.hugo.syntax import glob, is_on, lower
from docs_hooks.generators.hugo.variants import Variant
from docs_hooks.markup.values import ABSENT, Value
from docs_hooks.repo.paths import Paths

_PUBLISHED = ("publishdate", "pubdate", "published")
# The keys that give each of a page's dates, unless the `frontmatter` setting lists others.
_DATES = {
    "date": ("date", *_PUBLISHED, "lastmod", "modified"),
    "publishdate": (*_PUBLISHED, "date", "lastmod", "modified"),
    "expirydate": ("expirydate", "unpublishdate"),
}


class Role(Enum):
    SINGLE = auto()
    LEAF = auto()  # index.md
    BRANCH = auto()  # _index.md, or a folder that is a page without one
    RESOURCE = auto()


class Item(NamedTuple):
    path: str  # a file, or such a folder
    variant: Variant
    place: str  # in the content, with its own letter case. A page's has no suffix and no `index`.
    role: Role
    is_theme: bool = False

    @property
    def key(self) -> str:
        return key_of(self.place)

    @property
    def language(self) -> str:
        return self.variant.language


def key_of(place: str) -> str:
    return lower(composed(place)).replace(" ", "-")


class Content:
    def __init__(self, tree: Paths, mounts: Mounts, probes: Probes) -> None:
        self.tree, self.config, self.mounts, self.probes = tree, mounts.config, mounts, probes
        self.front_matter = cache(probes.settings)
        self.settings = cache(self._settings)
        self.why_unbuilt = cache(self._why_unbuilt)
        self.date_sources = cache(self._date_sources)
        ignored = map(_as_wildcard, self.config.get("ignorefiles").strings())
        self._ignores = any_sphinx_pattern(filter(None, ignored))

    @cached_property
    def command(self) -> Command:
        return command_of(self.tree, self.config, self.probes.script, self.probes.names_sources)

    def is_page_name(self, name: str) -> bool:
        return name.lower().endswith(self.config.page_suffixes)

    def _mounted(self, mount: Mount) -> Iterator[Item]:
        is_file = self.tree.resolve(mount.source) in self.tree.entries
        for path in [mount.source] if is_file else self.tree.walk(mount.source):
            place = mount.place_of(path)
            if not place or "/." in "/" + place or place.endswith("~") or self._ignores(f"/{path}"):
                continue
            if not self.tree.is_plain_file(path) and self.command.is_recent:
                continue  # it lies behind a symbolic link
            folder, _, name = place.rpartition("/")
            stem, marks = self.config.variants.split(name)
            role = Role.RESOURCE
            if self.is_page_name(name):
                role = {"index": Role.LEAF, "_index": Role.BRANCH}.get(stem.lower(), Role.SINGLE)
                place = paths.child(folder, stem) if role is Role.SINGLE else folder
                role = role if place else Role.BRANCH
            variant = mount.variant._replace(**marks) if marks else mount.variant
            yield Item(path, variant, place, role, mount.is_theme)

    @cached_property
    def mounted(self) -> list[Item]:
        """Every file, in the variant that its name and its mount give it."""
        items = [item for mount in self.mounts.of["content"] for item in self._mounted(mount)]
        branches = {item.place for item in items if item.role is Role.BRANCH}
        leaves = {item.place for item in items if item.role is Role.LEAF} - branches
        for index, item in enumerate(items if leaves else ()):
            if item.role is not Role.RESOURCE and leaves.intersection(paths.ancestors(item.place)):
                items[index] = item._replace(role=Role.RESOURCE)
        return items

    @cached_property
    def items(self) -> list[Item]:
        """Likewise, but `sites.matrix` may put a page in other variants, where it comes last."""
        variants = self.config.variants
        if len(variants.all) == 1:
            return self.mounted
        own, shared = [], []
        for item in self.mounted:
            is_page = item.role is not Role.RESOURCE
            settings = self._with_cascades(item, paths.ancestors(item.key)) if is_page else ABSENT
            if matrix := settings.get("sites", "matrix"):
                shared += [item._replace(variant=v) for v in variants.chosen(matrix, item.variant)]
            else:
                own.append(item)
        return own + sorted(shared, key=lambda item: item.variant != variants.default)

    @cached_property
    def by_path(self) -> dict[str, Item]:
        return {item.path: item for item in reversed([*self.items, *self.pages.values()])}

    @cached_property
    def pages(self) -> dict[tuple[Variant, str], Item]:
        """Under their variant and key, drafts included."""
        pages: dict[tuple[Variant, str], Item] = {}
        # Of two files for one page, Hugo prefers a section's, and then the one in Markdown.
        ranked = sorted(
            self.items, key=lambda it: (it.role is not Role.BRANCH, it.path.endswith(HTML))
        )
        for item in ranked:
            if item.role is not Role.RESOURCE:
                pages.setdefault((item.variant, item.key), item)
        tops = {(item.variant, item.place.partition("/")[0]): item for item in pages.values()}
        variants = self.config.variants
        homes = {(variant, ""): None for variant in (variants.default, *variants.all)}
        for (variant, top), below in {**tops, **homes}.items():
            if (variant, key_of(top)) not in pages:
                folders = filter(self.tree.exists, self.mounts.files_at("content", top, variant))
                folder = next(folders, below.path if below else self.config.home)
                pages[variant, key_of(top)] = Item(folder, variant, top, Role.BRANCH)
        return pages

    @cached_property
    def _by_name(self) -> dict[tuple[Variant, str], list[Item]]:
        index: dict[tuple[Variant, str], list[Item]] = {}
        for (variant, key), item in self.pages.items():
            index.setdefault((variant, paths.name_of(key)), []).append(item)
        return index

    def named(self, name: str, variant: Variant) -> list[Item]:
        return self._by_name.get((variant, key_of(name)), [])

    def above(self, item: Item) -> list[Item]:
        """The pages whose places hold the item's, the nearest first."""
        pages = (self.pages.get((item.variant, key)) for key in paths.ancestors(item.key))
        return list(filter(None, pages))

    def _settings(self, page: Item) -> Value:
        return self._with_cascades(page, [page.key, *paths.ancestors(page.key)])

    def _with_cascades(self, page: Item, sections: list[str]) -> Value:
        """Each key from the page's front matter, or else from the nearest `cascade` for it."""
        cascades = [self._cascades.get((page.variant, key)) for key in sections]
        cascades.append(self.config.get("cascade", page.language))
        entries = [entry for cascade in cascades if cascade for entry in cascade.as_list()]
        settings = self.front_matter(page.path)
        for entry in entries:
            if is_targeted(page, entry):
                settings = Value(entry.table() | settings.table())
        return settings

    @cached_property
    def _cascades(self) -> dict[tuple[Variant, str], Value]:
        sections = (item for item in reversed(self.mounted) if item.role is Role.BRANCH)
        return {(it.variant, it.key): self.front_matter(it.path)["cascade"] for it in sections}

    def day(self, page: Item, name: str) -> date | None:
        """The page's `date`, `publishdate` or `expirydate`; None if only a build can tell."""
        settings = self.settings(page).table()
        for source in self.date_sources(name):
            if source in (":git", ":filemodtime"):
                break
            if source == ":filename" and (day := day_of(paths.name_of(page.place))):
                return day
            if source in settings and (day := day_of(settings[source].string())):
                return day
        return None

    def _date_sources(self, name: str) -> list[str]:
        listed = map(str.lower, self.config.get("frontmatter")[name].strings() or [":default"])
        return [key for it in listed for key in (_DATES[name] if it == ":default" else [it])]

    def _why_unbuilt(self, page: Item) -> str:
        """Why Hugo leaves the page out, or ""."""
        if page.language in self.config.disabled_languages:
            return "is in a language that is turned off"
        settings, today, margin = self.settings(page), date.today(), timedelta(1)  # for time zones
        is_draft = is_on(settings["draft"]) or settings["published"].string().lower() == "false"
        if is_draft and not self._builds("buildDrafts"):
            return "is a draft"
        start, end = self.day(page, "publishdate"), self.day(page, "expirydate")
        if start and start > today + margin and not self._builds("buildFuture"):
            return "is dated in the future"
        is_over = end and end < today - margin and not self._builds("buildExpired")
        return "has expired" if is_over else ""

    def _builds(self, option: str) -> bool:
        return self.config.is_on(option.lower()) or f"--{option}" in self.command.flags

    def is_rendered(self, page: Item) -> bool:
        """False for text that is shown only if a template fetches it."""
        settings = self.settings(page)
        render = (settings["build"] or settings["_build"])["render"].string().lower()
        is_hidden = is_on(settings["headless"]) or render in ("never", "link", "false")
        return page.role is not Role.RESOURCE and not is_hidden


def _as_wildcard(pattern: str) -> str:
    """The longest fixed part of an `ignoreFiles` pattern, which is not ours to run."""
    runs = re.findall(r"(?:[\w/ -](?![?*])|\\[./])+", re.sub(r"\\\w|\[.*", "*", pattern))
    run = max(runs, key=len, default="")
    part = run.replace("\\", "")
    return f"**{part}{'' if pattern.endswith(run + '$') else '**'}" if len(part) > 2 else ""


def kind_of(page: Item) -> str:
    return "page" if page.role is not Role.BRANCH else "section" if page.place else "home"


def is_targeted(page: Item, entry: Value) -> bool:
    """For an entry of `cascade` or `permalinks`."""
    target = entry["target"] or entry["_target"]
    facts = {"path": page.key, "kind": kind_of(page), "lang": page.language}
    facts |= {f"{field}s": name for field, name in page.variant._asdict().items()}
    facts["environment"] = "production"
    patterns = target.get("sites", "matrix").table() | target.table()
    wanted = {key: value.strings() for key, value in patterns.items() if key in facts}
    return all(glob(globs)(facts[key]) for key, globs in wanted.items() if globs)


def day_of(text: str) -> date | None:
    try:
        return date.fromisoformat(text[:10]) if text else None
    except ValueError:
        return None
