"""Discovery, generated pages, and the rules of each kind of site, beyond the conformance cases."""

import pytest

from support import CONF, MYST, page, site, toctree

INTERSPHINX = "intersphinx_mapping = {'python': ('https://docs.python.org/3', None)}\n"

MKDOCS = {"mkdocs.yml": "site_name: x\n", "docs/index.md": "# Home\n"}
JEKYLL = {"site/_config.yml": "title: x\n", "site/assets/a.png": "p"}


def sphinx(conf, *blocks, **files):
    return {"docs/conf.py": conf, "docs/index.rst": page("Home", *blocks), **files}


def jekyll(text, **files):
    return {**JEKYLL, "site/p.md": "---\n---\n" + text, **files}


# Each repository has one real defect, in a line with "gone", beside things that only look wrong.
CASES = {
    "conf.py above source/": {
        **CONF,
        "docs/source/index.rst": page("H", toctree("gone")),
    },
    "conf.py that inherits another": {
        "shared.py": "exclude_patterns = ['draft.rst']\n",
        **sphinx("from shared import *\n", toctree("gone")),
        "docs/draft.rst": page(),
    },
    "root page made from a template": {
        **CONF,
        "docs/index.rst.template": toctree("a"),
        "docs/a.rst": page("A", ".. image:: gone.png"),
    },
    "computed excludes": sphinx(
        "exclude_patterns = drafts()\n", toctree("gone"), **{"docs/d.rst": page()}
    ),
    "a quote's attribution, and an option that only looks like one": sphinx(
        "project = 'x'\n",
        "Said:\n\n  Words.\n\n  --all  Uneven\n    lines::\n      A\n\n      :doc:`shown`",
        ".. epigraph::\n\n   Words.\n\n   --all  .. image:: shown.png",
        "Said:\n\n  Words.\n\n  -- :doc:`gone`",
    ),
    "autoapi": sphinx("extensions = ['autoapi.extension']\n", toctree("autoapi/index", "gone")),
    "apidoc in the Makefile": sphinx(
        "project = 'x'\n",
        toctree("api/modules", "api/pkg.core", "more/gone"),
        **{"docs/Makefile": "sphinx-apidoc -o api ../pkg", "pkg/core.py": ""},
    ),
    "apidoc beside a written page with a subpackage's name": sphinx(
        "project = 'x'\n",
        toctree("pkg", "pkg.core", "gone"),
        **{"docs/Makefile": "sphinx-apidoc -feo . ../pkg", "pkg/core.py": ""},
        **dict.fromkeys(["pkg/__init__.py", "pkg/gone/__init__.py"], ""),
    ),
    "file that conf.py prints to": sphinx(
        "project = 'x'\nprint(news(), file=open('news.rst', 'w'))\n", toctree("news", "gone")
    ),
    "autosummary stubs": sphinx(
        "extensions = ['sphinx.ext.autosummary']\n",
        ".. autosummary::\n   :toctree: stubs\n\n   pkg.f",
        ":doc:`stubs/pkg.f`\n:doc:`gone`",
    ),
    "file that conf.py writes": sphinx(
        "project = 'x'\nPath('news.rst').write_text(news())\n", toctree("news", "gone")
    ),
    "rst.linker's copy of a file outside the sources": sphinx(
        "extensions = ['rst.linker']\n",
        ".. include:: ../NEWS (links).rst",
        ".. include:: gone (links).rst",
        **{"NEWS.rst": page()},
    ),
    "Jupyter Book with settings for Sphinx": {
        "book/_config.yml": (
            "sphinx:\n  extra_extensions: [autodoc2]\n  config:\n"
            "    nb_custom_formats: {.Rmd: [jupytext.reads, {fmt: Rmd}]}\n"
            "    exclude_patterns: [draft.md]\n"
            "    myst_all_links_external: false\n"
            "    loop: &loop [*loop, *loop]\n"
        ),
        "book/_toc.yml": "root: intro\nchapters:\n- file: stats\n- file: apidocs/index\n",
        "book/intro.md": "# Intro\n\n[a](gone.md)\n",
        "book/stats.Rmd": "# Stats\n",
        "book/draft.md": "# Draft\n",
    },
    "Jupyter Book with its own MyST extensions": {
        "book/_config.yml": "parse:\n  myst_enable_extensions: [html_image]\n",
        "book/_toc.yml": "root: intro\n",
        "book/intro.md": "# Intro\n\n<img src='gone.png'>\n\n:::{image} text.png\n:::\n",
    },
    "link to the excluded twin of a page": {
        "docs/conf.py": "extensions = ['myst_parser']\nexclude_patterns = ['a.md']\n",
        "docs/index.md": "# H\n\n[a](a.md)\n[b](gone.md)\n\n```{toctree}\n:glob:\n\n*\n```\n",
        **dict.fromkeys(["docs/a.md", "docs/a.rst", "docs/gone.rst"], page()),
    },
    "blog posts": sphinx(
        "extensions = ['ablog']\n", toctree("gone"), **{"docs/p.rst": ":blogpost: true\n"}
    ),
    "toctree in a template": sphinx(
        "project = 'x'\n",
        toctree("gone"),
        **{"docs/api/a.rst": page(), "docs/api/i.rst.tmpl": toctree("a")},
    ),
    "toctree in a docstring": sphinx(
        "extensions = ['sphinx.ext.autodoc']\n",
        toctree("gone"),
        **{"docs/io.rst": page(), "pkg/a.py": '"""\n.. toctree::\n\n   io\n"""\n'},
    ),
    "an extension's own toctree": sphinx(
        "extensions = ['filt']\n",
        ".. toctree-filt::\n\n   :internal:a\n   :internal:private",
        toctree("gone"),
        **{"docs/a.rst": page()},
    ),
    "a directive that shows its body": sphinx(
        "extensions = ['mine']\n",
        ".. rst-example::\n\n   .. image:: sample.png",
        ".. my-box::\n\n   .. image:: gone.png",
    ),
    "generated setting": sphinx(
        "project = 'x'\n",
        toctree("cli/a", "gone"),
        **{".docs-hooks.toml": "generated = ['docs/cli/']\n"},
    ),
    "a bare word in the root .gitignore": sphinx(
        "project = 'x'\n",
        toctree("generated/a", "data/gone"),
        **{".gitignore": "data\ngenerated/\n"},
    ),
    "intersphinx fallback": sphinx(
        "intersphinx_disabled_reftypes = []\n", ":doc:`library/re`\n:doc:`/gone`"
    ),
    "image in rst_epilog": {
        "docs/conf.py": 'rst_epilog = """\n.. |a| image:: /gone.png\n"""\n',
        "docs/index.rst": page(),
    },
    "image in a csv-table": sphinx(
        "project = 'x'\n", '.. csv-table::\n\n   a, ".. image:: gone.png"'
    ),
    "sphinx-design card": {
        **site(
            "a",
            a=".. card::\n   :link: index\n   :link-type: doc\n\n"
            ".. card::\n   :link: search\n   :link-type: ref",
        ),
        "docs/index.rst": page(
            "H", toctree("a"), ".. grid-item-card::\n   :link: gone\n   :link-type: doc"
        ),
    },
    "MyST labels and objects": {
        "docs/conf.py": MYST["docs/conf.py"] + INTERSPHINX,
        "docs/index.md": "[a](a-label) [b](os.path) [c](x.md){.external}\n[d](gone.md)\n",
    },
    "MyST relative-docs": {
        **MYST,
        "docs/index.md": "```{include} ../README.md\n:relative-docs: docs/\n```\n",
        "README.md": "[a](docs/index.md)\n[b](docs/gone.md)\n",
    },
    "_toc.yml": {
        "docs/conf.py": "extensions = ['sphinx_external_toc']\n",
        "docs/_toc.yml": "root: start\nentries:\n- url: https://x.invalid\n- file: gone\n",
        "docs/start.rst": page(),
    },
    "Jupyter Book": {
        "book/_config.yml": "title: x\n",
        "book/_toc.yml": "root: intro\nchapters:\n- file: gone\n",
        "book/intro.md": "# Intro\n",
    },
    "site from the settings": {
        ".docs-hooks.toml": "[[sites]]\nsource = 'man'\nroot = 'start'\nsuffixes = ['.txt']\n"
        "[[sites]]\nsource = 'old'\ntype = 'none'\n",
        "man/start.txt": page("H", toctree("gone")),
        "old/a.md": "![](lost.png)\n",
    },
    "mkdocs.yml with tags": {
        **MKDOCS,
        "mkdocs.yml": "a: !ENV [X, y]\nb: !!python/object/apply:os.abort []\nnav:\n- "
        "index.md\n- gone.md\n",
    },
    "MkDocs admonition and raw HTML": {
        **MKDOCS,
        "docs/a.md": '<img src="../p.png">\n\n!!! note\n\n    ![](gone.png)\n\n        '
        "![](shown.png)\n",
        "docs/p.png": "p",
    },
    "MkDocs pages outside the nav on purpose": {
        **MKDOCS,
        "mkdocs.yml": "exclude_docs: draft.md\nplugins: [blog, literate-nav]\n"
        "markdown_extensions: [{pymdownx.snippets: {base_path: docs}}]\nnav:\n- index.md\n- "
        "api/\n- gone.md\n",
        "docs/index.md": '--8<-- "part.md"\n',
        **dict.fromkeys(
            ["docs/draft.md", "docs/blog/posts/a.md", "docs/api/a.md", "docs/part.md"], "# A\n"
        ),
    },
    "Markdown inside HTML": {
        **MKDOCS,
        "docs/a.md": "<figure markdown>\n  ![](gone.png)\n</figure>",
    },
    "MkDocs hook that writes one page and tests for another": {
        **MKDOCS,
        "mkdocs.yml": "hooks: [hook.py]\nnav:\n- news.md\n- GONE.md  # gone\n",
        "hook.py": "(docs / 'news.md').write_text('')\nif uri == 'GONE.md': pass\n",
    },
    "Jekyll image from a deeper URL": jekyll("![](../../assets/a.png)\n![](../../assets/gone.png)"),
    "MkDocs link out of docs_dir": {**MKDOCS, "docs/a.md": "[a](../gone.md)\n", "gone.md": ""},
    "MkDocs INHERIT is a deep merge": {
        **MKDOCS,
        "base.yml": "theme:\n  custom_dir: theme\nplugins: [blog]\n",
        "mkdocs.yml": "INHERIT: base.yml\ntheme:\n  name: x\nnav: [blog/index.md, C#.md]\n",
        "docs/C#.md": '``` title="`x`"\n[a](shown.md)\n```\n![](p.png)\n\n'
        "Term\n:   ![](gone.png)\n",
        "theme/p.png": "p",
    },
    "Jekyll drafts and collections": jekyll(
        "{%- include a.html-%} ![](/manual/i.png)\n![](/_img/gone.png)\n",
        **{
            "site/_config.yml": "collections: {docs: {output: true, permalink: /manual/:path/}}\n",
            "site/_drafts/d.md": "{% include later.html %} ![](later.png)",
            "site/later.md": "---\npublished: false\n---\n{% include later.html %}",
            **dict.fromkeys(
                ["site/_includes/a.html", "site/_docs/i.png", "site/_img/gone.png"], ""
            ),
        },
    ),
    "a sample conf.py among the pages": {
        **sphinx("exclude_patterns = ['samples']\n", toctree("gone")),
        "docs/samples/conf.py": "project = 'sample'\n",
        "docs/samples/usage.rst": page(),
    },
    "settings on one branch only": {
        **sphinx(
            "if pdf:\n  master_doc = 'pdf'\n  source_suffix = ['.rst', '.txt']\n", toctree("gone")
        ),
        **dict.fromkeys(["docs/pdf.rst", "docs/requirements.txt"], "Text.\n"),
    },
    "folder that conf.py copies": sphinx(
        "project = 'x'\nshutil.copytree('../samples', 'samples')\n", toctree("samples/a", "gone")
    ),
    "nitpick_ignore_regex": sphinx(
        "nitpicky = True\nnitpick_ignore_regex = [('.*', 'gen/.*')]\n", ":doc:`gen/a`\n:doc:`gone`"
    ),
    "wildcard with only a PDF": sphinx(
        "project = 'x'\n", ".. image:: gone.*", **{"docs/gone.pdf": ""}
    ),
    "MyST's other ways to write a directive": {
        "docs/conf.py": MYST["docs/conf.py"]
        + INTERSPHINX
        + "myst_fence_as_directive = ['toctree']\n",
        "docs/index.md": "---\nmyst:\n  enable_extensions: [colon_fence, deflist]\n---\n"
        "```toctree\na\n```\n:::{toctree}\nb\n:::\nTerm\n: ```{toctree}\n  c\n  ```\n\n"
        '[](Response.json)\n:::{figure-md}\n<img src="gone.png">\n\nCaption\n:::\n',
        **dict.fromkeys(["docs/a.md", "docs/b.md", "docs/c.md"], "# A\n"),
    },
    "relative-images through two includes": {
        **MYST,
        "docs/index.md": "```{include} ../README.md\n:relative-images:\n```\n",
        "README.md": "```{include} ../more.md\n```\n",
        "more.md": "![](art/a.png)\n![](gone.png)\n",
        "art/a.png": "",
    },
    "translation of a MkDocs site": {
        "en/mkdocs.yml": "site_name: x\n",
        "en/docs/index.md": "![](p.png)\n![](gone.png)\n",
        "en/docs/p.png": "p",
        "de/docs/index.md": "![](p.png)\n",
    },
    "Jekyll baseurl": jekyll(
        '![]({{ site.baseurl }}/assets/a.png)\n<img src="{{site.baseurl}}/gone.png">\n'
    ),
    "Jekyll HTML": {
        **JEKYLL,
        "site/_layouts/a.html": "<img src=\"{{ '/gone.png' | relative_url }}\">\n",
    },
    "Jekyll link and post_url": jekyll(
        "{% link p.md %} {% post_url 2020-01-01-a %} {% include {{ page.x }} %}\n{% "
        "post_url 2020-01-01-gone %}\n",
        **{"site/_posts/2020-01-01-a.md": "A"},
    ),
    "Jekyll theme and highlight": jekyll(
        "{% include head.html %}{% highlight md %}\n![](shown.png)\n{% endhighlight %}\n"
        "[a](gone.md) [b](/about/)\n",
        **{"site/_config.yml": "theme: minima\n"},
    ),
    "another generator": {
        "web/_quarto.yml": "",
        "web/src/a.md": "[a](b.html)\n",
        "README.md": "[a](gone)\n",
    },
    "files that are written for a site": {
        "mkdocs.yml": "site_name: a\nsite_url: https://example.org/kiln/\n",
        "docs/index.md": "# Home\n",
        "notes/new.md": "[a](index.md)\n[b](gone.md)\n",
        "src/README.md": "[a](/kiln/recipes/)\n[b](/gone/recipes/)\n",
        "old/_sources/a.md": "[a](b.md)\n",
    },
    "a README that a site publishes too": {
        "_config.yml": "title: a\n",
        "about.md": "---\npermalink: /about/\n---\n",
        "README.md": "[a](/about/)\n[b](/gone/)\n",
    },
    "Hugo pages that a script copies into a site": {
        "docs/_index.md": "Home\n",
        "docs/g/a.md": "![a](../../img/p.png) [b](/docs/1.0/x/)\n\n![c](../../img/gone.png)\n",
        "docs/img/p.png": "p",
    },
    "a setting that gives no type": {
        ".docs-hooks.toml": "[[sites]]\nsource = 'docs'\nurl = 'https://kiln.example.org/'\n",
        "mkdocs.yml": "site_name: a\n",
        "docs/index.md": "[a](gone.md)\n",
    },
    "README oddities": {
        "a/b/README.md": "[a](< https://x.invalid>) [b](../tree/HEAD) [c]($URL) [^1] $[d](e)$\n"
        '<a href="gone.md">e</a>\n\n[^1]: Note\n',
    },
    "templates and generated pages": {
        "report-template.md": "[a](project-url)\n",
        "rules.md": "<!-- This file is auto-generated. -->\n\n[a](site/rules)\n",
        "notes.md": "[a](gone.md)\n",
    },
    "README.rst": {"README.rst": "`a <README.rst>`_ `b <https://x.invalid>`_\n`c <gone.rst>`_\n"},
}


