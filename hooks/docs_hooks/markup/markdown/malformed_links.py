"""The ways in which a link goes wrong in Markdown. The first that fits counts."""

from docs_hooks.markup.malformed import (
    ADDRESS,
    DOUBLED_SCHEME,
    KNOWN_ROLE,
    NEVER,
    NO_SCHEME,
    UNDEFINED,
    URL,
    Form,
    Surroundings,
    Where,
)

_APART = r"(?<![\w\])\\])"  # `grid[i][j]` and `f(x)[0]` are code
_WORDS = r"(?:[^\[\]\n]|\n(?![ \t>]*+\n))"
_TEXT = rf"\[(?!\^){_WORDS}++(?<!\\)\]"
_PATH = rf"{ADDRESS}(?:[^\s()\[\]<>]|\([^\s()\[\]]*+\))++"
_BALANCED = r"(?:[^(){}\[\]\n]|\([^(){}\n]*+\))++"  # braces would be a template's
_INLINE_LINK = r"!?\[[^\[\]]*+\]"
_FILE_SUFFIX = "(?i:png|jpe?g|gif|svg|webp|avif|pdf)"
_AS_WRITTEN = "is shown as it is written, not as a link"
_NOWHERE = "leads nowhere"

_OPEN_CLUE = r"\]\((?![^\s()]*+\))"
_ODD_ADDRESS_CLUE = rf"\](?:\((?:[(\"']|{NO_SCHEME})|[(:][ \t]*+<?https?:/{{0,2}}http)"

# It counts only in a file where some other reference does resolve.
UNDEFINED_REFERENCE = Form(
    "undefined reference",
    Where.PROSE,
    r"\]\[",
    # Not tags, as in `[C++][Python]`, nor a pattern, as in `[a-z][0-9]`.
    rf"{_APART}(?:{_TEXT}(?=\[[^\]])|(?=\[[^\[\]]++\]\[\]))"
    r"\[(?![\^\s]|[^\[\]]*?(?:::|\b\w-\w\b|(?<![a-z])a-z|0-9))"
    r"(?P<name>[^\[\]\0\nA-Z]++)\](?:\[\])?(?![\[(])",
    "is shown as it is written, since nothing defines its name",
    "correct the name, or add a line `[name]: address`",
    guard=lambda page, name: not page.may_define(name),
    rule=UNDEFINED,
)


def _is_myst(page: Surroundings, _: str) -> bool:
    return page.dialect.myst


def _is_commonmark(page: Surroundings, _: str) -> bool:
    dialect = page.dialect
    may_be_another = dialect.eval_rst or (dialect.syntax == "notebook" and not dialect.myst)
    return not (dialect.allows_blanks or may_be_another)


