"""The faults of mock_backend.py's habit fault=NAME,NAME. Each may change the case before the
reference sees it, or the reply after."""

import os
import random
import signal
import string
import struct
import time


def shape_of(case):
    return case["inputs"][0]["shape"] if case["inputs"] else []


def is_dilated(case):
    dilations = case["attributes"].get("dilations")
    return isinstance(dilations, list) and any(each > 1 for each in dilations)


def values_of(reply):
    return (reply["outputs"][0].get("data") or []) if reply["status"] == "ok" else []


def same_without_dilation(case, reference):
    attributes, sizes = case["attributes"], shape_of(case)[2:]
    right = reference(case)
    if attributes.get("auto_pad") != "SAME_UPPER" or right["status"] != "ok":
        return right
    steps = attributes.get("strides", [1] * len(sizes))
    axes = zip(sizes, attributes["kernel_shape"], steps, strict=True)
    totals = [max((size - 1) // step * step + kernel - size, 0) for size, kernel, step in axes]
    pads = [total // 2 for total in totals] + [total - total // 2 for total in totals]
    explicit = attributes | {"auto_pad": "NOTSET", "pads": pads, "ceil_mode": 0}
    if "ceil_mode" not in attributes:
        del explicit["ceil_mode"]
    wrong = reference(case | {"attributes": explicit}) if is_dilated(case) else right
    return wrong if wrong["status"] == "ok" else right


def never_empty(case, reference):
    reply = reference(case)
    for output in reply.get("outputs", []):
        if 0 in output["shape"][2:]:
            output["shape"][2:] = [max(size, 1) for size in output["shape"][2:]]
            if "data" in output:
                output["data"] = [0]
                for size in output["shape"]:
                    output["data"] *= size
    return reply


def no_dilation(case, reference):
    attributes = {name: each for name, each in case["attributes"].items() if name != "dilations"}
    return reference(case | {"attributes": attributes})


def narrow_average(case, reference):
    """Loses the last column, in the layers where a narrower window has the same padding."""
    attributes = case["attributes"]
    window = [attributes.get(name) for name in ("padding", "filter_width", "stride_w")]
    if case["op"] == "AVERAGE_POOL_2D" and window == ["SAME", 3, 2] and shape_of(case)[2] % 2 == 0:
        return reference(case | {"attributes": attributes | {"filter_width": 2}})
    return reference(case)


def dies(number, when):
    def fault(case, reference):
        if when(case):
            os.kill(os.getpid(), number)
        return reference(case)

    return fault


def confesses(when):
    crash = {"status": "crash", "error": "was killed by signal 11"}
    return lambda case, reference: crash | {"id": case["id"]} if when(case) else reference(case)


def asserts(check, when):
    error = f"was killed by signal 6; its last output:\nkernel.c:9: Assertion `{check}' failed."
    crash = {"status": "crash", "error": error}
    return lambda case, reference: crash | {"id": case["id"]} if when(case) else reference(case)


def refuses_dilation(quotation):
    def fault(case, reference):
        reply = reference(case)
        if reply["status"] != "ok" or not is_dilated(case):
            return reply
        error = f"error: could not lower the window {quotation(case)}"
        return {"id": case["id"], "status": "rejected", "error": error}

    return fault


def code_of(case):
    sizes = "x".join(map(str, shape_of(case)))
    names = " ".join(f"{name} = {each}" for name, each in case["attributes"].items())
    return f"at {id(case):#x}\n  %0 = pool(%arg0) {{{names}}} : tensor<{sizes}x{case['op']}>"


def spoils(when, change):
    def fault(case, reference):
        reply = reference(case)
        values = values_of(reply)
        if values and when(case) and not isinstance(values[-1], str):
            values[-1] = change(values[-1])
        return reply

    return fault


def some_units_up(value):
    (bits,) = struct.unpack("<I", struct.pack("<f", value))
    return struct.unpack("<f", struct.pack("<I", bits + 200))[0] if 1 < abs(value) < 99 else value


def is_float32(case, op):
    return case["op"] == op and case["inputs"][0]["dtype"] == "float32"


def one_odd_answer(case, reference):
    reply = reference(case)
    if case["id"] == "only":
        reply["outputs"][0] |= {"shape": [1, 1, 2], "data": [2, 4]}
    return reply


def slow_to_shrink(case, reference):
    time.sleep(1.1 * case["id"].endswith(".shrunk"))
    return reference(case)


FAULTS = {
    "slow-to-shrink": slow_to_shrink,
    "same-without-dilation": same_without_dilation,
    "never-empty": never_empty,
    "no-dilation": no_dilation,
    "narrow-average": narrow_average,
    "fpe-without-strides": dies(signal.SIGFPE, lambda case: "strides" not in case["attributes"]),
    "segv-in-3d": dies(signal.SIGSEGV, lambda case: len(shape_of(case)) == 5),
    "crash-in-3d": confesses(lambda case: len(shape_of(case)) == 5),
    "crash-on-uint8": confesses(lambda case: case["inputs"][0]["dtype"] == "uint8"),
    "quotes-ir": refuses_dilation(code_of),
    "quotes-a-name": refuses_dilation(
        lambda _: "of " + "".join(random.choices(string.ascii_lowercase, k=8))
    ),
    "slightly-off": spoils(lambda case: is_float32(case, "AveragePool"), some_units_up),
    "spoils-long-rows": spoils(lambda case: shape_of(case)[-1] > 2500, lambda value: value + 7),
    "spoils-last-cell": spoils(lambda case: shape_of(case)[0] > 1, lambda value: value + 7),
    "asserts-width": asserts("width % 7", lambda case: sum(shape_of(case)) % 7 == 0),
    "asserts-rows": asserts("rows % 5", lambda case: sum(shape_of(case)) % 5 == 0),
    "spoils-channels": spoils(lambda case: shape_of(case)[1] > 2, lambda value: value + 7),
    "one-odd-answer": one_odd_answer,
}


def answer_with(names, case, reference):
    """The first fault is the outermost."""
    if not names:
        return reference(case)
    return FAULTS[names[0]](case, lambda inner: answer_with(names[1:], inner, reference))