@pytest.mark.parametrize("files", CASES.values(), ids=CASES)
def test_only_the_real_defect_is_found(repo, files):
    lines = [
        (name, number, line)
        for name, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
    ]
    expected = [f"{name}:{number}" for name, number, line in lines if "gone" in line]
    assert [place.split()[0] for place in repo.places(files)] == expected


@pytest.mark.parametrize(
    ("option", "count"), [("maxdepth: two", 1), ("hiden", 1), ("glob: yes", 1), ("numbered", 0)]
)
def test_toctree_that_sphinx_discards(repo, option, count):
    repo.stage(
        {
            **CONF,
            "docs/index.rst": page("H", f".. toctree::\n   :{option}{':' * (':' not in option)}"),
        }
    )
    findings = repo.check().findings
    assert [finding["rule"] for finding in findings] == ["toctree-malformed"] * count
    assert all(f":{option.split(':')[0]}:" in finding["message"] for finding in findings)


@pytest.mark.parametrize(
    "code", ["man_pages = [('a', 'sphinx-apidoc')]", "rc.update({'savefig.dpi': 'pkg.rst'})"]
)
def test_naming_a_tool_is_not_running_it(repo, code):
    files = {**sphinx(f"project = 'x'\n{code}\n", toctree("pkg")), "pkg/__init__.py": ""}
    assert [place.split()[1] for place in repo.places(files)] == ["toctree-missing"]


