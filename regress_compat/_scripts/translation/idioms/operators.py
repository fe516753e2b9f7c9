"""Arithmetic, comparisons and logic."""

import math
import operator
from dataclasses import replace

from regress_compat._scripts.translation.code import (
    Precedence,
    PythonCode,
    as_floats,
    call,
    infix,
    number,
    shifted,
)
from regress_compat._scripts.translation.kinds import TRUTH, TURNED, ValueKind, are_whole_results

_FUNCTION_OF = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_EQUALITIES = {"==": "==", "~=": "!="}
_LARGEST_FACTOR = 1000
"""An array of ints is multiplied by nothing larger, so that it cannot overflow."""


def unary(symbol: str, a: PythonCode) -> PythonCode | None:
    kind = a.kind
    if symbol == "'" and kind.may_be_complex:
        a = call("np.conj", a, kind=kind)
    if symbol.endswith("'"):
        return _transposed(a)
    if symbol == "~":
        return negation(a) if kind.is_real else None
    if not kind.is_numeric or kind.element == "bool":
        return None
    if symbol == "+":
        return a
    if isinstance(a.literal, float) and a.literal > 0:
        return number(-a.literal, f"-{a.text}")
    constant = None if kind.constant is None else -kind.constant
    least = -math.inf if constant is None else constant
    text = f"-{a.within(Precedence.POWER)}"
    return PythonCode(text, replace(kind, least=least, constant=constant), Precedence.SIGN)


def _transposed(a: PythonCode) -> PythonCode | None:
    kind = a.kind
    if kind.is_number:
        return a
    if kind.is_matrix:
        return a.view(".T", kind)
    if not (kind.is_vector or kind.element == "texts"):
        return None
    form = "" if a.form == "flattened" else a.form
    return replace(a, kind=replace(kind, shape=TURNED[kind.shape]), form=form)


def negation(a: PythonCode) -> PythonCode:
    kind = truths_like(a.kind)
    if a.form == "exists":
        test = a.parts[0]
        return replace(
            test, text="True" if test.text == "False" else test.text.replace(" not ", " ")
        )
    if a.form == "is empty":
        return infix(a.parts[0], ">", number(0), kind)
    if a.kind.element != "bool":
        return infix(a, "==", number(0), kind)
    if a.kind.shape == "scalar":
        return PythonCode(f"not {a.within(Precedence.BIT_OR)}", kind, Precedence.NOT)
    return PythonCode(f"~{a.within(Precedence.POWER)}", kind, Precedence.SIGN)


def truths_like(kind: ValueKind) -> ValueKind:
    return TRUTH if kind.shape == "scalar" else ValueKind("bool", kind.shape, kind.varies, 0)


def as_truths(a: PythonCode) -> PythonCode:
    return a if a.kind.element == "bool" else infix(a, "!=", number(0), truths_like(a.kind))


def binary(symbol: str, a: PythonCode, b: PythonCode, to_last_bit: bool) -> PythonCode | None:
    """With `to_last_bit`, a power is right to the last bit, which that of `**` may not be."""
    if not (a.kind.is_numeric and b.kind.is_numeric):
        return None
    are_scalars = a.kind.shape == b.kind.shape == "scalar"
    has_scalar = "scalar" in (a.kind.shape, b.kind.shape)
    if symbol == "*" and not has_scalar:
        return _matrix_product(a, b)
    if symbol == "\\" and a.kind.shape == "scalar":
        return binary("/", b, a, to_last_bit)
    if symbol == "\\":
        return _left_quotient(a, b)
    if symbol == "^" and a.kind.is_matrix and b.kind.is_number:
        return _matrix_power(a, b)
    if (symbol == "/" and b.kind.shape != "scalar") or (symbol == "^" and not are_scalars):
        return None

    a, b, kind = broadcast(a, b)
    if symbol.lstrip(".") in _FUNCTION_OF:
        return _arithmetic(symbol.lstrip("."), a, b, kind)
    if not (a.kind.is_real and b.kind.is_real):
        return None
    if symbol in ("^", ".^"):
        return _same_power(a, b, kind) if to_last_bit and b.literal != 2 else power(a, b, kind)
    if symbol in ("<", "<=", ">", ">="):
        return infix(_real_part(a), symbol, _real_part(b), truths_like(kind))
    if symbol in _EQUALITIES:
        code = infix(a, _EQUALITIES[symbol], b, truths_like(kind))
        finds_extreme = symbol == "==" and b.form == "extreme" and b.parts[0].text == a.text
        return replace(code, form="has true") if finds_extreme else code
    if symbol in ("&", "|"):
        return infix(as_truths(a), symbol, as_truths(b), truths_like(kind))
    return None


