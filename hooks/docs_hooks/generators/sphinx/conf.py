"""Reads conf.py with `ast`. Nothing in it is run; every branch is followed."""

import ast
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import product
from math import prod
from typing import Any

from docs_hooks.base.errors import Unreadable
from docs_hooks.base.text import well_formed
from docs_hooks.generators.sphinx import conf_values as values
from docs_hooks.generators.sphinx.conf_values import (
    ABSENT,
    HERE,
    HOLE,
    UNKNOWN,
    Strings,
    as_list,
    either,
    merged,
)
from docs_hooks.markup.reference import Positions, Ref, Spelling

# Given a path such as "../conf.py", the text of that file if the repository has it.
Loader = Callable[[str], str | None]
_STEPS = 1_000_000
_SAME_ITEMS = ("list", "tuple", "set", "frozenset", "sorted")
_SAME_TEXT = ("str", "Path", "PurePath", "fspath", "dedent", "abspath", "realpath", "normpath")
_SAME_PATH = ("as_posix", "resolve", "absolute", "expanduser", "joinpath")
_RUNS_A_FILE = ("exec", "execfile", "exec_", "execfile_", "run_path", "eval_config_file")
_MARKUP_SETTINGS = ("rst_prolog", "rst_epilog")
_PLACEHOLDER = r"%(?:\(\w+\))?[sd]|\{[^{}]*\}"