FORMS = (
    Form(
        "reStructuredText link",
        Where.CODE,
        r">`\\?_",
        rf"(?P<open>`)[^`<]*[^`<\s](?P<middle>\s++<){URL}[^\s<>`]++(?P<close>>`(?:\\?_){{1,2}})",
        "is reStructuredText, and is shown as code",
        {"open": "[", "middle": "](", "close": ")"},
        r"`[^\[\]*_\\&$]+<[^()]+",
        lambda page, _: not page.dialect.eval_rst,  # m2r passes it on
    ),
    Form(
        "reStructuredText role",
        Where.PROSE,
        r":`(?<=[a-z]:`)",
        rf"(?<![\w:\\])(?P<open>:){KNOWN_ROLE}(?P<close>:)`\0++`",
        "is reStructuredText, and is shown as the role's name and then code",
        {"open": "{{", "close": "}}"},
        guard=_is_myst,
    ),
    Form(
        "blank after the role",
        Where.PROSE,
        r"\}[ \t]++`",
        rf"(?<![\w{{\\$])\{{{KNOWN_ROLE}\}}(?P<blank>[ \t]++)`\0++`",
        "is shown as the role's name and then code",
        {"blank": ""},
        guard=_is_myst,
    ),
    Form(
        "brackets reversed",
        Where.PROSE,
        r"\)\[",
        rf"(?:{_APART}|(?<![\]\\])(?=\([^()]*+\)\[{URL}))"
        rf"(?P<open>\()[^()\[\]\n]++(?P<middle>\)\[)(?P<name>{_PATH})(?P<close>\])(?![(\[])",
        _AS_WRITTEN,
        {"open": "[", "middle": "](", "close": ")"},
    ),
    Form(
        "address in square brackets",
        Where.PROSE,
        r"\]\[",
        rf"(?<![\]\\]){_TEXT}(?P<open>\[)(?P<name>{_PATH})(?P<close>\])(?![(\[])",
        _AS_WRITTEN,
        {"open": "(", "close": ")"},
        guard=lambda page, name: "://" in name or not page.may_define(name),
    ),
    Form(
        "doubled parentheses",
        Where.LINK,
        _ODD_ADDRESS_CLUE,
        rf"{_INLINE_LINK}(?P<open>\(\()(?:{_PATH}|/[^\s()]*+)(?P<close>\)\))",
        _NOWHERE,
        {"open": "(", "close": ")"},
    ),
    Form(
        "doubled scheme",
        Where.LINK | Where.DEFINITION,
        _ODD_ADDRESS_CLUE,
        rf"{_INLINE_LINK}(?:\(|:[ \t]*+<?){DOUBLED_SCHEME}[^\s()]++\)?",
        _NOWHERE,
        {"first": ""},
    ),
    Form(
        "address in quotes",
        Where.LINK,
        _ODD_ADDRESS_CLUE,
        rf"""{_INLINE_LINK}(?P<open>\(["']){URL}[^\s()"']++(?P<close>["']\))""",
        _NOWHERE,
        {"open": "(", "close": ")"},
        NEVER,
    ),
    Form(
        "no scheme",
        Where.LINK,
        _ODD_ADDRESS_CLUE,
        rf"{_INLINE_LINK}\((?P<name>{NO_SCHEME}[^\s()]*+)\)?",
        "leads to a path in this site, or nowhere",
        "start the address with https://",
        guard=lambda page, name: not page.has_file_beside(name),
    ),
    Form(
        "other brackets",
        Where.PROSE,
        rf"\](?:[\uff08{{]{URL}|\({URL}[^\s()\[\]{{}}\uff09]*+[\uff09\]}}])",
        rf"(?<![\]\\])\[(?!\d++\])(?P<name>{_WORDS}++)(?<!\\)\](?P<open>[(\uff08{{]){URL}"
        r"[^\s()\[\]{}\uff08\uff09]++(?P<close>[)\uff09\]}])",
        _AS_WRITTEN,
        {"open": "(", "close": ")"},
        NEVER,
        guard=lambda page, name: not page.has_definition(name),
    ),
    Form(
        "blank before the address",
        Where.PROSE,
        r"\][\s>]++\(",
        rf"(?<![\]\\])\[(?![ xX]\]|\d++\])(?P<name>{_WORDS}++)(?<!\\)\]"
        rf"(?P<blank>[ \t]++|[ \t]*+\n[ \t>]*+)\({_PATH}(?: \"[^\"\n]*+\")?\)",
        "is shown with its brackets and its address",
        {"blank": ""},
        guard=lambda page, name: not page.has_definition(name),
    ),
    Form(
        "no parentheses",
        Where.PROSE,
        r"\]http",
        rf"{_APART}\[(?!\d++\])(?P<name>{_WORDS}++)(?<!\\)\]{URL}[^\s\0]*+",
        "is shown with its brackets and its address",
        "put the address in parentheses",
        guard=lambda page, name: not page.has_definition(name),
    ),
    Form(
        "blank in the address",
        Where.PROSE,
        _OPEN_CLUE,
        rf"(?<![\]\\])(?:{_TEXT}|!\[\])\((?:{ADDRESS}|(?=[^()]*\.(?:md|rst|html|{_FILE_SUFFIX})[#)]))"
        rf"(?=[^\s)\[]*+[ \t]++[^\s)]){_BALANCED}\)",
        _AS_WRITTEN,
        "write %20 for each blank in the address, or - in an anchor",
        guard=_is_commonmark,
    ),
    Form(
        "parenthesis never closed",
        Where.PROSE,
        _OPEN_CLUE,
        rf"(?<![\]\\]){_TEXT}\({_PATH}(?!\(|[^()\[]*+\))",
        _AS_WRITTEN,
        "close the parenthesis after the address",
    ),
    Form(
        "quote never closed",
        Where.HTML,
        r"""href=(?:"[^"<>]*+>|'[^'<>]*+>)""",
        r"""<a\s[^<>]*?\bhref=["'][^"'<>\s{}]++>(?=[^<>"']*+</a>)""",
        "has its quote still open, and takes in the text that follows",
        "close the quote after the address",
    ),
    Form(
        "quote never closed in a paragraph",
        Where.PROSE,
        r"""href=(?:"[^"<>]*+>|'[^'<>]*+>)""",
        r"""(?<!\\)<a\s[^<>]*?\bhref=["'][^"'<>\s{}]++>""",
        _AS_WRITTEN,
        "close the quote after the address",
    ),
    UNDEFINED_REFERENCE,
    Form(
        "undefined reference without text",
        Where.PROSE,
        r"\]\[",
        rf"{_APART}\[\]\[(?P<name>[a-z][\w.:-]++)\](?![\[(])",
        "is shown as it is written, since nothing defines its name",
        "write [](name) for a label, or add a line `[name]: address`",
        guard=lambda page, name: page.dialect.myst and not page.may_define(name),
        rule=UNDEFINED,
    ),
    Form(
        "undefined footnote",
        Where.PROSE,
        r"\[\^",
        r"(?<![^\n][\\\[])(?<=[^\n])\[(?P<name>\^(?![\w-]*?\b\w-\w\b)\w[\w-]*+)\](?![(*+{])",
        "is shown as it is written, since nothing defines the footnote",
        "correct the name, or add a line `[^name]: text`",
        guard=lambda page, name: page.has_footnotes(name) and not page.may_define(name),
        rule=UNDEFINED,
    ),
)
