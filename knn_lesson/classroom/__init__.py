"""Exercises are set in setting/, a submission is run in running/, and marks/ marks a class."""
