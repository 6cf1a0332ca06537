"""`python -m classifierlab` is the same as the `classifierlab` command."""

from .course.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
