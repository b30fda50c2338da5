"""Read a typed formula as mathematics. The text is parsed into a tree and translated; it is never run."""

import ast
import operator
import re
from typing import NamedTuple

import sympy as sp

from course_lib import catalog
from course_lib.catalog.rates import SHORTHAND
from course_lib.metrics import COUNT_MEASURES
from course_lib.symbolic import COUNTS

MAX_LENGTH = 300
MAX_EXPONENT = 12
MAX_SIZE = 400  # roughly the degree of the formula plus the digits of its numbers, once it is multiplied out

_NAMES = {str(symbol).upper(): symbol.subs(SHORTHAND).subs(SHORTHAND) for symbol in (*COUNTS.cells, *SHORTHAND)}
_NAMES |= {key.upper(): catalog.formula(key) for key in COUNT_MEASURES} | {"SENSITIVITY": catalog.formula("recall")}
_SPACED_NAMES = re.compile("|".join(rf"\b{key.replace('_', '[ _]')}\b" for key in COUNT_MEASURES if "_" in key), re.I)
_FUNCTIONS = {"sqrt": sp.sqrt, "log": sp.log, "ln": sp.log, "abs": sp.Abs}
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
_SIGNS = str.maketrans({"^": "**", "×": "*", "·": "*", "÷": "/", "−": "-", "²": "**2", "³": "**3", "ρ": "rho"})
_ALLOWED = (
    "Use TP, FN, FP, TN, N, TPR, TNR, FPR, FNR, PPV, NPV, rho, names such as recall, precision or f1, numbers, "
    "+ - * / **, parentheses, sqrt, abs, and ln or log (both natural)."
)
_PRODUCT = "Write every product with *, as in 2*TP or TP*(FP + TN)."


class FormulaError(ValueError):
    """The text is not a formula that the laboratory accepts. The message says why."""


class _Term(NamedTuple):
    expression: sp.Expr
    size: int


def read_formula(text: str) -> sp.Expr:
    """The formula that `text` spells, in the four counts.

    >>> read_formula("tp / (tp + 0.5*(FP + FN))")
    TP/(FN/2 + FP/2 + TP)
    """
    formula = _translate(_parse(text)).expression
    if formula.has(sp.nan, sp.zoo):
        raise FormulaError("The formula has no value: it divides by 0, or takes the logarithm of 0.")
    return formula


def _parse(text: str) -> ast.expr:
    if not isinstance(text, str) or not text.strip():
        raise FormulaError('Type a formula as text, such as "TP/(TP+FN)".')
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"The formula is too long: it has {len(text)} characters, and the limit is {MAX_LENGTH}.")
    text = " ".join(text.translate(_SIGNS).split())
    text = _SPACED_NAMES.sub(lambda name: name[0].replace(" ", "_"), text)
    for name in re.findall(r"\b([A-Za-z]+) ?\(", text):  # before the signs: min(TP, TN) is not about a comma
        if name.upper() not in _NAMES and name.lower() not in _FUNCTIONS:
            raise FormulaError(f"I do not know the name {name}. {_ALLOWED}")
    if stray := re.search(r"[^A-Za-z0-9_.+\-*/() ]", text):
        advice = "Write decimals with a point; each function takes one argument." if stray[0] == "," else _ALLOWED
        raise FormulaError(f"The sign {stray[0]!r} has no meaning here. {advice}")
    if text.count("(") != text.count(")"):
        raise FormulaError(f"The parentheses do not match: {text.count('(')} open and {text.count(')')} close.")
    if re.search(r"\b[\d.]+ ?(?![eE][-+]?\d)[A-Za-z(]|\) ?[\w(]|\w \w", text):
        raise FormulaError(f"An operator is missing. {_PRODUCT}")
    try:
        return ast.parse(text, mode="eval").body
    except (SyntaxError, MemoryError):
        raise FormulaError("That is not a complete formula. Look for an operator too many, or too few.") from None


def _translate(node: ast.expr) -> _Term:
    match node:
        case ast.Constant(value=int() | float() as value) if not isinstance(value, bool):
            return _number(value)
        case ast.Name(id=name) if name.upper() in _NAMES:
            meaning = _NAMES[name.upper()]
            return _Term(meaning, meaning.count(sp.Symbol))
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            term = _translate(operand)
            return _Term(-term.expression, term.size) if isinstance(sign, ast.USub) else term
        case ast.BinOp(left=left, op=ast.Pow(), right=right):
            return _power(_translate(left), _translate(right).expression)
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            a, b = _translate(left), _translate(right)
            size = _within_size(a.size + b.size)
            return _Term(_OPERATORS[type(sign)](a.expression, b.expression), size)
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name.lower() in _FUNCTIONS:
            term = _translate(argument)
            return _Term(_FUNCTIONS[name.lower()](term.expression), term.size)
    raise FormulaError(_complaint(node))


def _complaint(node: ast.expr) -> str:
    match node:
        case ast.Call(func=ast.Name(id=name)) if name.upper() in _NAMES:
            return f"An operator is missing after {name}. {_PRODUCT}"
        case ast.Name(id=name) | ast.Call(func=ast.Name(id=name)):
            if name.lower() in _FUNCTIONS:
                return f"{name} needs one argument in parentheses, as in {name}(TP)."
            return f"I do not know the name {name}. {_ALLOWED}"
    return f"I cannot read {ast.unparse(node)} as mathematics. {_ALLOWED}"


def _number(value: float) -> _Term:
    if value and not 1e-15 <= value <= 1e15:
        raise FormulaError("A number is too large or too small. Keep numbers between 1e-15 and 1e15.")
    number = sp.Rational(repr(value))
    return _Term(number, len(str(number)))


def _power(base: _Term, exponent: sp.Expr) -> _Term:
    if not exponent.is_Rational:
        raise FormulaError("An exponent must be a plain number or fraction, such as 2 or 1/2.")
    if max(abs(exponent.p), exponent.q) > MAX_EXPONENT:
        raise FormulaError(
            f"That power is too hard. Write exponents with whole numbers up to {MAX_EXPONENT}, as in 3 or 2/3."
        )
    size = _within_size(base.size * max(abs(exponent.p), 1))
    return _Term(base.expression**exponent, size)


def _within_size(size: int) -> int:
    if size > MAX_SIZE:
        raise FormulaError("The formula is too hard: multiplied out, it would be enormous. Use smaller powers.")
    return size
