"""Checking and marking the exercises. Start at exercises.py, then judge.py."""
