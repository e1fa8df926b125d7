"""Runs every benchmark: python -m benchmarks"""

import subprocess
import sys
from importlib.util import find_spec

for name in ("speed", "verdicts", "practice", "pools", "papers", "course"):
    print(f"\n== {name}", flush=True)
    if name == "verdicts" and not (find_spec("calc") and find_spec("math_verify")):
        print('Skipped. Install the peers with: pip install -e ".[bench]"')
        continue
    # A process each, so that none inherits another's caches or memory.
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
