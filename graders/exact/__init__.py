"""Exact forms such as log(2) - 4, and authors' calculus through SymPy."""

from graders.exact.algebra import Algebra
from graders.exact.approximate import Approximate
from graders.exact.forms import Atom, Exact
from graders.exact.formulas import Form, tree_of

__all__ = ["Algebra", "Approximate", "Atom", "Exact", "Form", "tree_of"]
