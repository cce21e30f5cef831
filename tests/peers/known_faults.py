"""Each real system, the sample that it is given, and what it is known to get wrong."""

import numpy as np
from survey import Fault, Peer

ORT = (
    Fault("pad", "", lambda t: t.said("Pad should be smaller")),
    Fault("same", "", lambda t: t.same and t.dilated),
    Fault("negsame", "", lambda t: t.negative_same and t.refused),
    Fault("over", "", lambda t: t.oversize),
    Fault(
        "col",
        "",
        lambda t: (
            t.op("Col2Im")
            and not t.invalid
            and t.case["inputs"][1]["shape"][0] != 2
            and max(t["dilations"] or [1]) > 1
        ),
    ),
    Fault(
        "nan", "", lambda t: t.op("MaxPool", "GlobalMaxPool", "MaxRoiPool") and t.holds(np.isnan)
    ),
    Fault(
        "inf", "", lambda t: t.op("MaxPool", "GlobalMaxPool", "MaxRoiPool") and t.holds(np.isneginf)
    ),
)
PEERS = (
    Peer("onnxruntime", "onnxruntime", "--dialect onnx --shard 1/6", ORT),
    Peer(
        "onnxruntime-1.24",
        "onnxruntime",
        "--dialect onnx --shard 1/6",
        ORT,
        python="/tmp/venv-ort124/bin/python",
    ),
    Peer("onnx-reference", "onnx-reference", "--dialect onnx --shard 1/20"),
    Peer("opencv", "opencv", "--dialect onnx --dtype float32 --shard 1/8"),
    Peer("openvino", "openvino", "--dialect openvino --shard 1/5"),
    Peer("openvino-onnx", "openvino", "--dialect onnx --shard 1/24"),
    Peer("pytorch", "pytorch", "--dialect pytorch,torchvision --shard 1/4"),
    Peer("litert", "litert", "--dialect tflite"),
    Peer("onednn", "onednn", "--dialect onednn"),
    Peer("darknet", "darknet", "--dialect darknet"),
)
