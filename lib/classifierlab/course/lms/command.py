"""`classifierlab quizzes`: the lessons' quizzes and variants of the worksheet problems, for an LMS."""

import argparse
import secrets
from pathlib import Path

from ...writing import Output
from ..contents import source_course
from .formats import FORMATS
from .lessons import lesson_banks
from .problems import problem_banks

SEED_FILE = "quiz-seed.txt"
MAX_VARIANTS = 200


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", type=str.lower, choices=FORMATS, required=True, help="the system that will import them")
    add("--out", type=Path, required=True, metavar="DIR", help="where to write the files")
    add("--variants", type=int, default=50, metavar="N", help="of each problem (default: 50)")


def run(options: argparse.Namespace) -> int:
    if not 1 <= options.variants <= MAX_VARIANTS:
        raise ValueError(f"--variants must be from 1 to {MAX_VARIANTS}, and not {options.variants}.")
    course, output = source_course(options.course), Output(options.out, "quizzes")
    seed_file = output.folder / SEED_FILE
    earlier = seed_file.read_text(encoding="utf-8-sig").strip() if seed_file.is_file() else ""
    seed = earlier or secrets.token_hex(8)  # with it, anyone could make these files, answers and all

    lessons, problems = lesson_banks(course), problem_banks(course, seed, options.variants)
    if not lessons and not problems:
        raise ValueError(f"No lesson of {course.folder} has a quiz, as exercises/quizzes/LESSON.toml.")
    write, ending = FORMATS[options.format]
    parts = {f"{options.format}-lessons{ending}": lessons, f"{options.format}-problems{ending}": problems}
    files = {name: write(course.title, banks) for name, banks in parts.items() if banks}
    new_seed = {SEED_FILE: f"{seed}\n".encode()} if problems and not earlier else {}
    for kept in output.write(files | new_seed, remove=parts):
        print(kept)

    lessons_file, problems_file = (output.folder / name for name in parts)
    if lessons:
        count = sum(len(bank.questions) for bank in lessons)
        print(f"{lessons_file}: {count} question(s) from {len(lessons)} lesson(s).")
        print("  Use them for practice: their answers are in every student's course folder.")
    if problems:
        print(f"{problems_file}: {len(problems)} problem(s), each in {options.variants} variant(s).")
        print(f"  Keep it and {SEED_FILE} from students. Another folder gets other variants.")
    return 0
