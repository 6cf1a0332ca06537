"""Classifiers that score a row with a weighted sum of its attributes."""
