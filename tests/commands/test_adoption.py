"""Settings, init, the baseline and inline comments."""

import json
import re
import tomllib

import jsonschema
import pytest
import yaml

from docs_hooks.checks import HOOKS, REFERENCE_HOOKS
from docs_hooks.headers.recognise import ASF_HEADER
from docs_hooks.settings import SCHEMA
from support import PROJECT, page, site

BASELINE = ".docs-hooks-baseline.json"
CONFIG = ".pre-commit-config.yaml"
INIT = ("init", "--repo", "https://x.invalid/docs-hooks", "--rev", "1.0")
GONE = ".. image:: gone.png"
HEADER = "".join(f"# {line}".rstrip() + "\n" for line in ASF_HEADER.splitlines())
STAMPED = {f"src/{number}.py": f"{HEADER}\nx = 1\n" for number in range(9)}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("exlude = []", "unknown setting `exlude`; did you mean 'exclude'?"),
        ("[orphan_docs]", "did you mean 'orphan-docs'?"),
        ("exclude = 'docs'", '`exclude` must be a list, written as exclude = ["..."]'),
        ("exclude = [", "is not valid TOML"),
        ("exclude = ['*a*a*a*a*a']", "over 4 wildcards"),
        ("[[sites]]\ntype = 'hexo'\nsource = 'a'", "must be one of sphinx, mkdocs, zensical"),
        ("[[sites]]\nsource = '../a'", "outside the repository"),
        ("[[sites]]\nsource = 'nowhere'", "git has no such folder"),
        ("disable = ['orfan']", "names no rule 'orfan'; did you mean 'orphan'?"),
        ("[rstcheck]\ntime-limit = 0", "must be a number of seconds"),
        ("[asf-license-header]\nrat-excludes = 'a'", "needs `rat-dialect`"),
        ("[asf-license-header.styles]\n'*.a' = '?'", "'?' is no comment style"),
    ],
)
def test_wrong_setting(repo, settings, message):
    repo.stage({".docs-hooks.toml": settings})
    result = repo.run("check")
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert result.err.startswith("error: .docs-hooks.toml")
    assert message in result.err


def test_settings_in_pyproject_as_windows_saves_it(repo):
    settings = '\ufeff[tool.docs-hooks]\r\nexclude = ["./docs/a.rst"]\r\n'
    assert repo.places({**site("a", a=GONE), "pyproject.toml": settings}) == []


@pytest.mark.parametrize(
    "existing",
    [
        None,
        "# Ours.\nrepos:\n-   repo: a  # why\n    hooks:\n    -   id: b\n\n# CI\nci:\n  x: 1\n",
        "repos:\r\n  - repo: a\r\n    hooks: [{id: b}]",
        "repos: []  # none yet\n",
        "repos:\nfail_fast: true\n",
        "fail_fast: true\n",
    ],
)
def test_init_keeps_what_is_there(repo, existing):
    repo.stage(
        {**site("a"), **STAMPED, ".asf.yaml": "", **({CONFIG: existing} if existing else {})}
    )
    assert repo.run(*INIT).status == 0
    text, old = repo.read(CONFIG), yaml.safe_load(existing or "{}")
    *others, ours = (new := yaml.safe_load(text))["repos"]
    assert new.pop("default_install_hook_types") == ["pre-commit", "pre-merge-commit"]
    assert {**new, "repos": others} == {**old, "repos": old.get("repos") or []}
    assert text.count("#") == existing.count("#") if existing else text.startswith("# Licensed")
    assert ours["rev"] == "1.0"
    assert ours["hooks"] == [{"id": "asf-license-header", "args": ["--fix"]}, {"id": "docs-hooks"}]
    assert repo.run(*INIT).status == 0
    assert repo.read(CONFIG) == text


def test_init_refuses_what_it_cannot_extend(repo):
    repo.stage({CONFIG: "repos: [{repo: a}]\n"})
    assert repo.run(*INIT).status == 2
    assert repo.read(CONFIG) == "repos: [{repo: a}]\n"


