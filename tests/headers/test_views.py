"""A header keeps what other pages show of its file, or stays out and names the page."""

import pytest

from docs_hooks.headers.recognise import ASF_HEADER
from support import CONF, page

HOOK = "asf-license-header"
CODE = "".join(f"step_{n} = {n}\n" for n in range(1, 13))
BOOK = {"book.toml": "[book]\ntitle = 'a'\n", "src/SUMMARY.md": "- [A](a.md)\n"}
SNIPPETS = {"mkdocs.yml": "site_name: a\nmarkdown_extensions: [pymdownx.snippets]\n"}
JEKYLL = {"_config.yml": "title: a\n"}
DOCUSAURUS = {"docusaurus.config.js": "export default {presets: [['classic', {docs: {}}]]};\n"}
LITERAL = ".. literalinclude:: ../brew.py"


@pytest.mark.parametrize(
    ("files", "holder", "form", "old", "new"),
    [
        (CONF, "docs/index.rst", page("A", LITERAL + "\n   :lines: @"), "3-5,9-", "20-22,26-"),
        (CONF, "docs/index.rst", page("A", LITERAL + "\n   :lines: @"), "-5", "18-22"),
        (BOOK, "src/a.md", "```\n{{#include ../brew.py:@}}\n```\n", "3:5", "20:22"),
        (SNIPPETS, "docs/index.md", '```\n--8<-- "brew.py:@"\n```\n', ":5", "18:22"),
        (DOCUSAURUS, "docs/a.md", "```py file=../brew.py#@\n```\n", "L3-L5", "L20-L22"),
        (DOCUSAURUS, "docs/a.md", "```py file=<rootDir>/brew.py#@\n```\n", "L3-", "L20-"),
        ({}, "README.md", "[The third step](brew.py#@)\n", "L3-L5", "L20-L22"),
    ],
)
def test_ranges_move_with_their_lines(repo, files, holder, form, old, new):
    repo.commit({**files, holder: form.replace("@", old), "brew.py": CODE})
    repo.run(HOOK, "--fix", "brew.py")
    assert repo.read("brew.py").split("\n")[19] == "step_3 = 3"
    assert repo.read(holder) == form.replace("@", new)


@pytest.mark.parametrize(
    ("files", "name", "text", "reason"),
    [
        (
            {**CONF, "docs/index.rst": page("A", LITERAL + "\n   :start-after: License")},
            "brew.py",
            "a = 1\n# License check\nb = 2\n",
            "docs/index.rst:4, where the header would be taken for the marker 'License'",
        ),
        (
            {**CONF, "docs/index.rst": page("A", LITERAL)},
            "brew.py",
            CODE,
            "docs/index.rst:4, where the header would be shown",
        ),
        (
            {**DOCUSAURUS, "docs/a.mdx": "# A\n\nimport A from '!!raw-loader!@site/brew.py';\n"},
            "brew.py",
            CODE,
            "docs/a.mdx:3, where the header would be shown",
        ),
        (
            {**BOOK, "src/a.md": "# A\n\nVersion {{#include v.md}} is out.\n"},
            "src/v.md",
            "1.2",
            "src/a.md:3, where the header would be printed",
        ),
        (
            {**CONF, "docs/index.rst": page("A", ".. list-table::\n\n   .. include:: ../rows.rst")},
            "rows.rst",
            "* - a\n  - b\n",
            "docs/index.rst:6, where the header would be printed",
        ),
        (
            {"hugo.toml": "baseURL = '/'\ntitle = 'a'\n"},
            "content/a.md",
            '{\n  "title": "A"\n}\n\nText.\n',
            "would enter the summary",
        ),
    ],
)
def test_header_stays_out_where_a_page_would_change(repo, files, name, text, reason):
    repo.commit({**files, name: text})
    assert "--fix can repair" not in repo.run(HOOK, name).err
    result = repo.run(HOOK, "--format", "json", "--fix", name)
    assert reason in result.findings[0]["hint"]
    assert repo.read(name) == text


def test_unsafe_fix_stamps_a_file_that_is_shown_whole(repo):
    repo.commit({**CONF, "docs/index.rst": page("A", LITERAL), "brew.py": CODE})
    repo.run(HOOK, "--unsafe-fixes", "brew.py")
    assert repo.read("brew.py").startswith("# Licensed")


