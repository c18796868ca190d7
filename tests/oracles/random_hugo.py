"""A random Hugo site: its configuration, content, static files, and references of every form."""

import json
import posixpath
import random
import re

import yaml

FOLDERS = ["", "guide", "guide/deep", "guide/Two Words", "Blog", "ref"]
NAMES = ["a", "b", "Tea Pot", "v1.2", "README", "größe", "_part", "c"]
FRAGMENTS = ["", "", "#top", "#alpha", "#beta", "#line-1"]
DELIMITERS = [["$$", "$$"], ["\\[", "\\]"], ["\\(", "\\)"]]
CODE = "\n```go {lineNos=inline anchorLineNos=true lineAnchors=line}\nx\n```\n"
LAYOUT = (
    '{{ if .IsHome }}{{ range site.Menus.main }}<a href="{{ .URL }}">{{ .Name }}</a>{{ end }}'
    "{{ end }}<main>{{ .Content }}</main>"
)
WORDS = ["Tea", "a_b", "it's", "--flag", "x---y", "v1.2", "größe", "İz", "ΟΔΟΣ", "茶", "½", "C++"]
WORDS += ["&amp;", "(a)", "wait...", "a<br>", "https://a.org/b", "<https://a.org>", ":tea:", "3"]
SPANS = ["**{}**", "*{}*", "[{}](x)", "![{}](x.png)", "<b>{}</b>"]
PATTERNS = ["/:year/:month/:slug/", "/p/:sections/:contentbasename/:title", "/:section/x/:title/"]


