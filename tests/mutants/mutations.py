"""Every mutant of the source: one token of code, replaced."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mutants.syntax import NESTING, Definition, definitions, members

# A bound moves by one, either way.
BINARY = {
    "relational": {"<": [">="], "<=": [">"], ">": ["<="], ">=": ["<"], "==": ["!="], "!=": ["=="]},
    "bound": {
        "<": ["<=", "+ 1 <"],
        "<=": ["<", "<= 1 +"],
        ">": [">=", "> 1 +"],
        ">=": [">", "+ 1 >="],
    },
    "arithmetic": {
        **{a + tail: [b + tail] for a, b in ("+-", "-+", "*/", "/*", "%/") for tail in ("", "=")},
        "<<": [">>"],
        ">>": ["<<"],
    },
    "logical": {"&&": ["||"], "||": ["&&"], "&": ["|"], "|": ["&"], "&=": ["|="], "|=": ["&="]},
}
UNARY = {
    "++": ("arithmetic", "--"),
    "--": ("arithmetic", "++"),
    "-": ("arithmetic", ""),
    "!": ("logical", ""),
}

# A name's parts are swapped too, as in pad_begin.
AXES = (("d", "h", "w"), ("n", "c"), ("begin", "end"), ("height", "width"), ("rows", "columns"))

INTEGER = re.compile(r"(0x[\da-f]+|\d+)([ul]*)", re.IGNORECASE)
FLOAT = re.compile(r"(0x[\da-f.]+p[-+]?\d+|\d*\.?\d*(?:e[-+]?\d+)?)(f?)", re.IGNORECASE)
LIMIT = re.compile(r"U?INT\d+_(MIN|MAX)")

# These say which functions exist, and are no values.
TEMPLATE_MACROS = ("PP_TEMPLATE", "PP_TYPES")
TYPE_TABLE = "include/poolproof/typed/for_each_type.h"


@dataclass(frozen=True)
class Mutant:
    file: str
    function: str  # or the macro, variable or row
    was: str  # the line
    now: str
    line: int
    start: int
    end: int
    replacement: str
    kind: str
    in_function: bool
    in_refusal: bool

    @property
    def key(self) -> tuple[str, str, str, str]:
        return self.file, self.function, self.was, self.now

    def applied(self, text: str) -> str:
        return text[: self.start] + self.replacement + text[self.end :]


def other_constants(word: str, successors: dict[str, str]) -> list[str]:
    if number := INTEGER.fullmatch(word):
        spell = hex if word.startswith("0x") else str
        values = (int(number[1], 0) + step for step in (1, -1))
        return [spell(value) + number[2] if value >= 0 else "(-1)" for value in values]
    if word[0].isdigit() and (real := FLOAT.fullmatch(word)):
        if word.startswith("0x"):
            return [(float.fromhex(real[1]) / 2).hex() + real[2]]
        return [f"{float(real[1]) / 2 or 1.0}{real[2]}"]
    if limit := LIMIT.fullmatch(word):
        return [f"({word} {'+' if limit[1] == 'MIN' else '-'} 1)"]
    if re.fullmatch("'.'", word):
        return [f"({word} + 1)"]
    return [successors[word]] if word in successors else []


def other_axes(word: str) -> Iterator[str]:
    parts = word.split("_")
    for at, part in enumerate(parts):
        for other in (other for group in AXES if part in group for other in group if other != part):
            yield "_".join([*parts[:at], other, *parts[at + 1 :]])


def replacements(
    word: str, before: str, after: str, successors: dict[str, str]
) -> Iterator[tuple[str, str]]:
    """`before` and `after` are the characters beside it. A binary operator has spaces there."""
    if before.isspace() and after.isspace():
        for kind, table in BINARY.items():
            yield from ((kind, other) for other in table.get(word, []))
    elif word in UNARY:
        yield UNARY[word]
    if before + word + after in ("[0]", "[1]"):
        yield "axis", str(1 - int(word))
    else:
        yield from (("constant", other) for other in other_constants(word, successors))
        yield from (("axis", other) for other in other_axes(word))


def is_code(file: str, definition: Definition) -> bool:
    """A public enum's values are names that the claims share, as are the bits of the types."""
    if file == TYPE_TABLE:
        return definition.name == "PP_ROW"
    if definition.kind == "macro":
        return definition.name not in TEMPLATE_MACROS
    return not file.startswith("include/")


def refusal_arguments(definition: Definition) -> set[int]:
    """The tokens that only say which rule, axis, value and limit a refusal names."""
    found = set()
    depth = 0
    words = [token.text for token in definition.tokens]
    for at, word in enumerate(words):
        if depth > 0 or (word == "(" and words[at - 1] == "ppi_refuse"):
            depth += NESTING.get(word, 0)
            found.add(at)
        elif word.startswith("PP_RULE_") and words[at - 1] not in ("==", "!=", "case"):
            found.add(at)
    return found


def mutants_of(file: str, text: str, successors: dict[str, str]) -> Iterator[Mutant]:
    for definition in (each for each in definitions(text) if is_code(file, each)):
        refusals = refusal_arguments(definition)
        for at, token in list(enumerate(definition.tokens))[definition.body :]:
            head = text[: token.start].rpartition("\n")[2]
            tail = text[token.end :].partition("\n")[0]
            beside = head[-1:] or "\n", tail[:1] or "\n"
            for kind, other in replacements(token.text, *beside, successors):
                yield Mutant(
                    file,
                    definition.name,
                    was=" ".join((head + token.text + tail).split()),
                    now=" ".join((head + other + tail).split()),
                    line=text.count("\n", 0, token.start) + 1,
                    start=token.start,
                    end=token.end,
                    replacement=other,
                    kind=kind,
                    in_function=definition.kind == "function",
                    in_refusal=at in refusals,
                )


def all_mutants(root: Path, files: list[str]) -> list[Mutant]:
    texts = {file: (root / file).read_text(encoding="utf-8") for file in files}
    successors = {"true": "false", "false": "true"}
    for text in texts.values():
        for names in (members(each) for each in definitions(text) if each.kind == "enum"):
            if len(names) > 1:
                successors |= zip(names, names[1:] + names[:1], strict=True)
    return [mutant for file, text in texts.items() for mutant in mutants_of(file, text, successors)]


def shuffled(mutants: list[Mutant], seed: int) -> list[Mutant]:
    """A mutant's place depends on its own text alone, so an edit elsewhere keeps the sample."""
    seen: Counter[tuple[str, ...]] = Counter()

    def place(mutant: Mutant) -> bytes:
        seen[mutant.key] += 1
        return hashlib.sha256(repr((seed, mutant.key, seen[mutant.key])).encode()).digest()

    return sorted(mutants, key=place)
