"""A change is judged on evidence, and by the settings of each tree."""

import pytest

from support import CONF, page, site, toctree

WRITTEN = {
    **CONF,
    "docs/index.rst": page("Home", toctree("cli")),
    "docs/cli.rst": page("CLI", "By hand."),
}
DECLARATIONS = {
    "an ignore rule": {".gitignore": "docs/cli.rst\n"},
    "a build script": {"docs/Makefile": "cli.rst:\n\ttool --help > cli.rst\n"},
    "a workflow": {".github/workflows/docs.yml": "run: tool --help > docs/cli.rst\n"},
    "a template": {"docs/cli.rst.in": page("CLI", "By hand.")},
    "code in conf.py": {"docs/conf.py": "project = 'x'\nopen('cli.rst', 'w').write('')\n"},
}


@pytest.mark.parametrize("files", DECLARATIONS.values(), ids=DECLARATIONS)
def test_change_may_replace_a_written_page_by_a_generated_one(repo, files):
    repo.commit(WRITTEN)
    repo.git("rm", "-q", "docs/cli.rst")
    repo.stage(files)
    assert repo.check("--staged").places == []


@pytest.mark.parametrize("is_declared", [True, False])
def test_generated_page_keeps_the_address_of_the_written_one(repo, is_declared):
    repo.commit(
        WRITTEN
        | {
            "docs/conf.py": "html_baseurl = 'https://kiln.example.org/'\n",
            "docs/index.rst": page("Home", "See `the options <cli.html>`_."),
            "README.md": "See https://kiln.example.org/cli.html.\n",
        }
    )
    repo.git("rm", "-q", "docs/cli.rst")
    repo.stage(DECLARATIONS["an ignore rule"] if is_declared else {})
    broken = ["README.md:1 url-missing", "docs/index.rst:4 link-missing"]
    assert repo.check("--staged").places == ([] if is_declared else broken)


@pytest.mark.parametrize("files", DECLARATIONS.values(), ids=DECLARATIONS)
def test_older_excuse_does_not_cover_a_deletion(repo, files):
    repo.commit(WRITTEN | files)
    repo.git("rm", "-q", "docs/cli.rst")
    [finding] = repo.check("--staged").findings
    assert finding["message"] == "no document 'cli' (it named docs/cli.rst until this change)"
    assert repo.check().places == []


@pytest.mark.parametrize(
    "files",
    [
        {".docs-hooks.toml": "generated = ['docs/cli.rst']\n"},
        {
            "docs/index.rst": page(
                "Home", toctree("cli"), ".. autosummary::\n   :toctree: .\n\n   cli"
            )
        },
    ],
    ids=["the setting", "an extension"],
)
def test_committed_output_may_be_deleted(repo, files):
    repo.commit(WRITTEN | files)
    repo.git("rm", "-q", "docs/cli.rst")
    assert repo.check("--staged").places == []


@pytest.mark.parametrize("setting", ["generated = ['gone.png']", "exclude = ['a.rst']"])
def test_dropping_a_setting_reports_what_it_hid(repo, setting):
    repo.commit({**site("a", a=".. image:: gone.png"), ".docs-hooks.toml": setting})
    repo.git("rm", "-q", ".docs-hooks.toml")
    assert repo.hook("image-paths").places == ["docs/a.rst:4 image-missing"]


def test_dropping_a_baseline_entry_reports_its_finding(repo):
    repo.commit(site("a", a=".. image:: gone.png"))
    repo.run("baseline")
    repo.commit()
    repo.stage({".docs-hooks-baseline.json": '{"version": 1, "findings": []}'})
    assert repo.hook("image-paths").places == ["docs/a.rst:4 image-missing"]


def test_script_that_stops_making_a_file_is_reported(repo):
    repo.commit({**site("a", a=".. image:: made.png"), "build.sh": "plot > docs/made.png\n"})
    repo.stage({"build.sh": "true\n"})
    assert repo.hook("image-paths").places == ["docs/a.rst:4 image-missing"]


@pytest.mark.parametrize(
    "script",
    [
        {"build.sh": "# plot > docs/made.png\n"},
        {"build.sh": "curl https://example.org/docs/made.png\n"},
        {"build.sh": "plot > other/made.png\n"},
        {"tests/build.sh": "plot > docs/made.png\n"},
        {"tools/check.py": "print('docs/made.png')\n"},
    ],
)
def test_script_that_does_not_make_the_file_is_no_excuse(repo, script):
    assert repo.places(site("a", a=".. image:: made.png") | script) == [
        "docs/a.rst:4 image-missing"
    ]


@pytest.mark.parametrize(
    ("script", "command", "entry", "is_excused"),
    [
        ("docs/build.sh", "gen > source/guide/cli.rst", "guide/cli", True),
        ("docs/build.sh", "gen > source/guide/cli.rst", "guide/instal", False),
        ("other/build.sh", "gen > source/guide/cli.rst", "guide/cli", False),
    ],
)
def test_script_above_the_source_folder_may_add_pages(repo, script, command, entry, is_excused):
    files = {
        "docs/source/conf.py": "",
        "docs/source/index.rst": page("Home", toctree("guide/install", entry)),
        "docs/source/guide/install.rst": page(),
        script: command + "\n",
    }
    rules = [place.split()[-1] for place in repo.places(files)]
    assert rules == ([] if is_excused else ["toctree-missing"])


def test_style_sheet_that_conf_names_is_judged_only_in_a_change(repo):
    conf = "html_static_path = ['_static']\nhtml_css_files = ['own.css', 'theme.css']\n"
    repo.commit({**site("a"), "docs/conf.py": conf, "docs/_static/own.css": "p {}\n"})
    assert repo.check().places == []
    repo.move("docs/_static/own.css", "docs/_static/css/own.css")
    assert repo.check("--staged").places == ["docs/conf.py:2 link-missing"]
    repo.check("--staged", "--fix")
    assert "['css/own.css', 'theme.css']" in repo.read("docs/conf.py")


def test_sites_lists_what_is_built_or_unsure_and_why(repo):
    images = ".. image:: out/a.png\n.. image:: plot.png\n.. image:: gone.png"
    repo.stage({**site("a", a=images), "docs/.gitignore": "out/\n", "docs/plot.dot": ""})
    assert repo.run("sites", "--verbose").out.splitlines()[-2:] == [
        "docs/a.rst:4:12: built: 'out/a.png': docs/.gitignore ignores it",
        "docs/a.rst:5:12: unsure: 'plot.png': it may be made from the .dot beside it",
    ]


@pytest.mark.parametrize("runs", [["toctree-refs,site-urls"], ["toctree-refs", "site-urls"]])
def test_fix_is_no_part_of_the_tree_before_the_change(repo, runs):
    files = {
        "book.toml": '[output.html.redirect]\n"/old.html" = "index.html"\n',
        "src/SUMMARY.md": "- [A](a.md)\n",
        "src/a.md": "# A\n",
    }
    repo.commit(files)
    repo.move("src/a.md", "src/b.md")
    for hooks in runs:
        repo.run("check", "--from-ref", "HEAD", "--fix", "--select", hooks)
    assert repo.read("src/SUMMARY.md") == "- [A](b.md)\n"
    assert '"/a.html" = "b.html"' in repo.read("book.toml")
