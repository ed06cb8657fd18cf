"""The same answers, sooner. Nobody needs to read this folder, and a toy problem never uses it.

It passes over rows that cannot matter. The plain code in voting.py still chooses and votes.
"""

from knn_lesson.fast.cores import all_cores, helpers_for, spread
from knn_lesson.fast.cosine import search_for
from knn_lesson.fast.grid import packed, unpacked
from knn_lesson.fast.holdout import cross_validate
from knn_lesson.fast.kdtree import KDTree
from knn_lesson.fast.parts import prepare_in_place, rows_that_matter
from knn_lesson.fast.search import Search, copies_of, pays, within_reach
from knn_lesson.fast.sweep import answers_for_each_k

__all__ = [
    "KDTree",
    "Search",
    "all_cores",
    "answers_for_each_k",
    "copies_of",
    "cross_validate",
    "helpers_for",
    "packed",
    "pays",
    "prepare_in_place",
    "rows_that_matter",
    "search_for",
    "spread",
    "unpacked",
    "within_reach",
]
