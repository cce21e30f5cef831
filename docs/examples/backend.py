"""A poolproof backend: ONNX's GlobalAveragePool in float32, with the standard library alone."""

import base64
import json
import math
import sys
from array import array
from typing import Any

HELLO = {
    "name": "example backend",
    "version": "1.0",
    "profile": {
        "dialects": ["onnx"],
        "ops": ["GlobalAveragePool"],
        "dtypes": ["float32"],
        "shape_inference": False,
        "validates": False,
    },
}


def global_average(x: dict[str, Any]) -> dict[str, Any]:
    batch, channels, *plane = x["shape"]
    values = array("f", base64.b64decode(x["bytes"]))
    cells = math.prod(plane)
    means = [sum(values[i * cells : (i + 1) * cells]) / cells for i in range(batch * channels)]
    return {"dtype": "float32", "shape": [batch, channels] + [1] * len(plane), "data": means}


for line in sys.stdin:
    case = json.loads(line)
    reply = HELLO if case["op"] == "hello" else {"outputs": [global_average(case["inputs"][0])]}
    print(json.dumps({"id": case["id"], "status": "ok", **reply}), flush=True)
