"""Explorers for readers without Python: their pictures and captions, recorded by running the lesson."""