def test_unused_images_counts_any_kind_of_mention(repo):
    files = {
        **site("a", a=".. raw:: html\n\n   <img src='_static/raw.png'>\n\n.. image:: img/menu.png"),
        "docs/_static/a.css": "a { background: url(bg%20one.svg) }",
        "docs/_templates/a.html": '<img src="logos/{{ name }}.png">',
        "README.md": "![](https://x.invalid/raw/main/docs/img/hero.jpg)",
    }
    used = ["_static/raw.png", "_static/bg one.svg", "logos/x.png", "img/hero.jpg", "img/menu.png"]
    files["docs/b.md"] = "![](plot(1).png) ![](my\\_pic.png)"
    used += ["plot(1).png", "my_pic.png", "img/menu.de.png", "favicon.ico"]
    files |= {f"docs/{name}": "i" for name in [*used, "old/menu.png"]}
    assert repo.places(files, "unused-images") == ["docs/old/menu.png:1 image-unused"]


def test_sites_shows_what_was_found_and_assumed(repo):
    repo.stage({**site("a"), "docs/conf.py": "exclude_patterns = ['x'] + more()\n"})
    assert repo.run("sites").out.splitlines()[:7] == [
        "docs: sphinx",
        "  config:    docs/conf.py",
        "  root page: docs/index.rst",
        "  suffixes:  .rst",
        "  excludes:  x **/_sources .#* **/.#* *.lproj/**",
        "  pages:     2",
        "  assumed:   exclude_patterns is computed, so no page is called an orphan",
    ]


