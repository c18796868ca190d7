"""`docs-hooks init`: add the hooks that suit this repository to its pre-commit configuration."""

import json
import os
import re
import subprocess
from argparse import Namespace
from contextlib import closing
from importlib import metadata
from urllib.parse import urlsplit
from urllib.request import url2pathname

from docs_hooks import settings
from docs_hooks.base.errors import Failure
from docs_hooks.checks import HOOKS, REFERENCE_HOOKS
from docs_hooks.commands.address_settings import AddressSettings
from docs_hooks.commands.gate import default_hooks, has_headers
from docs_hooks.commands.manifest import ALL_IN_ONE
from docs_hooks.commands.pre_commit_config import HOOK_TYPES, PreCommitConfig
from docs_hooks.headers.exclude_lists import ExcludeLists
from docs_hooks.headers.insert import insertion
from docs_hooks.headers.prevalence import own_notice
from docs_hooks.headers.recognise import ASF_HEADER
from docs_hooks.headers.styles import STYLES
from docs_hooks.project import Project
from docs_hooks.repair.apply import edited
from docs_hooks.repo.change import Change
from docs_hooks.report.console import say
from docs_hooks.report.text import count
from docs_hooks.run import baseline
from docs_hooks.settings import HEADER_HOOK


def run(args: Namespace) -> int:
    with closing(Change(os.getcwd())) as change:
        if change.git is None:
            raise Failure("pre-commit needs a git repository; run `git init` first")
        config = PreCommitConfig(change.tree)
        project = Project(change.tree, settings.load(change.tree))
        if config.hooks:
            _tell_what_is_new(config)
            return 0
        hooks = [hook for hook in _suitable(project) if hook not in config.other_hooks]
        data = config.with_entry(*_source(args.repo, args.rev), hooks)
        _write(project, config.file, data, is_stamped=HEADER_HOOK in hooks and not config.data)
        for site in (site for site in project.sites if site.info.is_judged or site.pages.all):
            pages = count(len(site.pages.all), "page")
            say(f"found {site.source or '.'}: {site.info.kind}, {pages}")
        say(f"added to {config.file}: {', '.join(hooks)}")
        has_settings = _write_addresses(project, is_stamped=HEADER_HOOK in hooks)
        _tell_of_headers(project, is_checked=HEADER_HOOK in hooks)
    _tell_next(config, [config.file, *[settings.FILE] * has_settings, baseline.FILE])
    return 0


def _write(project: Project, file: str, data: bytes, *, is_stamped: bool) -> None:
    if is_stamped:
        text = project.settings.of(HEADER_HOOK).get("text", ASF_HEADER)
        data = edited(data, [insertion(file, data, STYLES["#"], text)])
    try:
        project.tree.disk.write(file, data)
    except OSError as error:
        raise Failure(f"cannot write {file}: {error.strerror}") from None


def _write_addresses(project: Project, *, is_stamped: bool) -> bool:
    """Says whether there is a settings file of our own now."""
    old, addresses = settings.root_file(project.tree, settings.FILE), AddressSettings(project)
    for site in addresses.unplaced:
        say(
            f"could not tell where {site.source or 'the site'} is published; to have full URLs "
            f"into it checked, give it a `url` under [[sites]] in {project.settings.file}"
        )
    if not (addresses.top or addresses.tables):
        return old is not None
    # A file of our own would hide the settings in pyproject.toml.
    in_pyproject = project.settings.file != settings.FILE and not project.settings.is_empty
    new = None if in_pyproject else addresses.added_to(old or b"")
    if new is None:
        say(f"to have every URL into the project checked, add to {project.settings.file}:")
        for line in (*addresses.top, *addresses.tables):
            say("  " + line.replace("[[", "[[tool.docs-hooks." if in_pyproject else "[[", 1))
        return old is not None
    _write(project, settings.FILE, new, is_stamped=is_stamped and old is None)
    if urls := ", ".join(addresses.urls):
        say(f"added to {settings.FILE}, so that URLs into them are checked: {urls}")
    for remark in addresses.unsure:
        say(f"added to {settings.FILE} as a comment, {remark}")
    return True


