"""The ways in which a link or a role goes wrong in reStructuredText. The first that fits counts."""

from docs_hooks.markup.malformed import (
    ADDRESS,
    DOUBLED_SCHEME,
    KNOWN_ROLE,
    LINK_ROLE,
    NEVER,
    NO_SCHEME,
    UNDEFINED,
    URL,
    Form,
    Where,
)

_NAME = r"[a-zA-Z][\w+-]{0,40}+(?:[.:][a-zA-Z][\w+-]{0,40}+){0,3}"
_APART = r"(?<![\w:.\\`-])"
_QUOTED = r"`\0++`"
_TEXT = r"`[^`<]*[^`<\s]\s++"  # of a link, up to its address
_IN_ANGLES = rf"<{URL}[^<>`]++>"
_VERBATIM = "(?:code|literal|math|kbd|samp|regexp|raw[\\w-]*)"

_LINK_CLUE = rf"<(?:\s*+{URL}|[^<>`]{{1,200}}\.html)[^<>`]*+>(?:_|\s?`)"
_RELATIVE_CLUE = r"<(?!#)[^<>`:]{1,200}+(?<!_)>`_"
# A role's start, unless a blank, a colon and a name stand before it and it closes as it should.
_NO_NAME = "".join(
    rf"(?<![\s(\[/]:[a-z:_-]{{{n}}}:`)" for n in (3, 5, 4, 7, 6, 8, 9, 2, 10, 11, 12)
)
_CLOSED = r"[^`\s][^`\n]*+(?:\n[^`\n]*+)?(?<!\s)`[\s.,:;)\]'/-]"
_ROLE_CLUE = rf":`(?!`[^\w~.@-])(?:(?!{_CLOSED})|{_NO_NAME})"
_BARE_ROLE_CLUE = (
    r":(?<![\w:]:)[a-zA-Z][\w.+-]{0,60}+(?:`|(?::[a-z]++)?:(?:\s++`(?!`)|[~'\"<]|[\w.]++(?!:)))"
)

