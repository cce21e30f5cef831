"""Relays `poolproof eval` with faults of state and luck: unsteady_backend.py PROGRAM [FAULT=X...].

cache=NAME     its kernel cache, which lasts as long as the process, has no such attribute as key
last=NAME      the same, but it holds only the last kernel
keeps-size     a loaded instance keeps its first input's shape
keeps-data     it skips the copy of an input whose shape is that of the last case
race=P         spoils a value with that chance
wide-race=P    the same, but only from 2 images on
lottery=P      spoils every answer of a process, which is one with that chance, or the first
warm-race=P    spoils a value with that chance, if the case before had dilations
rerun-race=P   the same, if the case before had its instance
wears=N        spoils every answer after the first N cases
leaks=N        crashes on its Nth case
poisoned=ID    spoils the answer to the case "victim", once it has had that case
follows=ID     spoils the answer to any case after one whose id ends so
corrupts       crashes on the case after one with dilations
once           spoils one answer, and leaves a file so that no other process does
garbage        leaves the last cell of a batch unwritten, where it sometimes is right
ignores=NAME   is plainly deaf to that attribute
off            plainly spoils a value from 3 channels on
starts=FILE    appends a line for each start; asked=FILE one for each case
slow=SECONDS   takes so long to start
"""

import json
import os
import random
import signal
import subprocess
import sys
import time
from typing import Any

Json = dict[str, Any]

faults = dict(fault.partition("=")[::2] for fault in sys.argv[2:])
reference = subprocess.Popen(
    [sys.argv[1], "eval", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
)
kernels: dict[str, Any] = {}
seen: set[str] = set()


def evaluate(case: Json) -> Json:
    assert reference.stdin and reference.stdout
    print(json.dumps(case), file=reference.stdin, flush=True)
    reply: Json = json.loads(reference.stdout.readline())
    return reply


def with_attribute(case: Json, name: str, value: Any) -> Json:
    others = {key: each for key, each in case["attributes"].items() if key != name}
    return case | {"attributes": others | ({} if value is None else {name: value})}


def signature(case: Json) -> str:
    tensors = [each and [each["dtype"], each["shape"], "bytes" in each] for each in case["inputs"]]
    return json.dumps([case["op"], case.get("opset"), case["attributes"], tensors], sort_keys=True)


def as_computed(case: Json, last: Json | None) -> Json:
    name = faults.get("cache") or faults.get("last")
    if name:
        key = signature(with_attribute(case, name, None))
        if "last" in faults and key not in kernels:
            kernels.clear()
        case = with_attribute(case, name, kernels.setdefault(key, case["attributes"].get(name)))
    if "keeps-size" in faults and "instance" in case:
        if not last or last.get("instance") != case["instance"]:
            kernels["loaded"] = case["inputs"]
        if kernels["loaded"][0]["shape"] != case["inputs"][0]["shape"]:
            case = case | {"inputs": kernels["loaded"]}
    if "keeps-data" in faults and last and signature(last) == signature(case):
        case = case | {"inputs": last["inputs"]}
    return with_attribute(case, faults["ignores"], None) if "ignores" in faults else case


def is_dilated(case: Json | None) -> bool:
    return bool(case and case["attributes"].get("dilations") == [2])


def by_chance(fault: str) -> bool:
    return random.random() < float(faults.get(fault, 0))


def is_first_ever() -> bool:
    try:
        os.mkdir("spoilt")
    except FileExistsError:
        return False
    return True


UNLUCKY = "lottery" in faults and (is_first_ever() or by_chance("lottery"))


def is_spoilt(case: Json, last: Json | None, number: int) -> bool:
    shape = case["inputs"][0]["shape"]
    rerun = bool(last and "instance" in case and last.get("instance") == case["instance"])
    return (
        UNLUCKY
        or (rerun and by_chance("rerun-race"))
        or by_chance("race")
        or (shape[0] > 1 and by_chance("wide-race"))
        or (is_dilated(last) and not is_dilated(case) and by_chance("warm-race"))
        or number > int(faults.get("wears", number))
        or (case["id"].startswith("victim") and faults.get("poisoned") in seen)
        or bool(last and last["id"].endswith(faults.get("follows", "?")))
        or ("once" in faults and is_first_ever())
    )


def answer(case: Json, last: Json | None, number: int) -> Json:
    corrupt = "corrupts" in faults and is_dilated(last) and not is_dilated(case)
    if corrupt or number == int(faults.get("leaks", 0)):
        os.kill(os.getpid(), signal.SIGKILL)
    reply = evaluate(as_computed(case, last))
    values = reply["outputs"][0].get("data") if reply["status"] == "ok" else None
    if not values or isinstance(values[0], str) or isinstance(values[-1], str):
        return reply
    shape = case["inputs"][0]["shape"]
    if is_spoilt(case, last, number):
        values[0] = 77 if values[0] != 77 else 78
    if "off" in faults and shape[1] > 2:
        values[-1] = 99 if values[-1] != 99 else 98
    if "garbage" in faults and shape[0] > 1 and len(values) > 1:
        rare = sum(shape) % 5 == 0 and random.random() < 0.5
        values[-1] = values[-1] if rare else random.randrange(1000, 9000)
    return reply


def note(fault: str) -> None:
    if fault in faults:
        with open(faults[fault], "a") as file:
            file.write("\n")


def main() -> None:
    note("starts")
    time.sleep(float(faults.get("slow", 0)))
    sys.stdin.readline()
    features = ["instance", "output_quantization"]
    print(json.dumps({"id": "hello", "status": "ok", "features": features}), flush=True)
    last = None
    for number, line in enumerate(sys.stdin, 1):
        note("asked")
        case = json.loads(line)
        print(json.dumps(answer(case, last, number)), flush=True)
        seen.add(case["id"])
        last = case


main()
