"""HTML pages with no script and nothing to fetch. A plain string is always text."""

import html
import posixpath
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from pathlib import Path
from urllib.parse import quote

STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; max-width: 72rem; margin: auto; padding: 1rem }
table { border-collapse: collapse; margin: 1rem 0 }
th, td { text-align: left; vertical-align: top; padding: 4px 10px; border-bottom: 1px solid #ccc }
td { overflow-wrap: break-word; max-width: 44rem }
pre { background: #f5f5f5; padding: .6rem; overflow-x: auto; font-size: 13px }
nav a { margin-right: 1rem }
:target { background: #fff3b0 }
.passed, .failed, .missing, .note { padding: 0 .35rem; border-radius: 3px; white-space: nowrap }
.passed { background: #d4f0d4 } .failed { background: #f8c8c8 } .missing { background: #ffe2a8 }
.note { background: #e8e8e8 }
.number { color: #777; user-select: none }
.gap { background: #f8c8c8 } .partly { background: #ffe2a8 } .absent { color: #888 }
.rule { white-space: pre-wrap }
.remark { font-family: system-ui, sans-serif; font-style: italic; color: #a00 }
"""


class Html(str):
    """Markup, which is not escaped again."""


class State(Enum):
    PASSED = "passed"
    NOTE = "note"  # neither evidence nor a lack of it
    MISSING = "missing"
    FAILED = "failed"


def worst(states: Iterable[State]) -> State:
    return max(states, key=list(State).index, default=State.MISSING)


def join(parts: Iterable[str], between: str = "") -> Html:
    return Html(between.join(p if isinstance(p, Html) else html.escape(p) for p in parts))


def tag(name: str, /, *parts: str, **attributes: str) -> Html:
    words = "".join(f' {key.rstrip("_")}="{html.escape(v)}"' for key, v in attributes.items())
    return Html(f"<{name}{words}>{join(parts)}</{name}>")


def badge(state: State, text: str = "") -> Html:
    return tag("span", text or state.value, class_=state.value)


def bullets(items: Iterable[str]) -> Html:
    return tag("ul", *(tag("li", item) for item in items))


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> Html:
    body = [tag("tr", *(tag("td", cell) for cell in row)) for row in rows]
    head = tag("tr", *(tag("th", each) for each in heads))
    return tag("table", join([head, *body], "\n")) if body else tag("p", "None.")


def facts(rows: Mapping[str, str]) -> Html:
    return tag("table", *(tag("tr", tag("th", k), tag("td", v or "-")) for k, v in rows.items()))


def numbered(number: int, *parts: str) -> Html:
    """A line of a listing, to which the anchor `L` and its number leads."""
    return tag("span", tag("span", f"{number:4}  ", class_="number"), *parts, id=f"L{number}")


class Page:
    def __init__(self, path: str, title: str) -> None:
        self.path, self.title = path, title
        self.parts: list[str] = []

    def href(self, target: str) -> str:
        """`target` is relative to the folder of all pages."""
        return quote(posixpath.relpath(target, posixpath.dirname(self.path) or "."), safe="/#")

    def link(self, target: str, text: str) -> Html:
        return tag("a", text, href=self.href(target))

    def add(self, *parts: str) -> None:
        self.parts += parts

    def section(self, heading: str, *parts: str) -> None:
        self.add(tag("h2", heading), *parts)

    def write(self, folder: Path, menu: dict[str, str]) -> None:
        head = tag(
            "head",
            Html('<meta charset="utf-8"><meta name="viewport" content="width=device-width">'),
            tag("title", self.title),
            tag("style", Html(STYLE)),
        )
        nav = tag("nav", join((self.link(target, text) for text, target in menu.items()), " "))
        body = tag("body", nav, tag("h1", self.title), join(self.parts, "\n"))
        (folder / self.path).parent.mkdir(parents=True, exist_ok=True)
        text = f"<!DOCTYPE html>\n{tag('html', head, body, lang='en')}\n"
        (folder / self.path).write_text(text, encoding="utf-8", errors="replace")
