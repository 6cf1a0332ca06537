"""The machinery around the lessons: quizzes, exercise checks, and the command line."""
