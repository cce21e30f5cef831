"""Python source for a reproducer's call of its runtime. It needs only the standard library."""

import keyword
import math
import re
from itertools import pairwise
from typing import Any


class Code(str):
    """An expression, which `literal` leaves as it is."""


def literal(value: Any) -> str:
    if isinstance(value, Code):
        return value
    if isinstance(value, str):
        text = ascii(value)
        return text if '"' in value or "'" in value else f'"{text[1:-1]}"'
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(literal, value)) + "]"
    return repr(value)  # the script imports inf and nan


def call(function: str, /, *arguments: Any, **named: Any) -> Code:
    words = [literal(argument) for argument in arguments]
    for name, value in named.items():
        is_plain = name.isascii() and name.isidentifier() and not keyword.iskeyword(name)
        words.append(f"{name}={literal(value)}" if is_plain else f"**{literal({name: value})}")
    return Code(f"{function}({', '.join(words)})")


def numbers(values: list[Any]) -> Code:
    """Runs of one number, and counts, are not written out."""
    texts = [repr(value).removesuffix(".0") if value or repr(value) == "0.0" else repr(value)
             for value in values]  # fmt: skip
    if len(texts) > 8 and len(set(texts)) == 1:
        return Code(f"[{texts[0]}] * {len(texts)}")
    if len(texts) > 8 and texts[0].isdigit():
        span = range(int(texts[0]), int(texts[0]) + len(texts))
        if all(text == str(number) for text, number in zip(texts, span, strict=True)):
            return Code(f"[*range({span.start}, {span.stop})]")
    return Code(f"[{', '.join(texts)}]")


def folded(line: str, columns: int) -> list[str]:
    """Breaks a statement inside brackets: after a comma, or before a `for`, `if` or `else`."""
    hang = " " * (len(line) - len(line.lstrip()) + 4)
    gaps, depth, quote, escaped = [], 0, "", False
    for at, character in enumerate(line):
        if quote:
            quote = "" if character == quote and not escaped else quote
            escaped = character == "\\" and not escaped
        elif character == "#":
            break
        elif character in "\"'":
            quote = character
        elif character in "([{" or character in ")]}":
            depth += 1 if character in "([{" else -1
        elif depth and (line[at - 1] == "," or line.startswith((" for ", " if ", " else "), at)):
            gaps.append(at)
    lines: list[str] = []
    start = last = 0
    for gap in [*gaps, len(line)]:
        if gap - start + (len(hang) if lines else 0) > columns and last > start:
            lines.append(line[start:last])
            start = last + 1
        last = gap
    lines.append(line[start:])
    return [lines[0], *(hang + rest for rest in lines[1:])]


def join_two(lines: list[str], columns: int) -> None:
    """Saves a line, by putting the shortest two neighbouring statements on one."""
    opens_block = re.compile(r" *(def|class|if|for|with|try|except)\b|.*#")
    joined = {}
    for at, (first, second) in enumerate(pairwise(lines)):
        level = len(first) - len(first.lstrip()) == len(second) - len(second.lstrip())
        if level and not opens_block.match(first) and not opens_block.match(second):
            joined[at] = f"{first}; {second.lstrip()}"
    at = min(joined, key=lambda at: len(joined[at]), default=-1)
    if joined and len(joined[at]) <= columns:
        lines[at : at + 2] = [joined[at]]


class Script:
    """What an adapter writes so that a case's outputs end up in `actual`."""

    def __init__(self, values: list[Code]):
        self.values = values  # of each input, as a flat list
        self.imports: list[str] = []
        self.before_runtime: list[str] = []  # is imported
        self.setup: list[str] = []
        self.calls: list[str] = []  # what these raise is a refusal
        self.crash_words = ""  # unless it holds these: then a process that they started has died
        self.reading: list[str] = []

    def prepare(self, *lines: str) -> None:
        for line in lines:
            is_import = line.startswith(("import ", "from "))
            (self.imports if is_import else self.setup).append(line)

    def call(self, *lines: str) -> None:
        self.calls += lines

    def array(self, name: str, values: Code, dtype: str, shape: tuple[int, ...]) -> None:
        self.prepare("import numpy as np")
        element = Code(f"np.{dtype}")
        if dtype.startswith(("bfloat", "float8")):
            self.prepare(f"from ml_dtypes import {dtype}")
            element = Code(dtype)
        values = values if math.prod(shape) else Code("[]")
        self.prepare(f"{name} = np.array({values}, {element}).reshape({literal(shape)})")

    def arrays(self, tensors: list[Any]) -> None:
        """The inputs that have values become the NumPy arrays x0, x1 and so on."""
        for i, tensor in enumerate(tensors):
            if tensor.values is not None:
                self.array(f"x{i}", self.values[i], tensor.dtype, tensor.shape)

    def read(self, outputs: str, dtype: str, shape: str, values: str | None = None) -> None:
        """The last three are expressions in `y`. A shape-only case has no values."""
        parts = ", ".join(part for part in (dtype, shape, values) if part)
        self.reading.append(f"actual = [[{parts}] for y in {outputs}]")

    def read_arrays(self, outputs: str) -> None:
        self.read(outputs, "y.dtype.name", "list(y.shape)", "y.ravel().tolist()")
