"""Setting and marking exercises. Start with a file in exercises/, then read judge.py."""
