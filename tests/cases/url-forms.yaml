# Model-labelled. Where a URL ends, whose it is, and which redirects answer it.

- name: spellings-of-one-url
  hook: site-urls
  files:
    mkdocs.yml: |
      site_name: Kiln
      site_url: https://kiln.example.org/
    docs/index.md: "# Home\n"
    docs/glaze.md: |
      # glaze

      The glaze page tells how glaze works.
      Read about glaze before you change it.
    README.md: |
      http://kiln.example.org/glaze/
      https://www.kiln.example.org/glaze/
      https://kiln.example.org/glaze
      https://kiln.example.org/glaze/index.html
      https://kiln.example.org/glaze/?x=1#a
      [a](https://kiln.example.org/glaze/), b
      `a <https://kiln.example.org/glaze/>`_
      https://kiln.example.org/gl%61ze/
      https://kiln.example.org/Glaze/
      https://kiln.example.org/glaze.html
      <a href="https://kiln.example.org/glaze/">x</a>
      | https://kiln.example.org/glaze/ |
      HTTPS://KILN.example.org/glaze/
  change:
    delete:
      - docs/glaze.md
  expect:
    - README.md:1 url-missing
    - README.md:2 url-missing
    - README.md:3 url-missing
    - README.md:4 url-missing
    - README.md:5 url-missing
    - README.md:6 url-missing
    - README.md:7 url-missing
    - README.md:8 url-missing
    - README.md:11 url-missing
    - README.md:12 url-missing
    - README.md:13 url-missing

- name: url-without-a-scheme
  hook: site-urls
  files:
    mkdocs.yml: |
      site_name: Kiln
      site_url: https://kiln.example.org/
    docs/index.md: "# Home\n"
    docs/glaze.md: |
      # glaze

      The glaze page tells how glaze works.
      Read about glaze before you change it.
    README.md: "<a href=\"//kiln.example.org/glaze/\">x</a>\n"
  change:
    delete:
      - docs/glaze.md
  expect:
    - README.md:1 url-missing

- name: code-named-like-a-changelog-is-read
  hook: site-urls
  files:
    mkdocs.yml: |
      site_name: Kiln
      site_url: https://kiln.example.org/
    docs/index.md: "# Home\n"
    docs/glaze.md: |
      # glaze

      The glaze page tells how glaze works.
      Read about glaze before you change it.
    src/history.py: "# https://kiln.example.org/glaze/\n"
    src/news/views.py: "# https://kiln.example.org/glaze/\n"
    src/latest.py: "# https://kiln.example.org/glaze/\n"
    contest/a.py: "# https://kiln.example.org/glaze/\n"
  change:
    delete:
      - docs/glaze.md
  expect:
    - src/history.py:1 url-missing
    - src/news/views.py:1 url-missing
    - src/latest.py:1 url-missing
    - contest/a.py:1 url-missing

- name: changelogs-tests-and-vendored-files-are-not-read
  hook: site-urls
  files:
    mkdocs.yml: |
      site_name: Kiln
      site_url: https://kiln.example.org/
    docs/index.md: "# Home\n"
    docs/glaze.md: |
      # glaze

      The glaze page tells how glaze works.
      Read about glaze before you change it.
    CHANGES.rst: "https://kiln.example.org/glaze/\n"
    docs/changelog.md: "https://kiln.example.org/glaze/\n"
    HISTORY.txt: "https://kiln.example.org/glaze/\n"
    blog/_posts/a.md: "https://kiln.example.org/glaze/\n"
    tests/a.py: "https://kiln.example.org/glaze/\n"
    test/b.py: "https://kiln.example.org/glaze/\n"
    vendor/a.js: "https://kiln.example.org/glaze/\n"
    third_party/a.c: "https://kiln.example.org/glaze/\n"
    node_modules/a/a.js: "https://kiln.example.org/glaze/\n"
    3rdparty/x.md: "https://kiln.example.org/glaze/\n"
    CHANGELOG_old.md: "https://kiln.example.org/glaze/\n"
  change:
    delete:
      - docs/glaze.md
  expect: []

- name: url-in-code-tex-and-asciidoc
  hook: site-urls
  files:
    mkdocs.yml: |
      site_name: Kiln
      site_url: https://kiln.example.org/
    docs/index.md: "# Home\n"
    docs/glaze.md: |
      # glaze

      The glaze page tells how glaze works.
      Read about glaze before you change it.
    a.py: |
      x = {"a": "https://kiln.example.org/glaze/"}
      y = ["https://kiln.example.org/glaze/"]
    a.tex: "\\url{https://kiln.example.org/glaze/}\n"
    a.adoc: "https://kiln.example.org/glaze/[Glaze]\n"
    A.java: "/** {@link https://kiln.example.org/glaze/} */\n"
  change:
    delete:
      - docs/glaze.md
  expect:
    - a.py:1 url-missing
    - a.py:2 url-missing
    - a.tex:1 url-missing
    - a.adoc:1 url-missing
    - A.java:1 url-missing

- name: url-ends-at-punctuation-of-any-script
  hook: site-urls
  files:
    mkdocs.yml: |
      site_name: Kiln
      site_url: https://kiln.example.org/
    docs/index.md: "# Home\n"
    docs/glaze.md: |
      # glaze

      The glaze page tells how glaze works.
      Read about glaze before you change it.
    README.md: |
      见https://kiln.example.org/glaze/。
      “https://kiln.example.org/glaze/”
  change:
    delete:
      - docs/glaze.md
  expect:
    - README.md:1 url-missing
    - README.md:2 url-missing

- name: parentheses-and-apostrophes-in-a-path
  hook: site-urls
  files:
    .docs-hooks.toml: "repository = \"https://github.com/potters/kiln\"\n"
    app/(home)/page.tsx: "x\n"
    a/b_(1).md: "x\n"
    a/it's.md: "x\n"
    README.md: |
      https://github.com/potters/kiln/blob/main/app/(home)/page.tsx
      [a](https://github.com/potters/kiln/blob/main/a/b_(1).md)
      https://github.com/potters/kiln/blob/main/a/it's.md
  expect: []

- name: fix-leaves-a-grid-table-whole
  hook: site-urls
  files:
    mkdocs.yml: |
      site_name: Kiln
      site_url: https://kiln.example.org/
    docs/index.md: "# Home\n"
    docs/glaze.md: |
      # glaze

      The glaze page tells how glaze works.
      Read about glaze before you change it.
    README.rst: |
      +-----------------------------------+---+
      | https://kiln.example.org/glaze/   | a |
      +-----------------------------------+---+
  change:
    move:
      docs/glaze.md: docs/guide/glaze.md
  expect:
    - README.rst:2 url-missing
  fixed: {}

- name: fix-leaves-a-simple-table-whole
  hook: site-urls
  files:
    mkdocs.yml: |
      site_name: Kiln
      site_url: https://kiln.example.org/
    docs/index.md: "# Home\n"
    docs/glaze.md: |
      # glaze

      The glaze page tells how glaze works.
      Read about glaze before you change it.
    README.rst: |
      ================================ =
      https://kiln.example.org/glaze/  a
      ================================ =
  change:
    move:
      docs/glaze.md: docs/guide/glaze.md
  expect:
    - README.rst:2 url-missing
  fixed: {}

- name: image-moved-into-static-keeps-its-address
  hook: site-urls
  files:
    docs/conf.py: |
      html_baseurl = 'https://kiln.example.org/'
      html_static_path = ['_static']
    docs/index.rst: |
      Home
      ====

      .. image:: img/p.png
    docs/glaze.rst: |
      glaze
      =====

      The glaze page tells how glaze works.
      Read about glaze before you change it.
    docs/img/p.png: "p\n"
    README.md: "https://kiln.example.org/_images/p.png\n"
  change:
    move:
      docs/img/p.png: docs/_static/p.png
    write:
      docs/index.rst: |
        Home
        ====

        .. image:: _static/p.png
  expect: []

- name: discovered-address-stays-quiet-beside-a-set-one
  hook: site-urls
  files:
    mkdocs.yml: |
      site_name: Kiln
      site_url: https://old.example.org/
    docs/index.md: "# Home\n"
    docs/glaze.md: |
      # glaze

      The glaze page tells how glaze works.
      Read about glaze before you change it.
    .docs-hooks.toml: |
      [[sites]]
      source = "docs"
      type = "mkdocs"
      url = "https://kiln.example.org/"
    docs/guide/a.md: |
      # a

      The a page tells how a works.
      Read about a before you change it.
    README.md: |
      https://kiln.example.org/guide/x/
      https://old.example.org/guide/x/
  expect:
    - README.md:1 url-missing

- name: two-letter-folder-is-no-language
  hook: site-urls
  files:
    mkdocs.yml: "site_name: Kiln\n"
    docs/index.md: "# Home\n"
    docs/glaze.md: |
      # glaze

      The glaze page tells how glaze works.
      Read about glaze before you change it.
    .docs-hooks.toml: |
      [[sites]]
      source = "docs"
      type = "mkdocs"
      url = "https://kiln.example.org/"
    docs/ui/a.md: |
      # a

      The a page tells how a works.
      Read about a before you change it.
    README.md: "https://kiln.example.org/ui/x/\n"
  expect:
    - README.md:1 url-missing

- name: unknown-permalink-placeholder-may-keep-the-address
  hook: site-urls
  files:
    site/_config.yml: |
      url: https://kiln.example.org
      plugins: [jekyll-redirect-from]
    site/index.md: |
      ---
      title: Home
      ---
      The Home page tells how Home works.
      Read about Home before you change it.
    site/glaze.md: |
      ---
      title: glaze
      ---
      The glaze page tells how glaze works.
      Read about glaze before you change it.
    site/_posts/2020-01-02-a.md: |
      ---
      title: a
      redirect_from: /z/
      ---
      The a page tells how a works.
      Read about a before you change it.
    README.md: "https://kiln.example.org/2020/01/02/a.html\n"
  change:
    write:
      site/_config.yml: |
        url: https://kiln.example.org
        plugins: [jekyll-redirect-from]
        permalink: /:season/:year/:month/:day/:title.html
  expect: []

- name: unpublished-page-in-a-site-with-pagination
  hook: site-urls
  files:
    site/_config.yml: |
      url: https://kiln.example.org
      plugins: [jekyll-paginate]
    site/index.md: |
      ---
      title: Home
      ---
      The Home page tells how Home works.
      Read about Home before you change it.
    site/glaze.md: |
      ---
      title: glaze
      ---
      The glaze page tells how glaze works.
      Read about glaze before you change it.
    README.md: "https://kiln.example.org/glaze.html\n"
  change:
    write:
      site/glaze.md: |
        ---
        title: glaze
        published: false
        ---
        The glaze page tells how glaze works.
        Read about glaze before you change it.
  expect:
    - README.md:1 url-missing

- name: site-address-in-an-inline-table
  hook: site-urls
  files:
    mkdocs.yml: "site_name: Kiln\n"
    docs/index.md: "# Home\n"
    docs/glaze.md: |
      # glaze

      The glaze page tells how glaze works.
      Read about glaze before you change it.
    pyproject.toml: |
      [project]
      urls = { Documentation = "https://kiln.example.org/" }
    README.md: "https://kiln.example.org/glaze/\n"
  change:
    delete:
      - docs/glaze.md
  expect:
    - README.md:1 url-missing

- name: site-address-that-ends-in-index-html
  hook: site-urls
  files:
    docs/conf.py: "project = 'Kiln'\n"
    docs/index.rst: |
      Home
      ====
    docs/glaze.rst: |
      glaze
      =====

      The glaze page tells how glaze works.
      Read about glaze before you change it.
    pyproject.toml: |
      [project.urls]
      Documentation = "https://kiln.example.org/en/latest/index.html"
    README.md: "https://kiln.example.org/en/latest/glaze.html\n"
  change:
    delete:
      - docs/glaze.rst
  expect:
    - README.md:1 url-missing

- name: mkdocs-address-from-cname
  hook: site-urls
  files:
    mkdocs.yml: "site_name: Kiln\n"
    docs/index.md: "# Home\n"
    docs/glaze.md: |
      # glaze

      The glaze page tells how glaze works.
      Read about glaze before you change it.
    docs/CNAME: "kiln.example.org\n"
    README.md: "https://kiln.example.org/glaze/\n"
  change:
    delete:
      - docs/glaze.md
  expect:
    - README.md:1 url-missing

- name: repository-from-a-dotted-key
  hook: site-urls
  files:
    tools/fire.sh: |
      The fire page tells how fire works.
      Read about fire before you change it.
    tools/b.sh: |
      The b page tells how b works.
      Read about b before you change it.
    pyproject.toml: |
      [project]
      urls."Source Code" = "https://github.com/potters/kiln/"
    README.md: "https://github.com/potters/kiln/blob/main/tools/fire.sh\n"
  change:
    delete:
      - tools/fire.sh
  expect:
    - README.md:1 url-missing

- name: repository-from-setup-py
  hook: site-urls
  files:
    tools/fire.sh: |
      The fire page tells how fire works.
      Read about fire before you change it.
    tools/b.sh: |
      The b page tells how b works.
      Read about b before you change it.
    setup.py: |
      setup(
        name="k",
        url="https://github.com/potters/kiln",
      )
    README.md: "https://github.com/potters/kiln/blob/main/tools/fire.sh\n"
  change:
    delete:
      - tools/fire.sh
  expect:
    - README.md:1 url-missing

- name: repository-from-package-json
  hook: site-urls
  files:
    tools/fire.sh: |
      The fire page tells how fire works.
      Read about fire before you change it.
    tools/b.sh: |
      The b page tells how b works.
      Read about b before you change it.
    package.json: "{\"repository\": {\"type\": \"git\", \"url\": \"git+https://github.com/potters/kiln.git\"}}\n"
    README.md: "https://github.com/potters/kiln/blob/main/tools/fire.sh\n"
  change:
    delete:
      - tools/fire.sh
  expect:
    - README.md:1 url-missing

- name: repository-from-html-context
  hook: site-urls
  files:
    tools/fire.sh: |
      The fire page tells how fire works.
      Read about fire before you change it.
    tools/b.sh: |
      The b page tells how b works.
      Read about b before you change it.
    docs/conf.py: "html_context = {'github_user': 'potters', 'github_repo': 'kiln'}\n"
    docs/index.rst: |
      Home
      ====
    docs/glaze.rst: |
      glaze
      =====

      The glaze page tells how glaze works.
      Read about glaze before you change it.
    README.md: "https://github.com/potters/kiln/blob/main/tools/fire.sh\n"
  change:
    delete:
      - tools/fire.sh
  expect:
    - README.md:1 url-missing

- name: repository-from-jekyll-config
  hook: site-urls
  files:
    tools/fire.sh: |
      The fire page tells how fire works.
      Read about fire before you change it.
    tools/b.sh: |
      The b page tells how b works.
      Read about b before you change it.
    site/_config.yml: "repository: potters/kiln\n"
    site/index.md: |
      ---
      title: Home
      ---
      The Home page tells how Home works.
      Read about Home before you change it.
    site/glaze.md: |
      ---
      title: glaze
      ---
      The glaze page tells how glaze works.
      Read about glaze before you change it.
    README.md: "https://github.com/potters/kiln/blob/main/tools/fire.sh\n"
  change:
    delete:
      - tools/fire.sh
  expect:
    - README.md:1 url-missing

- name: dependency-is-not-the-repository
  hook: site-urls
  files:
    tools/fire.sh: |
      The fire page tells how fire works.
      Read about fire before you change it.
    tools/b.sh: |
      The b page tells how b works.
      Read about b before you change it.
    pyproject.toml: |
      [tool.uv.sources]
      kiln = { git = "https://github.com/potters/kiln" }
      b = { url = "https://github.com/potters/kiln" }
    README.md: "https://github.com/potters/kiln/blob/main/tools/fire.sh\n"
  change:
    delete:
      - tools/fire.sh
  expect: []

- name: page-renamed-while-its-docs-folder-moves
  hook: site-urls
  files:
    mkdocs.yml: |
      site_name: Kiln
      plugins:
        - redirects:
            redirect_maps:
              a.md: index.md
    docs/index.md: "# Home\n"
    docs/glaze.md: |
      # glaze

      The glaze page tells how glaze works.
      Read about glaze before you change it.
  change:
    move:
      docs/glaze.md: pages/finish.md
      docs/index.md: pages/index.md
    write:
      mkdocs.yml: |
        site_name: Kiln
        docs_dir: pages
        plugins:
          - redirects:
              redirect_maps:
                a.md: index.md
  expect:
    - pages/finish.md:1 redirect-missing

- name: redirect-after-an-entry-without-a-comma
  hook: site-urls
  files:
    docs/conf.py: |
      extensions = ['sphinx_reredirects']
      redirects = {
          'a': 'index.html'
      }
    docs/index.rst: |
      Home
      ====
    docs/glaze.rst: |
      glaze
      =====

      The glaze page tells how glaze works.
      Read about glaze before you change it.
  change:
    move:
      docs/glaze.rst: docs/guide/glaze.rst
  expect:
    - docs/guide/glaze.rst:1 redirect-missing
  fixed:
    docs/conf.py: |
      extensions = ['sphinx_reredirects']
      redirects = {
          'a': 'index.html',
          'glaze': 'guide/glaze.html'
      }

- name: reredirects-loop-in-dirhtml-form
  hook: site-urls
  files:
    docs/conf.py: |
      extensions = ['sphinx_reredirects']
      redirects = {
      "a": "../b/",
      "b": "../a/",
      }
    docs/index.rst: |
      Home
      ====
    docs/glaze.rst: |
      glaze
      =====

      The glaze page tells how glaze works.
      Read about glaze before you change it.
  expect:
    - docs/conf.py:3 redirect-broken
    - docs/conf.py:4 redirect-broken

- name: redirect-match-for-other-folders
  hook: site-urls
  files:
    site/_config.yml: "title: K\n"
    site/index.md: |
      ---
      title: Home
      ---
      The Home page tells how Home works.
      Read about Home before you change it.
    site/glaze.md: |
      ---
      title: glaze
      ---
      The glaze page tells how glaze works.
      Read about glaze before you change it.
    site/.htaccess: |
      Redirect /a /
      RedirectMatch 301 ^/(api|docs)/(.*)$ /x/$2
  change:
    move:
      site/glaze.md: site/finish.md
  expect:
    - site/finish.md:1 redirect-missing

- name: rewrite-rule-for-another-suffix
  hook: site-urls
  files:
    site/_config.yml: "title: K\n"
    site/index.md: |
      ---
      title: Home
      ---
      The Home page tells how Home works.
      Read about Home before you change it.
    site/glaze.md: |
      ---
      title: glaze
      ---
      The glaze page tells how glaze works.
      Read about glaze before you change it.
    site/.htaccess: |
      Redirect /a /
      RewriteRule ^(.*)\.php$ /$1.html [R]
  change:
    move:
      site/glaze.md: site/finish.md
  expect:
    - site/finish.md:1 redirect-missing

- name: rewrite-rule-in-another-letter-case
  hook: site-urls
  files:
    site/_config.yml: "title: K\n"
    site/index.md: |
      ---
      title: Home
      ---
      The Home page tells how Home works.
      Read about Home before you change it.
    site/glaze.md: |
      ---
      title: glaze
      ---
      The glaze page tells how glaze works.
      Read about glaze before you change it.
    site/.htaccess: |
      Redirect /a /
      RewriteRule ^Glaze /finish.html [NC,R]
  change:
    move:
      site/glaze.md: site/finish.md
  expect: []

- name: rewrite-rule-is-anchored
  hook: site-urls
  files:
    site/_config.yml: "title: K\n"
    site/index.md: |
      ---
      title: Home
      ---
      The Home page tells how Home works.
      Read about Home before you change it.
    site/glaze.md: |
      ---
      title: glaze
      ---
      The glaze page tells how glaze works.
      Read about glaze before you change it.
    site/.htaccess: |
      Redirect /a /
      RewriteRule ^cms.*$ /x
    site/parts/cms.md: |
      ---
      title: c
      ---
      The c page tells how c works.
      Read about c before you change it.
    site/cms.md: |
      ---
      title: d
      ---
      The d page tells how d works.
      Read about d before you change it.
  change:
    move:
      site/parts/cms.md: site/parts/b.md
      site/cms.md: site/d.md
  expect:
    - site/parts/b.md:1 redirect-missing

- name: redirect-to-a-full-url
  hook: site-urls
  files:
    site/_config.yml: |
      url: https://kiln.example.org
      plugins: [jekyll-redirect-from]
    site/index.md: |
      ---
      title: Home
      ---
      The Home page tells how Home works.
      Read about Home before you change it.
    site/glaze.md: |
      ---
      title: glaze
      ---
      The glaze page tells how glaze works.
      Read about glaze before you change it.
    site/a.md: |
      ---
      title: a
      redirect_to: https://kiln.example.org/glaze.html
      ---
      The a page tells how a works.
      Read about a before you change it.
  change:
    delete:
      - site/glaze.md
  expect:
    - site/a.md:3 redirect-broken

- name: moved-style-sheet-and-feed-need-no-redirect
  hook: site-urls
  files:
    site/_config.yml: "plugins: [jekyll-redirect-from]\n"
    site/index.md: |
      ---
      title: Home
      ---
      The Home page tells how Home works.
      Read about Home before you change it.
    site/glaze.md: |
      ---
      title: glaze
      redirect_from: /z/
      ---
      The glaze page tells how glaze works.
      Read about glaze before you change it.
    site/a.scss: |
      ---
      ---
      The a page tells how a works.
      Read about a before you change it.
    site/feed.xml: |
      ---
      ---
      The f page tells how f works.
      Read about f before you change it.
  change:
    move:
      site/a.scss: site/b.scss
      site/feed.xml: site/rss.xml
  expect: []

- name: rst-hyperlink-written-for-dirhtml
  hook: doc-links
  files:
    docs/conf.py: "project = 'Kiln'\n"
    docs/index.rst: |
      Home
      ====
    docs/glaze.rst: |
      glaze
      =====

      The glaze page tells how glaze works.
      Read about glaze before you change it.
    docs/clay.rst: |
      clay
      ====

      The clay page tells how clay works.
      Read about clay before you change it.
      `g <../glaze/>`__
  change:
    move:
      docs/glaze.rst: docs/guide/glaze.rst
  expect:
    - docs/clay.rst:6 link-missing
  fixed:
    docs/clay.rst: |
      clay
      ====

      The clay page tells how clay works.
      Read about clay before you change it.
      `g <../guide/glaze/>`__

- name: dead-link-does-not-hide-the-same-path-after-liquid
  hook: doc-links
  files:
    site/_config.yml: "baseurl: /k\n"
    site/index.md: |
      ---
      title: Home
      ---
      The Home page tells how Home works.
      Read about Home before you change it.
    site/glaze.md: |
      ---
      title: glaze
      ---
      The glaze page tells how glaze works.
      Read about glaze before you change it.
    site/a.md: |
      ---
      title: a
      ---
      [g](/k/glaze.html)
      [g](/glaze.html)
      [g]({{ site.baseurl }}/glaze.html)
      [g](glaze)
      <a href="{{ "/glaze.html" | absolute_url }}">g</a>
      [g]({{ site.url }}{{ site.baseurl }}/glaze.html)
      [g]({{ "/glaze.html" | prepend: site.baseurl }})
  change:
    move:
      site/glaze.md: site/finish.md
  expect:
    - site/a.md:4 link-missing
    - site/a.md:6 link-missing
    - site/a.md:7 link-missing
    - site/a.md:8 link-missing
    - site/a.md:9 link-missing
    - site/a.md:10 link-missing

