"""The Python objects and the paths that a page names.

The options of a `Kind.OBJECT` are:

- `form`: role, auto (autodoc renders it), definition (written by hand) or context (currentmodule);
- `type`: the role's or directive's name without `py:` or `auto`, or else summary or member;
- `module` and `class`: those in force at that place, if any;
- `owner`: for a member, the argument of the directive that lists it.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from docs_hooks.base.regex import deferred
from docs_hooks.markup.reference import Kind, Ref, piece

if TYPE_CHECKING:
    from docs_hooks.markup.directives import Directive

ROLES = ("mod", "func", "class", "meth", "attr", "data", "const", "exc", "obj", "deco", "type")
_RENDERED = (
    "module", "class", "exception", "function", "decorator", "data", "method", "attribute",
    "property",
)  # fmt: skip
_DEFINED = (*_RENDERED, "classmethod", "staticmethod", "decoratormethod", "type")
AUTODOC = tuple(f"auto{name}" for name in _RENDERED)
# Each directive that names an object, with its form and type.
DIRECTIVES = {
    **{f"auto{name}": ("auto", name) for name in _RENDERED},
    **{domain + name: ("definition", name) for name in _DEFINED for domain in ("", "py:")},
    **dict.fromkeys(("currentmodule", "py:currentmodule"), ("context", "module")),
    "autosummary": ("auto", "summary"),
}
_IN_ROLE = deferred(r"~?(\.?\w++(?:\.\w++)*+)(?:\(\))?")
_IN_SIGNATURE = deferred(r"\s*+~?(\w++(?:\.\w++)*+)(?=[\s(\[]|$)")
_MEMBER = deferred(r"[\w.]++")
# The name in `[text][a.b]` or `[a.b][]`, which mkdocs-autorefs makes a link.
AUTOREF = deferred(r"(?<=\])\[(\w++(?:\.\w++)++)\]|\[`?(\w++(?:\.\w++)++)`?\]\[\]")
ROLE = deferred(
    rf":(?:py:)?({'|'.join(ROLES)}):`(?!!)(?:[^`<]{{0,200}}+<)?~?(\.?\w++(?:\.\w++)*+)(?:\(\))?>?`"
)
PATH = deferred(r"(?=[^/]*+/)(?!.{200})/?[\w.@+-]++(?:/[\w.@+-]++)*+/?")


def in_role(target: Ref, role: str) -> Ref | None:
    name = _IN_ROLE.fullmatch(target.target)
    options = {"form": "role", "type": role}
    return piece(target, *name.span(1)).of_kind(Kind.OBJECT, options) if name else None


def in_directive(directive: "Directive") -> Iterator[Ref]:
    if directive.name not in DIRECTIVES:
        return
    form, sort = DIRECTIVES[directive.name]
    options = {"form": form, "type": sort}
    if module := directive.values.get("module"):
        options["module"] = module
    lines = directive.content() if sort == "summary" else directive.lines_of("")
    signatures = ((line, _IN_SIGNATURE.match(line.target)) for line in lines)
    names = [piece(line, *found.span(1)) for line, found in signatures if found]
    if form == "auto" and sort != "summary" and names:
        del names[1:]
        # They come first, since the directive may change the current module.
        of_member = options | {"type": "member", "owner": names[0].target}
        for line in directive.lines_of("members"):
            for member in _MEMBER.finditer(line.target):
                yield piece(line, *member.span()).of_kind(Kind.OBJECT, of_member)
    yield from (name.of_kind(Kind.OBJECT, options) for name in names)


def inside(directive: "Directive", refs: list[Ref]) -> list[Ref]:
    """The references of a directive's body, with the class and the module that it gives them."""
    if not (refs and directive.name in DIRECTIVES and directive.argument):
        return refs
    is_class = DIRECTIVES[directive.name][1] in ("class", "exception")
    name = _IN_SIGNATURE.match(directive.argument.target) if is_class else None
    module = directive.values.get("module")

    def placed(ref: Ref) -> Ref:
        options = {"module": module, **ref.options} if module else dict(ref.options)
        if name:
            options["class"] = ".".join(filter(None, [name[1], options.get("class")]))
        return ref.of_kind(Kind.OBJECT, options)

    return [placed(ref) if ref.kind is Kind.OBJECT else ref for ref in refs]


def with_modules(refs: list[Ref]) -> Iterator[Ref]:
    """A whole text's references, each object with the module that was set before it."""
    module = ""
    for ref in refs:
        if ref.kind is not Kind.OBJECT:
            yield ref
        elif ref.options["type"] != "module":
            yield ref.of_kind(Kind.OBJECT, {"module": module, **ref.options}) if module else ref
        elif ref.target == "None":
            module = ""
        else:
            module = ref.target
            yield ref