def test_baseline_survives_moved_lines_and_hides_nothing_more(repo):
    repo.commit(site("a", a=GONE))
    assert repo.run("baseline").status == 0
    assert repo.places({"docs/a.rst": page("A", "Text.", GONE)}) == []
    assert repo.places({"docs/a.rst": page("A", GONE, GONE)}) == ["docs/a.rst:6 image-missing"]


def test_baseline_format_version_1_still_opens(repo):
    stored = """{
  "version": 1,
  "findings": [
    {"path": "docs/a.rst", "rule": "image-missing", "target": "gone.png"},
    {"path": "docs/lost.rst", "rule": "orphan", "target": ""}
  ]
}
"""
    assert repo.places({**site("a", a=GONE), "docs/lost.rst": page(), BASELINE: stored}) == []
    repo.run("baseline", "--prune")
    assert repo.read(BASELINE) == stored


def test_baseline_covers_the_configured_hooks(repo):
    config = "repos:\n- repo: a/docs-hooks\n  hooks:\n  - id: unused-images\n"
    repo.stage({**site("a", a=GONE), "docs/spare.png": "s", CONFIG: config})
    repo.run("baseline")
    assert [entry["rule"] for entry in json.loads(repo.read(BASELINE))["findings"]] == [
        "image-unused"
    ]
    assert repo.places({}, "unused-images") == []


def test_prune_drops_fixed_entries_follows_renames_and_adds_nothing(repo):
    repo.commit(site("a", "b", "c", a=GONE, b=GONE))
    repo.run("baseline")
    repo.commit()
    repo.move("docs/a.rst", "docs/moved.rst")
    repo.stage({"docs/b.rst": page(), "docs/c.rst": page("C", GONE)})
    assert "docs-hooks baseline --prune" in repo.hook("image-paths").out
    assert repo.run("baseline", "--prune").status == 0
    assert [entry["path"] for entry in json.loads(repo.read(BASELINE))["findings"]] == [
        "docs/moved.rst"
    ]


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        ("", "is damaged"),
        ("<<<<<<< HEAD\n", "merge conflict"),
        ("[]", "needs `version`"),
        ('{"version": 1, "findings": [{"path": 1}]}', "each entry needs"),
        ('{"version": 2}', "upgrade docs-hooks"),
    ],
)
def test_unusable_baseline_is_an_error(repo, stored, message):
    repo.stage({BASELINE: stored})
    for command in ("check", "orphan-docs", "baseline"):
        result = repo.run(command)
        assert result.status == 2
        assert message in result.err
    assert repo.read(BASELINE) == stored


def test_comment_silences_one_rule_for_the_next_block(repo):
    comment = ".. docs-hooks: ignore image-missing"
    body = f"{comment}\n\n.. note::\n\n   {GONE}\n\n   :doc:`gone`\n\n{GONE}"
    assert repo.places(site("a", a=body)) == [
        "docs/a.rst:10 link-missing",
        "docs/a.rst:12 image-missing",
    ]


def test_comments_in_markdown_and_for_a_whole_file(repo):
    files = {
        **site("a"),
        "docs/lost.rst": page(
            "L", ".. docs-hooks: ignore-file orphan, link-missing", ":doc:`gone`"
        ),
        "README.md": "<!-- docs-hooks: ignore image-missing -->\n![](a.png)\n"
        "![](b.png)\n\n![](c.png)\n",
    }
    assert repo.places(files) == ["README.md:5 image-missing"]


def test_adoption_stays_green_once_its_own_files_are_added(repo):
    notice = "Apache Demo\nCopyright 2020 The Apache Software Foundation\n"
    repo.commit({**site("a"), **STAMPED, "NOTICE": notice, ".gitignore": "*.json\n"})
    repo.write({".docs-hooks.toml": "exclude = []\n"})
    assert "asf-license-header" in repo.run(*INIT).err
    assert f"git add -f {BASELINE}" in repo.run("baseline").err
    assert repo.places({}, "asf-license-header") == []


def listing(*hooks, repo="https://x.invalid/hooks"):
    return {CONFIG: f"repos:\n- repo: {repo}\n  hooks:\n" + "".join(f"  - {h}\n" for h in hooks)}


def test_check_does_not_go_by_the_pre_commit_configuration(repo):
    files = {**site("a", a=":ref:`gone`"), **listing("id: doc-links")}
    assert repo.places(files) == ["docs/a.rst:4 label-missing"]


