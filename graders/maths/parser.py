"""The grammar of expressions, by recursive descent. Each method's docstring gives its rule."""

from collections.abc import Collection

from graders.maths.atoms import AtomReader
from graders.maths.functions import FUNCTIONS, Function
from graders.maths.greek import LETTER_OF
from graders.maths.indices import bind_loose_index, indexed_by, last_index
from graders.maths.scope import Scope
from graders.maths.tokens import literal
from graders.maths.tree import (
    FOLDS,
    ONE,
    Call,
    E,
    Name,
    Node,
    Num,
    add,
    free_names,
    is_call,
    multiply,
    negate,
)

_CLOSERS = {"(": ")", "[": "]", "{": "}", "|": "|", "⟦": "⟧", "⌊": "⌋", "⌈": "⌉"}
_FENCED = {"|": "abs", "⟦": "abs", "⌊": "floor", "⌈": "ceil"}
_BRACKETS = ("(", "[", "{")
_BIG = {"Σ": "sum", "Π": "prod"}
_STARTS_FACTOR = frozenset(
    {"number", "name", "word", "function", "frac", "binom", "texroot", "√", "∛", *_BIG, *_CLOSERS}
)
_AFTER_ATOM = frozenset({"!", "%", "'", "[", "^"})
_RENAMED = {"dot": "@", "pow": "^", "c": "vector"}


