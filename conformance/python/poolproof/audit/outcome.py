"""All that an audit found out, and its forms for a terminal and for scripts."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .counts import MEASURES, TITLES, Items, Tally, tally
from .gaps import Gap, find_gaps
from .rules import Rule
from .sources import Source

Report = dict[str, Any]  # as `run --json` writes it

STATUSES = {"pass": 0, "fail": 1, "inconclusive": 2}
EXERCISED = ("pass", "fail", "crash", "waived")
GAPS_SHOWN = 10


def _answered(report: Report) -> int:
    return sum(report["counts"][fate] for fate in ("pass", "fail", "unsupported"))


def _fates(report: Report) -> dict[str, tuple[str, int, int]]:
    """Waivers, which only one of the runs has, change none of these."""
    return {
        "{dialect} {op} {dtype}".format_map(row): (
            row["digest"],
            row["counts"]["pass"],
            row["counts"]["unsupported"],
        )
        for row in report["operators"]
    }


@dataclass
class Outcome:
    report: Report  # on the user's build
    measured: Report  # on Clang's
    cases_counted: int
    items: Items
    sources: dict[str, Source]
    prebuilt: list[str]
    rules: list[Rule]
    versions: dict[str, str]
    command: str

    @cached_property
    def gaps(self) -> list[Gap]:
        return find_gaps(self.items, self.sources)

    @cached_property
    def totals(self) -> dict[str, Tally]:
        return tally(self.items.items())

    @cached_property
    def left_out(self) -> list[tuple[str, range]]:
        return [(name, arm) for name, source in self.sources.items() for arm in source.left_out()]

    @cached_property
    def cited(self) -> dict[str, Report]:
        return {entry["id"]: entry for entry in self.report["requirements"]}

    def is_exercised(self, rule: Rule) -> bool:
        counts = self.cited.get(rule.id, {}).get("counts", {})
        return any(counts.get(fate) for fate in EXERCISED)

    @cached_property
    def doubts(self) -> list[str]:
        """Why the coverage may not be that of the cases behind the verdict."""
        doubts = []
        ours, theirs = _fates(self.measured), _fates(self.report)
        if differing := sorted(
            k for k in ours.keys() | theirs.keys() if ours.get(k) != theirs.get(k)
        ):
            more = f" and {len(differing) - 1} more" if len(differing) > 1 else ""
            doubts.append(
                f"the two builds fared differently, in {differing[0]}{more}; the kernel may depend "
                "on its compiler, on undefined behaviour or on luck"
            )
        if (lost := _answered(self.measured) - self.cases_counted) > 0:
            doubts.append(
                f"the counts of {lost} answered cases were not kept; the plugin must export "
                "poolproof_keep_counts, which a linker's version script may have hidden"
            )
        return doubts

    @property
    def uncounted(self) -> str:
        crashed = self.measured["counts"]["crash"]
        cases = "1 case" if crashed == 1 else f"{crashed} cases"
        text = f"{cases} crashed or hung, and what only such a case ran is not counted"
        return text if crashed else ""

    @property
    def status(self) -> int:
        return STATUSES[self.report["gate"]["verdict"]] or (2 if self.doubts else 0)

    def as_text(self) -> str:
        lines = [f"Coverage of the plugin's source, under {self.cases_counted} cases"]
        lines += [f"  {t:18}{self.totals[m]}" for t, m in zip(TITLES, MEASURES, strict=True)]
        lines += [f"  {gap.place}: {gap.text}" for gap in self.gaps[:GAPS_SHOWN]]
        if len(self.gaps) > GAPS_SHOWN:
            lines.append(f"  and {len(self.gaps) - GAPS_SHOWN} more that no case reached")
        if self.left_out:
            lines.append(f"  arms of #if that were not compiled, nor counted: {len(self.left_out)}")
        if self.uncounted:
            lines.append(f"  {self.uncounted}")
        lines += [f"COVERAGE IN DOUBT: {doubt}" for doubt in self.doubts]
        return "\n".join(lines)

    def as_json(self) -> dict[str, Any]:
        return {
            "version": 1,
            "status": self.status,
            "verdict": self.report["verdict"],
            "cases_waived": self.report["counts"]["waived"],
            "doubts": self.doubts,
            "cases_counted": self.cases_counted,
            "coverage": {
                m: {"covered": t.covered, "total": t.total} for m, t in self.totals.items()
            },
            "gaps": [
                {
                    "file": place.file,
                    "line": place.line,
                    "function": name,
                    "measure": m,
                    "text": text,
                }
                for place, name, m, text in self.gaps
            ],
            "not_compiled": [
                {"file": file, "line": arm[0], "last_line": arm[-1]} for file, arm in self.left_out
            ],
            "not_measured": self.prebuilt,
            "rules_exercised": [rule.id for rule in self.rules if self.is_exercised(rule)],
            "rules_not_exercised": [rule.id for rule in self.rules if not self.is_exercised(rule)],
            "tools": self.versions,
        }
