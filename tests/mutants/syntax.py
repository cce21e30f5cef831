"""Just enough of C's syntax to find code, and to name the definition that it stands in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

COMMENT = r"/\*.*?\*/|//[^\n]*"
TOKEN = re.compile(
    rf"""(?P<comment>{COMMENT})
    | (?P<directive>^[ \t]*\#(?:{COMMENT}|\\\n|[^\n])*)
    | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])+'
    | \.?\d(?:[eEpP][-+]|[\w.])* | \w+
    | -> | \+\+ | -- | && | \|\| | <<=? | >>=? | [-+*/%&|^<>=!]= | [^\s\\]""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
DEFINE = re.compile(r"\s*#\s*define\s+(\w+)(?:\([^)]*\))?")
NESTING = {"(": 1, "{": 1, ")": -1, "}": -1}


@dataclass(frozen=True)
class Token:
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True)
class Definition:
    kind: str  # function, variable, enum, row, macro or declaration
    name: str
    tokens: list[Token]
    body: int  # the first token that is code, and not part of the heading


def scan(text: str, start: int = 0, end: int | None = None) -> Iterator[Token]:
    """Comments, and so annotations, are left out. A directive is one token."""
    for match in TOKEN.finditer(text, start, len(text) if end is None else end):
        if match.lastgroup != "comment":
            yield Token(match[0], match.start())


def name_before(words: list[str], closing: int) -> str:
    """The `f` of `f(...)` or `PP_NAME(f)(...)`, whose last parenthesis is at `closing`."""
    depth = 0
    for at in range(closing, 0, -1):
        depth += NESTING.get(words[at], 0)
        if depth == 0:
            return words[at - 2] if words[at - 1] == ")" else words[at - 1]
    return ""


def classify(tokens: list[Token]) -> Definition:
    words = [token.text for token in tokens]
    first = next((at for at, word in enumerate(words) if word in ("{", "=")), len(words))
    if words[0] == "ROW":
        return Definition("row", words[2], tokens, 3)
    if words[first:][:1] == ["="]:
        name = next(a for a, b in pairwise(words) if b in ("[", "="))
        return Definition("variable", name, tokens, first + 1)
    if first < len(words) and words[first - 1] == ")":
        return Definition("function", name_before(words, first - 1), tokens, first)
    if first < len(words) and "enum" in words[:first]:
        return Definition("enum", "enum", tokens, first)
    return Definition("declaration", "", tokens, len(tokens))


def definitions(text: str) -> Iterator[Definition]:
    """What stands at file scope, and every macro."""
    held: list[Token] = []
    depth = 0
    for token in scan(text):
        if macro := DEFINE.match(token.text):
            body = list(scan(text, token.start + macro.end(), token.end))
            yield Definition("macro", macro[1], body, 0)
        if token.text.lstrip().startswith("#"):
            continue
        held.append(token)
        depth += NESTING.get(token.text, 0)
        if depth == 0 and token.text in (";", "}", ")"):
            found = classify(held)
            if token.text == {"function": "}", "row": ")"}.get(found.kind, ";"):
                yield found
                held = []


def members(enum: Definition) -> list[str]:
    return [b.text for a, b in pairwise(enum.tokens) if a.text in ("{", ",") and b.text != "}"]