class Parser(AtomReader):
    def __init__(
        self,
        text: str,
        scope: Scope,
        *,
        lists: bool = False,
        decimal_comma: bool = False,
        leanings: Collection[int] = (),
    ) -> None:
        super().__init__(text, scope, leanings, decimal_comma)
        self.lists = lists or scope.author
        self.inside_bars = False
        # The index of each sum that is being read, or "" where it is not known yet.
        self.open_indices: list[str] = []

    def whole(self) -> Node:
        """whole = items, as a vector if there are several"""
        self.commas_separate = self.lists
        items = self.items()
        node = items[0] if len(items) == 1 else Call("vector", tuple(items))
        if self.letters:
            node = (self.lists and bind_loose_index("each", node, self.scope)) or node
            for letter in sorted(free_names(node) & self.letters.keys()):
                if letter not in self.scope.shapes:
                    self._unbound(letter, node)
        return node

    def finish(self) -> None:
        if self.kind in _CLOSERS.values():
            self.fail("This bracket was never opened.", "Remove it, or add its partner.")
        if self.kind != "end":
            self.fail("I did not expect this here.", "Remove it, or put an operator before it.")

    def _unbound(self, letter: str, node: Node) -> None:
        if indexed_by(node, letter):
            problem = f"The index {letter} is outside any sum or product."
            advice = f"Bracket all that is summed, as in sum(a_{letter} - b_{letter})."
            self.fail(problem, advice, self.letters[letter])
        self.unknown(letter, self.letters[letter])

    def items(self) -> list[Node]:
        """items = expression {("," | ";") expression}"""
        item = self._either if self.scope.author else self.sum
        items = [item()]
        while self.kind == "," or self.kind == ";":
            self.take()
            if self.text.startswith("base", self.starts[self.at]) and self.peek() == "=":
                self.jump(self.at + 2)
            items.append(item())
        return items

    def _either(self) -> Node:
        """either = both {"or" both}"""
        options = [self._both()]
        while self.accept("or"):
            options.append(self._both())
        return Call("or", tuple(options)) if len(options) > 1 else options[0]

    def _both(self) -> Node:
        """both = comparison {"and" comparison}"""
        claims = [self._comparison()]
        while self.accept("and"):
            claims.append(self._comparison())
        return Call("and", tuple(claims)) if len(claims) > 1 else claims[0]

    def _comparison(self) -> Node:
        """comparison = ["not"] sum {("<" | "<=" | "=" | ...) sum}"""
        negated = self.accept("not")
        left = self.sum()
        links: list[Node] = []
        while self.kind in ("compare", "="):
            op = self.take() or "="
            right = self.sum()
            links.append(Call(op, (left, right)))
            left = right
        node = Call("and", tuple(links)) if len(links) > 1 else links[0] if links else left
        return Call("not", (node,)) if negated else node

    def sum(self) -> Node:
        """sum = ["+" | "-"] product {("+" | "-") product}"""
        terms = []
        while True:
            if self.kind == "-":
                self.take()
                terms.append(negate(self._product()))
            else:
                if self.kind == "+":
                    self.take()
                terms.append(self._product())
            if self.kind != "+" and self.kind != "-":
                return add(terms)

    def _product(self, summing: str | None = None) -> Node:
        """product = signed {("*" | "/" | "@" | nothing) signed}"""
        factors = [self._signed()]
        depth = self.depth
        while True:
            kind = self.kind
            if summing and self._starts_sibling_sum(summing):
                break
            if kind == "*" or kind == "·":
                self.take()
                self._append(factors, self._signed(), as_written=kind == "·")
            elif kind == "/":
                self.take()
                self.descend()
                below = self._signed()
                if self._factor_follows() and self.leans():
                    below = self._run_from(below)
                factors = [Call("/", (multiply(factors), below))]
            elif kind == "@":
                self.take()
                self.descend()
                factors[-1] = Call("@", (factors[-1], self._signed()))
            elif kind in _STARTS_FACTOR and self._factor_follows():
                self._check_juxtaposed(factors[-1])
                self._append(factors, self._signed(), as_written=True)
            else:
                break
        self.depth = depth
        return multiply(factors)

    def _factor_follows(self) -> bool:
        return self.kind in _STARTS_FACTOR and not (self.kind == "|" and self.inside_bars)

    def _run_from(self, first: Node) -> Node:
        """The factors that are written next to `first`, for the unofficial readings."""
        run = [first, self._signed()]
        while self._factor_follows() and self.is_tight():
            run.append(self._signed())
        return multiply(run)

    def _check_juxtaposed(self, left: Node) -> None:
        if self.kind == "number":
            after_bracket = self.is_tight() and self.peek(-1) in (")", "]", "}", "!")
            stands_alone = self.peek() in ("^", "!") and self.peek(-1) != "%"
            if type(left) is Num or not (after_bracket or stands_alone):
                advice = "Put an operator between the two, such as * or +."
                self.fail("This number follows without an operator.", advice)
        elif self.kind == "frac" and type(left) is Num and not left.decimal:
            at, tokens = self.at, self.tokens
            if [self.peek(k) for k in range(1, 7)] == ["{", "number", "}"] * 2:
                top, bottom = tokens[at + 2][1], tokens[at + 5][1]
                if type(top) is type(bottom) is Num and top.value < bottom.value:
                    share = f"{top.value}/{bottom.value}"
                    self.ambiguous(f"{left.value} + {share}", f"{left.value}*{share}")

    def _append(self, factors: list[Node], right: Node, *, as_written: bool) -> None:
        """Side by side, `x_i^T beta` and `X beta` are matrix products."""
        left = factors[-1]
        transposed = type(left) is Call and left.op == "transpose"
        if transposed or (as_written and self.scope.has_arrays and not self.scope.author):
            rank = self.scope.rank
            linear = transposed or rank(left) == 2 or self._is_row(left) or self._is_row(right)
            if linear and rank(left) and rank(right):
                self.descend()
                factors[-1] = Call("@", (left, right))
                return
        factors.append(right)

    def _is_row(self, node: Node) -> bool:
        return is_call(node, "index") and self.scope.rank(node) == 1

    def _signed(self) -> Node:
        """signed = ("+" | "-") signed | atom {postfix} ["^" signed]"""
        kind = self.kind
        depth = self.depth
        if kind == "number":
            node = self.number()
        elif kind == "name" and self.peek() != "(":
            node = self.name()
        else:
            self.descend()
            if kind == "-" or kind == "+":
                self.take()
                node = negate(self._signed()) if kind == "-" else self._signed()
                self.depth = depth
                return node
            node = self._atom()
        if self.kind in _AFTER_ATOM:
            node = self._postfix(node)
        self.depth = depth
        return node

    def _postfix(self, node: Node) -> Node:
        """postfix = "!" | "%" | "'" | "^T" | "[" items "]" """
        while self.kind in _AFTER_ATOM:
            self.descend()
            if self.accept("!"):
                if self.kind == "!":
                    self.ambiguous("(n!)!", "the double factorial n(n-2)...")
                node = Call("factorial", (node,))
            elif self.kind == "%":
                if type(node) is not Num:
                    self.fail("A percent sign belongs after a number.", "Write it as in 3.5%.")
                self.take()
                node = Num(node.value / 100, f"{node.decimal or node.value}%")
            elif self.kind == "'" or (self.kind == "^" and self._at_transpose()):
                node = self._transposed(node)
            elif self.kind == "^":
                return self._power(node)
            elif not self.is_tight():
                break
            elif self.scope.rank(node):
                node = self._index(node)
            elif self.text.startswith("[i]", self.starts[self.at]) and self.peek() == "word":
                self.jump(self.at + 3)
            else:
                break
        return node

    def _at_transpose(self) -> bool:
        bracketed = self.peek() in _BRACKETS
        at = self.at + 1 + bracketed
        return self.tokens[at] == ("word", "T") and (
            not bracketed or self.peek(3) == _CLOSERS[self.peek()]
        )

    def _transposed(self, node: Node) -> Node:
        mark = self.at
        self.jump(mark + (1 if self.kind == "'" else 4 if self.peek() in _BRACKETS else 2))
        node = self._late_subscript(node)
        if not self.scope.rank(node):
            self.fail("Only a vector or a matrix has a transpose.", "Remove this mark.", mark)
        is_column = is_call(node, "vector") and self.scope.rank(node) == 1
        return node if is_column and not self._factor_follows() else Call("transpose", (node,))

    def _late_subscript(self, node: Node) -> Node:
        """TeX lets the subscript follow the power, as in y^2_i."""
        if self.kind != "_" or type(node) is not Name:
            return node
        declared = node if node.name in self.scope.shapes else None
        return self.subscripted(node.name, declared, self.at)

    def _power(self, base: Node) -> Node:
        self.take()
        bare = self.kind not in _BRACKETS
        exponent = self._signed()
        if bare and self._factor_follows() and self.leans():
            exponent = self._run_from(exponent)
        elif bare and self.kind == "/" and self.is_tight() and self.leans():
            self.take()
            exponent = Call("/", (exponent, self._signed()))
        if base is E:
            return Call("exp", (exponent,))
        return Call("^", (self._late_subscript(base), exponent))

    def _index(self, array: Node) -> Node:
        opener = self.at
        self.take()
        separate, self.commas_separate = self.commas_separate, True
        positions = [self.position_from(self.sum())]
        # X[i, ] in R and X[i, :] in NumPy are row i.
        if self.accept(",") and not self.accept(":") and self.kind != "]":
            positions.append(self.position_from(self.sum()))
        self.commas_separate = separate
        self._close(opener)
        return Call("index", (array, *positions))

    def _atom(self) -> Node:
        kind = self.kind
        if kind == "function":
            return self._call(self.take())
        if kind in _CLOSERS:
            return self._group()
        if kind == "name" or kind == "word":
            word = self.source(self.at, self.at + 1)
            function = self.scope.functions.get(word)
            # A letter that is declared multiplies its bracket: c(x + 1), beta(1 - p).
            is_factor = word in LETTER_OF or (len(word) == 1 and kind == "name")
            if function and self.peek() == "(" and not is_factor:
                self.take()
                return self._call(function)
            return self.name()
        if kind == "frac" or kind == "binom":
            self.take()
            return Call("/" if kind == "frac" else "binomial", (self._tex_arg(), self._tex_arg()))
        if kind == "texroot":
            self.take()
            degree = self._group() if self.kind == "[" else None
            radicand = self._tex_arg()
            return Call("root", (radicand, degree)) if degree else Call("sqrt", (radicand,))
        if kind == "√" or kind == "∛":
            self.take()
            return self._call(FUNCTIONS["sqrt" if kind == "√" else "cbrt"])
        if kind in _BIG:
            self.take()
            return self._big_operator(_BIG[kind])
        if kind == "end":
            self.fail("This stops too early.", "Finish the expression, or remove its last sign.")
        return self.fail("A number, a name or a bracket belongs here.", "Check for a stray sign.")

    def _group(self) -> Node:
        kind, opens_item = self.kind, self.at == 0 or self.peek(-1) in ("[", ",")
        items = self._bracketed(kind == "[" or (self.lists and (kind == "(" or self.at == 0)))
        # Standing alone, an author's [2] is a vector of one entry and not a bracket.
        alone = kind == "[" and opens_item and self.kind in ("end", "]", ",")
        listed = len(items) > 1 or (alone and self.scope.author)
        node = Call("vector", tuple(items)) if listed else items[0]
        return Call(_FENCED[kind], (node,)) if kind in _FENCED else node

    def _bracketed(self, commas_separate: bool) -> list[Node]:
        opener, kind = self.at, self.kind
        outer = self.commas_separate, self.inside_bars
        self.commas_separate, self.inside_bars = commas_separate or self.scope.author, kind == "|"
        self.take()
        items = self.items()
        if self.kind in ("over", "choose") and len(items) == 1:
            op = "/" if self.kind == "over" else "binomial"
            self.take()
            items = [Call(op, (items[0], self.sum()))]
        self.commas_separate, self.inside_bars = outer
        self._close(opener)
        return items

    def _close(self, opener: int) -> None:
        closer = _CLOSERS[self.tokens[opener][0]]
        if self.kind == closer:
            self.take()
        elif self.kind in ("end", "="):
            self.fail("This bracket is never closed.", f'Add "{closer}" where it ends.', opener)
        else:
            self.fail("I did not expect this here.", f'The open bracket needs "{closer}" first.')

    def _tex_arg(self) -> Node:
        """A group, or a single character: `\\frac12` is a half."""
        if self.kind == "number":
            digits = self.source(self.at, self.at + 1)
            if len(digits) > 1 and digits.isdigit():
                self.tokens[self.at] = ("number", literal(digits[1:]))
                self.starts[self.at] += 1
                return literal(digits[0])
            return self.take()  # type: ignore[no-any-return]
        self.descend()
        return self._atom()

    def _call(self, function: Function) -> Node:
        """call = function ["_" base] ["^" power] (bracketed | bare argument)"""
        first = self.at - 1
        if function.name in ("sum", "prod") and self.kind != "(":
            return self._big_operator(function.name)
        base = self._log_base() if function.name == "log" else None
        power = None
        if self.accept("^"):
            negative = self.accept("-")
            power = self._script()
            power = negate(power) if negative else power
            if power == negate(ONE):
                if "a" + function.name not in FUNCTIONS:
                    self.ambiguous("the inverse function", "the reciprocal", first)
                function, power = FUNCTIONS["a" + function.name], None
        if self.kind in _BRACKETS:
            decimal = function.name == "log" and self.text.startswith(
                "0,", self.starts[self.at + 1]
            )
            folds = [""] if function.name in FOLDS else []
            self.open_indices += folds
            args = self._bracketed(function.most > 1 and not decimal)
            del self.open_indices[len(self.open_indices) - len(folds) :]
        elif function.name in LETTER_OF:
            self.unknown(self.source(first), first)
        elif function.least > 1 or function.acts_on == "array":
            self.fail(f"{function.name} needs brackets.", f"Write {function.name}(...).", first)
        else:
            args = [self._bare_argument(function, first)]
        node = self._applied(function, [*args, base] if base else args, first)
        return Call("^", (node, power)) if power else node

    def _log_base(self) -> Node | None:
        if self.accept("_"):
            return self._script()
        if self.kind == "number" and self.peek() in _BRACKETS and self.is_tight():
            written = self.source(self.at - 1, self.at + 1).lower().lstrip("\\")
            if written.endswith(("log2", "log10")):
                return self.take()  # type: ignore[no-any-return]
        return None

    def _script(self) -> Node:
        """A limit or a power that stops after one token, unless it is bracketed."""
        if self.kind in _BRACKETS:
            return self._group()
        if self.kind not in ("name", "number"):
            self.descend()
            return self._atom()
        return self.take()  # type: ignore[no-any-return]

    def _bare_argument(self, function: Function, first: int) -> Node:
        """`sin 2x` is sin(2x), and `log 2 log 3` a product. Other run-ons are unclear."""
        if self.kind not in _STARTS_FACTOR and self.kind != "-":
            self.fail(f"{function.name} needs an argument.", f"Write {function.name}(...).", first)
        start, is_root = self.at, function.name in ("sqrt", "cbrt")
        factors = [self._signed()]
        while self.kind in ("name", "word") and self.is_tight() and not is_root:
            factors.append(self._signed())
        applied = ("function", "Σ", "Π", "√", "texroot")
        divided = self.kind == "/" and not is_root and self.peek() not in applied
        if divided or (self._factor_follows() and self.kind not in applied):
            inside, at = self.source(start), self.at
            self.accept("/")
            self._signed()
            rest = self.source(at) if divided else "*" + self.source(at)
            self.ambiguous(
                f"{function.name}({inside}){rest}", f"{function.name}({inside}{rest})", at
            )
        return multiply(factors)

    def _applied(self, function: Function, args: list[Node], first: int) -> Node:
        name = function.name
        if not function.least <= len(args) <= function.most:
            wanted = "one argument" if function.most == 1 else f"{function.least} arguments"
            if function.most > function.least:
                wanted = f"{function.least} to {function.most} arguments"
            self.fail(f"{name} takes {wanted}.", "Check the commas and brackets.", first)
        if name == "log" and len(args) == 2:
            x, base = args
            if base is E:
                return Call("log", (x,))
            if type(base) is Num and base.value in (2, 10):
                return Call(f"log{base.value}", (x,))
            return Call("logbase", (x, base))
        if name == "c" and len(args) == 1 and is_call(args[0], "vector"):
            return args[0]
        if len(args) == 4 and name in FOLDS and self._is_index(args[1]):
            return Call(name, tuple(args))
        if name == "each":
            self.fail("The second argument of each is its index.", "Write each(..., i, 1, n).")
        if function.acts_on == "total":
            if len(args) > 1 and name not in ("min", "max"):
                return Call(name, (Call("vector", tuple(args)),))
            if len(args) == 1:
                return self._total(name, args[0])
        return Call(_RENAMED.get(name, name), tuple(args))

    def _total(self, op: str, body: Node) -> Node:
        fold = op if op in FOLDS else "each"
        if self.letters and (bound := bind_loose_index(fold, body, self.scope, self.open_indices)):
            return bound if op in FOLDS else Call(op, (bound,))
        return Call(op, (body,))

    def _is_index(self, node: Node) -> bool:
        return type(node) is Name and node.name not in self.scope.shapes

    def _big_operator(self, op: str) -> Node:
        """big operator = ("Σ" | "Π") ["_" index ["=" first]] ["^" last] product"""
        index: Node | None = None
        first: Node = ONE
        last = self._script() if self.accept("^") else None
        if self.accept("_"):
            opener = self.at
            bracketed = self.kind in _BRACKETS and self.accept(self.kind)
            if self.kind != "word" or len(self.tokens[self.at][1]) > 1:
                self.fail("The index must be a letter of its own.", "Write it as in Σ_{i=1}^n.")
            index = Name(self.take())
            if self.accept("="):
                first = self.sum() if bracketed else self._script()
            if bracketed:
                self._close(opener)
        if last is None and self.accept("^"):
            last = self._script()
        letter = index.name if type(index) is Name else "i"
        self.open_indices.append(letter if index else "")
        body = self._product(summing=letter)
        self.open_indices.pop()
        if index is None and last is None:
            return self._total(op, body)
        last = last or last_index(body, letter, self.scope)
        if last is None:
            self.fail("This sum or product has no upper limit.", "Write it as in Σ_{i=1}^n.")
        return Call(op, (body, Name(letter), first, last))

    def _starts_sibling_sum(self, letter: str) -> bool:
        """In `Σ a_i / Σ b_i` the second sum is beside the first, not inside it."""
        ahead = int(self.kind in ("*", "·", "/"))
        if self.peek(ahead) not in _BIG:
            return False
        if self.peek(ahead + 1) != "_":
            return True
        at = self.at + ahead + 2 + (self.peek(ahead + 2) in _BRACKETS)
        return self.tokens[at] == ("word", letter)
