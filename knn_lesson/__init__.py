"""Learn k-nearest neighbours by reading it. Start with knn.py."""

from knn_lesson.knn import (
    k_closest,
    knn_avg,
    knn_classification,
    knn_dist,
    knn_mode,
    knn_neighbors,
    knn_regression,
)

__all__ = [
    "k_closest",
    "knn_avg",
    "knn_classification",
    "knn_dist",
    "knn_mode",
    "knn_neighbors",
    "knn_regression",
]
