"""The same answers, sooner. Nobody needs to read this folder, and a toy problem never uses it.

It passes over rows that cannot matter. The plain code in voting.py still chooses and votes.
"""

from knn_lesson.fast.cores import all_cores, helpers_for, spread
from knn_lesson.fast.grid import packed, unpacked
from knn_lesson.fast.holdout import hold_out_each
from knn_lesson.fast.kdtree import KDTree
from knn_lesson.fast.parts import prepare_in_place, rows_that_matter
from knn_lesson.fast.search import Search, copies_of, is_large, within_reach
from knn_lesson.fast.sweep import decide_each_k

__all__ = [
    "KDTree",
    "Search",
    "all_cores",
    "copies_of",
    "decide_each_k",
    "helpers_for",
    "hold_out_each",
    "is_large",
    "packed",
    "prepare_in_place",
    "rows_that_matter",
    "spread",
    "unpacked",
    "within_reach",
]
