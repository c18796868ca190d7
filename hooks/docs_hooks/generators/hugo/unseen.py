"""The parts of a site that only the build can list."""

from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.generators.hugo import reasons
from docs_hooks.generators.hugo.content import ADAPTER, Content, key_of
from docs_hooks.generators.hugo.values import string, table
from docs_hooks.model.link import Verdict
from docs_hooks.resolve import guesses


class Unseen:
    def __init__(self, content: Content) -> None:
        self._content = content

    @cached_property
    def taxonomies(self) -> set[str]:
        listed = self._content.config.get("taxonomies")
        own = map(string, table(listed).values())
        return {"tags", "categories"} if listed is None else set(map(key_of, filter(None, own)))

    @cached_property
    def folders(self) -> list[tuple[str, Verdict]]:
        """The keys in the content below which there may be more pages."""
        mounts, tree = self._content.mounts, self._content.tree
        folders = [
            (key_of(m.target), reasons.MOUNT) for m in mounts.unseen if m.component == "content"
        ]
        for mount in mounts.of("content"):
            for path in tree.under(mount.source):
                if path.endswith(ADAPTER):
                    folders.append(
                        (key_of(paths.folder_of(mount.place_of(path) or "")), reasons.ADAPTED)
                    )
                elif not tree.is_plain_file(path) and guesses.out_of_sight(tree, path):
                    folders.append((key_of(mount.place_of(path) or path), guesses.OUT_OF_SIGHT))
        return folders

    def page_at(self, keys: list[str], *, or_anywhere: bool = False) -> Verdict | None:
        if any(key.partition("/")[0] in self.taxonomies for key in keys):
            return reasons.TAXONOMY
        for folder, doubt in self.folders:
            if or_anywhere or any(paths.is_within(key, folder) for key in keys):
                return doubt
        return None

    def file_at(self, place: str, *components: str) -> Verdict | None:
        mounts = (m for m in self._content.mounts.unseen if m.component in components)
        return (
            reasons.MOUNT if any(paths.is_within(place, mount.target) for mount in mounts) else None
        )
