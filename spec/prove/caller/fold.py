"""Rewrites a caller's goal so that Z3 can fold its constants. Usage: fold.py FILE.smt2

Each step drops a hypothesis, adds a hint, or puts a formula for an equivalent one.
"""

import re
import subprocess
import sys
from itertools import pairwise, product
from math import prod
from pathlib import Path
from typing import TypeAlias

Term: TypeAlias = str | list["Term"]

# No array in a public struct is longer.
SPELT_OUT = 13
# A shape has no more axes.
UNROLLED = 9
# Past this many instances, a quantifier over cells stays as it is.
MOST_CELLS = 256
SIMPLIFY = "(! simplify :blast_select_store true)"
FOLD = f"{SIMPLIFY} snf (repeat (then {SIMPLIFY} propagate-values solve-eqs) 24)"
Z3 = ["z3", "-smt2", "-in", "auto_config=false", "smt.mbqi=false", "rlimit=40000000"]
# The rest of WP's and Why3's facts match nearly any term, and a caller's goal does without them.
NEEDED = re.compile(
    r"Goal|(?!is_\w+_chunk|IsArray_)\w+['_]def|Q_(?!(Load|Array)_\w+_(update|eqmem|havoc)_)\w+"
    r"|fliteral_axiom|id_\w+|(lt|le|eq_to_real)_finite|is_not_finite|is_not_nan"
)


def parse(text: str) -> list[Term]:
    stack: list[list[Term]] = [[]]
    for token in re.findall(r"[()]|[^\s()]+", re.sub(r";.*", "", text)):
        if token == "(":
            stack.append([])
        elif token == ")":
            done = stack.pop()
            stack[-1].append(done)
        else:
            stack[-1].append(token)
    return stack[0]


def show(term: Term) -> str:
    return term if isinstance(term, str) else f"({' '.join(map(show, term))})"


def spell_out(term: Term) -> Term:
    """Gives a quantifier over a bounded integer its first instances, and keeps it for the rest."""
    if isinstance(term, str):
        return term
    term = [spell_out(part) for part in term]
    match term:
        case [("forall" | "exists") as kind, [[str(name), "Int"]], body] if body[
            0
        ] != "!" and re.search(rf"\(<=? \d+ {name}\)", show(body)):
            spelt: Term = ["and", ["<=", "0", name], ["<", name, str(SPELT_OUT)]]
            cases: list[Term] = [["let", [[name, str(i)]], body] for i in range(SPELT_OUT)]
            if kind == "forall":
                return ["and", *cases, [kind, term[1], ["or", spelt, body]]]
            return ["or", *cases, [kind, term[1], ["and", ["not", spelt], body]]]
    return term


def renamed(term: Term, old: str, new: str) -> Term:
    if isinstance(term, str):
        return new if term == old else term
    return [renamed(part, old, new) for part in term]


def defined_as(call: Term, axiom: Term) -> Term | None:
    """What `axiom` says that `call` equals, if it says just that."""
    match axiom:
        case ["!", inner, *_]:
            return defined_as(call, inner)
        case ["=", left, value] if left == call:
            return value
        case ["let", bound, inner] if within := defined_as(call, inner):
            return ["let", bound, within]
        case ["ite", test, yes, no]:
            branches = [found for branch in (yes, no) if (found := defined_as(call, branch))]
            return ["ite", test, *branches] if len(branches) == 2 else None
    return None


def macro(function: str, variables: list[Term], value: Term) -> Term:
    call = [function, *(variable[0] for variable in variables)]
    return ["assert", ["forall", variables, ["=", call, spell_out(value)]]]


