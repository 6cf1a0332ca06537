"""`classifierlab worksheet`: printable problems for a class, and their key in a folder of its own."""

import argparse
import hashlib
import re
import secrets
from pathlib import Path

from ...writing import Output, spare_name, write_file
from .pages import key_pages, paginate, student_pages
from .roster import checked_names, read_roster, refuse_class_size
from .sheet import KINDS, draw, folded, known_kind

WHOLE_CLASS, SEED_FILE = "whole-class.html", "key/worksheet-seed.txt"
MAX_SEED = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, who = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="where to write students/ and key/")
    who("--roster", type=Path, metavar="FILE", help="a class list: CSV, TSV, xlsx, or one name to a line")
    who("--names", nargs="+", action="extend", metavar="NAME", help="the students, each in quotes")
    who("--count", type=int, metavar="N", help="so many numbered worksheets (default: 30)")
    add("--columns", nargs="+", default=[], metavar="COLUMN", help="the roster's columns that make up a name")
    add("--seed", help="any word or number (default: the one last used in DIR, or else a secret one)")
    add("--kinds", nargs="+", action="extend", metavar="KIND", help=f"some of: {' '.join(KINDS)}")


def class_names(options: argparse.Namespace) -> list[str]:
    if options.roster:
        return checked_names(read_roster(options.roster, options.columns))
    if options.columns:
        raise ValueError("--columns chooses among a class list's columns. Name the list with --roster.")
    if options.names:
        return checked_names(options.names)
    count = 30 if options.count is None else options.count
    refuse_class_size(count)
    return [f"Student {number}" for number in range(1, count + 1)]


def file_name(name: str) -> str:
    """Safe on every system. The code at the end keeps apart names that differ only in punctuation."""
    words = "-".join(re.findall(r"\w+", folded(name)))[:40]
    return f"{words or 'student'}-{hashlib.sha256(folded(name).encode()).hexdigest()[:8]}.html"


def all_pages(names: list[str], seed: str, kinds: list[str]) -> dict[str, str]:
    """The text of every page, by its path."""
    sheets = {name: {kind: draw(kind, seed, name) for kind in kinds} for name in names}
    pages = {}
    for file, some in {WHOLE_CLASS: sheets, **{file_name(n): {n: sheets[n]} for n in names}}.items():
        pages[f"students/{file}"] = student_pages(some, kinds)
        pages[f"key/{file}"] = key_pages(some, seed)
    return pages


def adopt_unrecorded(output: Output, files: dict[str, bytes]) -> None:
    """Without a record, any earlier page may have been edited. Keep those that will go, in one folder.

    Beside the new pages, they would be handed out with them.
    """
    found = (file.relative_to(output.folder).as_posix() for file in output.folder.glob("*/*.html"))
    ours = re.compile(rf"(students|key)/(.+-[0-9a-f]{{8}}\.html|{WHOLE_CLASS})")
    names = [*filter(ours.fullmatch, found), SEED_FILE]
    spare = spare_name(output.folder / "key/earlier", "")
    for name in names:
        if (content := (output.folder / name).read_bytes()) != files.get(name):
            write_file(spare / name, content)
    if spare.exists():
        print(f"The earlier pages that differ are kept in {spare}.")
    output.adopt(names)


def run(options: argparse.Namespace) -> int:
    folder, names = options.out.expanduser(), class_names(options)
    asked = re.findall(r"[^,\s]+", " ".join(options.kinds or []))
    kinds = list(dict.fromkeys(map(known_kind, asked))) or list(KINDS)
    seed_file = folder / SEED_FILE
    earlier = seed_file.read_text(encoding="utf-8-sig").strip() if seed_file.is_file() else ""
    # Whoever knows the seed can see the answers in a notebook, so the default must not be guessable.
    seed = (earlier or secrets.token_hex(6)) if options.seed is None else options.seed.strip()
    if not 1 <= len(seed) <= MAX_SEED:
        raise ValueError(f"The seed needs from 1 to {MAX_SEED} characters, and has {len(seed)}.")

    output = Output(folder, "worksheets")
    files = {name: text.encode() for name, text in all_pages(names, seed, kinds).items()}
    files[SEED_FILE] = f"{seed}\n".encode()
    if earlier and not output.written:
        adopt_unrecorded(output, files)
    for kept in output.write(files, remove=output.written):  # with the pages of students who have left
        print(kept)
    who = names[0] if len(names) == 1 else f"{len(names):,} students, from {names[0]} to {names[-1]}"
    print(f"Wrote worksheets of {len(paginate(kinds))} page(s) for {who}.")
    print(f"To print: {folder / 'students' / WHOLE_CLASS}\nThe key:  {folder / 'key' / WHOLE_CLASS}")
    print(f"The seed is {seed}. Whoever has it can see the answers.")
    if earlier and folded(earlier) != folded(seed):
        print(f"These replace the worksheets of seed {earlier}, which --seed can make again.")
    return 0
