"""Which public postconditions state each rule.

One does if it bears the rule's id as its name, or reaches a logic definition of spec/ whose comment
cites the id. The headers are preprocessed with their annotations turned into code, as the prover
reads them, so each element type has its own definitions.
"""

import re
import shlex
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from poolproof.audit.files import Place
from poolproof.audit.rules import ID

COMMENT = re.compile(r"/\*(@?)(.*?)\*/", re.S)
NOTED = re.compile(r"((?:^[ \t]*//.*\n)+)(?=[ \t]*(?:logic|predicate)\b)", re.M)
ANNOTATION = re.compile(r"@open@(.*?)@close@([^@;]*)", re.S)
DEFINITION = re.compile(r"(?:@(\d+)@\s*)?\b(logic|predicate|lemma)\b")
DEFINED = re.compile(r"[^=(]*?(\w+)\s*(?:\{[^}]*\})?\s*[(=]")
CLAUSE = re.compile(r"\b(requires|ensures|assigns|terminates|exits|behavior|assumes)\b")
LABELS = re.compile(r"(?:\s*\w+\s*:)*")
NAME = re.compile(r"(?<![.>\\\w])\w+|(?<=[^-]>)\w+")
DECLARED = re.compile(r"\b(pp_\w+)\s*\(")


@dataclass(frozen=True)
class Note:
    """The comment above a definition."""

    place: Place
    text: str


@dataclass(frozen=True)
class Statement:
    function: str
    label: str  # the postcondition's first name, if it has one
    note: Note | None  # None if its name is the id


@dataclass
class _Definition:
    notes: set[Note] = field(default_factory=set)
    uses: set[str] = field(default_factory=set)


def _as_code(text: str, file: str, notes: list[Note]) -> str:
    def annotation(comment: re.Match[str]) -> str:
        def mark(found: re.Match[str]) -> str:
            line = text.count("\n", 0, comment.start(2) + found.start()) + 1
            notes.append(Note(Place(file, line), " ".join(found[1].replace("//", " ").split())))
            return f"@{len(notes) - 1}@ "

        if not comment[1]:
            return " "
        body = NOTED.sub(mark, comment[2]) if file.startswith("spec/") else comment[2]
        return f"@open@ {re.sub('//.*', '', body)} @close@"

    return COMMENT.sub(annotation, text)


def _preprocess(source: Path, compiler: str, notes: list[Note]) -> str:
    public = source / "include/poolproof"
    headers = {path: path.relative_to(public) for path in public.glob("*.h")}
    unit = "".join(f'#include "poolproof/{name}"\n' for name in sorted(headers.values()))
    headers |= {path: path.relative_to(public) for path in public.glob("typed/*.h")}
    claims = [
        path for path in source.glob("spec/**/*.h") if path.parent.name not in ("trusted", "caller")
    ]
    headers |= {path: path.relative_to(source) for path in claims}
    with TemporaryDirectory() as folder:
        for path, name in headers.items():
            copy = Path(folder, "poolproof", name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(_as_code(path.read_text(), str(path.relative_to(source)), notes))
        command = [*shlex.split(compiler), "-E", "-P", "-w", f"-I{folder}", "-xc", "-"]
        done = subprocess.run(command, input=unit, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout


def _postconditions(annotation: str) -> Iterator[tuple[list[str], str]]:
    """The names and the predicate of each."""
    parts = CLAUSE.split(annotation)
    for keyword, clause in zip(parts[1::2], parts[2::2], strict=True):
        if keyword == "ensures" and (labels := LABELS.match(clause)):
            yield labels[0].replace(":", " ").split(), clause[labels.end() :]


def _reached(text: str, definitions: dict[str, _Definition]) -> set[str]:
    found: set[str] = set()
    waiting = set(NAME.findall(text))
    while waiting := (waiting & definitions.keys()) - found:
        found |= waiting
        waiting = {used for name in waiting for used in definitions[name].uses}
    return found


def read_statements(source: Path, compiler: str) -> dict[str, set[Statement]]:
    """By the id of the rule."""
    notes: list[Note] = []
    annotations = ANNOTATION.findall(_preprocess(source, compiler, notes))
    definitions: dict[str, _Definition] = defaultdict(_Definition)
    for annotation, _ in annotations:
        parts = DEFINITION.split(annotation)
        for number, keyword, text in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            if keyword != "lemma" and (head := DEFINED.match(text)):
                definitions[head[1]].uses |= set(NAME.findall(text[head.end() :]))
                definitions[head[1]].notes |= {notes[int(number)]} if number else set()

    statements = defaultdict(set)
    for annotation, after in annotations:
        declared = DECLARED.search(after)
        for labels, predicate in _postconditions(annotation) if declared else ():
            assert declared
            function, first = declared[1], labels[0] if labels else ""
            for label in labels:
                statements[label.replace("_", "-")].add(Statement(function, first, None))
            for name in _reached(predicate, definitions):
                for note in definitions[name].notes:
                    for cited in ID.findall(note.text):
                        statements[cited].add(Statement(function, first, note))
    return dict(statements)