FORMS = (
    Form(
        "no underscore",
        Where.QUOTED,
        _LINK_CLUE,
        rf"{_TEXT}<(?:{URL}[^<>`]++|[\w./-]+\.html(?:#[\w.-]++)?)"
        r"(?P<end>>_{0,2}`(?:[ \\]__?\b)?)",
        "is shown as italic text, not as a link",
        {"end": ">`__"},  # with one underscore, its text could clash with a name
    ),
    Form(
        "no blank before the address",
        Where.LINK,
        _LINK_CLUE,
        rf"`[^`<]*[^`<\s\\](?P<angle><){URL}[^<>`]++>`__?",
        "is taken for the name of a target, and leads nowhere",
        {"angle": " <"},
    ),
    Form(
        "blank around the address",
        Where.LINK,
        _LINK_CLUE,
        rf"{_TEXT}<(?:\s++{URL}[^<>`]++>|{URL}[^<>`]++(?:(?<=\s)>|>\s))`__?",
        "is taken for the name of a target, and leads nowhere",
        "remove the blanks beside the address",
    ),
    Form(
        "address is a target's name",
        Where.LINK,
        _RELATIVE_CLUE,
        rf"{_TEXT}<(?P<name>[^<>`:/#]{{1,200}}+)(?<!_)(?P<end>>)`__?",
        "leads to a file of that name, not to the target",
        {"end": "_>"},
        guard=lambda page, name: page.has_url_target(name) and not page.has_file_beside(name),
    ),
    Form(
        "address is a label or title",
        Where.LINK,
        _RELATIVE_CLUE,
        rf"{_TEXT}<(?P<name>[^<>`:/#]{{1,200}}+)(?<!_)>`__?",
        "leads to a file of that name, not to the label or section",
        "use :ref: for a label, or end the name with _ for a section of this page",
        guard=lambda page, name: not page.has_file_beside(name) and page.has_place_named(name),
    ),
    Form(
        "address is a source file",
        Where.LINK,
        _RELATIVE_CLUE,
        rf"{_TEXT}<(?![^<>]*?\b_(?:sources|static|downloads)/)[\w./-]+\.rst(?:#[^<>`]*+)?>`__?",
        "leads to a source file, which the built site does not have",
        "use :doc:, with the page's name less its suffix",
        guard=lambda page, _: not page.publishes_sources(),
    ),
    Form(
        "doubled scheme",
        Where.LINK | Where.DEFINITION,
        ":(?<=[ps]:)/{0,2}https?://",
        rf"(?:{_TEXT}<|\.\. ++_(?:`[^`]++`|[^:`]++): ++){DOUBLED_SCHEME}[^<>`]++(?:>`__?)?",
        "leads nowhere",
        {"first": ""},
    ),
    Form(
        "no scheme",
        Where.LINK,
        f"<{NO_SCHEME}",
        rf"{_TEXT}<{NO_SCHEME}[^<>`]*+(?<!_)>`__?",
        "leads to a path in this site, or nowhere",
        "start the address with https://",
    ),
    Form(
        "undefined target",
        Where.LINK,
        r"_(?<=[^>`]`_)(?![\w`])",
        r"`(?P<name>[^`<|]++)`_(?!_)",
        "is shown as an error, since no target or section has that name",
        "correct the name, or add a line `.. _name: address`",
        guard=lambda page, name: not page.may_have_target(name),
        rule=UNDEFINED,
    ),
    Form(
        "link never closed",
        Where.QUOTED,
        _LINK_CLUE,
        rf"{_TEXT}{_IN_ANGLES}(?:`_++\w|_)",
        "is shown as italic text, together with what follows it",
        "end it with >`__ and a blank or punctuation",
    ),
    Form(
        "stray backtick",
        Where.PROSE,
        _LINK_CLUE,
        rf"{_IN_ANGLES}(?:\s?`++_++|`++(?![\w\0])|__?\b)",
        "is shown as a bare URL, with the markup around it",
        "write `text <address>`__, with a blank or punctuation on each side",
        guard=lambda page, _: page.needs_blanks_around_markup(),
    ),
    Form(
        "Markdown link",
        Where.PROSE,
        r"\]\(",
        rf"(?<![\w\]\\])(?P<open>\[)[^\[\]]++(?P<middle>\]\(){ADDRESS}"
        r"""(?:[^\s()]|\([^\s()]*+\))++(?: "[^"\n]*+"| '[^'\n]*+')?(?P<close>\))""",
        "is Markdown, and is shown with its brackets and its address",
        {"open": "`", "middle": " <", "close": ">`__"},
        rf"\[(?!\s)[^`*<>|\\\]]++(?<!\s)\]\({URL}[^\s`<>\\]+(?<!_)\)",
    ),
    Form(
        "MyST role",
        Where.PROSE,
        r"\}`(?<=[a-z]\}`)(?!`)",
        rf"(?<![\w\\$])(?P<open>\{{){KNOWN_ROLE}(?P<close>\}})`[^`]++`",
        "is MyST's spelling, and is shown as it is written",
        {"open": ":", "close": ":"},
    ),
    Form(
        "no first colon",
        Where.PROSE,
        _ROLE_CLUE,
        rf"{_APART}(?P<role>{LINK_ROLE}|(?=\w+:\w){KNOWN_ROLE}):{_QUOTED}",
        "is shown as text, with the role's name",
        {"role": ":{}"},
    ),
    Form(
        "no first colon on the page's own role",
        Where.PROSE,
        _ROLE_CLUE,
        rf"{_APART}(?P<name>{_NAME}):{_QUOTED}",
        "is shown as text, with the role's name",
        {"name": ":{}"},
        NEVER,
        guard=lambda page, name: page.uses_role(name),
    ),
    Form(
        "no second colon",
        Where.PROSE,
        _BARE_ROLE_CLUE,
        rf"{_APART}:(?P<role>{_NAME})`[^`\s][^`]*+`",
        "is shown as it is written",
        {"role": "{}:"},
        rf"(?s):{KNOWN_ROLE}`.*",
    ),
    Form(
        "blank after the role",
        Where.PROSE,
        _BARE_ROLE_CLUE,
        # At the start of a line, such a name may be that of a field whose list has come apart.
        rf"{_APART}(?!(?<![^\n]):(?:class|type|file|code|data|var):):{KNOWN_ROLE}:"
        rf"(?P<blank>\s++){_QUOTED}",
        "is shown as text, with the role's name",
        {"blank": ""},
    ),
    Form(
        "doubled backticks",
        Where.PROSE,
        _ROLE_CLUE,
        rf"{_APART}:{_NAME}:``\0++``",
        "is shown as the role's name and then code",
        "use single backticks",
    ),
    Form(
        "role with an underscore",
        Where.ROLE,
        _ROLE_CLUE,
        rf":{_NAME}:`[^`]++(?P<end>`__?)\Z",
        "is both a role and a link, and is shown as an error",
        {"end": "`"},
        NEVER,
    ),
    Form(
        "backtick before the role",
        Where.QUOTED,
        _ROLE_CLUE,
        rf"`:{KNOWN_ROLE}:`[^`\s][^`]*+`++",
        "is shown as italic text, with the role's name",
        "remove the backticks around the role",
    ),
    Form(
        "surplus backtick",
        Where.ROLE,
        _ROLE_CLUE,
        rf":(?!{_VERBATIM}:){_NAME}:`(?:[^`\\]|\\.)*+`(?!\Z|:)",
        "does not end at this backtick, and takes in what follows",
        "close it with one backtick, and then a blank or punctuation",
    ),
    Form(
        "role touches what is before it",
        Where.PROSE,
        _ROLE_CLUE,
        rf"(?<=[^\s\\]):(?:{KNOWN_ROLE}):{_QUOTED}",
        "is shown as text, as it touches what stands before it",
        "put a blank before it, or `\\ ` for none",
        guard=lambda page, _: page.needs_blanks_around_markup(),
    ),
    Form(
        "role never closed",
        Where.PROSE,
        _ROLE_CLUE,
        rf"{_APART}:{_NAME}:``?+(?![\0`])[^`\n]{{0,80}}+`?",
        "is shown as it is written",
        "close it with a backtick, with no blank inside, and a blank or punctuation after it",
        guard=lambda page, _: page.needs_blanks_around_markup(),
    ),
    Form(
        "no backticks",
        Where.PROSE,
        _BARE_ROLE_CLUE,
        rf"(?<![^\s(]):{KNOWN_ROLE}:[\w~'\"<][^\s:`]*+(?![:`])",
        "is shown as it is written",
        "put backticks around the role's text",
    ),
    Form(
        "no backticks on the page's own role",
        Where.PROSE,
        _BARE_ROLE_CLUE,
        r"(?<![^\s(]):(?P<name>[a-zA-Z][\w.+-]{0,40}+):\w[^\s:`]*+(?![:`])",
        "is shown as it is written",
        "put backticks around the role's text",
        guard=lambda page, name: page.uses_role(name),
    ),
    Form(
        "only the end of a role",
        Where.PROSE,
        _BARE_ROLE_CLUE,
        rf"(?<![^\s(]):{_NAME}`(?=[\s.,;)]|$)",
        "is shown as it is written",
        "write :role:`text`",
    ),
    Form(
        "inside emphasis",
        Where.EMPHASIS,
        r"\*(?<![\w`*]\*)\*?+(?!\s)[^*`\n]*+(?:\n[^*`\n]*+)?`(?!`)",
        rf"(?<![\w`]):{KNOWN_ROLE}:`[^`]++`|(?<![\w`]){_TEXT}{_IN_ANGLES}`__?",
        "is shown as it is written, since markup does not nest",
        "move it out of the asterisks",
    ),
)
