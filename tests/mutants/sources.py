"""A private copy of the source, its mutated copies, and what a mutant changes in them."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from mutants.mutations import Mutant
from mutants.syntax import Definition, definitions

FOLDERS = ("include", "spec", "src")
INCLUDES = ["-Iinclude", "-Isrc", "-I."]
TYPE_SUFFIX = re.compile(r"_(b?f|i|u)\d+(e\dm\d)?$")

# What the compiler would only warn of, though it is not C.
STRICT = [
    f"-Werror={name}"
    for name in ("implicit-function-declaration", "incompatible-pointer-types", "int-conversion")
]


@dataclass(frozen=True)
class Target:
    """One run of the prover. With no functions named, it is of the whole file."""

    unit: str
    functions: tuple[str, ...] = ()


def compiler(root: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    command = ["gcc", "-std=c11", *INCLUDES, *arguments]
    return subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)


def spelling(definition: Definition) -> tuple[str, ...]:
    return tuple(token.text for token in definition.tokens)


class Sources:
    def __init__(self, original: Path, root: Path, units: list[str]) -> None:
        self.root = root
        for folder in FOLDERS:
            shutil.copytree(original / folder, root / folder, symlinks=True)
        self.code: dict[str, str] = {}
        self.reads: dict[str, set[str]] = {}
        for unit in units:
            rule = compiler(root, "-MM", unit)
            if rule.returncode != 0:
                raise RuntimeError(f"{unit} does not compile:\n{rule.stderr}")
            self.reads[unit] = set(rule.stdout.split())
            self.code[unit] = compiler(root, "-E", "-P", unit).stdout

    @property
    def files(self) -> list[str]:
        """Those of the code. The claims and what is trusted lie in spec."""
        read = set().union(*self.reads.values())
        ours = (file for file in read if file.startswith(("src/", "include/")))
        return sorted(file for file in ours if "/spec/" not in file)

    def plant(self, mutant: Mutant, root: Path) -> None:
        shutil.copytree(self.root, root, symlinks=True, copy_function=os.link)
        path = root / mutant.file
        text = path.read_text(encoding="utf-8")
        path.unlink()
        path.write_text(mutant.applied(text), encoding="utf-8")

    def readers(self, file: str) -> list[str]:
        """The smallest first, as a guess at which is proved soonest."""
        units = (unit for unit, read in self.reads.items() if file in read)
        return sorted(units, key=lambda unit: len(self.code[unit]))

    def changed_code(self, mutant: Mutant, root: Path) -> dict[str, str]:
        """Empty if the mutant does not compile, or is of a macro that only annotations use."""
        code = {unit: compiler(root, "-E", "-P", unit).stdout for unit in self.readers(mutant.file)}
        changed = {unit: text for unit, text in code.items() if text != self.code[unit]}
        if not changed or compiler(root, "-fsyntax-only", *STRICT, *changed).returncode != 0:
            return {}
        return changed

    def targets(self, mutant: Mutant, changed: dict[str, str]) -> list[Target]:
        """What to prove, in turn: the changed functions for one element type, then for the others.

        A macro or a table may also reach a contract, a lemma or a function whose text is the same,
        so last comes each file that reads it.
        """
        first, others = [], []
        taken: set[tuple[str, ...]] = set()
        for unit, code in changed.items():
            before = {spelling(each) for each in definitions(self.code[unit])}
            names = []
            for each in (each for each in definitions(code) if each.kind == "function"):
                # A header's function is proved once, in a file that calls it.
                text = spelling(each)
                is_used = "static" not in text[:2] or len(re.findall(rf"\b{each.name}\b", code)) > 1
                if text not in before and text not in taken and is_used:
                    taken.add(text)
                    names.append(each.name)
            suffixes = [found[0] if (found := TYPE_SUFFIX.search(name)) else "" for name in names]
            one_type = ("", next(filter(None, suffixes), ""))
            early = [name for name, end in zip(names, suffixes, strict=True) if end in one_type]
            first.append(Target(unit, tuple(early)))
            others.append(Target(unit, tuple(name for name in names if name not in early)))
        targets = [target for target in first + others if target.functions]
        if mutant.in_function and targets:
            return targets
        whole = sorted(self.readers(mutant.file), key=lambda unit: unit not in changed)
        return targets + [Target(unit) for unit in whole]
