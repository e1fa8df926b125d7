"""Speed and memory, as ratios from one run. Run each module with `python -m benchmarks.NAME`."""
