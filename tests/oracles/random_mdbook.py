"""A random book: its summary, chapters, included files, redirects and references."""

import posixpath
import random
import re
from urllib.parse import quote

FOLDERS = ["", "", "use/", "use/deep/", "Two Words/"]
NAMES = ["a", "b", "README", "index", "tea pot", "v1.2", "größe", "c"]
# Each with the anchors that someone might write for it.
HEADINGS = {
    "Boil the Kettle": ["boil-the-kettle", "Boil-the-Kettle", "boil-the-kettle-1"],
    "`Vec<T>` & friends": ["vect--friends", "vect-friends"],
    "Größe und Maß": ["größe-und-maß", "grosse-und-mass"],
    "Own {#own}": ["own", "own-own"],
    "What's *new* in 2.0?": ["whats-new-in-20", "what-s-new-in-2-0"],
    "[Linked](https://example.org) snake_case": ["linked-snake_case", "linked-snake-case"],
    "हिन्दी पानी": ["हिनदी-पानी", "हिन्दी-पानी", "हनद-पन"],
    "น้ำเป็นศาสตร์ ❤️": ["นำเปนศาสตร-", "น้ำเป็นศาสตร์-"],
    "مَاء Ⓐ": ["مَاء-ⓐ", "ماء-"],
}
CODE = "// ANCHOR: boil\nPIECE\n// ANCHOR_END: boil\n// ANCHOR: open-end\nPIECE\n"
INERT = ["`{}`", "<!-- {} -->", "\n```\n{}\n```\n"]


