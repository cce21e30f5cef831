"""The scoreboard's pages, from the JSON reports of `poolproof run`."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote

from poolproof_adapters.case import Json

GENERATED = "<!-- Written by `make scoreboard`; do not edit. -->"
KINDS = {
    "wrong-answer": "Wrong answers",
    "refused-valid": "Valid input refused",
    "accepted-invalid": "Invalid input accepted",
    "crash": "Crashes",
}
SHOWN_VALUES = 24
SHOWN_CHARACTERS = 200


@dataclass(frozen=True)
class Entry:
    label: str
    report: Json
    waivers: list[Json]

    def reasons(self, finding: Json) -> list[str]:
        """What is on record for a finding; nothing unless each of its operators is covered."""
        found: list[str] = []
        for part in finding["parts"]:
            key = finding["dialect"], part["op"], part["cause"]
            reasons = [
                w["reason"] for w in self.waivers if (w["dialect"], w["op"], w["cause"]) == key
            ]
            if not reasons:
                return []
            found += reasons
        return list(dict.fromkeys(found))

    @property
    def unchecked(self) -> int:
        return sum(not self.reasons(finding) for finding in self.report["findings"])


def plain(text: str) -> str:
    """A backend's words must not become markup."""
    return re.sub(r"([\\`*\[\]<>|&~]|\b_|_\b)", r"\\\1", " ".join(text.split()))


def table(header: list[str], rows: Iterable[list[str]]) -> list[str]:
    return ["| " + " | ".join(row) + " |" for row in (header, ["---"] * len(header), *rows)]


def tensor_text(tensor: Json) -> str:
    text = f"{tensor['dtype']}[{','.join(map(str, tensor['shape']))}]"
    if "scale" in tensor:
        text += f" scale={tensor['scale']} zero_point={tensor['zero_point']}"
    values = tensor.get("data", [])
    shown = [f"{v:.9g}" if isinstance(v, float) else str(v) for v in values[:SHOWN_VALUES]]
    return " ".join([text, *shown, *["..."] * (len(values) > SHOWN_VALUES)])


def result_text(result: Json | None) -> str:
    if result is None:
        return "no answer is defined"
    if result["status"] == "ok":
        return "; ".join(map(tensor_text, result["outputs"]))
    error = " ".join(result.get("error", "").split())
    if len(error) > SHOWN_CHARACTERS:  # runtimes put the cause last, after paths and signatures
        error = "..." + error[-SHOWN_CHARACTERS:]
    return f"{result['status']}: {error}"


def case_lines(finding: Json) -> list[str]:
    case = finding["case"]
    op = f"{case['op']}-{case['opset']}" if "opset" in case else case["op"]
    attributes = case.get("attributes", {}).items()
    words = [f"{name}={json.dumps(value, separators=(',', ':'))}" for name, value in attributes]
    lines = {
        "case": " ".join([case["dialect"], op, *words]),
        "inputs": "; ".join(map(tensor_text, case["inputs"])),
        "expected": result_text(finding["expected"]),
        "actual": result_text(finding["actual"]),
    }
    if element := finding.get("element"):
        lines["first"] = "output {output}, element {cell}: {actual}, not {expected}".format(
            **element
        )
    lines["origin"] = finding["origin"]
    return [f"    {name:9}{text}" for name, text in lines.items()]


def finding_lines(entry: Entry, finding: Json) -> list[str]:
    operators = ", ".join(dict.fromkeys(part["op"] for part in finding["parts"]))
    title = f"{operators} ({finding['dialect']}): {finding['cause']}, {finding['count']:,} cases"
    reasons = " ".join(map(plain, entry.reasons(finding)))
    text = reasons or f"**Not checked.** The backend {plain(finding['summary'])}."
    return [f"### {plain(title)}", "", text, "", *case_lines(finding), ""]


def backend_page(entry: Entry) -> str:
    report = entry.report
    backend, suite = report["backend"], report["suite"]
    scope = f"Suite {suite['version']}, {suite['selection']}, digest {suite['digest']}."
    lines = [GENERATED, f"# {plain(backend['name'])} {plain(backend['version'] or '')}", ""]
    lines += [
        plain(scope),
        "",
        *(f"- Not tested: {plain(gap)}" for gap in report["not_tested"]),
        "",
    ]
    if report["conventions"]:
        rows = ([plain(c["question"]), plain(c["convention"])] for c in report["conventions"])
        lines += ["## Conventions", "", *table(["Open question", "It follows"], rows), ""]
    for kind, heading in KINDS.items():
        if findings := [finding for finding in report["findings"] if finding["kind"] == kind]:
            lines += [f"## {heading}", ""]
            for finding in findings:
                lines += finding_lines(entry, finding)
    return "\n".join(lines).rstrip() + "\n"


def index_row(entry: Entry) -> list[str]:
    report = entry.report
    counts = [f"{report['counts'][fate]:,}" for fate in ("pass", "fail", "crash", "unsupported")]
    kinds = Counter(finding["kind"] for finding in report["findings"])
    return [
        f"[{plain(entry.label)}]({quote(entry.label)}.md)",
        plain(report["backend"]["version"] or ""),
        ", ".join(sorted({row["dialect"] for row in report["operators"]})),
        *counts,
        " / ".join(str(kinds[kind]) for kind in KINDS),
        str(entry.unchecked),
    ]


def index_page(entries: list[Entry]) -> str:
    header = ["Backend", "Version", "Dialects", "Pass", "Fail", "Crash", "Unsupported"]
    header += ["Findings", "Unchecked"]
    lines = [
        GENERATED,
        "# Scoreboard",
        "",
        *table(header, map(index_row, entries)),
        "",
        "Findings are counted as wrong answers / valid input refused / invalid input accepted /",
        "crashes. Cases aim at corners, so a count of failures is not a rate of failure in use.",
        "",
        "A backend's page gives the run's scope, and for each finding its reason and minimal case.",
        "`poolproof run --backend NAME --case ORIGIN` repeats the case that it was shrunk from.",
        "[Testing against real systems](../peers.md) says how the findings were checked.",
    ]
    return "\n".join(lines) + "\n"
