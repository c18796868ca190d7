"""A Docusaurus configuration is read and never run. What is computed is unknown, not absent."""

import pytest

from docs_hooks.base import limits

CONFIG = "docusaurus.config.js"
OPTIONS = "{presets: [['classic', {docs: {path: 'manual', sidebarPath: './sidebars.js'}}]]}"
SITE = {
    CONFIG: f"export default {OPTIONS};\n",
    "sidebars.js": "module.exports = {\n  main: ['intro', 'gone'],\n};\n",
    "manual/intro.md": "# Intro\n",
}
GONE = ["sidebars.js:2 toctree-missing"]


@pytest.mark.parametrize(
    "text",
    [
        "module.exports = OPTIONS",
        "const config = OPTIONS;\nexport {config as default};",
        "export default async function create() {\n  const c = OPTIONS;\n  return c;\n}",
        "module.exports = () => (OPTIONS);",
        "const base = OPTIONS;\nexport default {...base, title: `A ${1 + 1}`};",
        "import wrap from 'wrap';\nexport default wrap(OPTIONS);",
        "import a from './a.json' assert {type: 'json'};\nexport default OPTIONS;",
        "const dir = 'MAN'.toLowerCase() + `ual`;\n"
        "export default {presets: [['classic', {docs: {path: path.join(__dirname, dir),\n"
        "  sidebarPath: require.resolve('./sidebars')}}]]};",
        "export default {plugins: [process.env.A && 'sitemap', ['@docusaurus/plugin-content-docs',"
        " {path: 'manual', sidebarPath: 'sidebars.js'}]].filter(Boolean)};",
    ],
)
def test_each_way_to_export_the_configuration(repo, text):
    assert repo.places({**SITE, CONFIG: text.replace("OPTIONS", OPTIONS)}) == GONE


def test_typescript_with_options_from_another_module(repo):
    files = {
        "docusaurus.config.ts": "import type {Config} from '@docusaurus/types';\n"
        "import {options} from './options';\nexport default options satisfies Config;\n",
        "options.ts": f"export const options: object = {OPTIONS} as const;\n",
    }
    assert repo.places({name: SITE[name] for name in SITE if name != CONFIG} | files) == GONE


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("  ", "\t").replace("\n", "  \n"),
        lambda text: text.rstrip("\n"),
        lambda text: "/* Größe 设置 */ " + text,
    ],
)
def test_a_file_is_read_and_repaired_however_it_was_saved(repo, save):
    files = {name: save(SITE[name]) for name in (CONFIG, "sidebars.js")}
    assert repo.places(SITE | files) == GONE
    repo.commit()
    repo.move("manual/intro.md", "manual/start/01-first.md")
    repo.hook("toctree-refs", "--fix")
    assert repo.read("sidebars.js") == files["sidebars.js"].replace("intro", "start/first")


def test_nothing_is_run(repo):
    writes = "require('fs').writeFileSync('ran', '');\n"
    assert repo.places({**SITE, CONFIG: writes + SITE[CONFIG]}) == GONE
    assert not (repo.root / "ran").exists()


@pytest.mark.parametrize("name", [CONFIG, "sidebars.js"])
def test_a_file_that_does_not_parse_is_one_error_with_its_line(repo, name):
    repo.stage({**SITE, name: "// One\nmodule.exports = {\n  a: [1 2],\n};\n"})
    run = repo.run("check")
    (error,) = (line for line in run.err.splitlines() if name in line)
    assert (run.status, run.out) == (2, "")
    assert "not valid JavaScript" in error
    assert "line 3" in error


@pytest.mark.parametrize("text", ["", '```json\n{"main": ["gone"]}\n```\n'])
def test_sidebars_that_are_not_json_are_an_error(repo, text):
    repo.stage({**SITE, CONFIG: SITE[CONFIG].replace(".js'", ".json'"), "sidebars.json": text})
    run = repo.run("check")
    assert run.status == 2
    assert "not valid JSON" in run.err


@pytest.mark.parametrize(
    "text",
    [
        "export default {a: " + "[" * 5000 + "]" * 5000 + "};",
        "export default {};" + " " * limits.CONFIG_BYTES,
        "const a0 = [1];"
        + "".join(f"const a{n + 1} = [...a{n}, ...a{n}];" for n in range(40))
        + "export default {plugins: a40};",
    ],
    ids=["deep", "large", "doubling"],
)
def test_a_configuration_past_a_limit_is_refused(repo, text):
    repo.stage({**SITE, CONFIG: text})
    run = repo.run("check")
    assert (run.status, run.out) == (2, "")
    assert CONFIG in run.err
    assert "limit" in run.err


def test_modules_that_import_each_other_are_unknown(repo):
    files = {
        "sidebars.js": "module.exports = {\n  main: ['gone', ...require('./more')],\n};\n",
        "more.js": "module.exports = require('./sidebars').main;\n",
    }
    assert repo.places(SITE | files) == GONE


def test_an_entry_is_reported_in_the_module_that_holds_it(repo):
    files = {
        "sidebars.js": "import more from './more.json';\nexport default {main: [...more]};\n",
        "more.json": '[\n  "intro",\n  "gone"\n]\n',
    }
    assert repo.places(SITE | files) == ["more.json:3 toctree-missing"]


