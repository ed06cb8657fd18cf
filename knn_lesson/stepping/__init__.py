"""Record a call, and replay it as a table or a page. Start at walk.py."""

from knn_lesson.stepping.walk import Walk, step

__all__ = ["Walk", "step"]