def toml(values):
    def written(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f'"{key}" = {written(v)}' for key, v in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(map(written, value)) + "]"
        return json.dumps(value, ensure_ascii=False)

    return "".join(f"{key} = {written(value)}\n" for key, value in values.items())


WRITERS = {"toml": toml, "yaml": yaml.safe_dump, "json": lambda v: json.dumps(v, indent=1) + "\n"}
FENCES = {"toml": "+++\n", "yaml": "---\n", "json": ""}


def heading(rng):
    def part():
        words = " ".join(rng.choices(WORDS, k=rng.randint(1, 2)))
        inner = rng.choice([words, f"`{words}`", f"one `{words}` two"])
        return rng.choice([words, inner, rng.choice(SPANS).format(f"a {inner} z")])

    text = " ".join(part() for _ in range(rng.randint(1, 3)))
    return "## On " + text + rng.choice([*[""] * 8, " ##", f" {{#own{rng.randrange(10**6)}}}"])


def label(place):
    """A link's text that says where the link is written, and that no markup changes."""
    return place.encode().hex()


class RandomHugo:
    """`files` is the repository. `links` adds lines to pages once their addresses are known."""

    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.base = rng.choice(["/", "/", "/manual/"])
        self.languages = rng.choice([None, None, "suffix", "folder"])
        self.is_mounted = not self.languages and rng.random() < 0.4
        self.files = {"site/layouts/all.html": LAYOUT}
        self.pages = {}  # each file's place in the content
        self.images = []
        self.files["netlify.toml"] = 'build.environment.HUGO_VERSION = "0.162.1"\n'
        self._configure()
        for language in ["en", "fr"] if self.languages else ["en"]:
            self._fill(language)
        for name in ("img/s.png", "img/With Space.png", "top.png"):
            self._image(f"site/static/{name}")
        self._image("site/themes/plain/static/img/theme.png")

    def _configure(self):
        rng = self.random
        config = {
            "baseURL": f"https://example.org{self.base}",
            "disableKinds": ["taxonomy", "term", "rss", "sitemap", "404"],
            "refLinksErrorLevel": "WARNING",
            "refLinksNotFoundURL": "dead",
            "theme": "plain",
        }
        for option in ("uglyURLs", "disablePathToLower", "removePathAccents"):
            config[option] = rng.random() < 0.2
        if rng.random() < 0.4:
            patterns = {rng.choice(["blog", "guide"]): rng.choice(PATTERNS)}
            config["permalinks"] = rng.choice([patterns, {"page": patterns}])
        self.maths = rng.sample(DELIMITERS, rng.randint(0, 2))
        maths = {"enable": bool(self.maths), "delimiters": {"inline": self.maths}}
        config["markup"] = {"goldmark": {"extensions": {"passthrough": maths}}}
        if self.languages:
            config["languages"] = {"en": {"weight": 1}, "fr": {"weight": 2}}
            # With both, Hugo writes the home page to a wrong place.
            config["defaultContentLanguageInSubdir"] = rng.random() < 0.4 and not config["uglyURLs"]
        if self.languages == "folder":
            for name, settings in config["languages"].items():
                settings["contentDir"] = f"content/{name}"
        if self.is_mounted:
            pairs = [("content", "content"), ("../manual", "content/ref")]
            config["module"] = {"mounts": [{"source": s, "target": t} for s, t in pairs]}
        form, stem = rng.choice(list(WRITERS)), rng.choice(["hugo", "config"])
        folder = rng.choice(["site", "site", "site/config/_default"])
        if self.languages and rng.random() < 0.3:
            for name, settings in config.pop("languages").items():
                self.files[f"site/config/_default/languages.{name}.{form}"] = WRITERS[form](
                    settings
                )
        for key in ("languages", "module", "permalinks"):
            if key in config and rng.random() < 0.3:
                self.files[f"site/config/_default/{key}.{form}"] = WRITERS[form](config.pop(key))
        self.files[f"{folder}/{stem}.{form}"] = WRITERS[form](config)

    def _file(self, place, language):
        if self.is_mounted and place.startswith("ref/"):
            return "manual/" + place.removeprefix("ref/")
        if self.languages == "folder":
            return f"site/content/{language}/{place}"
        is_marked = language != "en" and place.endswith(".md")
        suffix = self.random.choice([".fr.md", "._language_fr_.md"])
        return "site/content/" + (place.replace(".md", suffix) if is_marked else place)

    def _fill(self, language):
        rng = self.random
        for folder in FOLDERS:
            if not folder or rng.random() < 0.6:
                self._page(posixpath.join(folder, "_index.md"), language)
            for name in rng.sample(NAMES, 2):
                place = posixpath.join(folder, name)
                is_bundle = rng.random() < 0.3
                self._page(place + ("/index.md" if is_bundle else ".md"), language)
                if language == "en" and (is_bundle or rng.random() < 0.3):
                    image = f"{place}/p.png" if is_bundle else posixpath.join(folder, "near.png")
                    self._image(self._file(image, language))

    def _image(self, path):
        self.files[path] = f"the image {path}"
        self.images.append(path)

    def _page(self, place, language):
        rng, number = self.random, len(self.pages)
        matter = {"title": f"Page {number}: (so) Good", "date": f"2020-0{rng.randint(1, 9)}-11"}
        extras = [
            {"slug": f"Slug {number}"},
            {"url": rng.choice([f"/Own/{number}/", f"own{number}", f"/own/{number}.html"])},
            {"aliases": [rng.choice([f"/old/{number}/", f"was{number}", f"/o{number}.html"])]},
        ]
        if "_index" not in place:
            extras += [{"draft": True}, {"date": "2999-01-01"}]
        elif not self.languages:
            extras += [{"cascade": {"draft": True, "target": {"path": "/guide/deep/*"}}}]
        if place != "_index.md":
            matter |= rng.choice([*extras, *[{}] * 8])
        form, path = rng.choice(["yaml", "yaml", "toml", "json"]), self._file(place, language)
        body = f"\nThe text of {path}, which no other page has.\n"
        body += "".join(f"\n## {name}\n" for name in rng.sample(["Alpha", "Beta", "Gamma"], 2))
        body += rng.choice(["", "", CODE])
        self.files[path] = FENCES[form] + WRITERS[form](matter) + FENCES[form] + body
        self.pages[path] = place

    def name(self, here):
        """A name that may lead to a page from the folder `here`."""
        rng = self.random
        place = rng.choice([*self.pages.values(), "gone.md", "guide/deep/_index.md"])
        name = rng.choice(
            ["/" + place, place, posixpath.relpath("/" + place, "/" + here), "./" + place]
        )
        short = name.removesuffix(".md").removesuffix("index").removesuffix("_")
        name = rng.choice([name, short, short, posixpath.basename(short.rstrip("/"))]) or "/"
        # From a bundle, Hugo follows no rule for these.
        if re.fullmatch(r"\.[./]*|(\./)?_?index\.md", name):
            return self.name(here)
        return rng.choice([name, name, name.lower().replace(" ", "-")])

    def ref(self, page):
        rng = self.random
        name = self.name(posixpath.dirname(self.pages[page])) + rng.choice(FRAGMENTS)
        language = f' lang="{rng.choice(["en", "fr"])}"' if self.languages else ""
        argument = rng.choice([f'"{name}"', f"`{name}`", f'path="{name}"{language}'])
        # Hugo's own link hook would look the output of `%` up again, in the page's language.
        opening, closing = "<>" if language else rng.choice(["<>", "%%"])
        return f"{{{{{opening} {rng.choice(['ref', 'relref'])} {argument} {closing}}}}}"

    def address(self, own, others):
        """An address that a reader of the page at `own` may be given, right or slightly wrong."""
        rng = self.random
        url = self.base + rng.choice(others)
        start = posixpath.dirname(self.base + own)
        relative = posixpath.relpath(url, start) + "/" * url.endswith("/")
        if relative == "./" and self.languages:  # Hugo's own link hook takes it for the home page
            relative = url
        wrong = ["../" + relative, relative.replace("../", "", 1), url.replace("p", "q")]
        return rng.choice([url, relative, url, relative, rng.choice(wrong)]).replace(" ", "%20")

    def links(self, urls):
        """Each reference has a line of its own, and the text of that line's place."""
        pages = [url for path, url in urls.items() if path in self.pages and url is not None]
        images = [url for path, url in urls.items() if path in self.images and url is not None]
        rng = self.random
        for page in self.pages:
            own = urls[page] or ""
            for _ in range(4):
                text = label(f"{page}:{self.files[page].count(chr(10)) + 2}")
                line = rng.choice(
                    [
                        f"[{text}]({self.ref(page)})",
                        f"[{text}]({self.ref(page)})",
                        f"[{text}]({self.address(own, pages)}{rng.choice(FRAGMENTS)})",
                        f"![{text}]({self.address(own, images)})",
                        f'{{{{< figure alt="{text}" src="{self.address(own, images)}" >}}}}',
                    ]
                )
                self.files[page] += f"\n{line}\n"
            for opening, closing in self.maths:
                self.files[page] += f"\n{opening} E[n](k.md) + n![k](x.png) {closing}\n"
            if not self.languages:  # no render hook is on
                text = label(f"{page}:{self.files[page].count(chr(10)) + 2}")
                file = posixpath.relpath(rng.choice(list(self.pages)), posixpath.dirname(page))
                self.files[page] += f"\n[{text}](<{file}>)\n"
        self._menu(pages)

    def _menu(self, urls):
        path = f"site/config/_default/menus{'.en' * bool(self.languages)}.yaml"
        lines = ["main:"]
        for _ in range(6):
            name = self.name("").replace(" ", "-").lstrip(".") or "/"
            url = "/" + self.random.choice([*urls, "gone/"])
            entry = self.random.choice([f"pageRef: {name}", f"url: {url}"])
            lines.append(f"- {{name: '{label(f'{path}:{len(lines) + 1}')}', {entry}}}")
        self.files[path] = "\n".join(lines) + "\n"


NAMES_BY_FIELD = {
    "language": ["de", "fr", "en"],
    "version": ["v1", "v10", "v2"],
    "role": ["x", "y"],
}
DATES = ["date", "publishDate", "pubdate", "published", "lastmod", "expiryDate", "unpublishdate"]


def random_variants(seed):
    """Small pages in several languages, versions and roles. Each shows the name of its file."""
    rng = random.Random(seed)
    names = {field: rng.sample(all_, rng.randint(1, 2)) for field, all_ in NAMES_BY_FIELD.items()}

    def matrix():
        field = rng.choice(list(names))
        name = rng.choice(names[field])
        ranges = [[f">= {name}"], [f"<= {name}"]] if field == "version" else []
        others = [[f"! {name}", "**"]] if len(names[field]) > 1 else []
        return {"matrix": {f"{field}s": rng.choice([["**"], [name], *others, *ranges])}}

    config = {
        "disableKinds": ["taxonomy", "term", "rss", "sitemap", "404"],
        "mediaTypes": {"text/markdown": {"suffixes": ["md", "mdx"]}},
        "module": {"mounts": [{"source": "one", "target": "content", "sites": matrix()}]},
    }
    config["module"]["mounts"].append({"source": "two", "target": "content/two"})
    for field, chosen in names.items():
        config[f"{field}s"] = {name: {"weight": rng.choice([0, 0, 1, 2])} for name in chosen}
        config[f"defaultContent{field}InSubdir"] = rng.random() < 0.2
    files = {"site/hugo.json": json.dumps(config), "netlify.toml": "HUGO_VERSION = '0.162.1'\n"}
    files["site/layouts/all.html"] = "{{ with .File }}file:{{ .Filename }}{{ end }}"
    for number in range(16):
        field = rng.choice(list(names))
        mark = rng.choice(
            ["", f"._{field}_{rng.choice(names[field])}_", f".{names['language'][0]}"]
        )
        date = {rng.choice(DATES): rng.choice(["2001-01-01", "2999-01-01"])}
        clash = rng.choice([{"slug": "same"}, {"aliases": ["old"]}, {"aliases": ["p0"]}])
        matter = rng.choice([{}, date, {"sites": matrix()}, clash])
        folder = "two" if "sites" in matter or mark else rng.choice(["one", "two"])
        path = f"site/{folder}/p{number}{mark}.{rng.choice(['md', 'mdx'])}"
        files[path] = f"---\n{yaml.safe_dump(matter)}---\n"
    files["site/two/part/_index.md"] = (
        f"---\n{yaml.safe_dump({'cascade': {'sites': matrix()}})}---\n"
    )
    files["site/two/part/a.md"] = ""
    return files
