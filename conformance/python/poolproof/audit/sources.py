"""The user's files that go into the plugin, and what the preprocessor leaves out of them."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .counts import Span
from .files import relative

MARKER = re.compile(rb'# (\d+) "(.*)"([ \d]*)')
IN_SYSTEM_HEADER = b"3"
COMMENT_OR_LITERAL = re.compile(
    rb"/\*.*?\*/|//[^\n]*|\"(?:\\.|[^\"\\\n])*\"|'(?:\\.|[^'\\\n])*'", re.S
)
DIRECTIVE = re.compile(rb"\s*#\s*(\w*)(.*)")


def name_of(path: str) -> str:
    return relative(path, Path.cwd())


@dataclass
class Source:
    content: bytes
    compiled: set[int]  # the lines from which something reached the compiler

    @cached_property
    def lines(self) -> list[bytes]:
        return self.content.splitlines()

    def text(self, span: Span) -> str:
        lines = self.lines[span.start[0] - 1 : span.end[0]] or [b""]
        lines[-1] = lines[-1][: span.end[1] - 1]
        lines[0] = lines[0][span.start[1] - 1 :]
        words = b" ".join(line.removesuffix(b"\\") for line in lines).split()
        return b" ".join(words).decode(errors="replace")

    def is_switched_on(self, span: Span) -> bool:
        before = self.lines[: span.start[0]] or [b""]
        before[-1] = before[-1][: span.start[1] - 1]
        after = self.lines[span.end[0] - 1 :] or [b""]
        after[0] = after[0][span.end[1] - 1 :]
        head, tail = (re.sub(rb"[\s\\]", b"", b"".join(part)) for part in (before[-3:], after[:3]))
        return head.endswith(b"switch(") and tail.startswith(b")")

    def _statements(self) -> Iterator[tuple[int, bytes, bytes]]:
        """Each line that is not blank, with its directive, if it has one, and the rest."""
        bare = COMMENT_OR_LITERAL.sub(
            lambda found: b"\n" * found[0].count(b"\n") if found[0][:1] == b"/" else found[0],
            b"\n".join(self.lines),
        )
        continued = False
        for number, line in enumerate(bare.split(b"\n"), 1):
            if line.strip() and not continued:
                match = DIRECTIVE.match(line)
                yield (number, match[1], match[2]) if match else (number, b"", line)
            continued = line.endswith(b"\\")

    def left_out(self) -> list[range]:
        """The lines of each outermost arm of an #if that has code, none of it compiled."""
        found: list[range] = []
        arms: list[tuple[int, list[int]]] = []
        for number, directive, rest in self._statements():
            if directive == b"line" or directive.isdigit():  # so `compiled` counts other lines
                return []
            if directive.startswith((b"el", b"endif")) and arms:
                start, code = arms.pop()
                if code and self.compiled.isdisjoint(code):
                    found = [arm for arm in found if arm.start < start] + [range(start + 1, number)]
            if directive.startswith((b"if", b"el")):
                arms.append((number, []))
            elif directive in (b"", b"include") and rest.strip() not in (b'extern "C" {', b"}"):
                for _, code in arms:
                    code.append(number)
        return found


def read_sources(preprocessed: Iterable[bytes]) -> dict[str, Source]:
    """From each unit's output of `clang -E -dI`. System headers are left out."""
    compiled: dict[bytes, set[int]] = defaultdict(set)
    for unit in preprocessed:
        lines: set[int] = set()
        number = 0
        for line in unit.split(b"\n"):
            if marker := MARKER.fullmatch(line):
                number = int(marker[1]) - 1
                lines = set() if IN_SYSTEM_HEADER in marker[3] else compiled[marker[2]]
            elif line.strip():
                lines.add(number)
            number += 1
    sources: dict[str, Source] = {}
    for escaped, lines in compiled.items():
        path = os.fsdecode(escaped.decode("unicode_escape").encode("latin-1"))
        if os.path.isfile(path):
            source = sources.setdefault(name_of(path), Source(Path(path).read_bytes(), set()))
            source.compiled |= lines
    return dict(sorted(sources.items()))
