"""Docusaurus pages: their links, anchors, addresses and headers.

The verdicts on markup are those of Docusaurus 3.10, which against_docusaurus.py can ask again.
"""

import posixpath
import re

import pytest

from random_docusaurus import FRENCH, RandomSite

SEEDS = range(2)
CONFIG = "docusaurus.config.js"
REDIRECTS = """plugins: [['client-redirects', {redirects: [
  {from: '/docs/old', to: '/docs/a'},
]}]]"""


def config(options=""):
    return {
        CONFIG: f"export default {{url: 'https://k.example', presets: ['classic'], {options}}};"
    }


def targets(run):
    return [finding["target"] for finding in run.findings]


@pytest.mark.parametrize(
    ("text", "is_live"),
    [
        ("Text.\n\n        LINK", True),
        ("<div>\nLINK\n</div>", True),
        (":::tip Title\nLINK\n:::", True),
        ("<span title='a > b' style={{color: 'red'}}>LINK</span>", True),
        ("```mdx-code-block\nLINK\n```", True),
        ("- item\n  ```\n  never closed\n\nLINK", True),
        ("Text.\n\n      ```\n      LINK\n\n   ```", False),
        ("> ```\n> LINK\n> ```", False),
        ("{/*\n\nLINK\n\n*/}", False),
        ("<pre>{`\nLINK\n\n}\n`}</pre>", False),
        ("export const a = `\n\nLINK`;", False),
    ],
)
def test_where_mdx_takes_a_link_for_one(repo, text, is_live):
    repo.stage({**config(), "docs/a.md": text.replace("LINK", "[b](gone.md)") + "\n"})
    assert targets(repo.check("--select", "doc-links")) == ["gone.md"] * is_live


@pytest.mark.parametrize(
    "files",
    [
        config("markdown: {format: 'detect'}"),
        {**config(), "package.json": '{"dependencies": {"@docusaurus/core": "^2.4.1"}}'},
    ],
)
def test_commonmark_and_docusaurus_2_have_indented_code(repo, files):
    page = "Text.\n\n    [b](gone.md)\n\n[b](gone.md)\n"
    assert repo.places({**files, "docs/a.md": page}) == ["docs/a.md:5 link-missing"]


@pytest.mark.parametrize(
    ("heading", "right", "wrong"),
    [
        ("## Own {#own-id}", "own-id", "own"),
        ("## Own {/* #own-id */}", "own-id", "own"),
        ("## Own \\{#own-id\\}", "own-id", "own"),
        ("## Step 1:Mix it", "step-1-it", "step-1"),
        ("## `a:b` or std::vector", "ab-or-stdvector", "a-or-stdvector"),
        ("## ![Logo](https://k.example/a.png) Name", "logo-name", "logo"),
        ("## \U0001f469\u200d\U0001f4bb Tools", "-tools", "tools"),
        ("<div>\n\n    ## Far in\n\n</div>", "far-in", "Far-in"),
        ("# Title\n\n## Part", "part", "title"),
        ("Title\n=====\n\n## Part", "part", "title"),
        ("# Twice\n\n## Twice", "twice-1", "twice-2"),
        ("## Sum {1 + 1}", "sum-1--1", "sum"),
    ],
)
def test_anchors(repo, heading, right, wrong):
    links = f"[b](b.md#{right}) [b](/docs/b#{right}) [b](b.md#{wrong})\n"
    repo.stage({**config(), "docs/a.md": links, "docs/b.md": heading + "\n"})
    assert targets(repo.check("--select", "cross-refs")) == [f"b.md#{wrong}"]


def test_a_partial_adds_its_anchors_and_a_component_may_add_any(repo):
    files = {
        "docs/_part.md": "## Shared\n",
        "docs/a.md": "import Part from './_part.md';\n\n<Part />\n\n[x](#shared) [x](#gone)\n",
        "docs/b.md": "<Options />\n\n[x](#gone)\n",
    }
    assert repo.places(config() | files) == ["docs/a.md:5 anchor-missing"]
    assert repo.places(config("onBrokenAnchors: 'ignore'")) == []


def test_a_page_cannot_link_to_the_file_of_a_translation(repo):
    files = {"docs/a.md": f"[b](../{FRENCH}/b.md)\n", "docs/b.md": "", f"{FRENCH}/b.md": ""}
    languages = config("i18n: {defaultLocale: 'en', locales: ['en', 'fr']}")
    assert repo.places(languages | files) == ["docs/a.md:1 link-missing"]


