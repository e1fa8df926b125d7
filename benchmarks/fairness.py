"""The marks of simulated students on every template: python -m benchmarks.fairness [SEEDS]"""

import random
import sys

from quizgen import load_bank
from tests.problems.marking.fairness import Tally, play


def main(count: int) -> None:
    # New seeds each run, so that nothing can be tuned to them.
    rng, pooled, tallies = random.Random(), Tally(), {}
    for id, template in load_bank().items():
        tally = tallies[id] = Tally()
        play([template.draw(seed) for seed in rng.sample(range(10**9), count)], rng, tally)
        pooled.hits.update(tally.hits)
        pooled.chances.update(tally.chances)
    for what in sorted(pooled.chances):
        # A template's own share is rough with fewer than some hundreds of seeds.
        worst = max((t.rate(what), id) for id, t in tallies.items() if t.chances[what])
        share = f"{pooled.rate(what):8.2%} of {pooled.chances[what]:<8,.0f}"
        print(f"{what:34}{share}worst {worst[0]:6.1%} {worst[1] if worst[0] else ''}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 40)
