"""The glue that lets our models and scalers work inside scikit-learn's tools.

Nothing here imports NumPy or scikit-learn. Whoever needs them has loaded them already.
"""

import sys
from typing import Any

from knn_lesson import checks


class Estimator:
    """Something with settings and a `fit`. What `fit` learns has a name that ends in _."""

    settings: tuple[str, ...] = ()
    role = "transformer"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the settings by name."""
        return {name: getattr(self, name) for name in self.settings}

    def set_params(self, **changes: Any) -> Any:
        """Change settings. They take effect at the next `fit`."""
        checks.no_other_settings(changes.keys() - self.settings, self.settings, ValueError)
        vars(self).update(changes)
        return self

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in self.get_params().items())
        return f"{type(self).__name__}({settings})"

    def __sklearn_tags__(self) -> Any:
        utils = sys.modules["sklearn.utils"]
        tags = utils.Tags(self.role, utils.TargetTags(required=self.role != "transformer"))
        setattr(tags, f"{self.role}_tags", getattr(utils, f"{self.role.title()}Tags")())
        return tags


class Results(list[Any]):
    """A list that also answers the few questions that scikit-learn puts to an array."""

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self), len(self[0])) if self and isinstance(self[0], list) else (len(self),)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    def tolist(self) -> list[Any]:
        return list(self)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice) or not hasattr(index, "__len__") or "numpy" not in sys.modules:
            return super().__getitem__(index)
        return _array(self)[index]


class Classes(Results):
    """The list of classes, in which scikit-learn finds one by `classes == label`."""

    def __eq__(self, other: object) -> Any:
        matches = [label == other for label in self] if not hasattr(other, "__array__") else []
        return matches if any(matches) else super().__eq__(other)


def like(given: object, result: list[Any]) -> Any:
    """Return a list for a list. Whoever passed NumPy or pandas data expects an array back."""
    return _array(result) if _is_array(given) else Results(result)


def classes_like(given: object, classes: list[Any]) -> Any:
    """Do what `like` does, for a model's classes."""
    return _array(classes) if _is_array(given) else Classes(classes)


def _is_array(given: object) -> bool:
    return hasattr(given, "__array__") and "numpy" in sys.modules


def _array(values: list[Any]) -> Any:
    # Left to itself, NumPy would turn the 1 of [1, "a"] into text.
    is_mixed = len({isinstance(value, str) for value in values}) > 1
    return sys.modules["numpy"].array(values, dtype=object if is_mixed else None)
