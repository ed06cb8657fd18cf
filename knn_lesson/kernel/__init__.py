"""kknn: kernel k-nearest neighbours, with a p-value per class. Start at classify.py."""

from knn_lesson.kernel.classify import ClassResult, kknn
from knn_lesson.kernel.kernels import Kernel, kernel_distance
from knn_lesson.kernel.matrix import kernel_matrix
from knn_lesson.kernel.rdb import read_classes, read_examples
from knn_lesson.kernel.voters import shrinking_vote

__all__ = [
    "ClassResult",
    "Kernel",
    "kernel_distance",
    "kernel_matrix",
    "kknn",
    "read_classes",
    "read_examples",
    "shrinking_vote",
]