@pytest.mark.parametrize("hooks", ["", '"hooks": ["doc-links", "link-syntax"], '])
def test_hook_that_the_baseline_does_not_cover_judges_only_changes(repo, hooks):
    repo.commit({**site("a", a=":ref:`old`"), BASELINE: f'{{"version": 1, {hooks}"findings": []}}'})
    result = repo.check()
    assert result.findings == []
    assert re.search("baseline --select .*cross-refs.*code-refs", result.err)
    repo.stage({"docs/a.rst": page("a", ":ref:`old`", ":ref:`new`")})
    assert repo.check("--staged").places == ["docs/a.rst:6 label-missing"]


def test_new_baseline_covers_the_newer_hooks(repo):
    repo.commit(site("a"))
    repo.run("baseline")
    repo.run("baseline", "--prune")
    assert set(json.loads(repo.read(BASELINE))["hooks"]) == set(REFERENCE_HOOKS)


def test_init_writes_the_addresses_that_it_finds(repo):
    config = "site_name: x\nsite_url: https://x.invalid/\nrepo_url: https://github.com/o/r\n"
    settings = "\ufeffexclude = []\r\n\r\n# Drafts.\r\n[orphan-docs]\r\nexclude = ['d']\r\n"
    repo.stage({"mkdocs.yml": config, "docs/index.md": "# H\n", ".docs-hooks.toml": settings})
    assert "git add -f .pre-commit-config.yaml .docs-hooks.toml" in repo.run(*INIT).err
    text = repo.read(".docs-hooks.toml")
    assert text.startswith("\ufeff") and text.count("\n") == text.count("\r\n")
    assert "# Drafts.\r\n[orphan-docs]" in text
    assert tomllib.loads(text[1:]) == {
        **tomllib.loads(settings[1:]),
        "repository": "https://github.com/o/r",
        "sites": [{"type": "mkdocs", "source": "docs", "url": "https://x.invalid/"}],
    }


def test_init_sets_no_address_below_which_another_site_may_lie(repo):
    config = "site_name: x\ndocs_dir: www\nsite_url: https://x.invalid/\n"
    link = "# H\n\n[API](https://x.invalid/api.html)\n"
    repo.stage({**site("api"), "mkdocs.yml": config, "www/index.md": link})
    assert "turn it on once docs has a `url` too" in repo.run(*INIT).err
    assert '# url = "https://x.invalid/"' in repo.read(".docs-hooks.toml")
    assert repo.check().findings == []


def test_init_does_not_hide_settings_in_pyproject(repo):
    project = "[project.urls]\nSource = 'https://github.com/o/r'\n[tool.docs-hooks]\nexclude = []\n"
    repo.stage({"pyproject.toml": project})
    assert 'repository = "https://github.com/o/r"' in repo.run(*INIT).err
    assert ".docs-hooks.toml" not in repo.snapshot()


def test_init_names_the_exclude_list(repo):
    lists = {"dev/rat_exclude_files.txt": "*.js\n", ".licenserc.yaml": "header: ["}
    repo.stage({".asf.yaml": "", **STAMPED, **lists})
    said = repo.run(*INIT).err
    assert "excluded in dev/rat_exclude_files.txt" in said
    assert "warning: .licenserc.yaml is not valid YAML" in said


def test_init_says_when_it_cannot_tell_an_address(repo):
    repo.stage(site("a"))
    assert "could not tell where docs is published" in repo.run(*INIT).err


def test_asf_project_is_asked_for_headers_only_if_most_files_have_them(repo):
    repo.stage({**site("a"), ".asf.yaml": ""})
    result = repo.check()
    assert result.findings == []
    assert result.err.count("most files have no licence header") == 1
    assert "asf-license-header" not in repo.run(*INIT).err
    assert "docs/a.rst:1 header-missing" in repo.places(STAMPED)


def test_rules_and_targets_can_be_turned_off(repo):
    files = {**site("a", a=f"{GONE}\n\n:doc:`api/x`\n\n:doc:`y`"), "docs/lost.rst": page()}
    settings = "disable = ['orphan']\nignore-targets = ['api/*', '*.png']\n"
    assert len(repo.places(files)) == 4
    assert repo.places({".docs-hooks.toml": settings}) == ["docs/a.rst:8 link-missing"]


