"""Learn k-nearest neighbours by reading it. Start with knn.py."""

from importlib import import_module
from typing import Any

from knn_lesson.knn import (
    k_closest,
    knn_avg,
    knn_classification,
    knn_dist,
    knn_mode,
    knn_neighbors,
    knn_regression,
)

__version__ = "3.0.0"
__all__ = [
    "k_closest",
    "knn_avg",
    "knn_classification",
    "knn_dist",
    "knn_mode",
    "knn_neighbors",
    "knn_regression",
]

# These can be imported from here too. A module is loaded only when one of its names is wanted.
_NAMES_IN = {
    "tables": "read_table",
    "dataset": "training_data",
    "distances": "manhattan cosine",
    "scaling": "ZScoreScaler MinMaxScaler",
    "encoding": "FrequencyEncoder OneHotEncoder",
    "preparation": "Preparer",
    "models": "KNNClassifier KNNRegressor",
    "folds": "train_test_split k_fold stratified_k_fold leave_one_out",
    "scores": "accuracy balanced_accuracy confusion_matrix precision recall specificity f1_score "
    "rmse mae r_squared",
    "evaluation": "evaluate",
    "plots": "plot_neighbors plot_regions plot_scores plot_regression plot_kernel show",
    "stepping": "step",
    "classroom.running": "check",
    "fast": "KDTree",
    "kernel": "kknn Kernel kernel_matrix kernel_distance shrinking_vote read_examples read_classes",
}
_HOME_OF = {name: module for module, names in _NAMES_IN.items() for name in names.split()}


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'knn_lesson' has no attribute {name!r}")
    return getattr(import_module(f"knn_lesson.{_HOME_OF[name]}"), name)


def __dir__() -> list[str]:
    return sorted([*globals(), *_HOME_OF])
