"""The manifest, the rules and the manual stay in step."""

import re
import subprocess
import tomllib

import pytest
import yaml

from docs_hooks.checks import HOOKS
from docs_hooks.headers.styles import STYLES
from docs_hooks.settings import SCHEMA, Settings
from support import PROJECT, needs, run


def read(name):
    return (PROJECT / name).read_text(encoding="utf-8")


def test_manifest_has_each_hook():
    manifest = yaml.safe_load(read(".pre-commit-hooks.yaml"))
    assert [entry["id"] for entry in manifest] == [*HOOKS, "docs-hooks"]
    assert manifest[-1]["always_run"]
    for entry in manifest[:-1]:
        hook = HOOKS[entry["id"]]
        assert (entry["entry"], entry["description"]) == (f"docs-hooks {hook.id}", hook.summary)
        assert entry["require_serial"]
        assert entry.get("always_run", False) == hook.crosses_files
        assert not (hook.crosses_files and "files" in entry)


def test_manual_has_each_hook_and_rule():
    sections = dict(re.findall(r"(?ms)^## (\S+)\n(.*?)(?=^## |\Z)", read("docs/hooks.md")))
    documented = {hook: re.findall(r"(?m)^\| `(.+?)` \|", text) for hook, text in sections.items()}
    assert documented == {hook.id: list(hook.rules) for hook in HOOKS.values()}
    assert {hook for hook, text in sections.items() if "Has `--fix`" in text} == {
        hook.id for hook in HOOKS.values() if hook.can_fix
    }


def test_manual_has_each_setting_and_style():
    tables = [SCHEMA["sites"][0], *(SCHEMA[hook] for hook in HOOKS)]
    keys = {"generated", "disable", "ignore-targets", *(key for table in tables for key in table)}
    assert [key for key in keys if f"`{key}`" not in read("docs/settings.md")] == []
    assert [style for style in STYLES if f"`{style}`" not in read("docs/headers.md")] == []


@pytest.mark.parametrize("page", ["docs/settings.md", "docs/headers.md"])
def test_settings_in_the_manual_are_valid(page):
    examples = re.findall(r"(?s)```toml\n(.*?)```", read(page))
    assert examples
    for example in examples:
        Settings(page, tomllib.loads(example))  # raises on a wrong key or value


def test_readme_shows_what_the_example_gives():
    result = run(PROJECT, "check", "example")
    assert result.status == 1
    assert f"```text\n{result.out}```" in read("README.md")


@needs("actionlint")
def test_github_recipes_pass_actionlint():
    recipes = re.findall(r"(?s)```yaml\n(name: .*?)```", read("docs/ci.md"))
    assert len(recipes) == 2
    for recipe in recipes:
        done = subprocess.run(["actionlint", "-"], input=recipe, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout


def test_ci_runs_the_test_command_of_the_readme():
    [command] = [line for line in read("README.md").splitlines() if "pytest" in line]
    assert command in read(".ci/run")
