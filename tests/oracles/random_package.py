"""A random Python package, and the same package after a random rename, move or deletion."""

import random
from dataclasses import dataclass, field


@dataclass
class Definition:
    name: str
    module: str
    is_class: bool
    methods: list[str] = field(default_factory=list)
    base: "Definition | None" = None
    export: str = ""  # how the top package exports it: "", "name" or "star"
    text: str = ""


class Package:
    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.name = f"kiln{seed}"
        self.root = rng.choice(["", "src/"])
        self.modules = ["oven", "_parts", "glaze.mix", "glaze.dip"]
        self.lists_all = {module: rng.random() < 0.4 for module in self.modules}
        self.is_relative = rng.random() < 0.5
        self.definitions = []
        for index in range(9):
            # In the order of the modules, so that imports run in no circle.
            module, is_class = self.modules[index * 4 // 9], rng.random() < 0.6
            new = Definition(f"Pot{index}" if is_class else f"fire{index}", module, is_class)
            new.text, new.export = f"Number {index}.", rng.choice(["", "", "name", "star"])
            bases = [other for other in self.definitions if other.is_class]
            if is_class:
                new.methods = [f"turn{index}{letter}" for letter in "ab"[: rng.randint(0, 2)]]
                new.base = rng.choice(bases) if bases and rng.random() < 0.5 else None
            self.definitions.append(new)

    def names(self):
        """The kind and the dotted name of all that can be documented, under each of its names."""
        names = [("module", f"{self.name}.{module}") for module in self.modules]
        for item in self.definitions:
            for module in [f"{self.name}.{item.module}", *([self.name] if item.export else [])]:
                names.append(("class" if item.is_class else "function", f"{module}.{item.name}"))
                owner = item
                while owner:
                    names += [("method", f"{module}.{item.name}.{m}") for m in owner.methods]
                    owner = owner.base
        return names

    def change(self):
        rng = self.random
        item = rng.choice(self.definitions)
        is_base = any(other.base is item for other in self.definitions)
        action = rng.choice(["rename", "move", "module", "method", "delete", "export", "base"])
        if action == "rename":
            item.name += "x"
        elif action == "move" and not (is_base or item.base):
            item.module = rng.choice(self.modules)
        elif action == "method" and item.methods:
            method = item.methods.pop()
            (item.base or item).methods.append(method if item.base else method + "x")
        elif action == "delete" and not is_base:
            self.definitions.remove(item)
        elif action == "export":
            item.export = rng.choice(["", "name", "star"])
        elif action == "base":
            item.base = None
        else:
            old = item.module
            new = rng.choice(["", "glaze."]) + old.rpartition(".")[2] + "x"
            self.modules[self.modules.index(old)], self.lists_all[new] = new, self.lists_all[old]
            for other in self.definitions:
                other.module = new if other.module == old else other.module

    def files(self):
        folder = self.root + self.name
        exported = (item for item in self.definitions if item.export)
        top = [self._import("", i.module, "*" if i.export == "star" else i.name) for i in exported]
        files = {f"{folder}/__init__.py": "".join(top), f"{folder}/glaze/__init__.py": ""}
        for module in self.modules:
            files[f"{folder}/{module.replace('.', '/')}.py"] = self._module(module)
        return files

    def _import(self, importer, module, name):
        lead = "." * (importer.count(".") + 1) if self.is_relative else f"{self.name}."
        return f"from {lead}{module} import {name}\n"

    def _module(self, module):
        own = [item for item in self.definitions if item.module == module]
        bases = (item.base for item in own if item.base and item.base.module != module)
        parts = [self._import(module, base.module, base.name) for base in bases]
        if self.lists_all[module]:
            parts.append(f"__all__ = {[item.name for item in own if item.export == 'star']}\n")
        for item in own:
            head = f"class {item.name}({item.base.name if item.base else ''})"
            parts.append(f'{head if item.is_class else f"def {item.name}()"}:\n    "{item.text}"\n')
            parts += (f'    def {m}(self):\n        "Does {m[:6]}."\n' for m in item.methods)
        return "\n".join(parts)
