"""Times `poolproof verify` on one failing case of a million cells, beside `eval` on the same."""

import base64
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

PLANE, CHANNELS = [1, 1, 1000, 1000], [1, 16, 250, 250]
PADDED = {"kernel_shape": [3, 3], "pads": [1, 1, 1, 1]}
HALVING = {"kernel_shape": [2, 2], "strides": [2, 2]}
LAYERS: list[tuple[str, str, list[int], dict[str, Any], int]] = [
    ("2x2 maximum, stride 2", "MaxPool", PLANE, HALVING, 1),
    ("2x2 average, stride 2", "AveragePool", PLANE, HALVING, 1),
    ("global average", "GlobalAveragePool", PLANE, {}, 1),
    ("3x3 maximum, padded", "MaxPool", CHANNELS, PADDED, 1),
    ("3x3 average, padded", "AveragePool", PLANE, PADDED, 1),
    ("3x3 L2 norm, padded", "LpPool", CHANNELS, PADDED, 1),
    ("3x3 maximum, with wrong indices", "MaxPool", CHANNELS, PADDED, 2),
]


def timed(*command: str | Path) -> tuple[float, subprocess.CompletedProcess[bytes]]:
    """In seconds of processor time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, capture_output=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done


def spoilt(result: bytes, cells: slice) -> str:
    reply = json.loads(result)
    output = reply["outputs"][-1]
    values = np.frombuffer(base64.b64decode(output["bytes"]), output["dtype"]).copy()
    values[cells] += 7
    output["bytes"] = base64.b64encode(values.tobytes()).decode()
    return json.dumps(reply)


def measure(program: str, case: dict[str, Any], folder: Path) -> str:
    cases, results = folder / "cases.jsonl", folder / "results.jsonl"
    cases.write_text(json.dumps(case))
    evaluation, answer = timed(program, "eval", "--bytes", cases)
    columns = []
    for cells in (slice(-1, None), slice(None)):
        results.write_text(spoilt(answer.stdout, cells))
        seconds, done = timed(program, "verify", cases, results)
        if done.returncode != 1:
            sys.exit(done.stderr.decode())
        columns.append(f"{seconds:.1f} s, {seconds / evaluation:.1f}x")
    return " | ".join(columns)


def main() -> None:
    print("| Layer | One wrong cell | All wrong |\n|---|---|---|")
    for label, op, shape, attributes, outputs in LAYERS:
        values = np.random.default_rng(0).standard_normal(shape, np.float32)
        x = {"dtype": "float32", "shape": shape, "bytes": base64.b64encode(values.data).decode()}
        case = {"id": "large", "dialect": "onnx", "opset": 22, "op": op, "outputs": outputs}
        with tempfile.TemporaryDirectory() as folder:
            row = measure(
                sys.argv[1], case | {"attributes": attributes, "inputs": [x]}, Path(folder)
            )
        print(f"| {label} | {row} |", flush=True)


if __name__ == "__main__":
    main()
