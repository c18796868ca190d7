"""The file that a shortcode such as `include` reads. Its template says where a path starts."""

from docs_hooks.base import paths
from docs_hooks.facts.files import Files
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.variants import Variant
from docs_hooks.markup.reference import Ref
from docs_hooks.model.target import FileTarget, url_target


def read_target(build: Build, page: str, ref: Ref) -> FileTarget | None:
    if not build.templates.reads(ref.options["tag"]):
        return None
    target = url_target(ref, page, build.config.home, build.tree.has_file)
    rule = _ReadFiles(build, build.content.by_path[page].variant)
    return target and target._replace(path_rule=rule)


class _ReadFiles:
    """Tries each start that `readFile`, `GetPage` or `resources.Get` may use."""

    def __init__(self, build: Build, variant: Variant) -> None:
        self._build, self._variant = build, variant

    def _starts(self, target: FileTarget, page: str) -> list[str]:
        build = self._build
        starts = [] if target.is_absolute else [paths.folder_of(page)]
        starts += build.content.folders_at("", self._variant)
        starts += [build.config.home, *build.mounts.files_at("assets", "")]
        return list(dict.fromkeys([*starts, *build.mounts.files_at("static", "")]))

    def candidates(self, target: FileTarget, page: str, before: Files | None) -> list[str]:
        name = target.stem + _implied_suffix(target)
        return list(filter(None, (paths.join(start, name) for start in self._starts(target, page))))

    def spell(self, target: FileTarget, path: str) -> str | None:
        """Only if the path begins as the old one did, which shows where that one started."""
        if not path.endswith(_implied_suffix(target)):
            return None
        lead = next(filter(target.stem.startswith, ("/", "./")), "")
        first, slash, _ = target.stem.removeprefix(lead).partition("/")
        name = path.removesuffix(_implied_suffix(target))
        stems = {paths.relative(name, start) for start in self._starts(target, target.page)}
        if first == "..":
            stems = {paths.relative(name, paths.folder_of(target.page))}
        alike = [stem for stem in stems if slash and stem.startswith(first + slash)]
        return lead + alike[0] if len(alike) == 1 else None


def _implied_suffix(target: FileTarget) -> str:
    return "" if paths.suffix_of(target.stem) else ".md"
