"""What random sites do not reach: themes, templates, scripts, bad input and the form of a fix."""

import pytest

BASE = 'baseURL = "https://example.org/"\n'
ALL = "toctree-refs,orphan-docs,image-paths,doc-links,cross-refs,link-syntax,site-urls"
LANGUAGES = '[languages.en]\ncontentDir = "content/en"\n[languages.fr]\ncontentDir = "content/fr"\n'
DEAD_REF = '{{< ref "/guide/gone" >}}'
AT_THE_BODY = "content/guide/a.md:5"


def page(body="Text.", matter="title: Page"):
    return f"---\n{matter}\n---\n\n{body}\n"


def site(body="Text.", config="", matter="title: Page"):
    pages = {"content/guide/a.md": page(body, matter), "content/guide/b.md": page("## Boil")}
    return {"hugo.toml": BASE + config, **pages}


def staged(repo, *flags):
    return repo.check("--select", ALL, "--staged", *flags)


def mended(repo):
    staged(repo, "--fix")
    repo.stage()
    assert staged(repo).places == []


# The configuration.


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("hugo.toml", BASE + "title = \n", "line 2"),
        ("hugo.yaml", "baseURL: /\ntitle: a\n b: c\n", "line 3"),
        ("hugo.json", '{\n"baseURL": "/",\n}\n', "line "),
        ("config/_default/hugo.toml", BASE + "[a\n", "line 2"),
    ],
)
def test_configuration_that_does_not_parse_is_one_error(repo, name, text, line):
    repo.stage({name: text, "content/guide/a.md": page("![a](../gone.png)")})

    result = repo.check()

    (error,) = result.err.splitlines()
    assert (result.status, result.findings) == (2, [])
    assert name in error and line in error


def test_error_names_the_part_of_the_configuration_that_has_it(repo):
    repo.stage({**site(), "config/_default/params.toml": "a = 1\nb\n"})

    assert "config/_default/params.toml, which is not valid TOML" in repo.check().err


@pytest.mark.parametrize(
    "config",
    [
        "a = " + "[" * 200 + "]" * 200,
        "a = " + "[" * 100_000,
        "# " + "x" * 2**21,
        "".join(f"[languages.l{number}]\n" for number in range(1001)),
        "[[module.mounts]]\nsource = 'content'\ntarget = 'content'\n" * 1001,
    ],
    ids=["nested", "far too nested", "large", "languages", "mounts"],
)
def test_configuration_past_a_limit_is_refused(repo, config):
    repo.stage(site(DEAD_REF, config))

    result = repo.check()

    assert (result.status, result.findings) == (2, [])
    assert "limit" in result.err


@pytest.mark.parametrize("value", ["3", "[]", "[[1]]", '"x"', "{a = 1}", "[{a = []}]"])
def test_settings_of_the_wrong_type_are_passed_over(repo, value):
    keys = "languages module permalinks menus markup cascade taxonomies frontmatter ignoreFiles"
    config = "".join(f"{key} = {value}\n" for key in keys.split())

    assert repo.places(site(DEAD_REF, config), ALL) == [f"{AT_THE_BODY} link-missing"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\N{BYTE ORDER MARK}" + text,
        lambda text: text.replace("\n", " \t\n"),
    ],
    ids=["crlf", "bom", "trailing blanks"],
)
@pytest.mark.parametrize(
    "config",
    [
        {"hugo.toml": 'contentDir = "pages"\n'},
        {"hugo.yaml": "contentDir: pages\n"},
        {"hugo.json": '{\n\t"contentDir": "pages"\n}\n'},
    ],
    ids=["toml", "yaml", "json"],
)
def test_files_as_people_save_them(repo, config, saved):
    pages = {
        "pages/a.md": page('{{< ref "b" >}}\n{{< ref "draft" >}}'),
        "pages/b.md": page(),
        "pages/draft.md": "+++\ndraft = true\n+++\n",
    }
    files = {name: saved(text) for name, text in {**config, **pages}.items()}

    assert repo.places(files, ALL) == ["pages/a.md:6 link-missing"]


