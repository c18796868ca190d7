"""Random MkDocs sites with plugins. Each link has a line and a label, such as L7, of its own."""

import json
import posixpath
import random
import re
from unicodedata import normalize
from urllib.parse import quote

import yaml

FOLDERS = ["", "", "guide", "guide/deep", "how to"]
NAVIGATIONS = ["none", "nav", "nav", "literate-nav", "awesome-pages", "awesome-nav", "monorepo"]
HEADINGS = [
    *("Q & A", "1.2 Set-up", "Café größe", "a -- b", "🚀 Go", ":rocket: Lift off", "हिन्दी"),
    *("Установка", "安装 guide", "`--dry_run` flag", "The *big* [shop](https://shop.example/)"),
    *("Notes", "Notes", "Own {#mine}", "a < b &amp; c", "__init__", "snake_case_name", "What?"),
    *("Ελληνικά Ω", "مرحبا 2", "🚀", "Notes_1", "It's <kbd>Ctrl</kbd>", "A  B ##", "x { #y .z }"),
    *("Wax (c) Ltd", "Hive(tm) 1/2", "in --> out", "1st c/o Bee"),
]
SLUGS = [
    *[""] * 3,
    "separator: _",
    "slugify: !!python/name:markdown.extensions.toc.slugify_unicode",
    "slugify: !!python/object/apply:pymdownx.slugs.slugify {}",
    "slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}",
    "slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower-ascii}}",
]
ZENSICAL_SLUGS = [
    {},
    {"separator": "_"},
    {"slugify": {"object": "pymdownx.slugs.slugify"}},
    {"slugify": {"kwds": {"case": "lower"}}},
]
# Where a link may stand. In the last few it is only text.
LIVE = [
    *["{}"] * 4,
    *("- item\n\n    {}", "!!! note\n\n    {}", '=== "Tab"\n\n    {}', "> {}", "Term\n:   {}"),
    *("| a |\n|---|\n| {} |", '<div markdown="1">\n{}\n</div>', "<div>x</div>\n{}", "<br>\n{}"),
    "1. one\n\n    ```\n    code\n    ```\n\n    {}",
]
INERT = [
    *("```\n{}\n```", "`{}`", "<!--\n{}\n-->", "Code:\n\n    {}", "\\[\n{}\n\\]"),
    *("!!! tip\n\n    ~~~ py\n    {}\n    ~~~", "````md\n```\n{}\n```\n````"),
]
THEME = {
    "theme/main.html": "{% for p in nav.pages %}<a href='{{ p.url | url }}'></a>{% endfor %}"
    "<main>{{ page.content }}</main>",
    "theme/blog.html": '{% extends "main.html" %}',
    "theme/blog-post.html": '{% extends "main.html" %}',
    "theme/partials/language.html": "{% macro t(key) %}{{ key }}{% endmacro %}",
}


def dumped(value):
    return yaml.safe_dump(value, sort_keys=False, allow_unicode=True)


