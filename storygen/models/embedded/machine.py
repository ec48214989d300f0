"""What this process may use of the machine. A container's limits count."""

import math
import os
from importlib.util import find_spec
from pathlib import Path

_CGROUP = Path("/sys/fs/cgroup")


def cores() -> int:
    """Physical cores: llama.cpp's threads wait for each other, so one too many slows them all."""
    import psutil  # A hosted model's run is spared it.

    asked = os.environ.get("OMP_NUM_THREADS", "")
    limits = [psutil.cpu_count(logical=False) or os.cpu_count() or 1]
    if asked.isdecimal():
        limits.append(int(asked))
    if hasattr(os, "sched_getaffinity"):
        limits.append(len(os.sched_getaffinity(0)))
    if quota := _limit("cpu.max"):
        limits.append(math.ceil(quota[0] / quota[1]))
    return max(1, min(limits))


def free_memory() -> int:
    import psutil

    return min([psutil.virtual_memory().available, *_limit("memory.max")])


def cannot_run() -> str | None:
    """Why llama.cpp would not run here. On a CPU that lacks its instructions, it would kill the process."""
    if find_spec("xllamacpp") is None:
        return "its runtime, xllamacpp, is not installed, as it has no build for this system"
    import numpy

    missing = numpy.show_config(mode="dicts").get("SIMD Extensions", {}).get("not found", ())
    return "its runtime needs a processor with AVX2" if {"AVX2", "X86_V3"}.intersection(missing) else None


def gigabytes(size: int) -> str:
    return f"{size / 1e9:.2f} GB"


def _limit(name: str) -> list[int]:
    try:
        return [int(field) for field in (_CGROUP / name).read_text().split()]
    except (OSError, ValueError):  # no such control, or "max"
        return []