class RandomBook:
    """`files` is the repository, and `labels` has the file and line of each labelled reference."""

    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.home, name = rng.choice(["", "guide/"]), rng.choice(["src", "src", "text/en"])
        self.source = f"{self.home}{name}/"
        self.files, self.labels = {self.home + "code/k.rs": CODE}, {}
        self.files[self.home + "NOTES.md"] = "# Notes\n"
        names = [rng.choice(FOLDERS) + rng.choice(NAMES) + ".md" for _ in range(8)]
        # README.md and index.md would be built as one file.
        names = list({name.replace("README", "index"): name for name in names}.values())
        self.pages = [self.source + name for name in names]
        self.chapters = self.pages[:1] + [page for page in self.pages[1:] if rng.random() < 0.85]
        self.images = [f"{self.source}{rng.choice(FOLDERS)}p{number}.png" for number in range(3)]
        for path in (*self.pages, *self.images):
            own = [f"Line {n} of KEY{len(self.files)}." for n in range(12)]
            headings = [f"## {rng.choice(list(HEADINGS))}" for _ in range(3)]
            self.files[path] = "\n\n".join([*own, *headings]) + "\n"
        self.files[self.home + "book.toml"] = (
            f'[book]\nsrc = "{name}"\n[build]\ncreate-missing = false\n'
            f'[output.html.search]\nenable = false\n[output.html.redirect]\n"/old/x.html" = '
            f'"../{quote(self.built_name(self.pages[0]))}"\n'
        )
        self.files[self.source + "SUMMARY.md"] = self._summary()
        for page in self.chapters:
            for _ in range(5):
                self._refer(page, page)

    def built_name(self, page):
        return page.removeprefix(self.source).replace("README", "index").replace(".md", ".html")

    def line(self, label):
        file, number = self.labels[label]
        return self.files[file].split("\n")[number - 1]

    def _summary(self):
        rng, lines, definitions = self.random, ["# Summary", ""], []
        for number, page in enumerate(self.chapters):
            name = rng.choice(["", "./"]) + page.removeprefix(self.source)
            target = rng.choice([f"<{name}>", name.replace(" ", "%20")])
            link = rng.choice([f"[Title]({target})", f"[Title][c{number}]"])
            definitions.append(f"[c{number}]: {target}")
            if number == 0 and rng.random() < 0.5:
                lines += [link, ""]
            else:
                is_below = lines[-1].startswith("-") and rng.random() < 0.4
                lines.append("  " * is_below + "- " + link)
                extras = [["- [Draft]()"], ["", "# Part", ""], ["", "<!-- - [Old](old.md) -->", ""]]
                lines += rng.choice([[], [], [], ["", "---", ""], *extras])
        return "\n".join([*lines, "", *definitions]) + "\n"

    def summary_with_a_fault(self):
        """It may or may not be one that stops the build."""
        lines = self.files[self.source + "SUMMARY.md"].split("\n")
        faults = [
            *("- [Gone](gone.md)", "- No link", "- **[Bold]()**", "\n[Closing]()\n", "\nWords.\n"),
            *("- [Again][c0]", "- [Draft]() and words", "\n## Minor\n", "- [Web](https://a.org/)"),
        ]
        end = next(number for number, line in enumerate(lines) if line.startswith("[c0]:"))
        lines.insert(self.random.randrange(2, end), self.random.choice(faults))
        return "\n".join(lines)

    def config_with_a_redirect(self):
        """It may or may not be one that stops the build. It leads to the first chapter."""
        rng = self.random
        old = rng.choice([*map(self.built_name, self.pages), "old/x.html#a", "gone.html"])
        old += rng.choice(["", "#lid"]) * ("#" not in old)
        new = quote(self._from(old, self.built_name(self.pages[0])))
        return self.files[self.home + "book.toml"] + f'"/{old}" = "{new}"\n'

    def _refer(self, file, page):
        """Adds a line to `file`, which is the page or a fragment that it includes."""
        rng, label = self.random, f"L{len(self.labels)}"
        self.labels[label] = None
        text = rng.choice([self._link, self._link, self._image, self._include])(file, page)
        link = re.fullmatch(r"(!?\[text\])\((.*)\)", text) if rng.random() < 0.2 else None
        text = f"{link[1]}[d{label[1:]}]" if link else text
        # Outside code, a broken include would put all the page's anchors in doubt.
        if re.search("#include.*gone", text) or (rng.random() < 0.1 and "part" not in text):
            text = rng.choice(INERT).format(text)
        before = f"{self.files.get(file, '')}\n{label}: "
        self.files[file] = f"{before}{text} END\n".replace("\n END", "\n\nEND")
        self.labels[label] = file, before.count("\n") + 1 + 2 * text.startswith("\n")
        if link and link[2].startswith("#"):  # only a definition of a path is shared
            self.files[file] += f"\n[d{label[1:]}]: {link[2]}\n"
            self.labels[label] = file, self.files[file].count("\n")
        elif link:
            shared = f"{self.home}links{label[1:]}.inc"
            self.files[shared] = f"[unused]: gone.md\n[d{label[1:]}]: {link[2]}\n"
            self.files[file] += f"\n{{{{#include {self._from(file, shared)}}}}}\n"
            self.labels[label] = shared, 2

    def _from(self, file, target):
        path = posixpath.relpath("/" + target, posixpath.dirname("/" + file))
        return self.random.choice(["", "./"]) + path

    def _link(self, file, page):
        rng = self.random
        target = rng.choice([*self.pages, *(self.source + n for n in ("gone.md", "old/x.md"))])
        if rng.random() < 0.05:
            return f"[text]({self._from(page, self.home + 'NOTES.md')})"
        built = self._from(page, self.source + self.built_name(target))
        forms = [self._from(page, target), built, built.replace(".html", ".md")]
        url = quote(rng.choice([*forms, built.removesuffix("index.html") or "./"]))
        if rng.random() < 0.4 and "old" not in url:
            url = rng.choice([url, ""]) + "#" + rng.choice(rng.choice(list(HEADINGS.values())))
        return rng.choice(["[text]({})", "[text]({})", '<a href="{}">text</a>']).format(url)

    def _image(self, file, page):
        url = quote(self._from(page, self.random.choice([*self.images, self.source + "gone.png"])))
        return self.random.choice(["![text]({})", '<img src="{}">']).format(url)

    def _include(self, file, page):
        rng = self.random
        if rng.random() < 0.3:
            name = f"part{len(self.labels)}{rng.choice(['.md', '.md', '.snap', ''])}"
            fragment = f"{self.home}{rng.choice(['parts', 'parts/more'])}/{name}"
            self._refer(fragment, page)
            self.files[fragment] += f"\n## {rng.choice(list(HEADINGS))}\n\n"
            return f"PIECE {{{{#include {self._from(file, fragment)}}}}}"
        path = self._from(file, self.home + rng.choice(["code/k.rs", "code/k.rs", "code/gone.rs"]))
        part = rng.choice(["", ":2", ":2:4", "::2", ":boil", ":open-end", ":gone"])
        return rng.choice(["{{", "{{", "{{ ", "\\{{"]) + f"#include {path}{part} }}}}"
