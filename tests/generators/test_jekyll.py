"""Jekyll's rules that random sites do not reach: other tools, templates and navigation."""

import pytest

PAGE = "---\n---\n"
SITE = {"site/_config.yml": "title: Kettle\n", "site/index.md": PAGE}
WORDS = "".join(f"Line {number} of a page that git can follow.\n" for number in range(9))

# Exactly the lines that say "gone" are defects.
CASES = {
    "a script copies an excluded folder into the output": {
        "site/_config.yml": "exclude: [api, notes]\n",
        "site/build.sh": "jekyll build\ncp -a api/ _site/\n",
        "site/api/a.png": "",
        "site/notes/gone.png": "",
        "site/index.md": PAGE + "![](/api/a.png)\n![](/api/gone.png)\n![](/notes/gone.png)\n",
    },
    "an image in a branch may never be shown": {
        "site/_includes/foot.html": (
            "{% if a %}{% for b in c %}{% endfor %}\n<img src='/egg.png'>\n{% endif %}\n"
            "<img src='/gone.png'>\n"
        ),
    },
    "a partial's paths start at the page that includes it": {
        "site/use/a.md": PAGE + "{% include_relative parts/_b.md %}\n[](gone.md)\n",
        "site/use/parts/_b.md": "[a](a.md) [top](#top-of-a)\n",
    },
    "a README that GitHub Pages publishes is a page": {
        "site/_config.yml": "theme: jekyll-theme-cayman\n",
        "site/use/README.md": "[home](../index.html)\n[a](gone.md)\n",
    },
    "a heading inside HTML gets kramdown's own id": {
        "site/a.md": PAGE + '<div markdown="1">\n\n## 1. Tea\n\n</div>\n\n[a](#tea)\n[b](#gone)\n',
    },
    "Markdown goes on after a rule": {"site/a.md": PAGE + "<hr/>![](/gone.png)\n"},
    "slashes between Liquid's parts of an address": {
        "site/a.png": "",
        "site/a.md": PAGE
        + "![]({{ site.url }}/{{ site.baseurl }}/a.png)\n"
        + "![]({{ site.url }}/{{ site.baseurl }}/gone.png)\n",
    },
    "the configuration as Windows saves it": {
        "site/_config.yml": "\ufeffexclude: \r\n  - drafts \r\nbaseurl: /b\r\n",
        "site/drafts/a.md": PAGE + "![](/b/x.png)\n",
        "site/a.md": "--- \r\ntitle: A\r\n---\r\n![](/b/gone.png)\r\n",
    },
}


@pytest.mark.parametrize("files", CASES.values(), ids=CASES)
def test_only_the_real_defect_is_found(repo, files):
    lines = [(name, *line) for name in files for line in enumerate(files[name].split("\n"), 1)]
    expected = [f"{name}:{number}" for name, number, line in lines if "gone" in line]
    assert [place.split()[0] for place in repo.places(SITE | files)] == expected


@pytest.mark.parametrize(
    ("holder", "text", "rule"),
    [
        ("_data/docs.yml", "- docs: [a]", "toctree-missing"),
        ("_data/docs.yml", "- url: a.html", "toctree-missing"),
        ("_data/docs.yml", "- url: docs/a.html", "toctree-missing"),
        ("_data/menu.yml", "- to: /docs/a", "toctree-missing"),
        ("_includes/top.html", "<img src='{{ ASSETS }}/img/a.png'>", "image-missing"),
        ("_includes/top.html", "{% if a %}<img src='/art/img/a.png'>{% endif %}", "image-missing"),
        ("a.md", PAGE + '{{ "/art/img/a.png" | figure: "Tea" }}', "image-missing"),
        ("_part.md", "![](art/img/a.png)", "image-missing"),
    ],
)
def test_a_change_is_blamed_where_a_full_run_is_quiet(repo, holder, text, rule):
    targets = {"site/_docs/a.md": PAGE, "site/art/img/a.png": ""}
    config = {"site/_config.yml": "collections: {docs: {output: true}}\n"}
    repo.commit(SITE | config | targets | {f"site/{holder}": text + "\n"})

    repo.git("rm", "-q", *targets)

    line = len(text.splitlines())
    assert repo.check("--staged").places == [f"site/{holder}:{line} {rule}"]
    assert repo.check().places == []


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("_docs/a.md", "_docs/b.md", "- docs: [a]", "- docs: [b]"),
        ("_docs/a.md", "_docs/use/a.md", "- url: /docs/a.html", "- url: /docs/use/a.html"),
    ],
)
def test_fix_follows_a_move_in_the_navigation(repo, old, new, before, after):
    config = {"site/_config.yml": "collections: {docs: {output: true}}\n"}
    repo.commit(SITE | config | {f"site/{old}": PAGE + WORDS, "site/_data/docs.yml": before})
    repo.move(f"site/{old}", f"site/{new}")

    assert repo.check("--staged", "--fix").places == []
    assert repo.read("site/_data/docs.yml") == after


