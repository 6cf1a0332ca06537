"""Pencil-and-paper problems, drawn from a seed and a name.

Each kind of problem is a function of a random generator, which returns None for an unsuitable draw.
`sheet.py` lists them. The answers come from the functions that the lessons teach.
"""
