"""Checks of single arguments, with errors that name the argument."""

import math
import numbers
import reprlib
from typing import Any, SupportsFloat

import numpy as np

INTEGERS = (int, np.integer)
BOOLS = (bool, np.bool_)


def wrong_type(name: str, wanted: str, given: object) -> TypeError:
    """The error for an argument that is not what was `wanted`."""
    return TypeError(f"{name} must be {wanted}, not {reprlib.repr(given)}")


def is_integer(given: object) -> bool:
    """Whether `given` is a whole number. True for 1 would be a slip."""
    return isinstance(given, INTEGERS) and not isinstance(given, bool)


def word(name: str, given: object, example: str) -> str:
    """`given`, if it is text."""
    if not isinstance(given, str):
        raise wrong_type(name, f"a string such as {example!r}", given)
    return given


def exact_number(name: str, given: SupportsFloat | None) -> float | None:
    """`given` as an int if it is an integer, and otherwise as a float."""
    if given is None:
        return None
    number: Any = given[()] if isinstance(given, np.ndarray) else given
    if isinstance(number, INTEGERS + BOOLS) and abs(int(number)) < 2**127:
        return int(number)
    if not isinstance(number, numbers.Real):
        raise wrong_type(name, "one real number", given)
    try:
        return float(number)
    except OverflowError:
        return -math.inf if number < 0 else math.inf