@pytest.mark.parametrize(
    "files",
    [
        {"config.toml": 'base_url = "https://example.org"\n', "content/a.md": DEAD_REF},
        {"config.yaml": "port: 80\n", "content/a.txt": "a"},
        {".github/workflows/hugo.yml": "on: push\n"},
        {"chart/hugo.yaml": "{{ if .Values.a }}\nkind: Pod\n"},
    ],
    ids=["zola", "a service", "a workflow", "a chart"],
)
def test_other_tools_files_are_no_hugo_site(repo, files):
    repo.stage(files)

    result = repo.run("sites")

    assert result.status == 0
    assert "hugo" not in result.out


def test_settings_can_name_the_configuration(repo):
    files = {
        ".docs-hooks.toml": '[[sites]]\ntype = "hugo"\nsource = "s/pages"\nconfig = "s/a.toml"\n',
        "s/a.toml": 'contentDir = "pages"\n',
        "s/pages/a.md": page('{{< ref "/a" >}}\n' + DEAD_REF),
    }

    assert repo.places(files) == ["s/pages/a.md:6 link-missing"]


def test_content_may_be_a_symbolic_link(repo):
    repo.write({"site/hugo.toml": BASE, "docs/a.md": page("![a](../p.png)\n" + DEAD_REF)})
    (repo.root / "site/content").symlink_to("../docs")

    assert repo.places({"docs/p.png": "p"}) == ["docs/a.md:6 link-missing"]


def test_one_folder_mounted_for_several_languages(repo):
    mount = "[[module.mounts]]\nsource = '{}'\ntarget = 'content'\nsites.matrix.languages = {}\n"
    config = "[languages.en]\n[languages.fr]\n[languages.de]\n"
    config += mount.format("content", "['**', '! de']")
    refs = '{{< ref path="b" lang="fr" >}}\n{{< ref path="b" lang="de" >}}'

    assert repo.places(site(refs, config)) == ["content/guide/a.md:6 link-missing"]


# What only a build can know.

MODULE = "[[module.imports]]\n{}[[module.imports.mounts]]\nsource = 'a'\ntarget = 'content/guide'\n"
UNKNOWNS = {
    "a content adapter": ("", {"content/guide/_content.gotmpl": ""}),
    "a mount that is not in": (MODULE.format("path = 'example.org/more'\n"), {}),
    "own `ref` shortcode": ("", {"layouts/_shortcodes/ref.html": ""}),
    "the scripts give Hugo": ("", {"Makefile": "all:\n\thugo --config hugo.toml,made.toml\n"}),
}


@pytest.mark.parametrize("assumed", UNKNOWNS)
def test_what_is_unknown_is_not_absent_and_sites_says_so(repo, assumed):
    config, files = UNKNOWNS[assumed]

    assert repo.places({**site(DEAD_REF + ' {{< ref "b" >}}', config), **files}) == []
    assert assumed in repo.run("sites").out

    repo.commit()
    repo.git("rm", "-q", "content/guide/b.md")
    assert staged(repo).places == [f"{AT_THE_BODY} link-missing"]


@pytest.mark.parametrize(
    ("config", "files"),
    [
        (MODULE.format(""), {}),
        ("theme = 'absent'\n", {}),
        ("", {"content/news/_content.gotmpl": ""}),
        ("", {"Makefile": "all:\n\thugo --config hugo.toml,b.toml\n", "b.toml": "title = 'a'\n"}),
        ("", {"Makefile": "all:\n\thugo --minify\nlook:\n\thugo server --theme other\n"}),
    ],
)
def test_what_is_unknown_elsewhere_hides_nothing(repo, config, files):
    assert repo.places({**site(DEAD_REF, config), **files}) == [f"{AT_THE_BODY} link-missing"]


def test_absent_theme_may_supply_a_rooted_image_but_not_one_in_a_section(repo):
    files = site("![a](/img/logo.png) ![b](/img/own.png)\n![c](../gone.png)", "theme = 'absent'\n")

    assert repo.places({**files, "static/img/own.png": "p"}) == [
        "content/guide/a.md:6 image-missing"
    ]

    repo.commit()
    repo.git("rm", "-q", "static/img/own.png")
    assert staged(repo).places == [f"{AT_THE_BODY} image-missing"]


