"""After random moves and --fix, every explicit reference points at the same file as before."""

import posixpath
import random
import re

from random_sections import RandomSections
from random_tree import RandomTree, Reference

SEEDS = range(25)
FOLDERS = ["docs", "docs/a", "docs/a/b", "docs/c"]
# Each form has the kind of file that it names; KEY says which file it should be.
FORMS = {
    ".rst": [
        ("name", "KEY\n\n.. toctree::\n\n   Title <{}>"),
        ("name", "KEY :doc:`the page <{}>`"),
        ("image", "KEY\n\n.. figure:: {}"),
        ("wildcard", "KEY\n\n.. image:: {}.*"),
        ("code", "KEY\n\n.. literalinclude:: {}"),
        ("code", "KEY :download:`it <{}>`"),
    ],
    ".md": [
        ("name", "KEY\n\n```{{toctree}}\nTitle <{}>\n```"),
        ("page", "KEY [the page]({}#top)"),
        ("image", 'KEY ![alt]({} "Title")'),
        ("code", "KEY\n\n```{{literalinclude}} {}\n```"),
    ],
}
REFERENCE = re.compile(r"key-(\w+)\s.*?([\w./-]*\bf\d+[\w.]*?)(?:\.\*|#|>|\s)", re.DOTALL)


def build(rng):
    def scatter(start, count, suffixes):
        numbers = range(start, start + count)
        return [f"{rng.choice(FOLDERS)}/f{n}{rng.choice(suffixes)}" for n in numbers]

    pages, images, code = (
        scatter(0, 6, [".rst", ".md"]),
        scatter(10, 3, [".png"]),
        scatter(20, 2, [".py"]),
    )
    files = {path: f"content of {path}\n" for path in images + code}
    for number, page in enumerate(pages):
        is_rst = page.endswith(".rst")
        blocks = [":orphan:\n\nTitle\n=====" if is_rst else "---\norphan: true\n---\n# Title"]
        blocks.append(f"Text that only page {number} has.")
        for kind, form in rng.sample(FORMS[posixpath.splitext(page)[1]], 3):
            # Later pages only, so that toctrees form no cycle.
            pool = {"name": pages[number + 1 :], "page": pages, "code": code}.get(kind, images)
            if pool:
                target = rng.choice(pool)
                stem = posixpath.splitext(target)[0]
                path = stem if kind in ("name", "wildcard") else target
                written = rng.choice([path[4:], posixpath.relpath(path, posixpath.dirname(page))])
                blocks.append(
                    form.format(written).replace("KEY", "key-" + posixpath.basename(stem))
                )
        files[page] = "\n\n".join(blocks) + "\n"
    return files | {
        "docs/conf.py": "extensions = ['myst_parser']\n",
        "docs/index.rst": "Home\n====\n",
    }


def move_at_random(repo, rng):
    for step in range(rng.randint(1, 4)):
        old = rng.choice([path for path in repo.tracked() if re.search(r"/f\d", path)])
        folder, name = posixpath.split(old)
        if folder != "docs" and rng.random() < 0.3:
            repo.move(folder, f"docs/moved{step}")
        else:
            prefix = rng.choice(["", "renamed-"])
            repo.move(old, f"{rng.choice(FOLDERS)}/new{step}/{prefix}{name}")


def test_references_follow_their_files(repo, seed):
    rng = random.Random(seed)
    repo.commit(build(rng))
    assert repo.check().places == []
    move_at_random(repo, rng)

    assert repo.check("--staged", "--fix").places == []

    files = repo.snapshot()
    stems = {posixpath.splitext(path)[0] for path in files}
    references = [
        (path, *found) for path, data in files.items() for found in REFERENCE.findall(data.decode())
    ]
    assert len(references) == sum(data.count(b"key-") for data in files.values())
    for page, key, written in references:
        start = "docs" if written.startswith("/") else posixpath.dirname(page)
        path = posixpath.normpath(f"{start}/{written}")
        # Sphinx drops a surplus `..` from a document's name, which therefore needs no repair.
        name = "docs" + posixpath.normpath(f"{start[4:]}/{written.lstrip('/')}")
        assert path in files or path in stems or name + ".rst" in files or name + ".md" in files
        assert re.search(rf"\b{key}\b", posixpath.basename(path))
    assert repo.check("--fix").status == 0
    assert repo.snapshot() == files


def test_each_renderer_gets_its_references_back_in_their_own_form(repo, seed):
    tree = RandomTree(seed)
    repo.commit(tree.files)
    moved = {}
    for step, old in enumerate(tree.random.sample(sorted({r.file for r in tree.references}), 2)):
        moved[old] = f"{tree.random.choice(FOLDERS)}/new{step}/{posixpath.basename(old)}"
        repo.move(old, moved[old])

    assert repo.check("--staged", "--fix").places == []

    tree.references = [
        Reference(moved.get(page, page), moved.get(file, file), form)
        for page, file, form in tree.references
    ]
    pages = [moved.get(page, page) for page in tree.pages]
    assert {page: repo.read(page) for page in pages} == {page: tree.text(page) for page in pages}


def test_references_follow_a_renamed_label_or_heading(repo, seed):
    site = RandomSections(seed)
    rng = site.random
    repo.commit(site.files())
    links = {page: site.links_in(page) for page in site.pages}
    for section in rng.sample(site.sections, rng.randint(1, 4)):
        site.rename(section, label=site.is_sphinx and rng.random() < 0.5)
    repo.stage(site.files(links))

    assert repo.check("--select", "cross-refs", "--staged", "--fix").places == []

    assert {name: repo.read(name) for name in site.files()} == site.files()


def test_references_to_a_deleted_section_are_left_as_they_are(repo, seed):
    site = RandomSections(seed)
    repo.commit(site.files())
    site.sections.remove(site.random.choice(site.links)[1])
    repo.stage(site.files())

    assert repo.check("--select", "cross-refs", "--staged", "--fix").places != []

    assert {name: repo.read(name) for name in site.files()} == site.files()