def test_orphans_where_settings_come_from_a_package(repo):
    files = {**site("a"), "docs/conf.py": "from company.sphinx import *\n"}
    files |= dict.fromkeys(["docs/lost.rst", "docs/README.rst", "docs/drafts/d.rst"], page())
    assert repo.places(files) == ["docs/lost.rst:1 orphan"]


def test_sites_names_a_maven_site_as_not_judged(repo):
    repo.stage({"src/site/site.xml": "<project/>\n", "src/site/markdown/index.md": "# Home\n"})
    title, note = repo.run("sites").out.strip().split("\n")
    assert title == "src/site: Maven, because of src/site/site.xml"
    assert note.startswith("  only changes are judged")


def test_maven_site_needs_no_descriptor(repo):
    text = "![](images/flow.png)\n"
    files = {"core/src/site/markdown/index.md": text, "core/src/site/README.md": text}
    files["core/pom.xml"] = "<project/>\n"
    assert repo.places(files) == ["core/src/site/README.md:1 image-missing"]


def test_page_with_front_matter_outside_a_site_may_link_to_routes(repo):
    links = "[a](api/java)\n[b](/docs/guide.md)\n[c](gone.md)\n"
    files = {"docs/README.md": "---\nslug: /built\n---\n" + links, "docs/shown.md": links}
    assert repo.places(files) == [
        "docs/README.md:6 link-missing",
        *(f"docs/shown.md:{line} link-missing" for line in (1, 2, 3)),
    ]
