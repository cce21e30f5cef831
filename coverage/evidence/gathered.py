"""Everything that the pages show, read once from the source tree and the build folder."""

from argparse import Namespace
from enum import Enum
from pathlib import Path

from poolproof.audit.page import State, worst

from evidence import misra
from evidence.claims import Statement, read_statements
from evidence.coverage_report import RESULTS, read_coverage
from evidence.functions import Function, read_functions
from evidence.gate import in_reference
from evidence.proofs import Proof, read_proof
from evidence.requirements import Requirement, trace
from evidence.runs import STAMP, WORK, Tests, read_cases, read_run
from evidence.tree import is_current, source_files

TARGETS = ("prove-full", "audit-cases", "check-valgrind", "mutation", "check-stack")


class Standing(Enum):
    """How far a rule is established."""

    VALUE = "value proved"
    SAFE = "safe only"
    TESTED = "tested"
    UNKNOWN = "evidence missing"


class Evidence:
    def __init__(self, arguments: Namespace) -> None:
        self.source: Path = arguments.source
        self.files = source_files(self.source)
        self.requirements, self.trace_faults = trace(self.source)
        self.runs = {target: read_run(target) for target in TARGETS}
        self.cases = read_cases(self.runs["audit-cases"])
        self.tests = Tests()
        self.tested_only = (self.source / "spec/only-tested.txt").read_text().split()
        self.proofs = {file: read_proof(self.source, file) for file in arguments.proved.split()}
        self.statements = read_statements(self.source, arguments.compiler)
        self.standard = (
            misra.read_standard(self.source) if is_current(misra.RESULT, STAMP) else None
        )
        self.coverage = None
        self.functions: list[Function] = []
        if all(is_current(Path("coverage", result), STAMP) for result in RESULTS):
            self.coverage = read_coverage(Path("coverage"), self.source, arguments.measured)
            graphs = WORK / "gcov/src"
            self.functions = read_functions(graphs, self.source, arguments.measured, self.files)
        for function in self.functions:
            function.cites &= self.requirements.keys()

    def proofs_of(self, function: Function) -> dict[str, Proof]:
        """For each of its names that is proved, a proof that covers it."""
        found = {}
        for name, units in function.units.items():
            proofs = [p for u in sorted(units) if (p := self.proofs.get(u)) and name in p.proved]
            if proofs:
                found[name] = proofs[0]
        return found

    def proof_status(self, function: Function) -> tuple[State, str]:
        proofs = self.proofs_of(function)
        if len(proofs) == len(function.units):
            return State.PASSED, "contract proved"
        # src/fast also holds the vector layer, of which the prover reads only the contracts.
        units = set().union(*function.units.values()) & self.proofs.keys()
        if all(self.proofs[unit] for unit in units):
            return State.NOTE, "only tested"
        return State.MISSING, "proof missing"

    def citing(self, requirement: Requirement) -> list[Function]:
        return [function for function in self.functions if requirement.id in function.cites]

    def is_proved(self, statement: Statement) -> bool:
        """A proof assumes the contracts of other files, so it stands only with all of them."""
        name = f"{statement.label}:" if statement.label else ""
        return all(self.proofs.values()) and any(
            clause.startswith(name)
            for proof in filter(None, self.proofs.values())
            for clause in proof.postconditions.get(statement.function, [])
        )

    def standing(self, requirement: Requirement) -> Standing:
        if not all(self.proofs.values()):
            return Standing.UNKNOWN
        if any(map(self.is_proved, self.statements.get(requirement.id, ()))):
            return Standing.VALUE
        if not self.functions:
            return Standing.UNKNOWN
        # The fast path is held to the reference, so it decides only for rules of its own.
        citing = self.citing(requirement)
        citing = [function for function in citing if in_reference(function.place.file)] or citing
        states = {self.proof_status(function)[0] for function in citing}
        return Standing.SAFE if states == {State.PASSED} else Standing.TESTED

    def test_state(self, requirement: Requirement) -> State:
        """Tests that the audit does not run are no evidence either way."""
        if not requirement.tests:
            return State.FAILED
        states = (self.tests.state(*test) for test in requirement.tests)
        return worst(state for state in states if state is not State.NOTE)
