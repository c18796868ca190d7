"""A random Docusaurus site. Each reference carries a number, as `?n=7`, to trace it by."""

import json
import posixpath
import random
import re

FRENCH = "i18n/fr/docusaurus-plugin-content-docs/current"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>\n'
PACKAGE = '{"dependencies": {"@docusaurus/core": "^3"}}\n'
FOLDERS = ["", "", "guide", "01-start", "01-start/2_deep", "1.2-notes", "api/v1", "a b"]
NAMES = ["{}", "{}", "03-{}", "4 . {}", "2031-04-{}", "{}.v2", "Größe-{}", "My {}"]
HEADINGS = [
    ("## Plain words", "plain-words"),
    ("## With `code` & more", "with-code--more"),
    ("## Own {#own-id}", "own-id"),
    ("## Comment {/* #in-comment */}", "in-comment"),
    ("<div>\n\n    ## Far in\n\n</div>", "far-in"),
    (":::note\n### Admonished\n:::", "admonished"),
    ("## Twice\n\n## Twice", "twice-1"),
    ("## A [link](https://example.com) and _stress_", "a-link-and-stress"),
    ("## Tagged <sup>new</sup>", "tagged-new"),
    ("## `list<T>` of a_b", "listt-of-a_b"),
    ("## 🚀 Größe 设置", "-größe-设置"),
    ("## Escaped \\{#escaped}", "escaped"),
    ("Underlined\n---", "underlined"),
    ("- ### Listed", "listed"),
    ("```\n## Fenced\n```", "fenced"),
    ("{/*\n\n## Hidden\n\n*/}", "hidden"),
    ("Text.", "title"),
    ("## Both \\{#both\\}", "both"),
    ("## Step 1:Mix it", "step-1-it"),
    ("## ![Logo](/img/a.svg) and 👩‍💻", "logo-and-"),
    ("## Sum {1 + 1}", "sum-1--1"),
    ("## Product {2 * 2}", "product"),
    ("## {'First'} word", "first-word"),
    ("## Noted {/* aside */}", "noted--aside-"),
    ("## Sized", "sized?size=big"),
]
# The places where a link may stand, live or not.
SETTINGS = [
    *["{}"] * 6,
    "Text.\n\n        {}",
    "<div>\n{}\n</div>",
    "<details open>\n  <summary>More</summary>\n\n      {}\n\n</details>",
    ":::tip Title\n{}\n:::",
    "- a\n  - b\n\n          {}",
    "| a |\n| - |\n| {} |",
    "> {}",
    "<code>{}</code>",
    "<span title='a > b' style={{{{color: 'red'}}}}>{}</span>",
    "```mdx-code-block\n{}\n```",
    "- item\n  ```\n  never closed\n\n{}",
    "```md\n{}\n```",
    "Text.\n\n      ```\n      {}\n\n   ```",
    "1. item\n\n   ~~~\n   {}\n   ~~~",
    "> ```\n> {}\n> ```",
    "````\n```\n{}\n```\n````",
    "`{}` and ``a ` {}``",
    "<!--\n```\n\n{}\n-->",
    "{{/*\n\n{}\n\n*/}}",
    "<pre>{{`\n{}\n\n}}\n`}}</pre>",
]


