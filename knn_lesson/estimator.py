"""The little that scikit-learn asks of an object, so that ours work in its tools."""

import sys
from typing import Any


class Estimator:
    """Something with settings and a `fit`. What `fit` learns has a name that ends in _."""

    settings: tuple[str, ...] = ()
    role = "transformer"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the settings by name."""
        return {name: getattr(self, name) for name in self.settings}

    def set_params(self, **changes: Any) -> Any:
        """Change settings. They take effect at the next `fit`."""
        for name, value in changes.items():
            if name not in self.settings:
                raise ValueError(f"There is no setting {name!r}. Choose from {self.settings}.")
            setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in self.get_params().items())
        return f"{type(self).__name__}({settings})"

    def __sklearn_tags__(self) -> Any:
        utils = sys.modules["sklearn.utils"]  # loaded already: only scikit-learn calls this
        tags = utils.Tags(self.role, utils.TargetTags(required=self.role != "transformer"))
        setattr(tags, f"{self.role}_tags", getattr(utils, f"{self.role.title()}Tags")())
        return tags


def like(given: object, result: list[Any]) -> Any:
    """Return a list for a list. Whoever passed NumPy or pandas data expects an array back."""
    return sys.modules["numpy"].array(result) if hasattr(given, "__array__") else result
