"""The redirects in `_redirects`, netlify.toml and vercel.json. No host was run."""

import pytest

from support import site

STRICT = "[[sites]]\nsource = 'docs'\nurl = 'https://kiln.example.org/'\n"
SITE = site("glaze", "clay", glaze="\n\n".join(f"Line {n} about glazes." for n in range(5)))
URL = {"README.md": "https://kiln.example.org/old.html\n"}


def netlify(old, new, more=""):
    return f'[[redirects]]\n  from = "{old}"\n  to = "{new}"\n{more}'


def vercel(old, new, more="", key="redirects"):
    return f'{{"{key}": [\n  {{"source": "{old}", "destination": "{new}"{more}}}\n]}}\n'


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("_redirects", "# Moved\r\n/old.html  /gone.html  301\r\n", [2]),
        ("_redirects", "/old.html https://kiln.example.org/gone.html # why\n", [1]),
        ("_redirects", "/old.html /b\n/b /glaze\n/chat https://example.org/gone.html\n", []),
        ("_redirects", "/old.html /b\n/b /old.html\n", [1, 2]),
        ("_redirects", "/old.html /glaze.html\n/glaze.html /old.html\n", []),
        ("_redirects", "/old.html /glaze.html\n/glaze.html /old.html 301!\n", [1, 2]),
        ("_redirects", "/old.html /gone.html 302 Country=nz\n/a id=:id /b/:id\n", []),
        ("_redirects", "/old* /gone:splat\n/* /gone.html 404\n", []),
        ("_redirects", "---\n---\n{% for it in site.data.moves %}\n{{ it[0] }} {{ it[1] }}\n", []),
        ("netlify.toml", netlify("/old.html", "/gone.html"), [3]),
        ("netlify.toml", netlify("/old.html", "/gone.html", "  status = 200\n"), []),
        ("netlify.toml", netlify("/old.html", "/gone", "  conditions = {Role = ['a']}\n"), []),
        ("vercel.json", vercel("/old.html", "/gone.html"), [2]),
        ("vercel.json", vercel("/old.html", "/gone.html", ', "has": []'), []),
        ("vercel.json", vercel("/:name(old|older).html", "/:name"), []),
        ("vercel.json", vercel("/old.html", "/gone", key="rewrites"), []),
    ],
)
def test_only_a_plain_rule_is_judged(repo, name, text, lines):
    files = {**SITE, **URL, ".docs-hooks.toml": STRICT, f"docs/{name}": text}
    assert repo.places(files, "site-urls") == [f"docs/{name}:{n} redirect-broken" for n in lines]


@pytest.mark.parametrize(("other", "count"), [("/", 0), ("/glaze.html", 1)])
def test_file_further_up_is_the_sites_only_if_it_leads_to_a_page(repo, other, count):
    rules = netlify("/old.html", "/pricing") + netlify("/a", other)
    files = {**SITE, **URL, ".docs-hooks.toml": STRICT, "netlify.toml": rules}
    assert repo.places(files, "site-urls") == ["netlify.toml:3 redirect-broken"] * count


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "_redirects",
            "/a   /clay.html 302\r\n/* /404.html 404\r\n",
            "/a   /clay.html 302\r\n/glaze.html   /finish.html 302\r\n/* /404.html 404\r\n",
        ),
        (
            "netlify.toml",
            netlify("/a", "/clay.html", "  status = 301\n\n[build]\n"),
            netlify("/a", "/clay.html", "  status = 301\n\n")
            + netlify("/glaze.html", "/finish.html", "  status = 301\n\n[build]\n"),
        ),
        (
            "vercel.json",
            vercel("/a", "/clay.html"),
            vercel(
                "/a", "/clay.html", '},\n  {"source": "/glaze.html", "destination": "/finish.html"'
            ),
        ),
        (
            "vercel.json",
            '{"redirects": [{\n  "source": "/a",\n  "destination": "/clay"\n}]}',
            '{"redirects": [{\n  "source": "/a",\n  "destination": "/clay"\n}, '
            '{\n  "source": "/glaze.html",\n  "destination": "/finish.html"\n}]}',
        ),
    ],
)
def test_move_gets_a_rule_in_the_style_of_the_last(repo, name, before, after):
    repo.commit({**SITE, f"docs/{name}": before})
    repo.move("docs/glaze.rst", "docs/finish.rst")
    assert repo.check("--staged", "--fix", "--select", "site-urls").places == []
    assert repo.read(f"docs/{name}") == after


def test_short_link_to_another_host_asks_for_no_redirects(repo):
    repo.commit({**SITE, "docs/_redirects": "/chat https://example.org/kiln\n"})
    repo.move("docs/glaze.rst", "docs/finish.rst")
    assert repo.hook("site-urls").places == []