def _real_part(a: PythonCode) -> PythonCode:
    """MATLAB orders by it alone. NumPy goes on to the imaginary part, so that √−4 > 0."""
    return a.then(".real", a.kind) if a.kind.may_be_complex else a


def broadcast(a: PythonCode, b: PythonCode) -> tuple[PythonCode, PythonCode, ValueKind]:
    """Two operands that NumPy expands as MATLAB does, and the shape of the result."""
    shapes = {a.kind.shape, b.kind.shape} - {"scalar"}
    if not shapes:
        varies = any(each.kind.varies or each.kind.element == "bool" for each in (a, b))
        return a, b, ValueKind("float", "scalar", varies)
    varies = any(each.kind.varies for each in (a, b) if each.kind.is_array)
    if len(shapes) == 1:
        return a, b, ValueKind("float", shapes.pop(), varies)
    return _upright(a), _upright(b), ValueKind("float", "matrix", varies)


def _upright(a: PythonCode) -> PythonCode:
    return a.view("[:, None]", a.kind) if a.kind.shape == "column" else a


def _arithmetic(symbol: str, a: PythonCode, b: PythonCode, shaped: ValueKind) -> PythonCode:
    # NumPy adds two logicals as "or", and does not subtract them.
    if a.kind.element == b.kind.element == "bool":
        a = as_floats(a)
    if symbol != "/":
        a = _safe_beside(a, b, symbol)
        b = _safe_beside(b, a, symbol)
    elements = {a.kind.element, b.kind.element}
    element = "int" if elements <= {"int", "bool"} and symbol != "/" else "float"
    constant = _constant(symbol, a.kind, b.kind)
    if element == "int" and constant is not None and abs(constant) > 2**53:
        return _arithmetic(symbol, as_floats(a), b, shaped)
    kind = replace(
        shaped,
        element="complex" if "complex" in elements else element,
        least=_least(symbol, a, b) if constant is None else constant,
        constant=constant,
        is_python=a.kind.is_python and b.kind.is_python,
        is_whole_result=_keeps_imaginary_parts(symbol, a.kind, b.kind),
    )
    if symbol == "/" and kind.is_python and not _is_nonzero(b):
        return call("np.divide", a, b, kind=replace(kind, is_python=False))
    code = infix(a, symbol, b, kind)
    if (
        symbol == "+"
        and a.kind.is_number
        and b.kind.element == "int"
        and b.literal == 1
        and element == "float"
    ):
        return replace(code, form="next", parts=(a,))
    if symbol not in "+-" or not a.kind.element == b.kind.element == "int":
        return code
    if isinstance(b.literal, float) and b.literal:
        offset = int(b.literal) if symbol == "+" else -int(b.literal)
        is_written_out = a.literal is not None
        return (
            replace(code, form="shifted", parts=(a, number(offset)))
            if is_written_out
            else shifted(a, offset)
        )
    is_literal_first = isinstance(a.literal, float) and symbol == "+"
    return replace(code, form="shifted", parts=(b, a)) if is_literal_first else code


def _keeps_imaginary_parts(symbol: str, a: ValueKind, b: ValueKind) -> bool:
    """Two of them may cancel, and a factor of 0 removes one."""
    if a.may_be_complex and b.may_be_complex:
        return False
    real = b if a.may_be_complex else a
    return are_whole_results(a, b) and (symbol in "+-" or real.least > 0 or bool(real.constant))


def _safe_beside(a: PythonCode, other: PythonCode, symbol: str) -> PythonCode:
    """An array of ints as floats, unless the result is sure to be floats or small ints."""
    if not (a.kind.is_array and a.kind.element in ("int", "bool")):
        return a
    known = other.kind
    if known.element in ("float", "complex"):
        may_be_int = known.is_python and (known.constant is None or known.constant % 1 == 0)
        return as_floats(a) if may_be_int else a
    is_small = known.constant is not None and abs(known.constant) <= _LARGEST_FACTOR
    return a if symbol != "*" or is_small else as_floats(a)


def _is_nonzero(divisor: PythonCode) -> bool:
    kind = divisor.kind
    if kind.constant is not None:
        return kind.constant != 0
    # A size less a few, as the degrees of freedom are, is zero only where there is no fit.
    return kind.least > 0 or kind.is_steady


def _constant(symbol: str, a: ValueKind, b: ValueKind) -> float | None:
    if a.constant is None or b.constant is None or (symbol == "/" and b.constant == 0):
        return None
    value = _FUNCTION_OF[symbol](float(a.constant), float(b.constant))
    return value if math.isfinite(value) else None


