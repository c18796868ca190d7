"""path-missing: a path in a code span or in a fence's `file=` that a change left naming nothing."""

from collections.abc import Callable, Iterator

from docs_hooks.base import paths
from docs_hooks.checks.earlier import Earlier
from docs_hooks.finding import Finding
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.target import FileTarget
from docs_hooks.project import Project
from docs_hooks.resolve import guesses
from docs_hooks.resolve.ownership import may_name_old_files
from docs_hooks.resolve.site import Site

_ROOT = "<rootDir>/"  # as remark-code-import writes it


def findings(now: Project, earlier: Earlier) -> Iterator[Finding]:
    if not earlier.parent.removed or not (lost := list(_lost(now, earlier))):
        return
    deleted = set(earlier.parent.removed) - dict(earlier.parent.renames).keys()
    # Such as a file that a checklist says to create, and later to delete.
    recurring = earlier.parent.removed_before(deleted.intersection(file for *_, file in lost))
    ignored = guesses.IgnoredOutput(now.tree.peek, docs_are_at_root=True).verdict
    for path, target, file in lost:
        is_built = now.settings.is_generated(file) or guesses.from_a_source(now.tree, file)
        # Docs often spell a module's path from its package on.
        is_in_src = "form" not in target.ref.options and now.tree.exists(f"src/{file}")
        if not (is_built or is_in_src or ignored(file + target.tail) or file in recurring):
            ref = target.ref
            was = "existed" if file == target.stem else f"named {file}"
            message = f"no file or folder '{ref.target}' (it {was} until this change)"
            place = path, ref.line, ref.column
            yield Finding(*place, "path-missing", ref.target, message, lookup=target)


def _lost(now: Project, earlier: Earlier) -> Iterator[tuple[str, FileTarget, str]]:
    """Each reference with the file that holds it, and with what it used to name."""
    for site in now.renderers:
        for part in site.parts.in_focus(None):
            for ref in site.parts.refs(part):
                is_fence = ref.options.get("form") == "fence"
                if ref.kind is not Kind.PATH or (may_name_old_files(part.path) and not is_fence):
                    continue
                targets = _targets(site, part.path, ref)
                if any(now.tree.exists(file) for it in targets for file in it.candidates()):
                    continue
                for target in targets:
                    file = target.location(earlier.parent.old_path(part.path))
                    was_there = file and earlier.parent.tree.exists(file)
                    is_lost = file and was_there and (is_fence or not now.tree.exists(file))
                    if file and is_lost and earlier.refs(part, ref):
                        yield part.path, target, file
                        break


def _targets(site: Site, path: str, ref: Ref) -> list[FileTarget]:
    """A path may start at the root, beside the page, or beside the site's configuration."""
    lead = _ROOT if ref.target.startswith(_ROOT) else ""
    stem = ref.target.removeprefix(lead).partition("#")[0].rstrip("/")
    if stem.startswith("/") and not paths.suffix_of(stem):
        return []  # more likely an address, or a folder of the system
    tail = ref.target[len(lead + stem) :]
    target = FileTarget(ref, path, "", stem, site.tree.exists, lead=lead, tail=tail)
    home = paths.folder_of(site.config)
    starts: list[Callable[[str], str]] = [lambda page: "", paths.folder_of, lambda page: home]
    return [target._replace(start=start) for start in starts]
