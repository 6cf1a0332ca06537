"""Classifiers that keep the training rows, and ask the nearest ones."""
