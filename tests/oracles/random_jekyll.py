"""A random Jekyll site: its configuration, pages, posts, collections and references."""

import posixpath
import random
import re
from typing import NamedTuple
from urllib.parse import quote

import yaml

FOLDERS = ["", "", "guide/", "guide/deep/", "Two Words/", "_hidden/", "drafts/", "vendor/", ".dot/"]
NAMES = ["a", "b", "index", "My_Doc", "tea pot", "v1.2", "größe", "README", "_part", "c~"]
STYLES = [
    *("pretty", "date", "none", "ordinal", "weekdate", "/:title", "/blog/:year/:slug/"),
    *("/:categories/:short_year/:i_month/:title.html", "/:slugified_categories/:name:output_ext"),
]
COLLECTION_STYLES = ["/:collection/:path/", "/d/:name", "/:title/", "/d/:path:output_ext"]
PATTERNS = ["drafts", "draft", "guide/deep/", "*.markdown", "guide/*.png", "Two Words", "/vendor"]
INCLUDED = ["_hidden", ".dot", "drafts", "_part.md", "guide/deep/a.md"]
PAGES_PLUGINS = ["jekyll-optional-front-matter", "jekyll-readme-index", "jekyll-relative-links"]
# Liquid does not run in the first two; in the others only the Markdown is inert.
WRAPPERS = [
    ("{% raw %}`", "`{% endraw %}"),
    ("{% comment %}", "{% endcomment %}"),
    ("{% highlight md %}", "{% endhighlight %}"),
    ("`", "`"),
    ("<!-- ", " -->"),
]


class Line(NamedTuple):
    """One reference, which the built page shows after its label."""

    page: str
    number: int
    label: str
    form: str  # a tag's name, or how the path starts: site, host, address, source or sibling
    is_image: bool
    target: str  # the file that was meant, which need not exist


