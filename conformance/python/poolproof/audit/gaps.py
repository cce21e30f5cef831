"""What no case reached, in words. What follows from a larger gap is not said again."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from .counts import BRANCHES, CONDITIONS, FUNCTIONS, LINES, PART, Item, Items
from .files import Place
from .sources import Source

LONGEST_QUOTE = 80


class Gap(NamedTuple):
    place: Place
    function: str
    measure: str
    text: str


def unmeasured(place: Place) -> Item:
    """Stands for the conditions of a decision that Clang cannot measure, so that they count."""
    return Item("", CONDITIONS, place)


def _quote(item: Item, sources: dict[str, Source]) -> str:
    assert item.span
    text = sources[item.span.file].text(item.span) if item.span.file in sources else ""
    if not text:
        return "a condition in a system header's macro"
    text = text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."
    in_macro = f", of the macro at {item.span.place}," if item.span.place != item.place else ""
    return f"`{text}`{in_macro}"


def _is_switch(item: Item, sources: dict[str, Source]) -> bool:
    span = item.span
    return span is not None and span.file in sources and sources[span.file].is_switched_on(span)


def _runs_of_lines(items: Items, idle: set[str]) -> Iterator[Gap]:
    lines = sorted(item for item in items if item.measure == LINES and item.function not in idle)
    for (function, _, ran), group in groupby(lines, lambda i: (i.function, i.place.file, items[i])):
        first, *others = (item.place for item in group)
        if not ran:
            which = f"lines {first.line} to {others[-1].line}" if others else "the line"
            yield Gap(first, function, LINES, f"{which} never ran")


def _gaps(items: Items, sources: dict[str, Source]) -> Iterator[Gap]:
    missed = {item for item, covered in items.items() if not covered}
    idle = {item.function for item in missed if item.measure == FUNCTIONS}
    idle -= {item.function for item in items.keys() - missed}  # a static one's name may recur
    yield from _runs_of_lines(items, idle)
    for item in missed:
        true, false = (item._replace(measure=BRANCHES, what=w) in missed for w in ("true", "false"))
        if item.measure == FUNCTIONS:
            text = f"the function {item.function} never ran"
        elif item == unmeasured(item.place):
            text = "Clang cannot measure this decision; give its inner one a variable of its own"
        elif Item(item.function, LINES, item.place) in missed:
            continue
        elif item.measure == BRANCHES and _is_switch(item, sources):
            # Clang counts the missing default as true, and all the cases together as false.
            text = f"{_quote(item, sources)} {'always' if true else 'never'} matched a case"
        elif item.measure == BRANCHES:
            text = f"{_quote(item, sources)} was never {'tested' if true and false else item.what}"
        elif item.what == PART:
            text = f"a part of {_quote(item, sources)} never changed the decision by itself"
        elif not (true or false):
            text = f"{_quote(item, sources)} never changed its decision by itself"
        else:
            continue
        yield Gap(item.place, item.function, item.measure, text)


def find_gaps(items: Items, sources: dict[str, Source]) -> list[Gap]:
    return sorted(set(_gaps(items, sources)))
