"""The same counts and p-values, sooner. Nobody needs to read this folder."""

from knn_lesson.kernel.fast.nearest import is_large, linear_distances
from knn_lesson.kernel.fast.voters import for_each_class

__all__ = ["for_each_class", "is_large", "linear_distances"]
