#!/usr/bin/env python3
"""Fails if the files of a Rust crate import each other in a circle. Between crates, Cargo sees to that."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# The names in a path from the crate's root.
Name = tuple[str, ...]


def module_of(file: Path, source: Path) -> Name:
    parts = file.relative_to(source).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


def code_of(file: Path) -> str:
    """The file without its comments and its tests."""
    code = re.split(r"#\[cfg\(test\)\]\s*mod \w+ \{", file.read_text(encoding="utf-8"))[0]
    return re.sub(r"^\s*//.*", "", code, flags=re.MULTILINE)


def expand(tree: str) -> list[str]:
    """The paths of a `use`: `a::{b, c::d}` gives `a::b` and `a::c::d`."""
    while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        paths = (group[1] + member.strip() for member in group[2].split(",") if member.strip())
        tree = tree[: group.start()] + ",".join(paths) + tree[group.end() :]
    return [path.strip().removesuffix("::self") for path in tree.split(",")]


class Crate:
    def __init__(self, source: Path) -> None:
        files = list(source.rglob("*.rs"))
        tests = [
            (*module_of(file, source), name)
            for file in files
            for name in re.findall(r"#\[cfg\(test\)\]\s*\S* ?mod (\w+);", file.read_text(encoding="utf-8"))
        ]
        files = [file for file in files if not any(module_of(file, source)[: len(it)] == it for it in tests)]
        self.code = {module_of(file, source): code_of(file) for file in files if file.name != "main.rs"}
        self.exports = {
            (*module, path.split(" as ")[-1].split("::")[-1]): self.absolute(module, path)
            for module, code in self.code.items()
            for tree in re.findall(r"^\s*pub(?:\([^)]*\))? use ([^;]+);", code, re.MULTILINE)
            for path in expand(tree)
        }

    def absolute(self, module: Name, path: str) -> Name:
        """Empty for a path into another crate."""
        names = path.split(" as ")[0].split("::")
        if names[0] not in ("crate", "self", "super") and (*module, names[0]) not in self.code:
            return ()
        for name in names:
            module = {"crate": (), "self": module, "super": module[:-1]}.get(name, (*module, name))
        return module

    def home(self, name: Name) -> Name:
        """The module that defines `name`."""
        length = max(length for length in range(len(name) + 1) if name[:length] in self.code)
        exported = self.exports.get(name[: length + 1]) if length < len(name) else None
        return self.home(exported) if exported else name[:length]

    def imports(self, module: Name) -> Iterator[Name]:
        code = re.sub(r"^\s*pub(\([^)]*\))? use [^;]+;|pub\(in [^)]*\)", "", self.code[module], flags=re.M)
        paths = [path for tree in re.findall(r"\buse ([^;]+);", code) for path in expand(tree)]
        paths += re.findall(r"(?<![\w:])\w+(?:::\w+)+", re.sub(r"\buse [^;]+;", "", code))
        homes = (self.home(self.absolute(module, path)) for path in paths)
        return (home for home in homes if home and home != module)


def circles(imports: dict[Name, set[Name]]) -> Iterator[str]:
    for depth in range(1, max(map(len, imports)) + 1):
        graph: dict[Name, set[Name]] = {}
        for module, used in imports.items():
            graph.setdefault(module[:depth], set()).update({it[:depth] for it in used} - {module[:depth]})
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            yield "a circle: " + " imports ".join("::".join(name) for name in reversed(error.args[1]))


def main() -> int:
    found: set[str] = set()
    for source in (ROOT / "src", ROOT / "python/src", *ROOT.glob("crates/*/src")):
        crate = Crate(source)
        found.update(circles({module: set(crate.imports(module)) for module in crate.code}))
    for circle in sorted(found):
        print(circle, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