class RandomJekyll:
    """`files` is the repository; each of them holds KEY and its own number."""

    def __init__(self, seed, *, is_sound=False):
        """A sound site publishes every file, keeps redirects, and has only links that work."""
        self.random = rng = random.Random(seed)
        self.is_sound = is_sound
        self.source = rng.choice(["site/", "site/", "docs/web/", ""])
        self.files, self.matter, self.lines = {}, {}, []
        self.config = self._config()
        self.base = self.config.get("baseurl", "")
        self.collections = self.config.get("collections_dir", "")
        self.files[self.source + "_includes/part.html"] = "A part."
        self.files[self.source + "_includes/nav/menu.md"] = "A menu."
        self._page("index.md")
        folders, names = (FOLDERS[:5], NAMES[:7]) if is_sound else (FOLDERS, NAMES)
        for number in range(6):
            suffix = rng.choice([".md", ".md", ".markdown", ".html"])
            self._page(self._name(folders, names, number) + suffix)
        for number in range(3):
            self._document("_docs/" + self._name(folders[:5], names, number) + ".md")
            self._post(self._name([""], names[:7], number))
        for number in range(4):
            self._add(self._name(folders, names, number) + ".png")
        self._add(posixpath.join(self.collections, "_docs", rng.choice(folders[:4]), "Fig.png"))
        self.files[self.source + "_config.yml"] = yaml.safe_dump(self.config)
        self.files[self.source + "Gemfile"] = 'gem "jekyll"\n'

    def _sometimes(self, chance, **choices):
        rng = self.random
        return {key: rng.choice(values) for key, values in choices.items() if rng.random() < chance}

    def _name(self, folders, names, number):
        name = self.random.choice(folders) + self.random.choice(names)
        return f"{name}-{number}" if self.is_sound and number else name

    def _config(self):
        rng = self.random
        plugins = rng.choice([[], [], PAGES_PLUGINS, PAGES_PLUGINS[2:]])
        docs = {"output": self.is_sound or rng.random() < 0.8}
        config = {
            "plugins": [*plugins, "jekyll-redirect-from"],
            "collections": {"docs": docs | self._sometimes(0.5, permalink=COLLECTION_STYLES)},
            **self._sometimes(0.5, permalink=STYLES, baseurl=["/manual", "/a/b"]),
            **self._sometimes(0.2, collections_dir=["content"], timezone=["Asia/Tokyo", "UTC"]),
            **self._sometimes(0.5, relative_links=[{"collections": True}]),
        }
        if not self.is_sound:
            config |= self._sometimes(0.5, exclude=[rng.sample(PATTERNS, 2)])
            config |= self._sometimes(0.4, include=[rng.sample(INCLUDED, 2)])
            config |= self._sometimes(0.1, future=[True], unpublished=[True])
            config["defaults"] = [self._defaults() for _ in range(rng.randrange(3))]
        return config

    def _defaults(self):
        scope = {"path": self.random.choice(["", "guide", "guide/deep", "_docs/guide", "*/deep"])}
        scope |= self._sometimes(0.6, type=["pages", "posts", "docs"])
        permalinks = {"pages": ["/p/:path/:basename/"], "posts": STYLES[5:], "docs": ["/e/:path"]}
        values = self._sometimes(0.2, published=[False], render_with_liquid=[False])
        values |= self._sometimes(0.3, categories=["tea", ["Hot Drinks"]])
        if "type" in scope:
            values |= self._sometimes(0.6, permalink=permalinks[scope["type"]])
        return {"scope": scope, "values": values}

    def _add(self, name, head=""):
        body = "".join(f"Line {n} of KEY{len(self.files)}.\n" for n in range(12))
        self.files.setdefault(self.source + name, head + body)

    def _page(self, name, **matter):
        path, number = self.source + name, len(self.files)
        if path in self.files:
            return
        if not (self.is_sound or "_docs" in name) and self.random.random() < 0.12:
            self._add(name)
            return
        matter |= self._sometimes(
            0.2, permalink=[f"/x/y{number}{end}" for end in ("", "/", ".html", ".htm")]
        )
        if name == "index.md" or self.random.random() < 0.2:
            olds = [f"/old{number}", f"/old/{number}/", f"old{number}.html", f"/v9.{number}"]
            matter["redirect_from"] = self.random.choice([*olds, olds[:2]])
        if not self.is_sound:
            matter |= self._sometimes(0.07, published=[False], render_with_liquid=[False])
        self.matter[path] = matter
        self._add(name, f"---\n{yaml.safe_dump(matter) if matter else ''}---\n")

    def _document(self, name, **matter):
        matter |= self._sometimes(0.2, slug=[f"Own Slug {len(self.files)}"])
        self._page(posixpath.join(self.collections, name), **matter)

    def _post(self, name):
        rng = self.random
        days = ["2020-01-02", "2021-12-31", "2019-3-4", *["2999-01-01"] * (not self.is_sound)]
        folder = rng.choice(["_posts", "_posts", "_posts/sub", "News/_posts"])
        matter = self._sometimes(
            0.25,
            categories=["tea Green", ["Hot Drinks", "tea"]],
            category=["Cups"],
            date=["2018-05-06", "2018-05-06 23:30:00 -0500", "2018-05-06 01:30"],
        )
        self._document(f"{folder}/{rng.choice(days)}-{name}.md", **matter)

    def add_references(self, written):
        """`written` has the built file of each source that Jekyll writes."""
        rng, names = self.random, (path for path in self.files if "_includes" not in path)
        targets = [path for path in names if not path.endswith((".yml", "Gemfile"))]
        pages = [path for path in targets if not path.endswith(".png")]
        if not self.is_sound:
            targets += (self.source + name for name in ("gone.md", "guide/gone.png", "gone.png"))
        for page in (page for page in pages if page in self.matter or page in written):
            for _ in range(4):
                target = rng.choice(targets)
                form, text = self._reference(page, target, written)
                if not self.is_sound and rng.random() < 0.1:
                    inert = WRAPPERS[: 2 if page.endswith(".html") else None]
                    text = text.join(rng.choice(inert))
                label = f"L{len(self.lines)}"
                self.files[page] += f"\n{label}: {text} END\n"
                number, is_image = self.files[page].count("\n"), target.endswith(".png")
                self.lines.append(Line(page, number, label, form, is_image, target))
        if not self.is_sound:
            self._add_link_in_an_include([page for page in self.matter if page.endswith(".md")])

    def _add_link_in_an_include(self, pages):
        target, label = self.random.choice(pages), f"L{len(self.lines)}"
        include, path = self.source + "_includes/more.md", quote(target.removeprefix(self.source))
        self.files[include] = f"{label}: [text]({path}) END\n"
        self.files[self.source + "index.md"] += "\n{% include more.md %}\n"
        self.lines.append(Line(include, 1, label, "source", False, target))

    def add_clash(self, written):
        """Lets one page claim the address of another file, or one of its old addresses."""
        rng, pages = self.random, [page for page in self.matter if page in written]
        page, other = rng.sample(pages, 2)
        key = rng.choice(["permalink", "redirect_from"])
        olds = self.matter[other].get("redirect_from") if key == "redirect_from" else None
        self.matter[page][key] = olds or "/" + written[other]
        body = self.files[page].split("---\n", 2)[2]
        self.files[page] = f"---\n{yaml.safe_dump(self.matter[page])}---\n{body}"

    def _reference(self, page, target, written):
        rng = self.random
        forms = ["site", "host", "address", "link", *["post_url"] * 2 * ("_posts" in target)]
        if not self.is_sound:
            forms += ["source", "source", "include"]
            forms += ["sibling"] if target.endswith(".md") else []
        elif self._is_rewritten(page, target):
            forms += ["source"]
        form = rng.choice(forms)
        if form == "include":
            form, name = rng.choice([
                *(("include", name) for name in ("part.html", "nav/menu.md a='b'", "gone.html")),
                *(("include_relative", name) for name in ("_includes/part.html", "gone.md")),
            ])  # fmt: skip
            return form, f"{{%{rng.choice(['', '-'])} {form} {name} %}}"
        url, is_html = self._url(form, page, target, written), page.endswith(".html")
        if is_html or (form != "source" and rng.random() < 0.2):
            tag = "<img src='{}'>" if target.endswith(".png") else "<a href='{}'>text</a>"
            return form, tag.format(url)
        return form, "!" * target.endswith(".png") + f"[text]({url})"

    def _is_rewritten(self, page, target):
        is_plain = not re.search(r"/_|\.html", f"/{page} /{target}")
        return is_plain and "jekyll-relative-links" in self.config["plugins"]

    def _url(self, form, page, target, written):
        rng, name = self.random, target.removeprefix(self.source)
        slash = "/" * (not self.is_sound and rng.random() < 0.2)
        if form == "link":
            name = name.removeprefix(self.collections + "/")
            return f"{{% link {slash}{name} %}}"
        if form == "post_url":
            stem = name.removeprefix(self.collections + "/").replace("_posts/", "")[:-3]
            is_short = rng.random() < 0.3 and not self.is_sound
            return f"{{% post_url {slash}{posixpath.basename(stem) if is_short else stem} %}}"
        path = quote(posixpath.relpath("/" + target, posixpath.dirname("/" + page)))
        if form == "source":
            return path
        if form == "sibling":
            return path.removesuffix(".md") + rng.choice(["/", ".html", ""])
        file = "/" + written.get(target, name.replace(".md", ".html"))
        if form == "address":
            file = posixpath.relpath(file, posixpath.dirname("/" + written.get(page, "")))
        is_index = posixpath.basename(file) == "index.html"
        short = file.removesuffix("index.html" if is_index else ".html") or "./"
        url = quote(rng.choice([file, short]))
        if form != "site":
            return self.base * (form == "host") + url
        return rng.choice([
            f"{{{{ site.baseurl }}}}{url}",
            f'{{{{ "{url}" | relative_url }}}}',
            f'{{{{"{url}"|prepend:site.baseurl}}}}',
        ])  # fmt: skip
