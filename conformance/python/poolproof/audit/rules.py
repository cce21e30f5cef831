"""The rules of spec/: each is a bullet that starts with its id."""

import re
from dataclasses import dataclass
from pathlib import Path

from .files import Place, read_lines

ID = re.compile(r"\b[A-Z][A-Z0-9]*(?:-[A-Z0-9]+)+\b")
DEFINITION = re.compile(rf"- \*\*({ID.pattern})\*\*(.*)")


@dataclass
class Rule:
    id: str
    place: Place
    text: str  # in Markdown


def read_rules(spec: Path) -> list[Rule]:
    found = []
    for page in sorted(spec.glob("*.md")):
        open_item = None
        for number, line in enumerate(read_lines(page), 1):
            if match := DEFINITION.match(line):
                open_item = Rule(match[1], Place(f"spec/{page.name}", number), match[2])
                found.append(open_item)
            elif open_item and (not line or line.startswith("  ")):
                open_item.text += "\n" + line[2:]
            else:
                open_item = None
    return found