def test_an_entry_under_a_condition_counts_only_against_a_change(repo):
    sidebars = "export default {main: [...(process.env.A ? ['intro', 'gone'] : [])]};\n"
    assert repo.places({**SITE, "sidebars.js": sidebars, "manual/other.md": "Text.\n"}) == []
    repo.commit()
    repo.git("rm", "manual/intro.md")
    assert [finding["target"] for finding in repo.hook("toctree-refs").findings] == ["intro"]


def test_an_entry_that_spans_lines_is_not_rewritten(repo):
    sidebars = "export default {main: [`Intro\n`]};\n"
    repo.stage({**SITE, "sidebars.js": sidebars, "manual/intro.md": '---\nid: "intro\\n"\n---\n'})
    assert repo.check("--fix").places == ["sidebars.js:1 toctree-missing"]
    assert repo.read("sidebars.js") == sidebars


@pytest.mark.parametrize(
    ("options", "assumption"),
    [
        ("presets: [['classic', {docs: {path: folder()}}]]", "`path` is computed; 'docs' was"),
        ("presets: [['classic', {docs: {routeBasePath: base}}]]", "`routeBasePath` is computed"),
        ("presets: [['classic', {docs: {exclude: skip}}]]", "which files in docs are pages"),
        ("presets: presets()", "its plugins are computed"),
        ("presets: ['classic'], plugins: ['openapi']", "openapi may add routes"),
        ("presets: ['classic'], markdown: {preprocessor: expand}", "code may rewrite links"),
    ],
)
def test_sites_says_what_was_assumed(repo, options, assumption):
    files = {CONFIG: "export default {presets: ['classic']};", "docs/a.md": "[b](/docs/b)\n"}
    assert repo.places(files) == ["docs/a.md:1 link-missing"]
    assert repo.places({CONFIG: f"export default {{{options}}};"}) == []
    assert assumption in repo.run("sites").out


@pytest.mark.parametrize(
    "options",
    [
        "presets: ['classic'], plugins: ['docusaurus-plugin-sass', () => ({name: 'own'})]",
        "presets: ['classic'], markdown: {preprocessor: ({fileContent}) => {return fileContent;}}",
        "presets: [['classic', {docs: {remarkPlugins: [require('remark-math')]}}]]",
    ],
)
def test_code_that_leaves_links_alone_hides_none(repo, options):
    files = {CONFIG: f"export default {{{options}}};", "docs/a.md": "[b](/docs/b)\n"}
    assert repo.places(files) == ["docs/a.md:1 link-missing"]


@pytest.mark.parametrize(("plugin", "lines"), [("typedoc", [2]), ("banner", [1, 2])])
def test_a_plugin_may_write_a_folder_of_pages(repo, plugin, lines):
    config = f"export default {{presets: ['classic'], plugins: ['{plugin}']}};"
    files = {CONFIG: config, "docs/a.md": "[b](./api/b.md)\n[c](./c.md)\n"}
    assert repo.places(files) == [f"docs/a.md:{line} link-missing" for line in lines]


def test_the_settings_name_a_folder_that_is_computed(repo):
    files = {
        f"web/{CONFIG}": "export default {presets: [['classic', {docs: {path: folder()}}]]};",
        "manual/a.md": "[b](/docs/b)\n",
        ".docs-hooks.toml": "[[sites]]\ntype = 'docusaurus'\nsource = 'manual'\n"
        f"config = 'web/{CONFIG}'\n",
    }
    assert repo.places(files) == ["manual/a.md:1 link-missing"]


@pytest.mark.parametrize("script", ["", "ls ./manual\n"])
def test_losing_the_folder_of_the_docs_is_one_finding(repo, script):
    sidebars = "module.exports = {main: ['intro']};\n"
    files = {**SITE, "sidebars.js": sidebars, "build.sh": script}
    repo.commit({f"web/{name}": text for name, text in files.items()})
    repo.move("web/manual", "web/guide")
    assert repo.check("--staged").places == [f"web/{CONFIG}:1 toctree-missing"]


@pytest.mark.parametrize(
    ("options", "unknown"),
    [
        ("lastVersion: '2'", ["2"]),
        ("onlyIncludeVersions: ['1', '2']", ["2"]),
        ("versions: {current: {}, 1: {}, '2': {}}", ["2"]),
        ("includeCurrentVersion: false, versions: {current: {}}", ["current"]),
        ("versions: {[released[0]]: {}}", []),
        ("includeCurrentVersion: isPreview(), lastVersion: 'current'", []),
    ],
)
def test_the_options_name_versions_that_there_are(repo, options, unknown):
    config = f"export default {{presets: [['classic', {{docs: {{{options}}}}}]]}};"
    pages = dict.fromkeys(["docs/a.md", "versioned_docs/version-1/a.md"], "")
    repo.stage({CONFIG: config, "versions.json": '["1"]', **pages})
    assert [finding["target"] for finding in repo.check().findings] == unknown


@pytest.mark.parametrize(
    ("sidebars", "unknown"), [("{main: []}", ["other"]), ("{main: [], ...more()}", [])]
)
def test_the_navigation_bar_names_a_sidebar(repo, sidebars, unknown):
    items = "[{type: 'docSidebar', sidebarId: 'main'}, {type: 'docSidebar', sidebarId: 'other'}]"
    config = f"export default {{...{OPTIONS}, themeConfig: {{navbar: {{items: {items}}}}}}};"
    repo.stage({**SITE, CONFIG: config, "sidebars.js": f"export default {sidebars};"})
    assert [finding["target"] for finding in repo.check().findings] == unknown
