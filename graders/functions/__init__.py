"""The function table: one record for each function, with its spellings, parameters and value.

It lies beneath both the parser and the evaluators, and knows nothing of trees. To add a function,
add its record to `elementary`, `arrays` or `statistics`, or to a new module listed here. Only
`graders` uses this package.
"""

from graders.functions.arrays import ARRAY_FUNCTIONS, ARRAY_OPERATORS
from graders.functions.distributions import DISTRIBUTION_FUNCTIONS
from graders.functions.elementary import ELEMENTARY_FUNCTIONS, SCALAR_OPERATORS
from graders.functions.families import DISTRIBUTIONS
from graders.functions.record import Function
from graders.functions.statistics import STATISTICAL_FUNCTIONS, STATISTICAL_OPERATORS

__all__ = [
    "ALLOWABLE",
    "CALCULUS",
    "DISTRIBUTION_PARAMETERS",
    "FUNCTIONS",
    "OPERATIONS",
    "Function",
]

# What can be called by name.
FUNCTIONS = {
    function.name: function
    for function in (
        *ELEMENTARY_FUNCTIONS,
        *ARRAY_FUNCTIONS,
        *DISTRIBUTION_FUNCTIONS,
        *STATISTICAL_FUNCTIONS,
    )
}
# All that a tree can apply.
OPERATIONS = FUNCTIONS | {
    op.name: op for op in (*SCALAR_OPERATORS, *ARRAY_OPERATORS, *STATISTICAL_OPERATORS)
}
# What a part may allow its students to call.
ALLOWABLE = frozenset(name for name, function in FUNCTIONS.items() if function.statistical)
DISTRIBUTION_PARAMETERS = {family.name: family.signature for family in DISTRIBUTIONS}
CALCULUS = frozenset({"diff", "integrate", "expand", "simplify"})
