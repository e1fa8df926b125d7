"""Pools of one size and of ten times that: python -m benchmarks.pools"""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measure import call_times, quizgen, yardstick
from quizgen import load_bank
from quizgen.export.pools import write_pool


def pools(folder: Path) -> None:
    bank, sizes = load_bank(), (100, 1000)
    for lms in ("moodle", "canvas"):
        command = partial(quizgen, "pool", "poisson/total", "--format", lms, "--out", folder / lms)
        command("--count", "1")
        small, large = (command("--count", str(size)) for size in sizes)
        print(
            f"pool, {lms}: {small.seconds / yardstick():.1f} yardsticks for {sizes[0]:,}, and "
            f"{large.seconds / small.seconds:.1f} times that for {sizes[1]:,}, "
            f"in {large.megabytes:.0f} MB"
        )
        export = partial(write_pool, out=folder / lms, format=lms, count=20, seed=1)
        export(bank.values(), count=1)
        times = call_times(export, ([template] for template in bank.values()))
        ranked = sorted(zip(times, bank, strict=True))
        for label, (seconds, id) in (("median", ranked[len(bank) // 2]), ("slowest", ranked[-1])):
            print(f"  write_pool of 20, {label}: {seconds / yardstick():.2f} yardsticks ({id})")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        pools(Path(name))


if __name__ == "__main__":
    main()