class RandomMkDocs:
    """With `is_sound`, nothing is broken and any page can be moved."""

    navigations = NAVIGATIONS
    extras = ("", "", "blog", "suffix", "folder")
    is_zensical = False

    def __init__(self, seed, *, is_sound=False, has_rivals=False):
        """With `has_rivals`, a second page or a redirect may claim a page's address."""
        self.random = rng = random.Random(seed)
        self.is_sound = is_sound
        unmovable = ("awesome-pages", "monorepo", "suffix", "folder") if is_sound else ()
        self.navigation = rng.choice([name for name in self.navigations if name not in unmovable])
        is_plain = self.navigation in ("none", "nav")
        extras = [name for name in self.extras if name not in unmovable]
        self.extra = rng.choice(extras) if is_plain else ""
        self.is_translated = self.extra in ("suffix", "folder")
        self.includer = rng.choice(["", "snippets", "include-markdown", "macros"])
        if self.navigation == "monorepo" or self.extra == "folder":
            self.includer = rng.choice(["", "snippets"])
        self.config = {
            "site_name": "x",
            "site_url": rng.choice(["https://x.example/", "https://x.example/kiln/"]),
            "use_directory_urls": rng.random() < 0.75,
            "theme": {"name": None, "custom_dir": "theme", "language": "en"},
            "plugins": [],
            "markdown_extensions": [
                *("admonition", "def_list", "md_in_html", "pymdownx.superfences"),
                *("pymdownx.arithmatex", {"pymdownx.tabbed": {"alternate_style": True}}),
                {"toc": "TOC"},
                *rng.sample(
                    ["attr_list", "pymdownx.emoji", "pymdownx.smartsymbols", "smarty"],
                    rng.randint(0, 4),
                ),
            ],
        }
        # Otherwise Zensical turns a post's link to itself into a dead ".".
        self.config["use_directory_urls"] |= self.is_zensical and self.extra == "blog"
        self.files, self.count = dict(THEME), 0
        self.parts = {}  # each fragment, with the page that shows it as Markdown
        self.may_fail = not is_sound and rng.random() < 0.15  # by one fault that stops the build
        self._choose_files()
        self._turn_on_plugins()
        for name in self.pages:
            self.files[self.path(name)] = self._page(name)
        self._translate()
        getattr(self, "_" + self.navigation.replace("-", "_"))()
        if has_rivals:
            self._add_rivals()
        self._write_config()

    def _add_rivals(self):
        first, second = self.random.sample(self.listable[2:], 2)
        redirects = self.config["plugins"][-1]["redirects"]["redirect_maps"]
        name = self.random.choice([first, first[:-3] + "/index.md", first[:-3] + "/old.md"])
        if self.random.random() < 0.5:
            redirects[name] = self.random.choice([second, "https://elsewhere.example/"])
        elif name != first:
            self.files[self.path(name)] = f"<i title='{name}'></i>\n"
            self.pages.append(name)

    def _write_config(self):
        slugs = self.random.choice(SLUGS)
        self.files["mkdocs.yml"] = dumped(self.config).replace("TOC", f"{{{slugs} }}")

    def _choose_files(self):
        rng = self.random
        folders = FOLDERS + ["kit", "kit/in"] * (self.navigation == "monorepo")
        stems = [f"p{n}" for n in range(4)] + rng.sample(["my page", "größe", "index", "README"], 2)
        names = [posixpath.join(rng.choice(folders), stem + ".md") for stem in stems]
        self.pages = list(dict.fromkeys(["index.md", *names]))
        self.pages += ["kit/use.md"] * (self.navigation == "monorepo")
        self.pages = [
            p for p in self.pages if p.replace("README", "index") not in {*self.pages} - {p}
        ]
        self.posts = ["blog/posts/first.md", "blog/posts/old/second.md"] * (self.extra == "blog")
        self.images = [posixpath.join(rng.choice([*folders, "art"]), f"i{n}.png") for n in (0, 1)]
        self.images += ["blog/posts/i2.png"] * (self.extra == "blog")
        self.files |= {self.path(name): f"image {name}\n" for name in self.images}
        self.listable = list(self.pages)
        self.pages += self.posts
        self.exempt, self.left_out = [], []
        if self.is_sound or self.is_translated:
            return
        for key, name in (
            ("exclude_docs", "p0.md"),
            ("draft_docs", "p1.md"),
            ("not_in_nav", "p2.md"),
        ):
            if rng.random() < 0.2 and (key != "not_in_nav" or "awesome" not in self.navigation):
                self.config[key] = name
                (self.exempt if key == "not_in_nav" else self.left_out).append(name)
        if rng.random() < 0.3 and self.navigation != "awesome-pages":
            self.config["validation"] = {"omitted_files": "warn"}
        if rng.random() < 0.2:
            self.config.setdefault("validation", {})["absolute_links"] = "relative_to_docs"

    def _turn_on_plugins(self):
        plugins = self.config["plugins"]
        if self.includer == "snippets":
            self.config["markdown_extensions"].append({"pymdownx.snippets": {"check_paths": True}})
        elif self.includer == "macros":
            self.files["parts/.gitkeep"] = ""
            plugins.append({"macros": {"include_dir": "parts", "j2_comment_start_string": "{##"}})
        elif self.includer:
            plugins.append(self.includer)
        if self.navigation not in ("none", "nav"):
            plugins.append(self.navigation)
        if self.extra == "blog":
            form = self.random.choice(["{date}/{slug}", "{categories}/{file}", "{slug}"])
            plugins.append({"material/blog": {"post_url_format": form, "post_readtime": False}})
            self.files["docs/blog/index.md"] = "# Blog\n"
        elif self.extra:
            languages = [
                {"locale": "en", "name": "E", "default": True},
                {"locale": "fr", "name": "F"},
            ]
            plugins.append({"i18n": {"docs_structure": self.extra, "languages": languages}})
        if self.is_sound:
            plugins.append({"redirects": {"redirect_maps": {"start.md": self.pages[1]}}})

    def path(self, name):
        if name.startswith("kit/"):
            return "pack/docs/" + name.removeprefix("kit/")
        return "docs/" + "en/" * (self.extra == "folder") + name

    def _translate(self):
        for name in self.random.sample(self.pages, 3) if self.is_translated else ():
            path = f"docs/fr/{name}" if self.extra == "folder" else f"docs/{name[:-3]}.fr.md"
            self.files[path] = self._page(name, token="fr " + name)

    def _is_broken(self, odds=0.2):
        return not self.is_sound and self.random.random() < odds

    def _stops_the_build(self):
        stops = self.may_fail and self.random.random() < 0.3
        self.may_fail &= not stops
        return stops

    def _page(self, name, token=None):
        rng, blocks = self.random, []
        if name in self.posts:
            slug = rng.choice(["", "slug: own-" + name[-5] + "\n"])
            draft = "draft: true\n" * (name == self.posts[1] and self._is_broken(0.4))
            blocks.append(
                f"---\ndate: 2024-01-0{len(name) % 9 + 1}\ncategories: [Big News]\n{slug}{draft}---"
            )
        elif rng.random() < 0.15 and not self.is_sound:  # MultiMarkdown's meta-data
            link = self._link(name, posixpath.dirname(name))
            blocks.append(rng.choice(["Author: A\nSee: {}", "See: a\n    {}"]).format(link))
        blocks.append(f"# On {posixpath.basename(name)[:-3]}, größe")
        blocks.append(f"<i title='{token or name}'></i>")
        blocks += [f"Line {n} of what only {name} has to say, at some length." for n in range(8)]
        blocks += ["#" * rng.randint(2, 4) + " " + rng.choice(HEADINGS) for _ in range(3)]
        for _ in range(rng.randint(1, 4)):
            places = INERT if rng.random() < 0.2 and not self.is_sound else LIVE
            blocks += [
                rng.choice(places).format(self._link(name, posixpath.dirname(name))),
                "Text.",
            ]
        if self.includer and rng.random() < 0.5:
            blocks.append(self._include(name, token or name))
        return "\n\n".join(blocks) + "\n"

    def _link(self, page, folder):
        """From a folder, by its name in the site."""
        rng, self.count = self.random, self.count + 1
        is_image = rng.random() < 0.4
        images = self.images[:2] if self.is_zensical and page not in self.posts else self.images
        name = rng.choice(images if is_image else self.pages[: len(self.listable) + 1])
        path = posixpath.relpath("/docs/" + name, posixpath.normpath("/docs/" + folder))
        if self._is_broken():
            # Never above the repository or the host, where `..` means nothing.
            may_climb = folder != "../parts" and "kiln" in self.config["site_url"]
            above = ["../" + path] * (may_climb and not (is_image and self.is_translated))
            from_the_root = [] if is_image or folder == "../parts" else [self._base + name]
            other_form = {normalize("NFD", path)} - {path}
            gone = "gone" + posixpath.splitext(path)[1]
            own_disk = [rng.choice(["/Users/bee/i.png", "C:/bee/i.png", "~/i.png"])] * is_image
            path = rng.choice([gone, *above, *from_the_root, *other_form, *own_disk])
        label, form = f"L{self.count}", "file"
        is_direct = folder == posixpath.dirname(page) and not (self.extra or "kit/" in page + name)
        if is_direct and rng.random() < 0.3 and (is_image or self.is_sound):
            form = "raw" if is_image else "address"
            here = posixpath.dirname(page if self.is_zensical else self.url(page))
            there = ("gone.png" if self._is_broken() else name) if is_image else self.url(name)
            path = posixpath.relpath("/" + there, "/" + here) + "/" * (
                not there.endswith(("g", "l"))
            )
        if form == "raw":
            return f'<img alt="{label}" src="{path}">'
        if self.is_zensical and not is_image and rng.random() < 0.3:
            return f'<a href="{quote(path)}">{label}</a>'
        # include-markdown passes over an image whose path has a blank.
        path = quote(path) if (is_image and folder == "../parts") or rng.random() < 0.5 else path
        path = rng.choice([path, f"<{path}>", f'{path} "Title"'])
        return f"{'!' * is_image}[{label}]({path})"

    @property
    def _base(self):
        return self.config["site_url"].removeprefix("https://x.example")

    def url(self, name):
        stem = name.removesuffix(".md")
        if posixpath.basename(stem) in ("index", "README"):
            return stem[: stem.rfind("/") + 1]
        return stem + ("/" if self.config["use_directory_urls"] else ".html")

    def _include(self, page, token):
        rng, folder = self.random, posixpath.dirname(page)
        self.count += 1
        file = f"parts/f{self.count}.md"
        written = "parts/gone.md" if self._stops_the_build() else file
        is_rebased = self.includer == "include-markdown" and rng.random() < 0.6
        start = "../parts" if is_rebased and not self.is_zensical else folder
        links = [self._link(page, start) for _ in range(3)]
        text = "{}\n\n<!-- --8<-- [start:a] -->\n\n## Part\n\n{}\n\n<!-- --8<-- [end:a] -->\n\n{}\n"
        text = text.format(*links)
        if self.includer == "snippets":
            cut = rng.choice(["", ":a", ":1:2", ":7"])
            cut = ":gone" if self._stops_the_build() else cut
            forms = ['--8<-- "{}"', "-8<-\n{}\n; skipped.md\n-8<-", '```\n--8<-- "{}"\n```']
            form = rng.choice(forms[:2] if self.is_sound else forms)
            tag, token = form.format(written + cut), "" if "```" in form else token
        elif self.includer == "macros":
            tag = '{% include "' + posixpath.basename(written) + '" %}\n\n{## [L0](gone.md) #}'
        else:
            path = posixpath.relpath(written, posixpath.dirname(self.path(page)))
            cuts = ["", ' start="[start:a] -->"', '\n start="[start:a] -->" end="<!-- --8<-- [end"']
            verb = "include-markdown" if is_rebased else "include"
            tag = f'{{% {verb} "{path}"{rng.choice(cuts)} %}}'
        self.files[file], self.parts[file] = text, token
        is_whole = token and not re.search("start=|md:", tag)
        definition = is_whole and re.fullmatch(r"(!?)(\[L\d+\])\((.*)\)", self._link(page, start))
        if definition and " " not in definition[3]:  # which the page uses
            self.files[file] += f"\n{definition[2]}: {definition[3]}\n"
            return f"{definition[1]}{definition[2]}[]\n\n{tag}"
        return tag

    def _entries(self, names):
        """Some of the names, perhaps with one that is no page."""
        chosen = [name for name in names if not self._is_broken(0.3)] or names[:1]
        self.count += 1
        return chosen + [f"gone{self.count}.md"] * self._is_broken(0.3)

    def _titled(self, names):
        return [self.random.choice([name, {"Title": name}, {"Part": [name]}]) for name in names]

    def _children(self, folder):
        built = (page for page in self.listable if posixpath.basename(page) not in self.left_out)
        inside = (page.removeprefix(folder) for page in built if page.startswith(folder))
        return list(dict.fromkeys(p.partition("/")[0] + "/" * ("/" in p) for p in inside))

    def _none(self):
        pass

    def _nav(self):
        self.config["nav"] = self._titled(self._entries(self.listable))
        self.config["nav"] += ["blog/index.md"] * (self.extra == "blog")

    def _monorepo(self):
        inner = [name[4:] for name in self.listable if name.startswith("kit/")]
        outer = [name for name in self.listable if not name.startswith("kit/")]
        entry = self.random.choice(["!include ./pack/mkdocs.yml", "*include pa*/mkdocs.yml"])
        self.config["nav"] = [*self._titled(self._entries(outer)), {"Kit": entry}]
        own = {"nav": self._titled(self._entries(inner))} if self.random.random() < 0.7 else {}
        self.files["pack/mkdocs.yml"] = dumped({"site_name": "kit", **own})

    def _folders(self):
        return [] if self.is_sound else [f for f in ("guide/", "guide/deep/") if self._children(f)]

    def _literate_nav(self):
        for folder in ["", *self._folders()]:
            names = self._entries(self.listable if self.is_sound else self._children(folder))
            lines = [f"- [Title]({name})" for name in names]
            if not self.is_sound:
                lines += self.random.sample(
                    ["- *.md", "- */", "- Part\n    - p*.md"], len(names) % 2
                )
            if not folder or self.random.random() < 0.6:
                self.files[f"docs/{folder}SUMMARY.md"] = "\n".join(lines) + "\n"

    def _awesome_pages(self):
        for folder in ["", *self._folders()]:
            names = [
                name.rstrip("/") for name in self._children(folder) if not self._is_broken(0.3)
            ]
            names += ["gone.md"] * self._stops_the_build()
            names += self.random.choice([[], [], ["..."], ["... | p*.md"]])
            if names and self.random.random() < 0.7:
                self.files[f"docs/{folder}.pages"] = dumped({"nav": names})

    def _awesome_nav(self):
        for folder in ["", *self._folders()]:
            names = self._entries(self.listable if self.is_sound else self._children(folder))
            nav = self._titled([name.rstrip("/") for name in names])
            globs = [
                {"glob": glob, "ignore_no_matches": True} for glob in ("*", "p*.md", "**/*.md")
            ]
            nav += self.random.sample(globs, len(names) % 2)
            if not folder or self.random.random() < 0.6:
                own = {"append_unmatched": True} if self._is_broken(0.1) else {}
                self.files[f"docs/{folder}.nav.yml"] = dumped({"nav": nav, **own})


