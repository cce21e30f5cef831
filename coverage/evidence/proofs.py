"""What the prover left in proof/, file by file."""

import csv
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from evidence.tree import is_current

ASSUMED = "Considered valid"


@dataclass
class Proof:
    """Of one file. It exists only if every goal was proved, on the sources as they are."""

    summary: str
    smoke: str
    command: str
    log: Path
    proved: set[str] = field(default_factory=set)
    trusted: set[str] = field(default_factory=set)
    postconditions: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def _inputs(source: Path, file: str) -> list[Path]:
    rule = Path(f"proof/{file}.d").read_text().replace("\\\n", " ").partition("\n")[0]
    return [*map(Path, rule.split()[1:]), *source.glob("spec/prove/*")]


def _result(stamp: Path) -> str:
    """The count, and the time that the run took or the day of the run that was reused."""
    return stamp.read_text().partition(": ")[2].strip()


def _read_properties(proof: Proof, table: Path) -> None:
    with table.open(encoding="utf-8", newline="") as rows:
        for row in csv.DictReader(rows, delimiter="\t", quoting=csv.QUOTE_NONE):
            function, kind = row["function"], row["property kind"]
            if row["status"] == ASSUMED:
                if row["directory"].endswith("spec/trusted"):
                    proof.trusted.add(function)
            elif kind == "termination clause":
                proof.proved.add(function)
            elif kind.startswith("postcondition") and row["status"] == "Valid":
                proof.postconditions[function].append(row["property"])


def read_proof(source: Path, file: str) -> Proof | None:
    stamp, smoked = Path(f"proof/{file}.proved"), Path(f"proof/{file}.smoked")
    if not Path(f"proof/{file}.d").exists() or not is_current(stamp, *_inputs(source, file)):
        return None
    stem = f"proof/{file.replace('/', '-')}"
    proof = Proof(
        summary=_result(stamp),
        smoke=_result(smoked) if is_current(smoked, stamp) else "",
        command=Path(f"{stem}.command").read_text().strip(),
        log=Path(f"{stem}.log"),
    )
    _read_properties(proof, Path(f"{stem}.csv"))
    return proof