@pytest.mark.parametrize(
    ("script", "is_dead"),
    [("hugo --buildDrafts", False), ("hugo server -D", True), ("hugo -D\nhugo --minify", True)],
)
def test_draft_counts_if_every_build_has_it(repo, script, is_dead):
    files = {"content/guide/b.md": page(matter="draft: true"), "build.sh": script}

    assert bool(repo.places({**site('{{< ref "b" >}}'), **files})) == is_dead


@pytest.mark.parametrize(("release", "is_dead"), [("0.110.0", False), ("0.140.0", True)])
def test_old_release_finds_a_rooted_name_in_any_folder(repo, release, is_dead):
    files = {**site('{{< ref "/b" >}}'), "Jenkinsfile": f"HUGO_VERSION = '{release}'\n"}

    assert bool(repo.places(files)) == is_dead


def test_translation_does_not_stand_in_for_a_deleted_image(repo):
    images = {f"content/{language}/img/p.png": language for language in ("en", "fr")}
    pages = {"content/en/a.md": page("![a](/img/p.png)"), "content/fr/a.md": page()}
    repo.commit({"hugo.toml": BASE + LANGUAGES, **images, **pages})

    repo.git("rm", "-q", "content/en/img/p.png")

    assert staged(repo).places == ["content/en/a.md:5 image-missing"]


@pytest.mark.parametrize(
    ("config", "release", "is_dead"),
    [
        ("", "0.150.0", True),
        ("", "0.110.0", False),
        ("", "", False),
        ("theme='a'\n", "0.150.0", False),
    ],
)
def test_address_leads_to_the_translation_only_if_hugos_hook_surely_runs(
    repo, config, release, is_dead
):
    files = {
        "hugo.toml": BASE + config + LANGUAGES,
        "netlify.toml": f"HUGO_VERSION = '{release}'\n",
        "content/en/b.md": page("## Boil"),
        "content/fr/b.md": page("## Bouillir"),
        "content/fr/a.md": page("[b](/b/#boil)"),
    }

    assert repo.places(files) == ["content/fr/a.md:5 anchor-missing"] * is_dead


def test_download_pages_placeholder_is_no_image(repo):
    files = site('[if-any logo]<img src="[logo]">[end]\n<img src="logo">')

    assert repo.places(files) == ["content/guide/a.md:6 image-missing"]


# Templates.

SLIPS = "![a](gone.png) [b](#gone) [c] (https://example.com/)"


@pytest.mark.parametrize(
    ("template", "count"), [("{{ .Inner | markdownify }}", 3), ("<pre>{{ .Inner }}</pre>", 0)]
)
def test_body_of_a_shortcode_counts_if_it_is_shown_as_markdown(repo, template, count):
    files = site("{{< box >}}\n" + SLIPS + "\n{{< /box >}}")

    assert len(repo.places({**files, "layouts/shortcodes/box.html": template}, ALL)) == count


def test_ref_in_a_comment_needs_its_page_but_not_its_anchor(repo):
    body = '<!-- {{< ref "b#gone" >}} -->\n<!-- ' + DEAD_REF + " -->"
    files = site(body, "markup.goldmark.renderer.unsafe = true\n")

    assert repo.places(files, ALL) == ["content/guide/a.md:6 link-missing"]


@pytest.mark.parametrize(
    ("files", "is_dead"),
    [
        ({}, True),
        ({"layouts/guide/single.html": "{{ partial 'a' . }}{{ .Content }}"}, True),
        ({"layouts/guide/list.html": '<h2 id="{{ .name }}">'}, True),
        ({"content/guide/b.md": page("## Boil", "layout: from-jekyll")}, True),
        ({"layouts/guide/single.html": '<h2 id="{{ .name }}">'}, False),
        ({"layouts/partials/footer.html": '<p id="tea">'}, False),
        ({"layouts/_markup/render-heading.html": '<h2 id="{{ md5 .Text }}">'}, False),
        ({"content/guide/b.md": page("", "untranslated: true")}, False),
        ({"content/guide/b.md": page("{{< glossary >}}")}, False),
    ],
)
def test_anchor_that_a_template_may_add(repo, files, is_dead):
    places = repo.places({**site('[b]({{< ref "b" >}}#tea)'), **files}, ALL)

    assert places == [f"{AT_THE_BODY} anchor-missing"] * is_dead


