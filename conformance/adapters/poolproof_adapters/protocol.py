"""The backend's side of the line protocol: one case in, one flushed result out."""

import json
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import ClassVar, TextIO, TypeVar

from .case import Case, Json, Tensor

Choice = TypeVar("Choice")


class Rejected(Exception):
    """The runtime says that the case is invalid."""


class Unsupported(Exception):
    """The runtime has no kernel for the case, or its interface cannot express it."""


class SetupError(Exception):
    """The adapter cannot start; the message tells the user what to change."""


class Backend(ABC):
    """One runtime. The keyword arguments of its constructor are the user's options."""

    dialects: ClassVar[tuple[str, ...]]
    version: str
    profile: Json | None = None

    @abstractmethod
    def run(self, case: Case) -> list[Tensor]:
        """Computes the outputs, or raises Rejected or Unsupported.

        Any other exception is a bug in the adapter and ends the process. Reporting it as a
        refusal would credit the runtime with a check that it never made.
        """


@contextmanager
def runtime_call(*unsupported_phrases: str) -> Iterator[None]:
    """Turns what a runtime raises into a refusal; it is `unsupported` if it holds a phrase."""
    try:
        yield
    except Exception as error:
        message = f"{type(error).__name__}: {' '.join(str(error).split())}"
        if any(phrase in message for phrase in unsupported_phrases):
            raise Unsupported(message) from error
        raise Rejected(message) from error


def choose(option: str, value: str, choices: Mapping[str, Choice]) -> Choice:
    if value not in choices:
        raise SetupError(f"{option} is '{value}'; it must be one of: {', '.join(choices)}")
    return choices[value]


def required(case: Case, *names: str) -> None:
    """For interfaces where an argument cannot be left out to see what the runtime says."""
    for name in names:
        if name not in case.attributes:
            raise Unsupported(f"the call cannot be made without {name}")


def answer(backend: Backend, name: str, line: str) -> Json:
    request: Json = {}
    try:
        request = dict(json.loads(line))
        if request.get("op") == "hello":
            return greeting(backend, name) | {"id": request.get("id")}
        case = Case.from_json(request)
    except (KeyError, OverflowError, TypeError, ValueError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else str(error)
        return {"id": request.get("id"), "status": "rejected", "error": f"malformed case: {cause}"}
    try:
        if case.dialect not in backend.dialects:
            raise Unsupported(f"{name} does not speak the {case.dialect} dialect")
        outputs = backend.run(case)
    except Rejected as refusal:
        return {"id": case.id, "status": "rejected", "error": str(refusal)}
    except Unsupported as refusal:
        return {"id": case.id, "status": "unsupported", "error": str(refusal)}
    return {"id": case.id, "status": "ok", "outputs": [output.to_json() for output in outputs]}


def greeting(backend: Backend, name: str) -> Json:
    hello = {"status": "ok", "name": name, "version": backend.version, "dialects": backend.dialects}
    return hello if backend.profile is None else hello | {"profile": backend.profile}


def take_standard_output() -> TextIO:
    """Keeps standard output for results; whatever a runtime prints goes to standard error."""
    results = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return results


def filled_lines(stream: Iterable[bytes]) -> Iterator[tuple[int, str]]:
    for number, raw in enumerate(stream, start=1):
        if line := raw.decode("utf-8-sig", errors="replace").strip():
            yield number, line


def serve(backend: Backend, name: str, results: TextIO) -> None:
    for _, line in filled_lines(sys.stdin.buffer):
        print(json.dumps(answer(backend, name, line)), file=results, flush=True)
