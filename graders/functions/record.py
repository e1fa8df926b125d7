"""All that is known about one function."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Literal

from graders.functions.values import Real

_MANY = 10_000


@dataclass(frozen=True)
class Function:
    """A function's names, its parameters and how it is worked out.

    A function of single numbers needs only a `definition` or `on_numbers`, and one of vectors a
    `definition` or `on_arrays`. One with no way to work it out is rewritten by the parser, or is
    among the `forms` of an evaluator.

    >>> pexp = Function("pexp", signature="q, rate=1", definition="1 - exp(-rate*q)")
    >>> pexp.parameters, pexp.arity
    ({'q': None, 'rate': '1'}, (1, 2))
    """

    name: str
    # Its other names, between spaces.
    spellings: str = ""
    _: KW_ONLY
    # As in R: "x, base=e". A default is a number, a word, e, TRUE, FALSE or NULL. A parameter
    # written "size=" may be left out, and then has no place in the tree. With any default,
    # arguments can be named. "..." is one or more.
    signature: str = "x"
    # A formula in the parameters.
    definition: str = ""
    # Takes a BallArithmetic and single numbers.
    on_numbers: Callable[..., Real] | None = None
    # Takes a Maths and whole vectors or matrices.
    on_arrays: Callable[..., object] | None = None
    # Takes long data as NumPy arrays, or a Fit. Without it, they go through the other rules.
    on_floats: Callable[..., object] | None = None
    # "entry" acts on each entry of a vector, and "total" reduces a vector to a number.
    acts_on: Literal["entry", "total", "array"] = "entry"
    # Forbidding that function forbids this one too.
    variant_of: str = ""
    authors_only: bool = False
    # Known only before a bracket, so that its name is free for other uses, and to a student only
    # where it is allowed.
    statistical: bool = False
    # Its values have no exact form.
    approximate: bool = False
    # The words that a parameter takes. The tree holds a word's position.
    words: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)

    @cached_property
    def parameters(self) -> dict[str, str | None]:
        """Each parameter, with the text of its default if it has one."""
        parts = (part.strip().partition("=") for part in self.signature.split(","))
        return {name: default if equals else None for name, equals, default in parts}

    @cached_property
    def in_tree(self) -> dict[str, str | None]:
        """The parameters of a statistical function that the parser does not rewrite as others."""
        return {k: v for k, v in self.parameters.items() if k not in ("ncp", "scale", "mu")}

    @cached_property
    def needs_floats(self) -> bool:
        """Whether even short vectors are worked out in floats, as for a fit."""
        return self.approximate and self.on_floats is not None

    @property
    def has_defaults(self) -> bool:
        return "=" in self.signature

    @cached_property
    def arity(self) -> tuple[int, int]:
        """The fewest arguments that it takes, and the most."""
        required = sum(default is None for default in self.parameters.values())
        return required, _MANY if "..." in self.parameters else len(self.parameters)