@pytest.mark.parametrize(
    ("name", "text", "opening"),
    [
        ("_includes/v.md", "1.2", "{% comment %}"),
        (
            "search.html",
            "---\npermalink: /search.json\n---\n[]\n",
            "---\npermalink: /search.json\n---\n{% comment",
        ),
    ],
)
def test_jekyll_publishes_no_header(repo, name, text, opening):
    repo.commit({**JEKYLL, "index.md": "---\n---\nVersion {% include v.md %}.\n", name: text})
    repo.run(HOOK, "--fix", name)
    assert repo.read(name).startswith(opening)


EYES = "header:\n  paths-ignore: [.licenserc.yaml]\n"
LOW = f"---\ndescription: {'long ' * 20}\n---\n<!--\n{ASF_HEADER}-->\n"
DOCTYPE = '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/svg11.dtd">\n'


@pytest.mark.parametrize(
    ("config", "places"),
    [
        (EYES, ["a.md:1 header-malformed", "data.csv:1 header-missing"]),
        (EYES + "  license-location-threshold: 200\n", ["data.csv:1 header-missing"]),
        (EYES.replace("]", ", a.md, '*.csv']"), []),
    ],
)
def test_what_skywalking_eyes_would_reject_is_reported(repo, config, places):
    assert (
        repo.places({".licenserc.yaml": config, "a.md": LOW, "data.csv": "a,b\n"}, HOOK) == places
    )


def test_header_goes_above_a_long_doctype_for_skywalking_eyes(repo):
    repo.stage({".licenserc.yaml": EYES, "a.svg": f'<?xml version="1.0"?>\n{DOCTYPE}<svg/>\n'})
    assert repo.check("--select", HOOK, "--fix").places == []
    assert repo.read("a.svg").endswith(f"-->\n\n{DOCTYPE}<svg/>\n")


def test_plain_text_that_rat_would_reject_is_reported(repo):
    files = {"ci.sh": "rat -E .rat-excludes", ".rat-excludes": "ci.sh\n", "README": "A"}
    files |= {"notes.txt": "A", "a.json": "{}"}
    assert repo.places(files, HOOK) == ["notes.txt:1 header-missing"]


@pytest.mark.parametrize(
    ("name", "text"), [(".licenserc.yaml", "["), ("licenserc.toml", "["), ("pom.xml", "<")]
)
def test_exclude_list_that_does_not_parse_is_named(repo, name, text):
    repo.commit({name: text, "a.py": "x = 1\n"})
    result = repo.run(HOOK, "a.py")
    assert f"{name} is not valid" in result.err
    assert result.status == 1


def test_configuration_of_skywalking_eyes_is_found_below_dot_github(repo):
    files = {".github/config/licenserc.yml": "header:\n  paths: ['src/**']\n", "a.py": CODE}
    assert repo.places({**files, "src/b.py": CODE}, HOOK) == ["src/b.py:1 header-missing"]


@pytest.mark.parametrize(
    ("option", "places"), [("--input-exclude-std GIT", []), ("", [".gitignore:1 header-missing"])]
)
def test_rat_leaves_out_gitignore_with_its_git_collection(repo, option, places):
    files = {"ci.sh": f"rat --input-exclude-file skip {option}", "skip": "ci.sh\n"}
    assert repo.places({**files, ".gitignore": "*.o\n"}, HOOK) == places


def test_header_goes_below_front_matter_whose_lines_end_in_cr(repo):
    repo.stage({"a.md": "---\rtitle: A\r---\rText.\r"})
    assert repo.check("--select", HOOK, "--fix").places == []
    assert repo.read("a.md").startswith("---\rtitle: A\r---\r<!--\r")


def test_restored_header_takes_ranges_along(repo):
    damaged = "".join(f"# {line}\n" for line in ASF_HEADER.splitlines()[:-2])
    repo.commit({"brew.py": f"{damaged}\n{CODE}", "README.md": "[a](brew.py#L18)\n"})
    repo.run(HOOK, "--unsafe-fixes", "brew.py")
    assert repo.read("README.md") == "[a](brew.py#L20)\n"
    assert repo.read("brew.py").split("\n")[19] == "step_3 = 3"