def toml(value):
    """On one line, which is enough for settings that no test edits by hand."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


class RandomZensical(RandomMkDocs):
    navigations = ("none", "nav", "nav", "literate-nav", "awesome-nav")
    extras = ("", "", "blog")
    is_zensical = True

    def _write_config(self):
        is_from_docs = "absolute_links" in self.config.pop("validation", {})
        rng, config = self.random, dict(self.config)
        self.files["theme/main.html"] = (
            "{% for item in nav.items recursive %}<a href='{{ (item.url or '') | url }}'></a>"
            "{{ loop(item.children) }}{% endfor %}<main>{{ page.content }}</main>"
        )
        config["theme"] = {"custom_dir": "theme"}
        config["validation"] = rng.choice([{}, {"not_found": "info"}, {"invalid_links": True}])
        config["validation"] |= {"absolute_links_relative_to_docs": True} if is_from_docs else {}
        extensions, plugins = (
            dict(pair for item in config.pop(key) for pair in _with_options(item))
            for key in ("markdown_extensions", "plugins")
        )
        extensions["toc"] = rng.choice(ZENSICAL_SLUGS)
        if self.includer in plugins and rng.random() < 0.5:
            name = "zensical.extensions." + self.includer.replace("-", "_")
            extensions[name] = plugins.pop(self.includer)
        elif self.includer != "snippets" and rng.random() < 0.3:
            extensions = {}  # for those that are on by default
        redirects = plugins.pop("redirects", {}).get("redirect_maps")
        lines = ["[project]", *(f"{key} = {toml(value)}" for key, value in config.items())]
        for group, tables in (("markdown_extensions", extensions), ("plugins", plugins)):
            for name, options in tables.items():
                key = rng.choice([name.removeprefix("material/"), toml(name)])
                lines.append(f"[project.{group}.{key}]")
                lines += (f"{key} = {toml(value)}" for key, value in options.items())
        if redirects:
            lines.append("[project.plugins.redirects.redirect_maps]")
            redirects = {**redirects, "older.md": "start.md", "index.md#old": "start.md"}
            lines += (f"{toml(old)} = {toml(new)}" for old, new in redirects.items())
        self.files["zensical.toml"] = "\n".join(lines) + "\n"


def _with_options(item):
    return item.items() if isinstance(item, dict) else [(item, {})]
