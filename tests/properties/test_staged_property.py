"""A staged run reports exactly what full runs before and after the change imply."""

from collections import Counter

from random_names import NamedSite
from random_sections import RandomSections
from random_site import RandomSite
from random_tree import CAUTIONS, CONFIGS, GENERATED, RandomTree

SEEDS = range(40)
HOOKS = "toctree-refs,orphan-docs,image-paths,doc-links,unused-images,cross-refs,link-syntax"
ALL_HOOKS = HOOKS + ",site-urls"


def identity(finding):
    return finding["path"], finding["rule"], finding["target"]


def change_at_random(repo, site):
    rng = site.random
    for _ in range(rng.choice([1, 1, 2, 3])):
        files = [name for name in repo.tracked() if "index." not in name and "conf.py" not in name]
        name, action = rng.choice(files or ["docs/new.rst"]), rng.random()
        if action < 0.45:
            page = rng.choice(list(site.pages))
            repo.stage({f"docs/{page}{site.pages[page]}": site.page(page, site.pages[page])})
        elif action < 0.55 or not files:
            repo.stage({name: rng.choice(["Text.\n", ".. image:: no.png\n", ":orphan:\n"])})
        elif action < 0.65:
            repo.stage({rng.choice(["docs/new.rst", "docs/guide/ok.png", "tool.py"]): "New.\n"})
        elif action < 0.7:
            repo.stage(
                {"docs/conf.py": site.files["docs/conf.py"] + "exclude_patterns = ['guide']\n"}
            )
        elif action < 0.85:
            repo.git("rm", "-qf", name)
        else:
            repo.move(name, f"docs/moved{rng.randrange(10**6)}/{name.rpartition('/')[2]}")


def test_staged_run_equals_the_difference_of_full_runs(repo, seed):
    site = RandomSite(seed)
    readme = {
        "README.rst": ".. image:: img/ok.png\n",
        "docs/index.rst": ".. include:: ../README.rst\n",
    }
    repo.commit({**(readme if site.pages["index"] == ".rst" else {}), **site.files})
    before = Counter(map(identity, repo.check("--select", HOOKS).findings))
    change_at_random(repo, site)
    after = repo.check("--select", HOOKS).findings
    listing = repo.git("diff", "--staged", "--name-status", "--diff-filter=R")
    moves = dict(line.split("\t")[1:] for line in listing.splitlines())
    before = Counter((moves.get(path, path), *rest) for path, *rest in before.elements())
    expected = Counter(map(identity, after)) - before

    one_by_one = [finding for hook in HOOKS.split(",") for finding in repo.hook(hook).findings]

    assert Counter(map(identity, one_by_one)) == expected
    together = Counter(map(identity, repo.check("--select", HOOKS, "--staged").findings))
    assert together <= expected
    # An orphan that follows from a broken entry is no second finding.
    assert {rule for _, rule, _ in expected - together} <= {"orphan"}
    assert bool(together) == bool(expected)


def change_tree(repo, tree):
    rng = tree.random
    files = [name for name in repo.tracked() if name not in CONFIGS[tree.kind]]
    name, action = rng.choice([name for name in files if "index" not in name]), rng.random()
    if action < 0.2:
        repo.stage(rng.choice(CAUTIONS))
    elif action < 0.35:  # a setting, a script or an ignore rule is emptied
        repo.stage(dict.fromkeys(rng.choice(CAUTIONS), ""))
    elif action < 0.5:
        repo.stage({rng.choice(["docs/made/x.css", "docs/c/new.md", "made/x.txt"]): "New.\n"})
    elif action < 0.6:
        page = rng.choice(tree.pages)
        repo.stage({page: tree.text(page, rng.choice(GENERATED))})
    elif action < 0.8:
        repo.git("rm", "-qf", name)
    else:
        repo.move(name, f"docs/moved{rng.randrange(10**6)}/{name.rpartition('/')[2]}")


def test_a_green_commit_never_turns_the_gate_red(repo, seed):
    tree = RandomTree(seed)
    repo.commit({**tree.files, "docs/notes.md": tree.text("docs/notes.md", *GENERATED)})
    before = Counter(map(identity, repo.check("--select", ALL_HOOKS).findings))
    for _ in range(tree.random.choice([1, 1, 2])):
        change_tree(repo, tree)

    after = Counter(map(identity, repo.check("--select", ALL_HOOKS).findings))
    staged = repo.check("--select", ALL_HOOKS, "--staged").findings

    listing = repo.git("diff", "--staged", "--name-status", "--diff-filter=R")
    moves = dict(line.split("\t")[1:] for line in listing.splitlines())
    before = Counter((moves.get(path, path), *rest) for path, *rest in before.elements())
    unreported = after - before - Counter(map(identity, staged))
    assert not unreported or (staged and {rule for _, rule, _ in unreported} == {"orphan"})
    # Whatever else it reports is something that only the change can show.
    assert all("until this change" in f["message"] for f in staged if identity(f) not in after)


def test_taking_away_a_referenced_file_is_reported(repo, seed):
    tree = RandomTree(seed)
    repo.commit(tree.files)
    assert repo.check().places == []
    file = tree.random.choice(tree.references).file
    if tree.random.random() < 0.5:
        repo.git("rm", "-q", file)
    else:
        repo.move(file, "docs/elsewhere/renamed-" + file.rpartition("/")[2])

    findings = repo.check("--staged").findings

    reported = Counter(f["path"] for f in findings if f["path"] in tree.pages)
    assert reported == Counter(ref.page for ref in tree.references if ref.file == file)


def test_withdrawing_a_label_or_heading_is_reported_at_each_use(repo, seed):
    site = RandomSections(seed)
    rng = site.random
    repo.commit(site.files())
    assert repo.check("--select", "cross-refs").places == []
    links = {page: site.links_in(page) for page in site.pages}
    written = [site.written(*link) for link in site.links]
    for section in rng.sample(site.sections, rng.randint(1, 4)):
        if rng.random() < 0.3:
            site.sections.remove(section)
        else:
            site.rename(section, label=site.is_sphinx and rng.random() < 0.5)
    repo.stage(site.files(links))

    staged = repo.hook("cross-refs").findings

    broken = Counter(
        link[0]
        for link, old in zip(site.links, written, strict=True)
        if link[1] not in site.sections or site.written(*link) != old
    )
    assert Counter(finding["path"] for finding in staged) == broken
    full = repo.check("--select", "cross-refs").findings
    assert Counter(map(identity, full)) <= Counter(map(identity, staged))
    assert len(full) == len(staged) or site.kind == "open sphinx"


def test_rewriting_a_page_reports_what_it_does_to_the_names_in_others(repo, seed):
    site = NamedSite(seed)
    repo.commit(site.files)
    before = Counter(map(identity, repo.check("--select", "cross-refs").findings))
    page = site.random.choice(site.pages)
    repo.stage({page: site.page(page)})
    after = Counter(map(identity, repo.check("--select", "cross-refs").findings))

    staged = repo.hook("cross-refs").findings

    # Where conf.py may add labels, only the change shows that one was lost.
    shown = (f for f in staged if identity(f) in after or "until this change" not in f["message"])
    assert Counter(map(identity, shown)) == after - before
