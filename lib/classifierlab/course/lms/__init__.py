"""Question banks for a learning management system (LMS): the lessons' quizzes, and worksheet problems.

`lessons.py` and `problems.py` make banks in the form of `bank.py`, and `formats.py` writes them as files.
"""