def as_macros(declaration: list[Term], axiom: Term) -> list[Term] | None:
    """A function's definition, in the form that Z3 expands."""
    match declaration, axiom:
        case ["declare-fun", str(function), *sorts], ["forall", list(variables), body] if (
            value := defined_as([function, *(variable[0] for variable in variables)], body)
        ):
            if renamed(value, function, "") == value:
                return [macro(function, variables, value)]
            # Each step of a recursion calls a copy of the function, and the last copy is unknown.
            steps = [function, *(f"{function}!{depth}" for depth in range(UNROLLED))]
            copies: list[Term] = [["declare-fun", step, *sorts] for step in steps[1:]]
            return copies + [
                macro(step, variables, renamed(value, function, following))
                for step, following in pairwise(steps)
            ]
    return None


def array_macro(axiom: Term) -> Term:
    """WP says what the `n` elements of an array in memory are, and nothing of the rest."""
    match axiom:
        case ["forall", list(variables), ["!", ["=>", low, ["=>", high, equation]], *_]]:
            match equation:
                case ["=", ["select", [str(function), *names], "i"], element]:
                    first: Term = ["let", [["i", "0"]], element]
                    array: Term = [
                        "lambda",
                        [["i", "Int"]],
                        ["ite", ["and", low, high], element, first],
                    ]
                    typed = [next(pair for pair in variables if pair[0] == name) for name in names]
                    return macro(function, typed, array)
    return ["assert", axiom]


def with_macros(task: str) -> list[Term]:
    commands: list[Term] = []
    declared: list[Term] = []
    for paragraph in task.split("\n\n"):
        label = re.match(r"\s*;; (\S+)", paragraph)
        name = label[1] if label else ""
        for command in parse(paragraph):
            match command:
                case ["declare-fun", *_] if isinstance(command, list):
                    declared = command
                    commands.append(command)
                case ["assert", _] if not NEEDED.fullmatch(name):
                    pass
                case ["assert", axiom] if re.fullmatch(r"Q_Array_\w+_access", name):
                    commands.append(array_macro(axiom))
                case ["assert", axiom]:
                    commands += as_macros(declared, axiom) or [spell_out(command)]
                case ["check-sat"]:
                    pass
                case _:
                    commands.append(command)
    return commands


def each_cell(term: Term, outer: tuple[int, ...] = (0,) * 5) -> Term:
    """Gives a quantifier over cells an instance for each cell within the bounds that it names."""
    match term:
        case str():
            return term
        case ["forall", [[str(name), str(sort)]], body] if sort.endswith("_pp_cell"):
            body = body[1] if body[0] == "!" else body
            text = show(body)
            bounds = (re.findall(rf"<= (\d{{1,4}}) \(\w+_cell_{a} {name}\)", text) for a in "ncdhw")
            # A tap has its output's image and channel, and so no bounds of its own there.
            sizes = tuple(
                max(map(int, found), default=size)
                for found, size in zip(bounds, outer, strict=True)
            )
            if prod(sizes) <= MOST_CELLS:
                body = each_cell(body, sizes)
                instances: list[Term] = [
                    ["let", [[name, [f"{sort}1", *map(str, at)]]], body]
                    for at in product(*map(range, sizes))
                ]
                return ["and", term, *instances]
    return [each_cell(part, outer) for part in term]


def z3(commands: list[Term], last: str, *options: str) -> str:
    script = "\n".join(map(show, [*commands, last]))
    return subprocess.run([*Z3, *options], input=script, capture_output=True, text=True).stdout


def main() -> None:
    sys.setrecursionlimit(100_000)
    commands = with_macros(Path(sys.argv[1]).read_text())
    folded = z3(commands, f"(apply (then macro-finder {FOLD}) :print false :print_benchmark true)")
    commands = [
        command for command in commands if command[0] in ("declare-sort", "declare-datatypes")
    ]
    for command in parse(folded):
        match command:
            case ["assert", ["forall", [[_, "Int" | "addr"]], _]]:
                pass  # what was left over once its instances were spelt out
            case ["assert" | "declare-fun", *_]:
                commands.append(each_cell(command))
    print(z3(commands, f"(check-sat-using (then {FOLD} smt))", "-st"))


if __name__ == "__main__":
    main()
