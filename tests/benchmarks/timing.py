"""Timing that survives a busy machine: CPU time, contestants in turn, ratios within a round."""

import gc
import os
import platform
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import median, quantiles

TRIAL = "CARDKIT_BENCHMARK_TRIAL"  # set, it asks only whether each benchmark still runs
Work = Callable[[int], int]  # given a seed, does a little and says how much


def sized(full, trial):
    return trial if os.environ.get(TRIAL) else full


def rates(contestants: Mapping[str, Work], rounds: int) -> dict[str, list[float]]:
    """What each contestant gets done in a CPU second, in each round after one to warm up."""
    found: dict[str, list[float]] = {name: [] for name in contestants}
    for seed in range(rounds + 1):
        for name, work in contestants.items():
            gc.collect()
            start = time.process_time()
            done = work(seed)
            found[name].append(done / (time.process_time() - start))
    return {name: each[1:] for name, each in found.items()}


def ratio(ours: Sequence[float], theirs: Sequence[float]) -> str:
    """The median of the rounds' ratios, and the range of their middle half."""
    ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
    low, _, high = quantiles(ratios) if ratios[1:] else ratios * 3
    return f"{median(ratios):.2f}x ({low:.2f} to {high:.2f})"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, each row as soon as it is measured."""
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def machine() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text("utf-8").splitlines() if info.exists() else []
    names = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    processor = next(names, platform.machine())
    return f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}"