def _least(symbol: str, a: PythonCode, b: PythonCode) -> float:
    first = a.kind.least
    second = b.kind.least
    if "complex" in (a.kind.element, b.kind.element) or math.inf in (first, second):
        return -math.inf
    if symbol == "+":
        return first + second
    if symbol == "-":
        return -math.inf if b.kind.constant is None else first - b.kind.constant
    if symbol == "*" and a.text == b.text and "rand" not in a.text:
        return 0
    if min(first, second) < 0:
        return -math.inf
    return first * second if symbol == "*" else 0


def power(a: PythonCode, b: PythonCode, shaped: ValueKind) -> PythonCode:
    exponent = b.kind.constant
    is_whole = b.kind.element != "float" or (exponent is not None and exponent % 1 == 0)
    if not is_whole and a.kind.least < 0:
        # A negative number to such a power is complex, where ** would give NaN.
        kind = replace(shaped, may_be_complex=True, is_whole_result=not a.kind.may_be_complex)
        return call("np.emath.power", as_floats(a), b, kind=kind)
    is_small = a.kind.shape == "scalar" and exponent in (2, 3) and b.kind.element == "int"
    if exponent is None or exponent % 1 == 0:
        a = a if is_small and a.kind.element == "int" else as_floats(a)
    is_even = exponent is not None and exponent % 2 == 0
    least = 0.0 if is_even or a.kind.least >= 0 else -math.inf
    is_python = a.kind.is_python and b.kind.is_python
    if is_python and b.kind.least < 0 and not _is_nonzero(a):
        return call("np.float_power", a, b, kind=replace(shaped, least=least))
    constant = _constant_power(a.kind.constant, exponent)
    kind = replace(shaped, least=constant or least, constant=constant, is_python=is_python)
    if is_small and a.kind.element == "int":
        if (constant or 0) > 2**53 or (constant is None and exponent == 3):
            return infix(as_floats(a), "**", b, kind)
        kind = replace(kind, element="int")
    return infix(a, "**", b, kind)


def _same_power(a: PythonCode, b: PythonCode, shaped: ValueKind) -> PythonCode:
    plain = power(a, b, shaped)
    if plain.kind.element == "int" or (shaped.shape == "scalar" and not plain.kind.may_be_complex):
        return plain
    if not plain.kind.may_be_complex:
        return call("np.float_power", a, b, kind=plain.kind)
    return call("matlab.power", a, b, kind=plain.kind) if shaped.shape != "matrix" else plain


def _constant_power(base: float | None, exponent: float | None) -> float | None:
    if base is None or exponent is None or base <= 0 or abs(exponent * math.log(base)) > 700:
        return None
    return float(base**exponent)


def _matrix_product(a: PythonCode, b: PythonCode) -> PythonCode | None:
    shapes = (a.kind.shape, b.kind.shape)
    element = "complex" if "complex" in (a.kind.element, b.kind.element) else "float"
    if a.kind.element != "float" and b.kind.element != "float":
        a = as_floats(a)
    varies = a.kind.varies or b.kind.varies
    if shapes == ("column", "row"):
        return _outer_product(a, b, ValueKind(element, "matrix", varies))
    if shapes == ("row", "column"):
        least = 0 if a.text == b.text and element == "float" else -math.inf
        return infix(a, "@", b, ValueKind(element, "scalar", least=least))
    if shapes[0] == "column" or shapes[1] == "row":
        return None
    shape = shapes[1] if shapes[0] == "matrix" else "row"
    return infix(a, "@", b, ValueKind(element, shape, varies))


def _outer_product(column: PythonCode, row: PythonCode, kind: ValueKind) -> PythonCode:
    """Of 0 and a negative number, a matrix product is 0, but `np.outer` gives −0."""
    if min(column.kind.least, row.kind.least) >= 0:
        return call("np.outer", column, row, kind=kind)
    return infix(_upright(column), "@", row.view("[None, :]", row.kind), kind)


def _matrix_power(A: PythonCode, n: PythonCode) -> PythonCode | None:
    if n.kind.element != "int" or n.kind.least < 2 or not A.kind.is_real:
        return None
    kind = ValueKind("float", "matrix", A.kind.varies, may_be_complex=A.kind.may_be_complex)
    return call("np.linalg.matrix_power", as_floats(A), n, kind=kind)


def _left_quotient(a: PythonCode, b: PythonCode) -> PythonCode | None:
    if not (a.kind.is_real and b.kind.is_real) or b.kind.shape not in ("column", "matrix"):
        return None
    if a.kind.is_matrix:
        return call("mldivide", a, b, kind=ValueKind("float", b.kind.shape))
    if a.kind.shape == b.kind.shape == "column":
        return call("mldivide", a, b).then("[0]", ValueKind("float", "scalar"))
    return None
