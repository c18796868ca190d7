"""Own URLs and redirects, beyond the conformance cases."""

import pytest

from support import page, site

BODY = "\n\n".join(f"Line {n} of a page about glazes." for n in range(5))
PAGES = site("glaze", glaze=BODY)
PUBLISHED = {**PAGES, "docs/conf.py": "html_baseurl = 'https://kiln.example.org/en/stable/'\n"}
REREDIRECTS = "extensions = ['sphinx_reredirects']\nredirects = {{\n    {},\n}}\n"
HTACCESS = {**PAGES, "docs/conf.py": "html_extra_path = ['.htaccess']\n"}
STRICT = {".docs-hooks.toml": "[[sites]]\nsource = 'docs'\nurl = 'https://kiln.example.org/'\n"}


def fixed(repo):
    return repo.check("--staged", "--fix", "--select", "site-urls")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("en/stable/glaze.html#mix", "en/stable/g/finish.html#mix"),
        ("en/latest/glaze.html?a=b", "en/latest/g/finish.html?a=b"),
        ("en/stable/glaze/", "en/stable/g/finish/"),
        ("en/stable/glaze", "en/stable/g/finish"),
        ("en/1.2/glaze.html", "en/1.2/glaze.html"),
        ("de/stable/glaze.html", "de/stable/glaze.html"),
    ],
)
def test_url_follows_the_move_in_its_own_form(repo, old, new):
    text = "# See (http://www.kiln.example.org/{}).\n"
    repo.commit({**PUBLISHED, "kiln.py": text.format(old)})
    repo.move("docs/glaze.rst", "docs/g/finish.rst")
    assert fixed(repo).places == []
    assert repo.read("kiln.py") == text.format(new)


def test_url_is_left_alone_where_a_redirect_is_added(repo):
    conf = PUBLISHED["docs/conf.py"] + REREDIRECTS.format("'old': 'index.html'")
    url = "https://kiln.example.org/en/stable/glaze.html\n"
    repo.commit({**PAGES, "docs/conf.py": conf.replace("\n", "\r\n"), "README.md": url})
    repo.move("docs/glaze.rst", "docs/finish.rst")
    assert fixed(repo).places == []
    assert repo.read("README.md") == url
    assert repo.read("docs/conf.py").endswith("\r\n    'glaze': 'finish.html',\r\n}\r\n")


def test_page_that_moves_back_loses_its_stale_redirect(repo):
    repo.commit({**PAGES, "docs/conf.py": REREDIRECTS.format("'enamel': 'glaze.html'")})
    repo.move("docs/glaze.rst", "docs/enamel.rst")
    assert fixed(repo).places == []
    assert "'enamel':" not in repo.read("docs/conf.py")


@pytest.mark.parametrize("name", ["a b", "it's", "a*"])
def test_no_entry_is_written_that_reredirects_would_misread(repo, name):
    conf = REREDIRECTS.format("'old': 'index.html'")
    repo.commit({**PAGES, "docs/conf.py": conf, f"docs/{name}.rst": page("Odd", "Its own words.")})
    repo.move(f"docs/{name}.rst", "docs/plain.rst")
    assert fixed(repo).places == ["docs/plain.rst:1 redirect-missing"]
    assert repo.read("docs/conf.py") == conf


def test_name_stays_a_string_in_conf(repo):
    conf = "extensions = ['sphinxext.rediraffe']\nrediraffe_redirects = {'old': 'index'}\n"
    repo.commit({**PAGES, "docs/conf.py": conf})
    repo.move("docs/glaze.rst", "docs/a'+b+'.rst")
    assert fixed(repo).places == []
    assert repo.read("docs/conf.py").endswith("""'index', 'glaze': "a'+b+'"}\n""")


@pytest.mark.parametrize(
    ("lines", "broken"),
    [
        ("Redirect /a.html /b.html\nredirect 301 /b.html /a.html\nRedirect /c /a.html", [1, 2]),
        ('Redirect permanent "/a b.html" "/glaze.html"\nRedirect gone /old.html', []),
        ("Redirect /a.html /gone.html\n# Redirect /b.html /gone.html", [1]),
        (
            "Redirect /a.html https://kiln.example.org/gone.html\nRedirect /b https://x.invalid/",
            [1],
        ),
        ("Redirect /a.html /gone.html\nRewriteRule ^gone(.*) /glaze$1", []),
        ("Redirect /a.html /gone.html\nRewriteCond %{HTTPS} off\nRewriteRule (.*) /$1", [1]),
        ("Redirect /glaze /glaze.html", []),
    ],
)
def test_htaccess(repo, lines, broken):
    places = repo.places({**HTACCESS, **STRICT, "docs/.htaccess": lines + "\n"}, "site-urls")
    assert places == [f"docs/.htaccess:{line} redirect-broken" for line in broken]


def test_repository_is_known_from_the_clone(repo):
    url = "https://github.com/Potters/Kiln/blob/main/tools/{}#L2\n"
    other = "[project.urls]\nSource = 'https://github.com/potters/other'\n"
    files = {"tools/fire.sh": BODY, "pyproject.toml": other}
    repo.commit(
        {
            **files,
            "README.md": url.format("fire.sh") + url.format("fire.sh").replace("Kiln", "other"),
        }
    )
    repo.git("remote", "add", "origin", "git@github.com:potters/kiln.git")
    repo.move("tools/fire.sh", "tools/burn.sh")
    assert repo.check("--staged", "--select", "site-urls").places == ["README.md:1 url-missing"]
    fixed(repo)
    assert repo.read("README.md").startswith(url.format("burn.sh"))


def test_file_with_no_own_url_is_read_only_once(repo, monkeypatch):
    from docs_hooks.repo.disk import Disk

    code = {f"src/{number:03}.py": f"# https://example.org/{number}\n" for number in range(150)}
    repo.commit(PUBLISHED | code | {"z.py": "# https://kiln.example.org/en/stable/glaze.html\n"})
    repo.stage({"docs/new/page.rst": page()})
    repo.hook("site-urls")
    read, original = [], Disk.read
    monkeypatch.setattr(
        Disk, "read", lambda disk, path, *rest: read.append(path) or original(disk, path, *rest)
    )
    assert repo.hook("site-urls").places == []
    assert "z.py" in read
    assert "src/149.py" not in read


def test_sites_shows_each_address_and_its_origin(repo):
    repo.stage({**PUBLISHED, **STRICT})
    assert [line for line in repo.run("sites").out.splitlines() if "address" in line] == [
        "  address:   https://kiln.example.org/ (from .docs-hooks.toml)",
        "  address:   https://kiln.example.org/en/stable/ (from docs/conf.py)",
    ]


@pytest.mark.parametrize(
    ("code", "is_whole"),
    [
        ('"%s: see https://kiln.example.org/glazes.html" % name', True),
        ('"https://kiln.example.org/glazes-%s.html" % name', False),
        ('"https://kiln.example.org/glazes" + name', False),
        ('f"https://kiln.example.org/glazes{name}"', False),
    ],
)
def test_url_in_code_is_judged_unless_part_of_it_is_filled_in(repo, code, is_whole):
    found = repo.places({**PAGES, **STRICT, "kiln.py": code}, "site-urls")
    assert found == ["kiln.py:1 url-missing"] * is_whole


@pytest.mark.parametrize("folder", ["_posts", "content/posts", "website/blog", "blogging"])
def test_posts_are_not_read(repo, folder):
    files = {**PAGES, **STRICT, f"{folder}/a.md": "https://kiln.example.org/gone.html\n"}
    assert len(repo.places(files, "site-urls")) == (folder == "blogging")