def test_a_released_version_needs_no_sidebars(repo):
    files = {"versions.json": '["1"]', "versioned_docs/version-1/a.md": "[a](/docs/a) [b](b)\n"}
    repo.stage({**config(), **files, "docs/b.md": ""})
    assert targets(repo.check()) == ["b"]


def test_docs_at_the_root_are_judged_by_what_a_change_takes_away(repo):
    options = "export default {presets: [['classic', {docs: {routeBasePath: '/'}}]]};"
    files = {CONFIG: options, "docs/a.md": "[b](/b) [api](/javadoc)\n", "docs/b.md": "Text.\n"}
    assert repo.places(files) == []
    repo.commit()
    repo.stage({"docs/b.md": "---\nslug: /c\n---\nText.\n"})
    assert targets(repo.hook("doc-links")) == ["/b"]


def test_a_moved_page_gets_a_redirect_and_older_ones_follow_it(repo):
    repo.commit({**config(REDIRECTS), "docs/a.md": "Text.\n"})
    repo.move("docs/a.md", "docs/guide/b.md")
    rules = {finding["rule"] for finding in repo.hook("site-urls").findings}
    assert rules == {"redirect-missing", "redirect-broken"}
    repo.hook("site-urls", "--fix")
    entries = re.findall(r"(?m)^  \{from: '(.*)', to: '(.*)'\},$", repo.read(CONFIG))
    assert entries == [("/docs/old", "/docs/guide/b"), ("/docs/a", "/docs/guide/b")]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "entry", ["  {from: 'OLD', to: 'NEW'},\n", '  {\n    "to": "NEW",\n    "from": "OLD",\n  },\n']
)
def test_a_redirect_is_written_like_the_last_and_goes_when_the_page_returns(repo, entry, line_end):
    def settings(*pairs):
        entries = "".join(entry.replace("OLD", old).replace("NEW", new) for old, new in pairs)
        text = config(f"plugins: [['client-redirects', {{redirects: [\n{entries}]}}]]")[CONFIG]
        return text.replace("\n", line_end)

    first = "/docs/old", "/docs/c"
    repo.commit({CONFIG: settings(first), "docs/a.md": "Text.\n", "docs/c.md": ""})
    repo.move("docs/a.md", "docs/b.md")
    repo.hook("site-urls", "--fix")
    assert repo.read(CONFIG) == settings(first, ("/docs/a", "/docs/b"))
    repo.commit()
    repo.move("docs/b.md", "docs/a.md")
    repo.hook("site-urls", "--fix")
    assert repo.read(CONFIG) == settings(first, ("/docs/b", "/docs/a"))


def test_a_redirect_is_copied_from_the_last_entry_that_names_no_variable(repo):
    def settings(added=""):
        entries = f"{{from: ['/x', '/y'], to: '/docs/c'}}, {added}{{from: '/z', to: home}}"
        options = f"plugins: [['client-redirects', {{redirects: [{entries}]}}]]"
        return "const home = '/docs/c';\n" + config(options)[CONFIG]

    repo.commit({CONFIG: settings(), "docs/a.md": "Text.\n", "docs/c.md": ""})
    repo.move("docs/a.md", "docs/b.md")
    repo.hook("site-urls", "--fix")
    assert repo.read(CONFIG) == settings("{from: '/docs/a', to: '/docs/b'}, ")


def test_a_redirect_that_only_drops_a_final_slash_is_no_loop(repo):
    options = "trailingSlash: false, " + REDIRECTS.replace("/docs/old", "/docs/a/")
    assert repo.places({**config(options), "docs/a.md": ""}) == []


@pytest.mark.parametrize(
    ("options", "page", "matter", "places"),
    [
        ("", "docs/0.md", "slug: /a", ["docs/0.md:2 address-duplicate"]),
        ("", "src/pages/docs/a.md", "", ["src/pages/docs/a.md:1 address-duplicate"]),
        ("", "docs/0.md", "id: a", ["docs/0.md:2 toctree-duplicate"]),
        ("", "docs/0.md", "id: in/folder", ["docs/0.md:2 toctree-malformed"]),
        ("", "docs/0.md", "slug: /a\ndraft: true", []),
        ("onDuplicateRoutes: 'ignore'", "docs/0.md", "slug: /a", []),
        ("markdown: {parseFrontMatter: read}", "docs/0.md", "id: a", []),
    ],
)
def test_a_page_that_takes_the_id_or_address_of_another(repo, options, page, matter, places):
    files = {**config(options), "docs/a.md": "", page: f"---\n{matter}\n---\n"}
    assert repo.places(files) == places


