"""What is timed: the workloads, and the studies that vary them."""

from dataclasses import dataclass, field, replace
from enum import IntEnum

LAYOUTS = ("nchw", "nhwc", "nchw16c")
BLOCK = 16
BOXES, POOLED, SAMPLING_RATIO, FEATURE_STRIDE = 300, 7, 2, 16


class Op(IntEnum):
    """As `enum op` in bench/ours.c."""

    MAX = 0
    MAX_INDICES = 1
    MAX_U8 = 2
    MAX_BACKWARD = 3
    AVERAGE = 4
    GLOBAL_AVERAGE = 5
    ROI_MAX = 6
    PS_ROI_AVERAGE = 7
    ROI_ALIGN = 8
    COL2IM = 9


ROI_OPS = (Op.ROI_MAX, Op.PS_ROI_AVERAGE, Op.ROI_ALIGN)


@dataclass(frozen=True)
class Workload:
    """`channels` and `plane` are the image's, even where the image is the output."""

    name: str
    op: Op
    channels: int
    plane: tuple[int, ...]
    kernel: int = 1
    stride: int = 1
    pad: int = 0
    batch: int = 1

    @property
    def windows(self) -> tuple[int, ...]:
        if self.op == Op.GLOBAL_AVERAGE:
            return (1,) * len(self.plane)
        return tuple((size + 2 * self.pad - self.kernel) // self.stride + 1 for size in self.plane)

    @property
    def layouts(self) -> tuple[str, ...]:
        """Those in which some peer runs it."""
        return LAYOUTS[: 1 if self.op == Op.COL2IM else 2 if self.op in ROI_OPS else 3]


WORKLOADS = (
    Workload("resnet-stem", Op.MAX, 64, (112, 112), 3, 2, 1),
    Workload("stem-indices", Op.MAX_INDICES, 64, (112, 112), 3, 2, 1),
    Workload("stem-u8", Op.MAX_U8, 64, (112, 112), 3, 2, 1),
    Workload("stem-backward", Op.MAX_BACKWARD, 64, (112, 112), 3, 2, 1),
    Workload("vgg", Op.MAX, 64, (224, 224), 2, 2),
    Workload("inception", Op.AVERAGE, 192, (35, 35), 3, 1, 1),
    Workload("densenet", Op.AVERAGE, 128, (56, 56), 2, 2),
    Workload("global-average", Op.GLOBAL_AVERAGE, 2048, (7, 7)),
    Workload("yolo-spp-5", Op.MAX, 512, (20, 20), 5, 1, 2),
    Workload("yolo-spp-13", Op.MAX, 512, (20, 20), 13, 1, 6),
    Workload("c3d", Op.MAX, 128, (16, 56, 56), 2, 2),
    Workload("tesseract", Op.MAX, 16, (48, 1024), 3, 3),
    Workload("faster-rcnn", Op.ROI_MAX, 512, (38, 50)),
    Workload("r-fcn", Op.PS_ROI_AVERAGE, 1029, (38, 50)),
    Workload("roi-align", Op.ROI_ALIGN, 256, (50, 68)),
    Workload("col2im-3x3", Op.COL2IM, 64, (56, 56), 3, 1, 1),
    Workload("col2im-4x4", Op.COL2IM, 128, (32, 32), 4, 2, 1),
)

ODD_CHANNELS = (3, 17, 100)
ODD_PLANES = {
    "resnet-stem": (113, 101),
    "stem-indices": (113, 101),
    "stem-u8": (113, 101),
    "stem-backward": (113, 101),
    "inception": (37, 45),
    "global-average": (13, 19),
    "yolo-spp-13": (19, 27),
    "faster-rcnn": (41, 59),
    "roi-align": (47, 71),
    "col2im-3x3": (53, 61),
}
ODD = tuple(
    replace(each, name=f"{each.name}/{channels}", channels=channels, plane=ODD_PLANES[each.name])
    for each in WORKLOADS
    if each.name in ODD_PLANES
    for channels in ODD_CHANNELS
)


def tenfold(small: Workload) -> Workload:
    """Ten times the rows, or the channels where the rows would not make ten times the work."""
    name = f"{small.name}/x10"
    if small.op in (*ROI_OPS, Op.GLOBAL_AVERAGE):
        return replace(small, name=name, channels=10 * small.channels)
    return replace(small, name=name, plane=(10 * small.plane[0], *small.plane[1:]))


@dataclass(frozen=True)
class Study:
    """Each runs in a process of its own, since peers read their settings as they load."""

    workloads: tuple[Workload, ...] = WORKLOADS
    threads: int = 1
    path: str | None = None
    rounds: int = 4
    with_peers: bool = True
    environment: dict[str, str] = field(default_factory=dict)


STUDIES = {
    "one-thread": Study(rounds=9),
    "two-threads": Study(threads=2),
    "avx2": Study(
        path="avx2", environment={"ONEDNN_MAX_CPU_ISA": "AVX2", "ATEN_CPU_CAPABILITY": "avx2"}
    ),
    "batch-8": Study(tuple(replace(each, batch=8) for each in WORKLOADS), rounds=3),
    "odd": Study(ODD, rounds=3),
    "growth": Study(
        tuple(size for each in WORKLOADS for size in (each, tenfold(each))),
        rounds=3,
        with_peers=False,
    ),
}