def test_ref_without_a_name_before_an_anchor(repo):
    files = site('[a]({{< ref "" >}}#tea)\n' + DEAD_REF)

    assert repo.places(files, ALL) == ["content/guide/a.md:6 link-missing"]


@pytest.mark.parametrize(("call", "count"), [('{{% include "links" %}}', 0), ("{{< x >}}", 1)])
def test_included_text_may_define_a_link(repo, call, count):
    body = f"See [the kettle][kettle] and [tea][].\n\n{call}\n\n[tea]: https://example.com/"

    assert len(repo.places(site(body), "link-syntax")) == count


@pytest.mark.parametrize("old", ["", "{{< glossary >}}"])
def test_edit_that_ends_a_doubt_reports_the_anchors_that_it_covered(repo, old):
    repo.commit({**site("[b](../b/#tea)"), "content/guide/b.md": page(old)})

    repo.stage({"content/guide/b.md": page("Text.")})

    assert staged(repo).places == [f"{AT_THE_BODY} anchor-missing"]


@pytest.mark.parametrize(
    ("template", "start"), [("{{ .Inner }}", "---"), ("{{ readFile . }}", "<!--")]
)
def test_header_makes_no_front_matter_in_text_that_may_be_pasted(repo, template, start):
    repo.commit({**site(), "layouts/shortcodes/a.html": template})
    repo.stage({"content/guide/part.md": "Boil.\n"})

    repo.hook("asf-license-header", "--fix")

    assert repo.read("content/guide/part.md").startswith(start)


# Moves.


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('{{< readfile file="/static/code/a.yaml" >}}', '{{< readfile file="/static/b/a.yaml" >}}'),
        ('{{< sample "./static/code/a.yaml" >}}', '{{< sample "./static/b/a.yaml" >}}'),
        ('{{< img src="code/p.png" >}}', '{{< img src="b/p.png" >}}'),
        ("![a]({{< baseurl >}}/code/p.png)", "![a]({{< baseurl >}}/b/p.png)"),
        ('{{< button href="/code/a.yaml" >}}', '{{< button href="/b/a.yaml" >}}'),
    ],
)
def test_file_that_a_shortcode_names_is_followed(repo, old, new):
    files = {"static/code/a.yaml": "a: 1\n", "static/code/p.png": "p"}
    repo.commit({**site(old), **files, "layouts/shortcodes/sample.html": "{{ readFile (.Get 0) }}"})

    repo.move("static/code", "static/b")
    mended(repo)

    assert repo.read("content/guide/a.md") == page(new)


@pytest.mark.parametrize(
    ("call", "old", "new"),
    [
        ('{{< include "%s" >}}', "parts/tea", "more/tea"),
        ('{{< include "%s" >}}', "/guide/parts/tea.md", "/guide/more/tea.md"),
        ('{{< img src="%s" >}}', "parts/p.png", "more/p.png"),
        ('{{< img src="%s" >}}', "../parts/p.png", "../more/p.png"),
    ],
)
def test_argument_still_starts_where_it_did(repo, call, old, new):
    files = {"content/guide/parts/tea.md": page("Tea."), "content/guide/parts/p.png": "p"}
    repo.commit({**site(call % old), **files})

    repo.move("content/guide/parts", "content/guide/more")
    mended(repo)

    assert repo.read("content/guide/a.md") == page(call % new)


def test_argument_that_is_only_shown_is_left_alone(repo):
    body = '{{< tab "b.md" >}} {{< filetree/file name="b.md" >}} {{< card title="p.png" >}}'
    repo.commit({**site(body), "content/guide/p.png": "p"})

    repo.move("content/guide/a.md", "content/a.md")

    assert staged(repo).places == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("./b#boil", "./more/b#boil"),
        ("../guide/b/", "more/b/"),
        ("../b/", "../more/b/"),
        ("/guide/B/", "/guide/more/b/"),
    ],
)
def test_link_that_a_hook_looks_up_keeps_its_form(repo, old, new):
    hook = {"layouts/_markup/render-link.html": "{{ .Page.GetPage .Destination }}"}
    repo.commit({**site(f"[b]({old})"), **hook})

    repo.move("content/guide/b.md", "content/guide/more/b.md")
    mended(repo)

    assert repo.read("content/guide/a.md") == page(f"[b]({new})")