class RandomSite:
    def __init__(self, seed, size):
        self.rng = rng = random.Random(seed)
        self.base = ["/", "/kettle/"][seed % 2]
        self.slash = [None, True, False][seed % 3]
        self.roots = {"docs": "docs/next", "versioned_docs/version-1.0": "docs", "club": "club"}
        self.files = {"versions.json": '["1.0"]\n', "src/pages/index.md": "# Home\n"}
        self.files["src/components/Card/index.js"] = "export default () => null;\n"
        self.assets = ["static/img/a.svg", "art/b c.svg", "docs/guide/c.svg", "static/d.pdf"]
        self.assets += ["docs/e.pdf", "club/f.svg"]
        self.files |= dict.fromkeys(self.assets, SVG)
        self.routes = {}  # each page's, roughly: wrong guesses make good broken links
        self.matter = {}
        self.count = 0
        for number in range(size):
            self._add_page(number)
        docs = [path for path in self.routes if path.startswith("docs/")]
        for path in rng.sample(docs, len(docs) // 3):
            twin = FRENCH + path.removeprefix("docs")
            self.routes[twin], self.matter[twin] = self.routes[path], self.matter[path]
        self.partials = [f"docs/{folder}_part{n}.md" for n, folder in enumerate(["", "guide/"] * 2)]
        for path in [*self.routes, *self.partials]:
            self.files[path] = self._text(path)
        self.files["docs/guide/_category_.yml"] = (
            "label: The Guide!\nlink: {type: generated-index}\n"
        )
        self.files["docusaurus.config.js"] = self.config()

    def _add_page(self, number):
        rng = self.rng
        roots = [*self.roots, "docs", "docs", "blog", "src/pages"]
        root = roots[number] if number < len(roots) else rng.choice(roots)
        folder, name = rng.choice(FOLDERS), rng.choice(NAMES).format(f"p{number}")
        if root in self.roots and rng.random() < 0.2:
            folder = posixpath.join(folder, f"part{number}")
            name = rng.choice(["index", "README", f"part{number}"])
        if root == "blog":
            folder, name = "", rng.choice(["2031-04-05-p{}", "2031/04/06/p{}/index"]).format(number)
        elif root == "src/pages":
            folder, name = "", f"p{number}"
        matter = rng.choice(
            [{}] * 6
            + [{"id": f"id{number}"}, {"slug": f"/top{number}"}, {"slug": f"near{number}"}]
            + [{"slug": f"../up{number}/"}, {"parse_number_prefixes": False}]
            + [{"draft": True}] * (number >= len(roots))
        )
        matter = matter if root in self.roots else {}
        path = posixpath.join(root, folder, name) + rng.choice([".md", ".mdx"])
        route = posixpath.join(folder, matter.get("slug") or matter.get("id") or name)
        route = re.sub(r"(?<![^/])(?:0\d-|\d_|4 \. )|/(?:index|README)$", "", route)
        self.routes[path] = posixpath.normpath(f"/{self.roots.get(root, root)}/{route}")
        self.matter[path] = matter

    def _text(self, path):
        rng, matter = self.rng, self.matter.get(path)
        lines = [f"{key}: {json.dumps(value)}\n" for key, value in (matter or {}).items()]
        blocks = ["import Link from '@docusaurus/Link';"]
        if matter is not None and path.startswith("docs/") and rng.random() < 0.15:
            partial = "./" + posixpath.relpath(rng.choice(self.partials), posixpath.dirname(path))
            blocks = [f"import Part from '{partial}';\n{blocks[0]}", "<Part />"]
        blocks += ["# Title"] * (matter is not None)
        # Or the list of posts would show the links too, from another address.
        blocks += ["{/* truncate */}"] * path.startswith("blog/")
        blocks += [heading for heading, _ in rng.sample(HEADINGS, 9)]
        blocks += [self._block(path) for _ in range(12)]
        top = "".join(["---\n", *lines, "---\n\n"]) if lines else ""
        text = top + "\n\nText.\n\n".join(blocks) + "\n"
        return text.replace("\n", "\r\n") if rng.random() < 0.1 else text

    def _block(self, page):
        rng = self.rng
        self.count += 1
        kind = rng.choice(["file"] * 3 + ["url"] * 3 + ["asset"])
        target = getattr(self, f"_{kind}")(page).replace(" ", "%20") + f"?n={self.count}"
        if kind != "asset" and rng.random() < 0.5:
            target += "#" + rng.choice(HEADINGS)[1]
        if kind != "asset" and rng.random() < 0.1:
            return f"[a][r{self.count}]\n\n{rng.choice(['', '     '])}[r{self.count}]: {target}"
        if kind == "url" and rng.random() < 0.1:
            return f'<Link\n  to="{target}">a</Link>'
        link = "!" * (".svg" in target) + f"[a]({target})"
        return rng.choice(SETTINGS).replace("{}", "{0}").format(link)

    def _near(self, page):
        """Mostly a page of the same folder tree, as authors would choose."""
        top = "docs" if page.startswith(FRENCH) else page.partition("/")[0]
        near = [path for path in self.routes if path.startswith(top)]
        return self.rng.choice(near if self.rng.random() < 0.85 else list(self.routes))

    def _file(self, page):
        other = self.rng.choice([self._near(page)] * 12 + self.partials[:1])
        here = posixpath.dirname(page).replace(FRENCH, "docs")
        relative = posixpath.relpath(other, here)
        inside = re.sub(r"^(?:versioned_docs/version-1.0|docs|club|blog)/", "", other)
        forms = [relative, "./" + relative, inside, "/" + inside, "./" + inside, other, "/" + other]
        forms += [relative, "@site/" + other, relative.replace(".mdx", ".md"), relative.upper()]
        return self.rng.choice(forms)

    def _url(self, page):
        other = self._near(page)
        route, here = self.routes[other], self.routes.get(page, "/docs/next/x")
        relative = posixpath.relpath(route, here if self.slash else posixpath.dirname(here))
        forms = [route, route, route + "/", self.base + route[1:], relative, "./" + relative]
        forms += [route + ".html", posixpath.dirname(route), "/" + other.rpartition(".")[0]]
        return self.rng.choice(
            [*forms, "/docs/next/category/" + self.rng.choice(["the-guide", "x"])]
        )

    def _asset(self, page):
        asset = self.rng.choice(self.assets)
        relative, inside = (
            posixpath.relpath(asset, posixpath.dirname(page)),
            asset.partition("/")[2],
        )
        return self.rng.choice([relative, "./" + relative, "/" + inside, inside, "@site/" + asset])

    def config(self, sidebars=None):
        docs = {"sidebarPath": sidebars} if sidebars else {}
        options = {
            "title": "Kettle",
            "url": "https://example.org",
            "baseUrl": self.base,
            **({} if self.slash is None else {"trailingSlash": self.slash}),
            "onBrokenLinks": "warn",
            "markdown": {"hooks": {"onBrokenMarkdownImages": "warn"}},
            "staticDirectories": ["static", "art"],
            "i18n": {"defaultLocale": "en", "locales": ["en", "fr"]},
            "presets": [["classic", {"docs": docs}]],
            "plugins": [["content-docs", {"id": "club", "path": "club", "routeBasePath": "club"}]],
        }
        return f"export default {json.dumps(options, indent=2)};\n"

    def likely_ids(self):
        """Right and wrong names for the current docs."""
        ids = set()
        for path in (path for path in self.routes if path.startswith("docs/")):
            name = path.removeprefix("docs/").rpartition(".")[0]
            plain = re.sub(r"(?<![^/])\d+\s*[-_.]\s*", "", name)
            own = posixpath.join(posixpath.dirname(plain), self.matter[path].get("id", "index"))
            ids |= {name, plain, own, self.routes[path].removeprefix("/docs/next/")}
        return sorted(ids)


class RandomOutline:
    """A site without text, in which ids, addresses, sidebars or versions may be wrong."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.files, self.links = {"package.json": PACKAGE}, {}
        docs = {"sidebarPath": "./sidebars.json"}
        names = ["a.md", "01-b.mdx", "guide/c.md", "guide/index.md", "d.markdown"]
        names += [self._rarely(None, "02-b.md", "guide/README.md", "guide.md", "a.mdx")]
        listed = ["a", "b", "guide/c"]
        if rng.random() < 0.3:
            docs["include"] = [self._rarely("**/*.{md,mdx,markdown}", "*.{md,mdx}", "**/*.md")]
            listed.append("d")
        for name in filter(None, names):
            self.files[f"docs/{name}"] = self._page()
        self.files[f"{FRENCH}/{rng.choice([*names[:3], 'alone.md'])}"] = self._page(odds=0.3)
        self.files["sidebars.json"] = json.dumps({"main": listed, "other": ["guide/index"]})
        if rng.random() < 0.1:
            self.files["src/pages/docs/a.md"] = "# A\n"
        if rng.random() < 0.4:
            self._add_version(docs)
        if rng.random() < 0.3:
            self._put_behind_a_link(rng.choice(["docs", "docs/guide", "docs/a.md"]))
        french = rng.choice([{}, {}, {"translate": False}])
        options = {
            "title": "Kettle",
            "url": "https://example.org",
            "baseUrl": "/",
            "onDuplicateRoutes": rng.choice(["throw"] * 4 + ["ignore"]),
            "i18n": {
                "defaultLocale": "en",
                "locales": ["en", "fr"],
                "localeConfigs": {"fr": french},
            },
            "plugins": [["content-docs", docs], "content-pages"],
        }
        self.files["docusaurus.config.js"] = f"export default {json.dumps(options, indent=2)};\n"

    def _rarely(self, usual, *others, odds=0.15):
        return self.rng.choice(others) if self.rng.random() < odds else usual

    def _page(self, odds=0.1):
        line = self._rarely(
            "title: Page",
            *("id: a", "id: own", "id: in/folder", "slug: /a", "slug: /guide/", "slug: /guide"),
            *("displayed_sidebar: other", "displayed_sidebar: gone", "displayed_sidebar: null"),
            *("pagination_next: b", "pagination_next: gone", "draft: true\nslug: /b"),
            odds=odds,
        )
        return f"---\n{line}\n---\n"

    def _add_version(self, docs):
        self.files["versions.json"] = '["1.0"]\n'
        self.files["versioned_docs/version-1.0/a.md"] = self._page()
        self.files["versioned_docs/version-1.0/z.md"] = ""  # Docusaurus crashes if all are drafts
        entry = self._rarely("a", "version-1.0/a", "b")
        self.files["versioned_sidebars/version-1.0-sidebars.json"] = json.dumps({"other": [entry]})
        name = self._rarely(self.rng.choice(["1.0", "current"]), "2.0", odds=0.3)
        choices = [{"lastVersion": name}, {"onlyIncludeVersions": ["current", name]}]
        docs |= self.rng.choice([{}, {"versions": {name: {"label": "Kept"}}}, *choices])

    def _put_behind_a_link(self, link):
        real = "shared/" + posixpath.basename(link)
        for path in [path for path in self.files if f"{path}/".startswith(f"{link}/")]:
            self.files[real + path.removeprefix(link)] = self.files.pop(path)
        self.links[link] = posixpath.relpath(real, posixpath.dirname(link) or ".")
