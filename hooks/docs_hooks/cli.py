"""The command line."""

import argparse
import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from docs_hooks import __version__
from docs_hooks.base import signals
from docs_hooks.base.errors import Failure, nearest
from docs_hooks.checks import HOOKS
from docs_hooks.commands.manifest import ALL_IN_ONE
from docs_hooks.report import CHECK_ONLY_FORMATS, FORMATS

_COMMANDS = {
    "check": "Run several hooks on the repository, on some paths or on a change",
    "init": "Add the hooks that suit this repository to .pre-commit-config.yaml",
    "baseline": "Accept today's findings, so that only new ones fail",
    "sites": "Show the sites that were found, and what had to be assumed",
    "urls": "Print the URLs of other sites that the docs hold, for a link checker",
    "schema": "Print a JSON Schema of the settings, for editors",
    ALL_IN_ONE: "Run the hooks of `check` in one process",
    **{hook.id: hook.summary for hook in HOOKS.values()},
}
_USAGE = "usage: docs-hooks COMMAND [--help] ...\n       docs-hooks --version"
_EXAMPLES = """\
examples:
  docs-hooks check                          judge the whole repository
  docs-hooks check --staged --fix           repair what the staged renames broke
  docs-hooks check --from-ref origin/main   judge what this branch changes
  docs-hooks check --select rstcheck docs   run one hook on one folder
  docs-hooks init && docs-hooks baseline    adopt the hooks in an existing repository

exit status: 0 clean; 1 findings, or files fixed; 2 bad usage or settings, or an unreadable file
"""
_OUTPUT_ERRORS = (errno.EPIPE, errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
_TAKE_A_VALUE = ("--format", "--output", "--select", "--from-ref", "--to-ref")


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        # A run is short and keeps what it builds, so collecting only costs time, at exit too.
        gc.disable()
        atexit.register(gc.freeze)
        signals.catch()
    arguments = list(sys.argv[1:] if argv is None else argv)
    for stream, errors in ((sys.stdout, "surrogateescape"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows would get the ANSI code page
            stream.reconfigure(encoding="utf-8", errors=errors, newline="\n")
    try:
        status = _dispatch(arguments)
        sys.stdout.flush()
    except SystemExit as stop:  # from argparse
        return 2 if stop.code else 0
    except (Failure, MemoryError) as failure:
        return _fail(str(failure) or "out of memory")
    except OSError as error:
        if error.errno not in _OUTPUT_ERRORS:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit would try again
        return 1 if error.errno == errno.EPIPE else _fail(f"cannot write: {error.strerror}")
    except KeyboardInterrupt:
        return 130
    except signals.Stopped as stop:
        return stop.status
    return status


def _fail(cause: str) -> int:
    from docs_hooks.report.console import say

    with suppress(OSError):  # standard error may be on the full disk too
        say(f"error: {cause}")
    return 2


def _dispatch(arguments: list[str]) -> int:
    command = arguments[0] if arguments else ""
    if command == "--version":
        print(f"docs-hooks {__version__}")
        return 0
    if command in ("", "-h", "--help"):
        listing = "".join(f"  {name:20}{summary}\n" for name, summary in _COMMANDS.items())
        usage = f"{_USAGE}\n\ncommands:\n{listing}\n{_EXAMPLES}"
        print(usage, end="", file=sys.stdout if command else sys.stderr)
        return 0 if command else 2
    if command not in _COMMANDS:
        raise Failure(f"no command '{command}'{nearest(command, list(_COMMANDS))}")
    parser = _parser(command)
    if command in (*HOOKS, ALL_IN_ONE, "check"):
        from docs_hooks.commands import judge

        options, paths = _split(arguments[1:], is_hook=command != "check")
        args = parser.parse_args(options)
        args.paths, args.words = paths, arguments[1:]
        return judge.run_check(args) if command == "check" else judge.run_hook(args)
    from importlib import import_module

    status: int = import_module(f"docs_hooks.commands.{command}").run(
        parser.parse_args(arguments[1:])
    )
    return status


def _split(arguments: list[str], *, is_hook: bool) -> tuple[list[str], list[str]]:
    """Options and paths. pre-commit passes no `--`, so `-x.rst` is a path if it exists.

    pre-commit does not call `check`, whose `--words` are therefore always options.
    """
    options: list[str] = []
    paths: list[str] = []
    for index, argument in enumerate(arguments):
        if options and options[-1] in _TAKE_A_VALUE:
            options[-1] += f"={argument}"
        elif is_hook and _goes_on_selecting(options, argument):
            options[-1] += f",{argument}"  # YAML splits `args: [--select, a,b]` at each comma
        elif argument == "--":
            return options, paths + arguments[index + 1 :]
        elif not argument.startswith("-") or (
            (is_hook or not argument.startswith("--"))
            and os.path.lexists(argument)
            and argument not in arguments[index + 1 :]
        ):
            paths.append(argument)
        else:
            options.append(argument)
    return options, paths


def _goes_on_selecting(options: list[str], argument: str) -> bool:
    is_open = bool(options) and options[-1].startswith("--select=")
    return is_open and argument in HOOKS and not os.path.isfile(argument)


def _parser(command: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"docs-hooks {command}",
        description=_COMMANDS[command] + ".",
        epilog=_EXAMPLES,
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=100),
        allow_abbrev=False,
    )
    parser.set_defaults(command=command)
    add = parser.add_argument
    if command == "init":
        add(
            "--repo",
            metavar="URL",
            help="git URL or path of docs-hooks (default: where this copy came from)",
        )
        add("--rev", metavar="REV", help="its tag or commit (default: that of this copy)")
    elif command == "baseline":
        add(
            "--prune",
            action="store_true",
            help="add nothing: drop fixed entries and follow renames",
        )
        _add_select(parser, "the hooks whose entries to renew")
    elif command == "sites":
        add("--verbose", action="store_true", help="also list what is built or unsure, and why")
    elif command == "urls":
        add("paths", nargs="*", metavar="PATH", help="files or folders to search")
        _add_change_options(parser, "only those that were added by")
    elif command != "schema":
        _add_judging_options(parser, command)
    return parser


def _add_select(parser: argparse.ArgumentParser, meaning: str) -> None:
    choices = ", ".join(HOOKS)
    parser.add_argument(
        "--select", action="append", metavar="ID,ID", help=f"{meaning}, of: {choices}"
    )


def _add_change_options(parser: argparse.ArgumentParser, meaning: str) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--staged", action="store_true", help=f"{meaning} what is staged")
    add("--from-ref", metavar="REF", help=f"{meaning} the commits since the merge base with REF")


def _add_judging_options(parser: argparse.ArgumentParser, command: str) -> None:
    add, is_check = parser.add_argument, command == "check"
    add("paths", nargs="*", metavar="PATH", help="files or folders to judge")
    if command not in HOOKS:
        _add_select(parser, "the hooks to run")
    if is_check:
        _add_change_options(parser, "report only what is broken by")
        add(
            "--to-ref", metavar="REF", help="with --from-ref, judge REF and not what is checked out"
        )
    repair = parser.add_mutually_exclusive_group()
    repair.add_argument(
        "--fix", action="store_true", help="make the repairs that are certain; stages nothing"
    )
    repair.add_argument(
        "--diff", action="store_true", help="show those repairs without making them"
    )
    add(
        "--unsafe-fixes",
        action="store_true",
        help="also make (with --diff, show) the repairs that need a glance",
    )
    add(
        "--no-baseline",
        action="store_false",
        dest="baseline",
        help="also report, or repair, the findings that the baseline accepts",
    )
    formats = [name for name in FORMATS if is_check or name not in CHECK_ONLY_FORMATS]
    add("--format", choices=formats, default="text", help="the kind of report (default: text)")
    add("--output", metavar="FILE", help="write the report to FILE, and text to the screen")
    add("--verbose", action="store_true", help="also list the files that were skipped, and why")