MENU = "[[menus.main]]\n# url = '{0}/b/'\nurl = '{0}/b/'\n[[menus.main]]\npageRef = '{0}/a'\n"


def test_menu_follows_a_move(repo):
    repo.commit(site(config=MENU.format("/guide")))

    repo.move("content/guide", "content/manual")
    mended(repo)

    wanted = MENU.format("/manual").replace("# url = '/manual", "# url = '/guide")
    assert repo.read("hugo.toml") == BASE + wanted


@pytest.mark.parametrize(
    ("more", "files", "is_dead"),
    [
        ("", {}, True),
        ("url = '/elsewhere/'\n", {}, False),
        ("", {"layouts/partials/menu.html": "{{ relURL .PageRef }}"}, False),
        (LANGUAGES, {"content/fr/gone.md": page()}, False),
    ],
)
def test_menu_entry_that_names_no_page(repo, more, files, is_dead):
    places = repo.places({**site(config="[[menus.main]]\npageRef = '/gone'\n" + more), **files})

    assert places == ["hugo.toml:3 toctree-missing"] * is_dead


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", "---\naliases:\n  - /guide/b/\n---\n"),
        ("---\ntitle: a\n---\n", "---\ntitle: a\naliases:\n  - /guide/b/\n---\n"),
        ("---\r\na: b\r\n---\r\n", "---\r\na: b\r\naliases:\r\n  - /guide/b/\r\n---\r\n"),
        ("---\naliases: [/x/]\n---\n", "---\naliases: [/x/, /guide/b/]\n---\n"),
        ("---\naliases:\n- /x/\na: b\n---\n", "---\naliases:\n- /x/\n- /guide/b/\na: b\n---\n"),
        ("---\naliases: []\n---\n", '---\naliases: ["/guide/b/"]\n---\n'),
        ("---\naliases:\na: b\n---\n", "---\naliases:\n  - /guide/b/\na: b\n---\n"),
        ("+++\na = 1\n[menu]\n+++\n", '+++\na = 1\naliases = ["/guide/b/"]\n[menu]\n+++\n'),
        ('+++\naliases = ["/x/"]\n+++\n', '+++\naliases = ["/x/", "/guide/b/"]\n+++\n'),
        ('{\n  "a": 1\n}\n', '{\n  "aliases": ["/guide/b/"],\n  "a": 1\n}\n'),
        ('{\n  "aliases": ["/x/"]\n}\n', '{\n  "aliases": ["/x/", "/guide/b/"]\n}\n'),
    ],
)
def test_alias_is_added_in_the_style_of_the_page(repo, old, new):
    text = "Boil the water." + ("\r\n" if "\r" in old else "\n")
    repo.commit({**site(matter="aliases: [/was/]"), "content/guide/b.md": old + text})

    repo.move("content/guide/b.md", "content/guide/c.md")
    mended(repo)

    assert repo.read("content/guide/c.md") == new + text


def test_alias_that_cannot_be_added_safely_is_only_asked_for(repo):
    text = page("Boil the water.", "aliases: /x/")
    repo.commit({**site(), "content/guide/b.md": text})
    repo.move("content/guide/b.md", "content/guide/c.md")

    assert staged(repo, "--fix").places == ["content/guide/c.md:1 redirect-missing"]
    assert repo.read("content/guide/c.md") == text


@pytest.mark.parametrize(("rule", "count"), [("/guide/* /new/:splat", 0), ("/* /404.html 404", 1)])
def test_rule_for_the_host_keeps_an_address_alive(repo, rule, count):
    repo.commit({**site("[b](/guide/b/)"), "static/_redirects": rule})

    repo.git("rm", "-q", "content/guide/b.md")

    assert len(staged(repo).places) == count


def test_image_that_a_template_may_pick_from_a_bundle_is_not_unused(repo):
    images = {"content/kit/cover.png": "p", "static/spare.png": "p"}
    files = {**site(), "content/kit/index.md": page(), **images}
    layout = {"layouts/single.html": '{{ .Resources.ByType "image" }}'}

    assert len(repo.places(files, "unused-images")) == 2
    assert repo.places(layout, "unused-images") == ["static/spare.png:1 image-unused"]
