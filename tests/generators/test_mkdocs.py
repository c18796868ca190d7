"""What the random MkDocs sites do not reach: successors, editions, and habits of real projects."""

import pytest

HOOKS = "toctree-refs,orphan-docs,image-paths,doc-links,cross-refs,link-syntax,site-urls"
HOME = {"docs/index.md": "# Home\n"}
NAV = "site_name: x\nnav:\n  - index.md\n"
SNIPPETS = "site_name: x\nmarkdown_extensions:\n  - pymdownx.snippets"
SAVED = {
    "clean": str,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "trailing-spaces": lambda text: text.replace("\n", "  \n"),
    "no-last-newline": str.rstrip,
}
CONFIGS = {
    "mkdocs.yml": "site_name: x\nnav:\n  - index.md\n  - Tea: tea.md\n",
    "properdocs.yaml": "site_name: x\nnav:\n  - index.md\n  - Tea: 'tea.md'\n",
    # An inline table over several lines is TOML 1.1.
    "zensical.toml": '[project]\nsite_name = "x"\nnav = ["index.md", {\n\tTea = "tea.md",\n}]\n',
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("name", CONFIGS)
def test_entry_follows_a_move_however_the_configuration_is_saved(repo, name, saved):
    repo.commit({**HOME, name: saved(CONFIGS[name]), "docs/tea.md": "# Tea\n"})
    repo.move("docs/tea.md", "docs/brew.md")

    assert repo.hook("toctree-refs").places == [f"{name}:4 toctree-missing"]
    repo.hook("toctree-refs", "--fix")
    assert repo.read(name) == saved(CONFIGS[name]).replace("tea.md", "brew.md")


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("tea/", []),
        ('tea/" target="_blank', []),
        ("cake/", ["docs/tea.md:1 orphan", "mkdocs.yml:4 toctree-missing"]),
    ],
)
def test_entry_may_be_an_address(repo, entry, expected):
    files = {**HOME, "mkdocs.yml": f"{NAV}  - Tea: {entry}\n", "docs/tea.md": "# Tea\n"}
    assert repo.places(files, HOOKS) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, ["docs/chat.md:1 orphan"]),
        ({"docs/app.js": "button.href = '/chat';"}, []),
        ({"docs/chat.md": '<meta http-equiv="refresh" content="0; url=../">\n'}, []),
        ({"docs/chat.md": "---\ntemplate: redirect.html\n---\n"}, []),
    ],
)
def test_page_that_a_reader_reaches_without_a_link(repo, files, expected):
    config = NAV + "extra_javascript: [app.js]\n"
    site = {**HOME, "mkdocs.yml": config, "docs/app.js": "", "docs/chat.md": "# Chat\n"}
    assert repo.places(site | files, HOOKS) == expected


def test_posts_of_a_blog_that_only_another_edition_has_are_no_orphans(repo):
    files = {
        **HOME,
        "mkdocs.yml": NAV,
        "mkdocs.insiders.yml": "INHERIT: mkdocs.yml\nplugins: [blog]\n",
        "docs/blog/posts/news.md": "---\ndate: 2024-01-02\n---\n# News\n",
        "docs/lost.md": "# Lost\n",
    }
    assert repo.places(files, HOOKS) == ["docs/lost.md:1 orphan"]


def test_link_that_a_move_leaves_working_only_by_luck_is_repaired(repo):
    repo.commit({"mkdocs.yml": "site_name: x\n", "docs/a/b/p.md": "![a](../../i.png)\n"})
    repo.commit({"docs/i.png": "image"})
    repo.move("docs/a/b/p.md", "docs/a/p.md")

    repo.hook("image-paths", "--fix")

    assert repo.read("docs/a/p.md") == "![a](../i.png)\n"


@pytest.mark.parametrize(
    ("slugify", "expected"),
    [
        ('{ object = "pymdownx.slugs.slugify", kwds = { case = "lower" } }', [5]),
        ('"markdown.extensions.toc.slugify"', [3]),
        ('{ object = "ours.slugify" }', []),
    ],
)
def test_slug_function_in_toml(repo, slugify, expected):
    config = f'[project]\nsite_name = "x"\n[project.markdown_extensions.toc]\nslugify = {slugify}\n'
    files = {"zensical.toml": config, "docs/index.md": "# Café\n\n[a](#café)\n\n[b](#cafe)\n"}
    assert repo.places(files, HOOKS) == [f"docs/index.md:{n} anchor-missing" for n in expected]


def test_snippet_must_lie_in_its_base_path_or_in_a_folder_whose_name_starts_alike(repo):
    files = {
        "mkdocs.yml": SNIPPETS + ": {base_path: docs}",
        "docs/index.md": '--8<-- "../docs_src/a.py"\n\n--8<-- "../src/a.py"\n',
        "docs_src/a.py": "",
        "src/a.py": "",
    }
    assert repo.places(files, HOOKS) == ["docs/index.md:3 include-missing"]


def test_image_in_a_rebased_fragment_is_repaired_without_a_blank(repo):
    repo.commit(
        {
            "mkdocs.yml": "site_name: x\nplugins: [include-markdown]\n",
            "docs/index.md": '{% include-markdown "../parts/a.md" %}\n',
            "parts/a.md": "![a](<../docs/i.png>)\n",
            "docs/i.png": "image",
        }
    )
    repo.move("docs/i.png", "docs/my i.png")

    repo.hook("image-paths", "--fix")

    assert repo.read("parts/a.md") == "![a](<../docs/my%20i.png>)\n"


def test_moved_page_keeps_the_index_page_that_its_address_link_led_to(repo):
    pages = {"docs/tea/index.md": "# Tea\n", "docs/cake/index.md": "# Cake\n"}
    repo.commit({"mkdocs.yml": "site_name: x\n", "docs/tea/pot.md": "[Tea](../)\n", **pages})
    repo.move("docs/tea/pot.md", "docs/cake/pot.md")

    assert repo.hook("doc-links").places == ["docs/cake/pot.md:1 link-missing"]
    assert repo.hook("doc-links", "--fix").places == []
    assert repo.read("docs/cake/pot.md") == "[Tea](../../tea/)\n"