def test_fix_follows_a_post_that_is_named_without_its_folder(repo):
    link = PAGE + "[a]({{% post_url {} %}})\n"
    post = "site/_posts/tea/2020-01-02-{}.md"
    repo.commit(SITE | {post.format("a"): PAGE + WORDS, "site/a.md": link.format("2020-01-02-a")})
    repo.move(post.format("a"), post.format("b"))

    assert repo.check("--staged", "--fix").places == []
    assert repo.read("site/a.md") == link.format("tea/2020-01-02-b")


REDIRECTS = SITE | {"site/_config.yml": "plugins: [jekyll-redirect-from]\n"}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("redirect_from: /a.html\n", ""),
        ("redirect_from:\n  - /a.html\n", ""),
        ("redirect_from:\n  - /a.html\n  - /x\n", "redirect_from:\n  - /x\n  - /b.html\n"),
        ("redirect_from:\n  - /x\n  - /a.html\n", "redirect_from:\n  - /x\n  - /b.html\n"),
        ("redirect_from: ['/a.html', /x]\n", "redirect_from: [/x, /b.html]\n"),
        ("redirect_from: [/x, /a.html]\n", "redirect_from: [/x, /b.html]\n"),
    ],
)
def test_page_that_moves_back_loses_its_stale_redirect(repo, before, after):
    repo.commit(REDIRECTS | {"site/b.md": f"---\n{before}title: A\n---\n{WORDS}"})
    repo.move("site/b.md", "site/a.md")

    assert repo.check("--staged", "--fix").places == []
    assert repo.read("site/a.md") == f"---\n{after}title: A\n---\n{WORDS}"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# None yet\n", "# None yet\nredirect_from:\n  - /b.html\n"),
        ("redirect_from:\n", "redirect_from:\n  - /b.html\n"),
        ("redirect_from: '/x' # why\n", "redirect_from:\n  - '/x' # why\n  - '/b.html'\n"),
        ("redirect_from: ~\n", "redirect_from: ~\n"),
        ("{title: A}\n", "{title: A}\n"),
    ],
)
def test_old_address_is_added_only_where_the_front_matter_stays_valid(repo, before, after):
    other = {"site/c.md": "---\nredirect_from: /y\n---\n"}
    repo.commit(REDIRECTS | other | {"site/b.md": f"---\n{before}---\n{WORDS}"})
    repo.move("site/b.md", "site/a.md")

    repo.check("--staged", "--fix")
    assert repo.read("site/a.md") == f"---\n{after}---\n{WORDS}"


@pytest.mark.parametrize(
    ("a", "b", "places"),
    [
        ("", "permalink: /a.html", ["site/b.md:2 address-duplicate"]),
        ("", "permalink: /a/", []),
        ("published: false", "permalink: /a.html", []),
        ("", "redirect_from: /a", ["site/b.md:2 redirect-broken"]),
        ("redirect_to: /b.html", "redirect_from: /a", []),
        ("redirect_from: /x/", "redirect_from: /x/index.html", ["site/b.md:2 redirect-broken"]),
        ("redirect_from: [/x, /x.html]", "", []),
    ],
)
def test_two_claims_to_one_address(repo, a, b, places):
    pages = {"site/a.md": f"---\n{a}\n---\n", "site/b.md": f"---\n{b}\n---\n"}
    assert repo.places(REDIRECTS | pages) == places


@pytest.mark.parametrize(
    ("name", "use", "opening"),
    [
        ("_parts/a.md", "Say {% include_relative _parts/a.md %}.", "{% comment %}"),
        ("a.md", "{% include_relative a.md %}", "<!--"),
        ("a.md", "Say {% include_relative a.md %}.", "tea"),
        ("a.py", "```\n{% include_relative a.py %}\n```", "tea"),
        ("a.py", "", "# Licensed"),
    ],
)
def test_included_file_gets_only_a_header_that_no_reader_sees(repo, name, use, opening):
    repo.commit(SITE | {"site/index.md": f"{PAGE}{use}\n", f"site/{name}": "tea\n"})
    repo.run("asf-license-header", "--fix", f"site/{name}")
    assert repo.read(f"site/{name}").startswith(opening)
