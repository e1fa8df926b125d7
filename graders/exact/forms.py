"""Exact forms such as log(2) - 4, kept as sums of rational multiples of products of atoms.

The atoms are logs of primes, exponentials of products, and anything else as a sealed tree. That
is enough for exp(2 log 3 - 4) to become 9 exp(-4), at a small fraction of SymPy's cost.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from typing import TypeAlias

from flint import fmpq, fmpz

from graders.errors import TooHard
from graders.syntax.printing import to_text
from graders.syntax.tree import Call, Node, Num, add, multiply, negate, rational

_LONGEST_ATOM = 500_000
_LONGEST_RATIONAL = 20_000
_DIGITS_FOR_A_PRIME = 3
_MOST_COPIES = 8
_ZERO, _ONE = fmpq(0), fmpq(1)


class Atom(str):
    """A factor that is not taken apart, such as log(2). It sorts and hashes as its own text."""

    tree: Node
    # At most one of these is set: the atom is exp(exponent), or log(argument).
    exponent: Monomial | None = None
    argument: Exact | None = None
    prime = 0

    @staticmethod
    def of(tree: Node) -> Atom:
        atom = Atom(to_text(tree))
        if len(atom) > _LONGEST_ATOM:
            raise TooHard("has an exact form that is too long")
        atom.tree = tree
        return atom


Power: TypeAlias = int | Fraction
Monomial: TypeAlias = tuple[tuple[Atom, Power], ...]


class Exact:
    """A number as a sum of monomials, each with a rational coefficient."""

    def __init__(self, terms: dict[Monomial, fmpq], decimal: bool = False) -> None:
        self.terms = terms
        # What was made from decimals prints in decimals: 0.7 rather than 7/10.
        self.decimal = decimal
        self.rational = _ZERO if not terms else terms.get(()) if len(terms) == 1 else None

    @cached_property
    def size(self) -> int:
        """About how many characters it takes to write."""
        terms = self.terms.items()
        return sum(1 + c.height_bits() // 3 + sum(len(atom) for atom, _ in m) for m, c in terms)

    @cached_property
    def tree(self) -> Node:
        return _sum_tree(self.terms, self.decimal)


def number(value: fmpq, decimal: bool = False) -> Exact:
    return Exact({(): value} if value else {}, decimal)


def sealed(tree: Node) -> Exact:
    return Exact({((Atom.of(tree), 1),): _ONE})


def total(values: Iterable[Exact]) -> Exact:
    terms: dict[Monomial, fmpq] = {}
    decimal = False
    for value in values:
        decimal = decimal or value.decimal
        for monomial, coefficient in value.terms.items():
            if monomial not in terms or (coefficient := _bounded(terms[monomial] + coefficient)):
                terms[monomial] = coefficient
            else:
                del terms[monomial]
    return Exact(terms, decimal)


def negative(value: Exact) -> Exact:
    return Exact({monomial: -c for monomial, c in value.terms.items()}, value.decimal)


def product(a: Exact, b: Exact) -> Exact:
    if len(a.terms) > len(b.terms) or (len(b.terms) == 1 and () in b.terms):
        a, b = b, a
    decimal = a.decimal or b.decimal
    if not a.terms or not b.terms:
        return Exact({}, decimal)
    if len(a.terms) > 1 or (len(b.terms) > _MOST_COPIES and () not in a.terms):
        # Multiplying out could double the length at every step, or copy a long factor many times.
        return product(_as_one_term(a), _as_one_term(b))
    [(monomial, coefficient)] = a.terms.items()
    if not monomial:
        return Exact({m: _bounded(coefficient * c) for m, c in b.terms.items()}, decimal)
    return total(_term(coefficient * c, (*monomial, *m), decimal) for m, c in b.terms.items())


def product_of(values: Sequence[Exact]) -> Exact:
    """Several sums stay as factors, none of them multiplied out."""
    several = sum(len(value.terms) > 1 for value in values) > 1
    return reduce(product, map(_as_one_term, values) if several else values)


def quotient(a: Exact, b: Exact) -> Exact:
    return product(a if b.rational is not None else _as_one_term(a), whole_power(b, -1))


def whole_power(base: Exact, n: int) -> Exact:
    """The caller has ruled out a negative power of zero."""
    if n in (0, 1) or not base.terms:
        return base if n else number(_ONE)
    [(monomial, coefficient)] = _as_one_term(base).terms.items()
    if (coefficient.height_bits() - 1) * abs(n) > _LONGEST_RATIONAL:
        return sealed(Call("^", (base.tree, rational(fmpq(n)))))
    scale = coefficient ** (n % 2 if abs(coefficient) == 1 else n)
    return _term(scale, [(atom, power * n) for atom, power in monomial], base.decimal)


def exp(value: Exact) -> Exact:
    factors, unwrapped = [], []
    for monomial, coefficient in value.terms.items():
        argument = monomial[0][0].argument if len(monomial) == 1 and monomial[0][1] == 1 else None
        if argument is not None and coefficient.q == 1:
            unwrapped.append(whole_power(argument, int(coefficient.p)))
        else:
            factors.append((_exp_atom(monomial), _power(coefficient)))
    return reduce(product, unwrapped, _term(_ONE, factors, value.decimal))


def log(value: Exact) -> Exact:
    """The caller has checked that the value is positive."""
    # Split into primes, log(0.55) would no longer look like the number in the question.
    if len(value.terms) == 1 and not (value.decimal and value.terms.get((), _ONE).q != 1):
        [(monomial, coefficient)] = value.terms.items()
        exponents = [
            (atom.exponent, power) for atom, power in monomial if atom.exponent is not None
        ]
        if len(exponents) == len(monomial) and coefficient.height_bits() <= 64:
            terms = {m: fmpq(power.numerator, power.denominator) for m, power in exponents}
            above, below = _log_of_whole(int(coefficient.p)), _log_of_whole(int(coefficient.q))
            return total([above, negative(below), Exact(terms, value.decimal)])
    atom = Atom.of(Call("log", (value.tree,)))
    atom.argument = value
    return Exact({((atom, 1),): _ONE}, value.decimal)


def _log_of_whole(n: int) -> Exact:
    return Exact({((_log_atom(int(p)), 1),): fmpq(times) for p, times in fmpz(n).factor()})


# Making an atom means printing it, and the same few recur in every draw.
@lru_cache(maxsize=1024)
def _log_atom(prime: int) -> Atom:
    atom = Atom.of(Call("log", (Num(fmpq(prime)),)))
    atom.prime = prime
    return atom


@lru_cache(maxsize=1024)
def _exp_atom(exponent: Monomial) -> Atom:
    atom = Atom.of(Call("exp", (_term_tree(exponent, _ONE, decimal=False),)))
    atom.exponent = exponent
    return atom


def _logged_prime(monomial: Monomial | None) -> int:
    """p if the monomial is log(p), else 0."""
    return monomial[0][0].prime if monomial and len(monomial) == 1 and monomial[0][1] == 1 else 0


def _power(value: fmpq) -> Power:
    return int(value.p) if value.q == 1 else Fraction(int(value.p), int(value.q))


def _bounded(value: fmpq) -> fmpq:
    if value.height_bits() > _LONGEST_RATIONAL * 2:
        raise TooHard("holds a number that is too large")
    return value


def _term(coefficient: fmpq, factors: Iterable[tuple[Atom, Power]], decimal: bool) -> Exact:
    powers: dict[Atom, Power] = {}
    for atom, power in factors:
        powers[atom] = powers.get(atom, 0) + power
    for atom, power in powers.items():
        # exp(2.5 log 3) is 9 sqrt(3).
        if (prime := _logged_prime(atom.exponent)) and -256 <= power * prime.bit_length() <= 256:
            whole, powers[atom] = divmod(power, 1)
            coefficient *= fmpq(prime) ** int(whole)
    monomial = tuple(sorted(item for item in powers.items() if item[1]))
    return Exact({monomial: _bounded(coefficient)}, decimal)


def _as_one_term(value: Exact) -> Exact:
    if len(value.terms) <= 1:
        return value
    content = _ONE if value.decimal else reduce(fmpq.gcd, value.terms.values())
    inner = Exact({m: c / content for m, c in value.terms.items()}, value.decimal)
    return Exact({((Atom.of(inner.tree), 1),): content}, value.decimal)


def _sum_tree(terms: dict[Monomial, fmpq], decimal: bool) -> Node:
    logs, rest = {}, []
    for monomial, c in terms.items():
        if prime := _logged_prime(monomial):
            logs[prime] = c
        elif monomial:
            rest.append((c < _ZERO, _term_tree(monomial, abs(c), decimal)))
    if (constant := terms.get(())) is not None:
        rest.append((constant < _ZERO, _number_tree(abs(constant), decimal)))
    signed = _log_trees(logs, decimal) + rest if logs else rest
    if len(signed) > 1 and signed[0][0]:
        signed.sort(key=lambda term: term[0])
    return add([negate(tree) if is_negative else tree for is_negative, tree in signed])


def _log_trees(logs: dict[int, fmpq], decimal: bool) -> list[tuple[bool, Node]]:
    """log(9/2) while the fraction is short, and 7 log 3 - 5 log 2 when it is not."""
    above = below = 1
    for prime, c in logs.items():
        if c.height_bits() > 6 or not (times := float(c)).is_integer() or abs(times) >= 40:
            break
        above, below = above * prime ** int(max(times, 0)), below * prime ** int(max(-times, 0))
    else:
        if len(str(above * below)) <= _DIGITS_FOR_A_PRIME * len(logs) + 1:
            argument = fmpq(below) if above == 1 else fmpq(above, below)
            return [(above == 1, Call("log", (_number_tree(argument, decimal),)))]
    return [
        (c < 0, _term_tree(((_log_atom(p), 1),), abs(c), decimal)) for p, c in sorted(logs.items())
    ]


def _term_tree(monomial: Monomial, size: fmpq, decimal: bool) -> Node:
    if not monomial:
        return _number_tree(size, decimal)
    written = _number_tree(size, decimal)
    top, bottom = written.args if isinstance(written, Call) else (written, None)
    above = [] if isinstance(top, Num) and top.value == 1 else [top]
    below = [bottom] if bottom else []
    exponent: dict[Monomial, fmpq] = {}
    radicand = 1
    for atom, power in monomial:
        exact_power = fmpq(power.numerator, power.denominator)
        if prime := _logged_prime(atom.exponent):
            if power * 2 == 1:
                radicand *= prime
            else:
                above.append(Call("^", (Num(fmpq(prime)), rational(exact_power))))
        elif atom.exponent is not None:
            exponent[atom.exponent] = exact_power
        else:
            raised = atom.tree if abs(power) == 1 else Call("^", (atom.tree, Num(abs(exact_power))))
            (above if power > 0 else below).append(raised)
    if radicand > 1:
        above.append(Call("sqrt", (Num(fmpq(radicand)),)))
    if exponent:
        above.append(Call("exp", (_sum_tree(exponent, decimal),)))
    return Call("/", (multiply(above), multiply(below))) if below else multiply(above)


def _number_tree(size: fmpq, decimal: bool) -> Node:
    if decimal and size.q != 1:
        for places in range(1, 25):
            if (scaled := size * 10**places).q == 1:
                digits = str(scaled).rjust(places + 1, "0")
                return Num(size, f"{digits[:-places]}.{digits[-places:]}")
    return rational(size)