def parse(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # such as for an invalid escape in a string
            return ast.parse(well_formed(text))
    except SyntaxError as error:
        version = "{}.{}".format(*sys.version_info)
        cause = f"{error.msg}, line {error.lineno}"
        cure = f"if it needs a Python newer than {version}, set the hook's `language_version`"
        raise Unreadable(f"does not parse: {cause}; {cure}") from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise Unreadable(f"does not parse: {error}") from None


class Conf:
    def __init__(self, text: str, load: Loader = lambda _: None) -> None:
        self.text = text
        self._module = parse(text)
        run = _Run(load)
        try:
            run.block(self._module.body)
        except RecursionError:
            raise Unreadable("is nested too deeply to be read without running it") from None
        self.names = run.names
        self.is_opaque = run.is_opaque  # it takes settings from code that we cannot see

    def get(self, name: str, default: Any = ABSENT) -> Any:
        """The value of a setting; `name.key` looks inside a dict."""
        name, _, key = name.partition(".")
        value = self.names.get(name, UNKNOWN if self.is_opaque else ABSENT)
        value = values.member(value, key) if key else value
        return either(*(default if item is ABSENT else item for item in values.options_of(value)))

    def strings(self, name: str, default: Any = ABSENT) -> Strings:
        return values.strings(self.get(name, default))

    def paths(self, name: str, default: Any = ABSENT) -> list[list[str]]:
        """For each item of a setting, the paths that it may be, from this file's folder."""
        items = map(values.options_of, as_list(self.get(name, default)))
        return [[it.replace(HERE, ".") for it in item if isinstance(it, str)] for item in items]

    def may_be_true(self, name: str) -> bool:
        value = self.names.get(name, False)
        return any(option is not ABSENT and bool(option) for option in values.options_of(value))

    def literal(self, name: str) -> ast.expr | None:
        """What is written for a setting, where it is assigned at the top level."""
        for statement in reversed(self._module.body):
            match statement:
                case ast.Assign([ast.Name(target)], value) | ast.AnnAssign(
                    ast.Name(target), _, value
                ) if target == name:
                    return value
        return None

    def placed(self, ref: Ref, setting: str) -> Ref:
        """A reference in a setting's value, with its place in this file."""
        named = re.search(rf"(?m)^[^#\n]*\b{setting}\b", self.text)
        start = named.start() if named else 0
        offset = self.text.find(ref.target, start)
        line, column = Positions(self.text).at(max(offset, start))
        own_line = self.text[start:].partition("\n")[0]
        is_alone = 1 in (self.text.count(ref.raw), own_line.count(ref.raw))
        raw = ref.raw if offset >= 0 and is_alone else ""
        return ref._replace(line=line, column=column, raw=raw, spelling=Spelling.NO_SPACES)

    @cached_property
    def working_strings(self) -> frozenset[str]:
        """The strings in the file's code, as opposed to those that are only a setting's value."""
        statements = [list(ast.walk(statement)) for statement in self._module.body]
        code = [node for nodes in statements if not _is_plain_assignment(nodes) for node in nodes]
        used = set(filter(str.isupper, _names(code, ast.Load)))
        constants = (
            node for nodes in statements if _names(nodes, ast.Store) & used for node in nodes
        )
        return frozenset(_string_constants([*code, *constants]))


def _names(nodes: list[ast.AST], use: type[ast.expr_context]) -> set[str]:
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


def _is_plain_assignment(nodes: list[ast.AST]) -> bool:
    is_assignment = isinstance(nodes[0], ast.Assign | ast.AnnAssign | ast.AugAssign)
    return is_assignment and not any(isinstance(node, ast.Call) for node in nodes)


def _string_constants(nodes: Iterable[ast.AST]) -> Iterator[str]:
    return (it.value for it in nodes if isinstance(it, ast.Constant) and isinstance(it.value, str))


def _last_name(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


class _Run:
    """One pass over the statements. Values are never changed in place, only replaced."""

    def __init__(self, load: Loader) -> None:
        self.names: dict[str, Any] = {"__file__": f"{HERE}/conf.py"}
        self.is_opaque = False
        self._load = load
        self._steps = 0
        self._locals: set[str] = set()
        self._functions: set[str] = set()

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _STEPS:
            raise Unreadable("computes too much to be read without running it")

    def block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self._spend(1)
            self._simple(statement)
            self._compound(statement)

    def _simple(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Assign([ast.Name(name)], value) if name in _MARKUP_SETTINGS:
                self._assign(ast.Name(name), self._markup(value))
            case ast.AugAssign(ast.Name(name), add, value) if name in _MARKUP_SETTINGS:
                old = self.names.get(name, UNKNOWN)
                self._assign(ast.Name(name), self._operation(old, add, self._markup(value)))
            case ast.Assign(targets, value):
                result = self._value(value)
                for target in targets:
                    self._assign(target, result)
            case ast.AnnAssign(target, _, value) if value:
                self._assign(target, self._value(value))
            case ast.AugAssign(target, operator, value):
                self._assign(
                    target, self._operation(self._value(target), operator, self._value(value))
                )
            case ast.Delete([ast.Subscript(ast.Name(name))]):
                self._method(name, "pop", UNKNOWN)
            case ast.Expr(ast.Call() as call):
                self._effect(call)
            case ast.ImportFrom(module, [ast.alias("*")]):
                self._inherit([(module or "").replace(".", "/") + ".py"])
            case ast.ImportFrom(_, aliases):
                self.names |= {alias.asname or alias.name: UNKNOWN for alias in aliases}

    def _compound(self, statement: ast.stmt) -> None:
        match statement:
            case ast.If(_, body, orelse) | ast.While(_, body, orelse):
                self._branches(body, orelse)
            case ast.Try(body, handlers, orelse, final):
                self._branches(body + orelse, *(handler.body for handler in handlers))
                self.block(final)
            case ast.Match(_, cases):
                self._branches([], *(case.body for case in cases))
            case ast.With(_, body):
                self.block(body)
            case ast.For(target, iterable, body):
                for item in as_list(self._value(iterable)):
                    self._assign(target, item)
                    self._branches(body, body if isinstance(item, str) else [])
            case ast.FunctionDef(name, body=body):
                self._functions.add(name)
                self._function(body)

    def _branches(self, *branches: list[ast.stmt]) -> None:
        before, outcomes = self.names, []
        for branch in {id(branch): branch for branch in branches}.values():
            self._spend(len(before) + 20)
            self.names = dict(before)
            self.block(branch)
            outcomes.append(self.names)
        for other in outcomes[:-1]:
            self.names = {
                name: merged(other.get(name, ABSENT), self.names.get(name, ABSENT))
                for name in other | self.names
            }

    def _function(self, body: list[ast.stmt]) -> None:
        """It may be called, as `setup` is, and change settings; its own variables do not last."""
        before, outer = self.names, self._locals
        self._locals = set()
        self._branches(body, [])
        declared = {name for s in body if isinstance(s, ast.Global) for name in s.names}
        for name in self._locals - declared:
            self.names.pop(name, None)
            if name in before:
                self.names[name] = before[name]
        self._locals = outer

    def _inherit(self, files: list[str]) -> None:
        texts = [text for file in files if (text := self._load(file)) is not None]
        self.is_opaque |= not texts
        for text in texts:
            self.block(parse(text).body)

    def _variable(self, node: ast.expr) -> str | None:
        """The setting that `name`, `app.config.name` or `config["name"]` stands for."""
        match node:
            case ast.Name(name):
                return name
            case ast.Attribute(owner, name) if _last_name(owner) == "config":
                return name
            case ast.Subscript(ast.Call(ast.Name("globals")), ast.Constant(str(name))):
                return name
            case ast.Subscript(owner, ast.Constant(str(name))) if _last_name(owner) == "config":
                return name
        return None

    def _assign(self, target: ast.expr, value: Any) -> None:
        if name := self._variable(target):
            self.names[name] = value
            if isinstance(target, ast.Name):
                self._locals.add(name)
        elif isinstance(target, ast.Tuple | ast.List):
            fits = isinstance(value, list) and len(value) == len(target.elts)
            for index, element in enumerate(target.elts):
                self._assign(element, value[index] if fits else UNKNOWN)
        elif isinstance(target, ast.Subscript) and (name := self._variable(target.value)):
            old, key = self.names.get(name, UNKNOWN), self._value(target.slice)
            if isinstance(old, list):
                self._change(name, merged(old, []) + as_list(value))
            else:
                entry = {key if isinstance(key, str) else UNKNOWN: value}
                self.names[name] = self._operation(old, ast.BitOr(), entry)

    def _effect(self, call: ast.Call) -> None:
        function = _last_name(call.func)
        owner = call.func.value if isinstance(call.func, ast.Attribute) else None
        arguments = [self._value(argument) for argument in call.args] or [UNKNOWN]
        # `exec(code, namespace)` sets nothing here, unless the namespace is `globals()`.
        runs_here = function in _RUNS_A_FILE and all(isinstance(a, ast.Call) for a in call.args[1:])
        if runs_here or (function == "update" and isinstance(owner, ast.Call)):
            self._inherit([it for it in _string_constants(ast.walk(call)) if it.endswith(".py")])
        elif function == "setup_extension":
            self._method("extensions", "append", arguments[0])
        elif function == "add_source_suffix":
            self._method("added_source_suffixes", "append", arguments[0])
        elif function in ("add_css_file", "add_js_file"):
            self._method(function, "append", arguments[0])
        elif owner and (name := self._variable(owner)):
            self._method(
                name, function, self._dict(call) if function == "update" else arguments[-1]
            )
        elif function in self._functions:  # one of the file's own, which may add to a list
            for name in filter(None, map(self._variable, call.args)):
                if isinstance(self.names.get(name), list):
                    self._method(name, "append", UNKNOWN)

    def _method(self, name: str, method: str, argument: Any) -> None:
        old = self.names.get(name, UNKNOWN if self.is_opaque else [])
        if method in ("append", "add", "insert", "extend"):
            added = argument if method == "extend" else [argument]
            self._change(name, self._operation(as_list(old), ast.Add(), added))
        elif method == "update":
            self._change(name, self._operation(old, ast.BitOr(), argument))
        elif method in ("remove", "discard") and isinstance(argument, str):
            self._change(name, [item for item in as_list(old) if item != argument])
        elif method in ("remove", "discard", "pop", "clear") and isinstance(old, list):
            self._change(name, merged(old, []))

    def _change(self, name: str, value: Any) -> None:
        """A change in place, which other names for the same list see too."""
        old = self.names.get(name)
        self._spend(len(self.names) // 10)
        aliases = [key for key, other in self.names.items() if other is old and type(old) is list]
        self.names |= dict.fromkeys([name, *aliases], value)

    def _value(self, node: ast.expr) -> Any:
        self._spend(1)
        match node:
            case ast.Constant(value):
                return value
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                return [value for item in items for value in self._items(item)]
            case ast.Dict(keys, items):
                return self._table(
                    [
                        (key and self._value(key), item)
                        for key, item in zip(keys, items, strict=True)
                    ]
                )
            case ast.BinOp(left, operator, right):
                return self._operation(self._value(left), operator, self._value(right))
            case ast.JoinedStr(parts):
                return self._joined("", [self._value(part) for part in parts])
            case ast.FormattedValue(value, -1, None):
                return self._value(value)
            case ast.IfExp(_, first, second) | ast.BoolOp(_, [first, second]):
                return merged(self._value(first), self._value(second))
            case ast.Call():
                return self._call(node)
            case ast.ListComp(element, [loop]):
                return self._comprehension(element, loop)
        return self._lookup(node)

    def _lookup(self, node: ast.expr) -> Any:
        match node:
            case ast.Attribute(_, "pardir"):
                return ".."
            case ast.Attribute(path, "parent"):
                return self._joined("/", [self._value(path), ".."])
            case ast.Subscript(ast.Attribute(path, "parents"), ast.Constant(int(up))) if up < 9:
                return self._joined("/", [self._value(path), *[".."] * (up + 1)])
        if name := self._variable(node):
            is_setting = not isinstance(node, ast.Name) and not self.is_opaque
            return self.names.get(name, [] if is_setting else UNKNOWN)
        return UNKNOWN

    def _markup(self, node: ast.expr) -> Any:
        """Text with a computed part, such as a version, still includes files and names images."""
        value = self._value(node)
        return [self._with_holes(node), UNKNOWN] if value is UNKNOWN else value

    def _with_holes(self, node: ast.expr) -> str:
        match node:
            case ast.Call(ast.Attribute(ast.Constant(str(gap)), "join"), [ast.List(lines)]):
                return gap.join(map(self._with_holes, lines))
        if isinstance(value := self._value(node), str):
            return value
        strings = (it for it in ast.walk(node) if isinstance(it, ast.Constant))
        in_order = sorted(strings, key=lambda it: (it.lineno, it.col_offset))
        pieces = (text for text in _string_constants(in_order) if ".." in text or "\n" in text)
        return re.sub(_PLACEHOLDER, HOLE, "".join(piece + "{}" for piece in pieces))

    def _items(self, node: ast.expr) -> list[Any]:
        items = (
            as_list(self._value(node.value))
            if isinstance(node, ast.Starred)
            else [self._value(node)]
        )
        self._spend(len(items))
        return items

    def _table(self, pairs: list[tuple[Any, ast.expr]]) -> Any:
        """A dict; a key of None stands for `**`."""
        table: dict[Any, Any] = {}
        for key, node in pairs:
            value = self._value(node)
            if key is None:
                table = self._operation(table, ast.BitOr(), value)
            else:
                table[key if isinstance(key, str) else UNKNOWN] = value
        return table

    def _dict(self, call: ast.Call) -> Any:
        return self._table(
            [*((None, node) for node in call.args), *((k.arg, k.value) for k in call.keywords)]
        )

    def _comprehension(self, element: ast.expr, loop: ast.comprehension) -> list[Any]:
        before, items = self.names, []
        iterated = as_list(self._value(loop.iter))
        self.names = dict(before)
        for item in iterated:
            self._assign(loop.target, item)
            items.append(either(self._value(element), ABSENT) if loop.ifs else self._value(element))
        self.names = before
        return items

    def _joined(self, separator: str, parts: list[Any]) -> Any:
        choices = list(map(values.options_of, parts))
        texts = [text for choice in choices for text in choice]
        if prod(map(len, choices)) > 2 or not all(isinstance(text, str) for text in texts):
            return UNKNOWN
        self._spend(sum(map(len, texts)) // 10)
        return either(*map(separator.join, product(*choices)))

    def _operation(self, left: Any, operator: ast.operator, right: Any) -> Any:
        sides = [*values.options_of(left), *values.options_of(right)]
        if isinstance(operator, ast.Add | ast.BitOr) and any(
            isinstance(side, list) for side in sides
        ):
            result: Any = as_list(left) + as_list(right)
        elif isinstance(operator, ast.BitOr):
            left, right = (t if isinstance(t, dict) else {UNKNOWN: UNKNOWN} for t in (left, right))
            result = left | right
        elif isinstance(operator, ast.Add | ast.Div):
            return self._joined("/" if isinstance(operator, ast.Div) else "", [left, right])
        else:
            return UNKNOWN
        self._spend(len(result))
        return result

    def _call(self, call: ast.Call) -> Any:
        function = _last_name(call.func)
        if function == "dict":
            return self._dict(call)
        arguments = [self._value(argument) for argument in call.args]
        owner = self._value(call.func.value) if isinstance(call.func, ast.Attribute) else UNKNOWN
        if function in _SAME_PATH:
            return self._joined("/", [owner, *arguments])
        if function == "dirname":
            return self._joined("/", [*arguments, ".."])
        if isinstance(owner, str) and function == "join" and len(arguments) == 1:
            return self._joined(owner, as_list(arguments[0]))
        if isinstance(owner, str):
            results = {"split": owner.split(), "strip": owner.strip()}
            return UNKNOWN if arguments else results.get(function, UNKNOWN)
        if function in _SAME_ITEMS and len(arguments) < 2:
            return as_list(arguments[0]) if arguments else []
        if function in (*_SAME_TEXT, "join") and arguments:
            return self._joined("/", arguments)
        if function in ("get", "getenv") and len(arguments) == 2:
            return either(UNKNOWN, arguments[1])
        return owner if function == "copy" and not arguments else UNKNOWN