def test_full_run_notices_a_comment_that_silences_nothing(repo):
    comment = ".. docs-hooks: ignore "
    blocks = [f"{comment}image-missing", GONE, f"{comment}link-missing", "Text.", f"{comment}orfan"]
    repo.stage(site("a", a="\n\n".join([*blocks, "A sample::", f"  {comment}orphan"])))
    result = repo.check()
    assert result.status == 0
    assert result.err.splitlines() == [
        "note: docs/a.rst:8: there is no link-missing to ignore here any more",
        "note: docs/a.rst:12: this comment names no rule; did you mean 'orphan'?",
    ]
    assert repo.check("--staged").err == ""


def test_settings_have_a_table_for_each_hook():
    assert [key for key, value in SCHEMA.items() if isinstance(value, dict)] == list(HOOKS)


def test_notice_that_init_offers_fits_the_files_that_carry_it(repo):
    notice = 'Copyright {} "Example" Ltd.\n{}All rights reserved.\n'
    files = {f"{n}.md": f"<!--\n{notice.format(2020 + n, '')}-->\n" for n in range(2)}
    files["a.py"] = "#!/bin/python\n# " + notice.format(2020, "# ")
    repo.stage({**files, "a.c": f"/*\n * {notice.format(2001, ' * ')} */\n", "bare.py": "x = 1\n"})
    offer = re.search(r'(?s)\[asf-license-header\].*"""\n', repo.run(*INIT).err)[0]
    assert tomllib.loads(offer)["asf-license-header"]["text"] == notice.format("{year}", "")
    repo.write({".docs-hooks.toml": offer})
    assert repo.check("--select", "asf-license-header").places == ["bare.py:1 header-missing"]


def test_init_respects_prek(repo):
    repo.stage({**site("a"), "prek.toml": "# Ours.\nfail_fast = true\n"})
    assert "prek install" in repo.run(*INIT).err
    config = tomllib.loads(repo.read("prek.toml"))
    assert {"id": "docs-hooks"} in config["repos"][0]["hooks"]
    assert "pre-merge-commit" in config["default_install_hook_types"]
    assert CONFIG not in repo.snapshot()


def test_init_tells_an_existing_user_what_is_new(repo):
    repo.stage(listing("id: doc-links", "id: site-urls"))
    before, said = repo.snapshot(), repo.run(*INIT).err
    assert "--select toctree-refs,orphan-docs,image-paths,cross-refs,link-syntax,code-refs" in said
    assert "install -t pre-merge-commit" in said
    assert repo.snapshot() == before


def test_all_in_one_hook_takes_a_selection_that_yaml_has_split(repo):
    repo.stage({**site("a", a=f"{GONE}\n\n:doc:`gone`"), "docs/lost.rst": page()})
    assert len(repo.hook("docs-hooks").places) == 3
    assert repo.hook("docs-hooks", "--select", "doc-links", "orphan-docs").places == [
        "docs/a.rst:6 link-missing",
        "docs/lost.rst:1 orphan",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "exclude = ['a']\nrepository = ['https://a.invalid']\n[rstcheck]\ntime-limit = 1.5",
        "[asf-license-header]\nrat-excludes = false\nstyles = { '*.a' = '#' }",
        "[[sites]]\nsource = 'docs'\ntype = 'hugo'",
        "exlude = []",
        "repository = 'a.invalid'",
        "[rstcheck]\ntime-limit = 0",
        "[asf-license-header]\nrat-excludes = true",
        "[asf-license-header]\nrat-dialect = 'glob'",
        "[[sites]]\ntype = 'hugo'",
        "[[sites]]\nsource = 'docs'\ntype = 'hexo'",
    ],
)
def test_schema_accepts_what_a_run_accepts(repo, text):
    schema = repo.run("schema").out
    assert schema == (PROJECT / "docs/settings.schema.json").read_text()
    repo.stage({".docs-hooks.toml": text, "docs/a.txt": ""})
    is_valid = jsonschema.Draft7Validator(json.loads(schema)).is_valid(tomllib.loads(text))
    assert is_valid == (repo.run("sites").status == 0)
