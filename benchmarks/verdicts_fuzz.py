"""Feeds `graders.check` arbitrary text. Stops at an exception, and saves each slow verdict.

pip install atheris
python -m benchmarks.verdicts_fuzz -max_total_time=600 -max_len=3000 -rss_limit_mb=1000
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
]
# Each byte past ASCII stands for one of these, so that mutations soon reach the whole grammar.
_PIECES = [r"exp(", r"log(", r"ln", r"sqrt(", r"sin", r"tanh(", r"erf(", r"asin(", r"acosh(", r"gamma(", r"lgamma(", r"choose(", r"floor(", r"abs(", r"max(", r"min(", r"sum(", r"prod(", r"mean(", r"c(", r"t(", r"dot(", r"root(", r"xlogy(", r"beta(", r"length(", r"lg(", r",i,1,n)", r",j,1,i)", r",k,1,99)", r"_i", r"_j", r"_{ij}", r"[i]", r"[i,]", r"^T", r"^(", r"^{", r"^-1", r"9^9", r"10^", r"1e-9", r"e999", r"0,5", r"1,000", r"0.5", r"400!", r"1:9", r"5C2", r"mu", r"beta", r"sigma", r"pi", r"ybar", r".sum()", r".T", r"np.", r"%*%", r"\frac{", r"}{", r"\sqrt[", r"\binom", r"\sum_{i=1}^n", r"\prod_", r"\left(", r"\right)", r"\left|", r"\right|", r"\cdot", r"\times", r"\approx", r"\bar", r"\hat{", r"\mathrm{", r"\begin{pmatrix}", r"\end{pmatrix}", r"\\", r"\over", r"\choose", r"\log_", r"\,", r"[1]", r">>>", r"Σ", r"Π", r"√", r"∛", r"²", r"⁻¹", r"ⁿ", r"ᵀ", r"ᵢ", r"₁", r"½", r"−", r"×", r"·", r"≈", r"μ", r"β", r"π", r"ȳ", r"°", r"⌊", r"⌋", r"∝", r"０", r"…", r"+x-x", r"*1", r"/0", r")))", r"((("]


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
