"""A class's marks: whose work each file is, and what goes back. Start at downloads.py."""

from knn_lesson.classroom.marks.downloads import read_download
from knn_lesson.classroom.marks.gradebook import Gradebook
from knn_lesson.classroom.marks.sites import upload_name
from knn_lesson.classroom.marks.totals import Marked, mark_student, rows

__all__ = ["Gradebook", "Marked", "mark_student", "read_download", "rows", "upload_name"]