@pytest.mark.parametrize(("policy", "places"), [("warn", ["docs/a.md:1"]), ("ignore", [])])
def test_the_check_of_links_knows_no_redirect(repo, policy, places):
    files = {**config(f"onBrokenLinks: '{policy}', {REDIRECTS}"), "docs/a.md": "[a](/docs/old)\n"}
    assert repo.places(files) == [f"{place} link-missing" for place in places]


@pytest.mark.parametrize(
    ("file", "rules", "answers"),
    [
        ("static/_redirects", "# Moved\r\n/docs/guide/*  /docs/a  301\r\n", True),
        ("netlify.toml", "[[redirects]]\n  from = '/docs/:part/b'\n  to = '/docs/a'\n", True),
        ("vercel.json", '{"redirects": [{"source": "/docs/:rest*", "destination": "/"}]}', True),
        ("static/_redirects", "/docs/other  /docs/a\n/*  /404.html  404\n", False),
        ("vercel.json", '{"headers": [{"source": "/docs/(.*)"}]}', False),
        ("vercel.json", '{"redirects": [', False),
    ],
)
def test_a_rule_for_the_host_keeps_an_outside_url_alive(repo, file, rules, answers):
    url = "https://k.example/docs/guide/b"
    repo.commit({**config(), "docs/a.md": "", "docs/guide/b.md": "B\n", "README.md": f"<{url}>\n"})
    repo.git("rm", "docs/guide/b.md")
    repo.stage({file: rules})
    assert targets(repo.hook("site-urls")) == [url] * (not answers)


def test_a_header_goes_into_the_front_matter_of_pages_only(repo):
    files = {"docs/a.md": "# A\n", "docs/b.mdx": "---\nslug: /c\n---\n# B\n", "README.md": "# R\n"}
    repo.stage(config() | files)
    repo.hook("asf-license-header", "--fix")
    assert re.fullmatch(r"---\n(#.*\n)+---\n+# A\n", repo.read("docs/a.md"))
    assert re.fullmatch(r"---\n(#.*\n)+\n?slug: /c\n---\n# B\n", repo.read("docs/b.mdx"))
    assert repo.read("README.md").startswith("<!--")


def broken(run):
    """Each finding by its reference's number, which outlasts a repair. An import has none."""
    return {finding["target"].rpartition("?")[2] for finding in run.findings}


def test_a_move_is_reported_in_full_and_its_repair_breaks_nothing(repo, seed):
    site = RandomSite(seed, 20)
    repo.commit(site.files)
    hooks = "--select", "doc-links,image-paths,cross-refs"
    before = broken(repo.check(*hooks))
    # A dead link that led outside the docs may come to lead inside them.
    doubtful = set(re.findall(r"\?(n=[^']*)'", repo.run("sites", "--verbose").out))
    docs = [path for path in site.routes if path.startswith("docs/")]
    folder = site.rng.choice([posixpath.dirname(path) for path in docs if path.count("/") > 1])
    for old in (folder, FRENCH + folder.removeprefix("docs")):
        if (repo.root / old).exists():
            repo.move(old, f"{posixpath.dirname(old)}/moved/{posixpath.basename(old)}")
    assert broken(repo.check(*hooks)) - before <= broken(repo.check("--staged", *hooks))
    repo.check("--staged", "--fix", *hooks)
    repo.stage()
    assert broken(repo.check(*hooks)) <= before | doubtful


@pytest.mark.parametrize("version", ["2.4.1", "3.10.2"])
def test_javascript_is_no_slip_in_a_link(repo, version):
    blocks = [
        "export const first = pick(rows)['b.md'] + handlers[name]('gone.md') + table[row][column];",
        "<Chart\n  data={pick(rows)['docs/b.md']}\n  draw={handlers[name] (gone.md)}\n/>",
        "The [guide] (https://k.example/guide) has more.",
    ]
    package = {"package.json": f'{{"dependencies": {{"@docusaurus/core": "{version}"}}}}'}
    files = {**config(), **package, "docs/a.mdx": "\n\n".join(blocks) + "\n"}
    assert repo.places(files) == ["docs/a.mdx:8 link-malformed"]
