"""The parser: clean text in, a tree out, by recursive descent.

Each function that reads a rule has that rule as its docstring. From the top down, the rules are in
`sides`, `operators` and `atoms`, and then in `calls`, `big_operators`, `names` and `numbers`. The
other modules settle what has been read: `signatures`, `juxtaposition`, `indices` and `ellipsis`.
"""

from graders.syntax.grammar.sides import parse, parse_chain

__all__ = ["parse", "parse_chain"]
