"""A backend that relays `poolproof eval`, with faults: mock_backend.py PROGRAM [HABIT...].

A case whose id is a key of MISHAPS suffers it. The habits, which touch every case:
  hello=JSON    answers hello with these keys
  banner        writes chatter around each answer
  say=TEXT      writes this to standard error before each answer
  no-dilation   ignores dilations
  fault=A,B     has these faults of mock_faults.py
  off=OP        adds 100 to the first value of that operator
  refuse=TEXT   refuses every case
  decline=OP    answers `unsupported` to that operator, or to the case whose id ends so
  channels=N    fails where the first input has N channels or more: as `how` says, with 12345.678
                for every value, by a `crash`, or by a `refusal`
  also=ID       fails on that case too
  only=WHAT     declines cases with values but the `first`, or those whose output is `empty`
  late          exits on the case after the one whose id is "poison"
  exit=ID       exits on that case
  kill-run=ID   on that case, kills the process that run.pid names, and removes the file
  once          cannot be started a second time
  record        appends each line that it is sent to sent.jsonl
"""

import json
import os
import signal
import subprocess
import sys
import time

import mock_faults

habits = dict(habit.partition("=")[::2] for habit in sys.argv[2:])


def say(reply):
    print(reply if isinstance(reply, str) else json.dumps(reply), flush=True)


def hang():
    with open("hanging.pid", "w") as file:
        file.write(str(subprocess.Popen(["sleep", "600"]).pid))
    time.sleep(600)


def leave_a_child():
    subprocess.Popen(["sleep", "600"])
    os._exit(4)


MISHAPS = {
    "exits": lambda: sys.exit("out of tiles"),
    "killed": lambda: os.kill(os.getpid(), signal.SIGKILL),
    "hangs": hang,
    "leaves-a-child": leave_a_child,
    "cut-off": lambda: say('{"id":"cut-off","status":"ok","outputs":[{"dty'),
    "short": lambda: say(
        {
            "id": "short",
            "status": "ok",
            "outputs": [{"dtype": "float32", "shape": [1, 1, 2], "data": [5]}],
        }
    ),
    "misnamed": lambda: say({"id": "another", "status": "unsupported"}),
    "confesses": lambda: say({"id": "confesses", "status": "crash", "error": "DMA fault"}),
}


def is_hit(case):
    shape = case["inputs"][0]["shape"] if case["inputs"] and case["inputs"][0] else []
    wide = "channels" in habits and len(shape) > 1 and shape[1] >= int(habits["channels"])
    return wide or habits.get("also") == case["id"]


def spoil(reply):
    if habits.get("how") == "crash":
        return {"id": reply["id"], "status": "crash", "error": "out of tiles"}
    if habits.get("how") == "refusal":
        return {"id": reply["id"], "status": "rejected", "error": f"no tile at {id(reply):#x}"}
    output = reply["outputs"][0]
    output["data"] = [12345.678] * len(output["data"])
    return reply


def answer(case, reference):
    if "refuse" in habits:
        return {"id": case["id"], "status": "rejected", "error": habits["refuse"]}
    if "decline" in habits and (
        habits["decline"] == case["op"] or case["id"].endswith("." + habits["decline"])
    ):
        return {"id": case["id"], "status": "unsupported"}
    if "no-dilation" in habits:
        case["attributes"].pop("dilations", None)

    def evaluate(asked):
        print(json.dumps(asked), file=reference.stdin, flush=True)
        return json.loads(reference.stdout.readline())

    faults = habits["fault"].split(",") if "fault" in habits else []
    reply = mock_faults.answer_with(faults, case, evaluate)
    if habits.get("off") == case["op"] and reply["status"] == "ok":
        values = reply["outputs"][0].get("data")
        if values and not isinstance(values[0], str):
            values[0] += 100
    if reply["status"] != "ok" or not reply["outputs"][0].get("data"):
        return reply
    if "only" in habits:
        wanted, habits["only"] = habits["only"] == "first", "empty"
        return reply if wanted else {"id": case["id"], "status": "unsupported"}
    return spoil(reply) if is_hit(case) else reply


def main():
    if "once" in habits:
        os.mkdir("started")
    command = [sys.argv[1], "eval", "-"]
    reference = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    previous = None
    for line in sys.stdin:
        case = json.loads(line)
        if "record" in habits:
            with open("sent.jsonl", "a") as file:
                file.write(line)
        if "banner" in habits:
            say('Runtime 3.1 ready\n{"level":"info","message":"tuning"}\n{unbalanced\n')
        if "say" in habits:
            print(habits["say"], file=sys.stderr, flush=True)
        if case["op"] == "hello":
            keys = json.loads(habits.get("hello", '{"name":"mock","version":"7"}'))
            say({"id": "hello", "status": "ok"} | keys)
        elif ("late" in habits and previous == "poison") or habits.get("exit") == case["id"]:
            sys.exit(3)
        elif habits.get("kill-run") == case["id"] and os.path.exists("run.pid"):
            with open("run.pid") as file:
                os.remove("run.pid")
                os.kill(int(file.read()), signal.SIGKILL)
        elif case["id"] in MISHAPS:
            MISHAPS[case["id"]]()
        else:
            reply = answer(case, reference)
            for _ in range(2 if case["id"] == "twice" else 1):
                say(reply)
        previous = case["id"]


main()
