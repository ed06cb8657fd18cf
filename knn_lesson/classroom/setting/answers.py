"""The values that go into a function and come out: copies, and when two count as the same."""

import copy
import math
from collections.abc import Iterator, KeysView, Mapping, ValuesView
from itertools import islice
from typing import Any


def agree(actual: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Compare two plain answers, allowing for the last digits."""
    if isinstance(expected, list):
        return (
            isinstance(actual, list)
            and len(actual) == len(expected)
            and all(agree(a, b, tolerance) for a, b in zip(actual, expected))
        )
    if isinstance(expected, dict):
        return (
            isinstance(actual, dict)
            and actual.keys() == expected.keys()
            and all(agree(actual[key], expected[key], tolerance) for key in expected)
        )
    if {type(actual), type(expected)} in ({float}, {int, float}):
        if actual != actual or expected != expected:  # NaN agrees only with NaN
            return bool(actual != actual and expected != expected)
        is_near = abs(actual) < 1e300 and math.isclose(
            actual, expected, rel_tol=1e-6, abs_tol=tolerance
        )
        return is_near or bool(actual == expected)
    return (actual == expected) is True


def plain(value: Any) -> Any:
    """Let tuples, generators, arrays and fractions stand for lists and floats."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple, range, Iterator, KeysView, ValuesView)):
        return [plain(item) for item in islice(value, 100_000)]
    is_fraction = hasattr(value, "as_integer_ratio") and not isinstance(value, int)
    return float(value) if is_fraction else value


def copied(value: Any) -> Any:
    """Copy deeply. deepcopy alone would take longer than most solutions do."""
    if type(value) in (list, tuple):
        return type(value)(map(copied, value))
    return value if type(value) in (float, int, str) else copy.deepcopy(value)