def _tell_of_headers(project: Project, *, is_checked: bool) -> None:
    options = project.settings.of(HEADER_HOOK)
    if is_checked and "rat-excludes" not in options:
        kept = ExcludeLists(project.tree)
        lists = ", ".join(kept.names())
        for file, cause in kept.unreadable.items():
            say(f"warning: {file} {cause}; its excludes are not followed")
        say(
            f"{HEADER_HOOK} skips the files that are excluded in {lists}"
            if lists
            else f"{HEADER_HOOK} found no exclude list; name third-party files in its `exclude`"
        )
    if "text" not in options and (notice := own_notice(project.tree)):
        wish = "" if is_checked else f"add the hook {HEADER_HOOK}, and "
        say(f"most files carry a notice of their own; to require it, {wish}put in {settings.FILE}:")
        escaped = notice.replace("\\", "\\\\").replace('"""', '""\\"').replace("\t", "\\t")
        for line in (f"[{HEADER_HOOK}]", 'text = """', *escaped.splitlines(), '"""'):
            say(line)


def _install(config: PreCommitConfig) -> str:
    is_enough = config.installs is None or set(HOOK_TYPES) <= set(config.installs)
    types = [] if is_enough else dict.fromkeys([*(config.installs or ()), *HOOK_TYPES])
    return f"{config.runner} install" + "".join(f" -t {name}" for name in types)


def _tell_next(config: PreCommitConfig, files: list[str]) -> None:
    steps = {
        "docs-hooks baseline": "accept today's findings, so that only new ones fail",
        f"git add -f {' '.join(files)}": "",
        _install(config): "run the hooks on each commit and merge",
        f"{config.runner} run --all-files": "the same gate, for CI",
    }
    say("next:")
    for command, meaning in steps.items():
        say(f"  {command:28} # {meaning}" if meaning else f"  {command}")


def _tell_what_is_new(config: PreCommitConfig) -> None:
    say(f"{config.file} already runs {', '.join(config.hooks)}; nothing was changed")
    new = [name for name in REFERENCE_HOOKS if name not in config.hooks]
    if new and ALL_IN_ONE not in config.hooks:
        say(f"the one id `{ALL_IN_ONE}` is faster than several, and also runs:")
        for name in new:
            say(f"  {name:14}{HOOKS[name].summary}")
        say(f"to take them up, list it, and run: docs-hooks baseline --select {','.join(new)}")
    if HOOK_TYPES[1] not in (config.installs or ()):
        say(f"to have clean merges checked too, run: {config.runner} install -t {HOOK_TYPES[1]}")


def _suitable(project: Project) -> list[str]:
    """The header hook comes first, so that the other one sees the files that it has stamped."""
    tree = project.tree
    notice = tree.peek("NOTICE") or tree.peek("NOTICE.txt")
    is_apache = re.match(r"\s*Apache .*\s+Copyright .*Apache Software", notice)
    is_default = HOOKS[HEADER_HOOK] in default_hooks(tree, project.settings)
    is_wanted = is_default or bool(is_apache and has_headers(tree))
    return [*[HEADER_HOOK] * is_wanted, ALL_IN_ONE]


def _source(repo: str | None, rev: str | None) -> tuple[str, str]:
    """Where pre-commit is to get the hooks: as given, or else where this copy came from."""
    if repo is None:
        repo, installed = _installed_from()
        rev = rev or installed
    if repo and os.path.isdir(repo):
        repo = os.path.abspath(repo)
        rev = rev or _head_of(repo)
    if not repo:
        raise Failure(
            "this copy was not installed from a git repository; give --repo URL and --rev TAG"
        )
    if not rev:
        raise Failure(f"give --rev, the tag or commit of {repo} to use")
    return repo, rev


def _installed_from() -> tuple[str, str | None]:
    try:
        record = json.loads(
            metadata.distribution("docs-hooks").read_text("direct_url.json") or "{}"
        )
    except metadata.PackageNotFoundError:
        record = {}
    if "vcs_info" in record:
        return record["url"], record["vcs_info"]["commit_id"]
    return url2pathname(urlsplit(record["url"]).path) if "dir_info" in record else "", None


def _head_of(folder: str) -> str | None:
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    command = ["git", "rev-parse", "--verify", "-q", "HEAD"]
    return (
        subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True).stdout.strip()
        or None
    )
