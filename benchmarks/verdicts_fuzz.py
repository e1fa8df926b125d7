"""Feeds `graders.check` arbitrary text. Stops at an exception, and saves each slow verdict.

pip install atheris
python -m benchmarks.verdicts_fuzz -max_total_time=600 -len_control=0 -rss_limit_mb=1000
"""

import sys
import time
from pathlib import Path
from typing import Any

import atheris

with atheris.instrument_imports(include=["graders"]):
    from graders import check

# Coverage counters slow the grader down, so a slow verdict is saved to be timed without them.
_SLOW_SECONDS = 0.25

_GLM = {"y": "count[n]", "X": "real[n,p]", "beta": "real[p]"}
_PARTS: list[tuple[str, dict[str, Any]]] = [
    ("log(2) - 4", {"labels": ["L", "log L"]}),
    ("exp(-900)", {"tolerance": "3 sf", "form": "decimal"}),
    ("0", {"decimal_comma": True, "tolerance": "exact"}),
    ("[1/2, 2, log(3)]", {}),
    ("[[1, 2], [3, 4]]", {"tolerance": "2 dp"}),
    ("x", {"variables": {"x": "real"}}),
    ("y*log(mu) - mu", {"variables": {"y": "count", "mu": "positive"}, "up_to": "constant"}),
    (
        "x^n/sigma2",
        {"variables": {"x": "(0, 1]", "n": "1..6", "sigma2": "positive"}, "up_to": "factor"},
    ),
    ("sum(y*(X@beta))", {"variables": _GLM}),
    ("y - X@beta", {"variables": _GLM, "tolerance": "1%"}),
    ("2*exp(-4)", {}),
]
# Each byte past ASCII stands for one of these, so that mutations soon reach the whole grammar.
_SPELLINGS = r"""
    exp( log( ln sqrt( sin tanh( erf( asin( acosh( gamma( lgamma( choose( floor( abs( max( min(
    sum( prod( mean( c( t( dot( root( xlogy( beta( length( lg( ,i,1,n) ,j,1,i) ,k,1,99) _i _j
    _{ij} [i] [i,] ^T ^( ^{ ^-1 9^9 10^ 1e-9 e999 0,5 1,000 0.5 400! 1:9 5C2 mu beta sigma pi
    ybar .sum() .T np. %*% \frac{ }{ \sqrt[ \binom \sum_{i=1}^n \prod_ \left( \right) \left|
    \right| \cdot \times \approx \bar \hat{ \mathrm{ \begin{pmatrix} \end{pmatrix} \\ \over
    \choose \log_ \, [1] >>> Σ Π √ ∛ ² ⁻¹ ⁿ ᵀ ᵢ ₁ ½ − × · ≈ μ β π ȳ ° ⌊ ⌋ ∝ ０ … +x-x *1 /0 )))
    (((
"""
_PIECES = _SPELLINGS.split()


def text_of(data: bytes) -> str:
    if data[0] >= 240:
        return data[1:].decode("utf-8", "surrogateescape")
    return "".join(chr(b) if b < 128 else _PIECES[b % len(_PIECES)] for b in data[1:])


def mark(data: bytes) -> None:
    if not data:
        return
    reference, options = _PARTS[data[0] % len(_PARTS)]
    start = time.process_time()
    verdict = check(reference, text_of(data), **options)
    _ = verdict.reading, verdict.feedback, verdict.counterexample
    if time.process_time() - start > _SLOW_SECONDS:
        with Path("slow-verdicts.txt").open("a", encoding="utf-8") as slow:
            print(repr((reference, text_of(data), options)), file=slow)


if __name__ == "__main__":
    atheris.Setup(sys.argv, mark)
    atheris.Fuzz()
