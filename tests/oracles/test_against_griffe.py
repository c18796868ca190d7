"""The resolver finds the names that griffe finds, in the same modules."""

import sysconfig
from functools import cache
from pathlib import Path

import griffe
import pytest

from docs_hooks.code.definitions import definitions
from docs_hooks.code.modules import Modules
from docs_hooks.code.resolver import Resolver
from random_package import Package
from support import write

SEEDS = range(20)


def both(root, package):
    files = [path.relative_to(root).as_posix() for path in (root / package).rglob("*.py")]
    read = cache(lambda path: definitions((root / path).read_text(encoding="utf-8")))
    options = {"allow_inspection": False, "try_relative_path": False, "resolve_aliases": True}
    return Resolver(Modules(files), read), griffe.load(package, search_paths=[root], **options)


def member(top, name):
    try:
        found = top[name.partition(".")[2]]
    except KeyError:
        return None
    return found.final_target if found.is_alias else found


def test_same_answers_for_a_random_package(tmp_path, seed):
    package = Package(seed)
    names = package.names()
    for _ in range(3):
        package.change()
    write(tmp_path, package.files())
    ours, theirs = both(tmp_path / package.root, package.name)
    for _, name in {*names, *package.names()}:
        expected = member(theirs, name)
        found = [f"{it.module}.{it.name}".rstrip(".") for it in ours.resolve(name)]
        assert found[:1] == ([expected.path] if expected else []), name


def defined_in(parent):
    for child in parent.members.values():
        if not child.is_alias:
            yield child.path
            yield from defined_in(child) if child.is_module or child.is_class else ()


@pytest.mark.parametrize("package", ["pluggy", "markdown"])
def test_finds_all_that_a_real_package_defines(package):
    ours, theirs = both(Path(sysconfig.get_path("purelib")), package)
    names = list(defined_in(theirs))
    assert len(names) > 100
    assert [name for name in names if not ours.find(name)] == []
