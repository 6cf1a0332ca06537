"""`classifierlab compare`: the course's study on the learner's own file."""

import argparse
import codecs
import re
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

from ..study import read, run_contest, screen, write_report
from ..study.files import REPORT_FILES
from ..tables.options import Option, OptionError


def as_flag(option: Option) -> str:
    """The library suggests Python options, such as `skip=[3]`. This command spells that `--skip 3`."""
    name, value = option
    flag = f"--{name.replace('_', '-')}"
    if name == "day_first":
        return "--day-first" if value else "--month-first"
    if value is ... or value is True:
        return flag
    if value == [...]:
        return f"{flag} " + {"skip": "LINE", "names": "NAME NAME ..."}.get(name, "COLUMN")
    if name == "skip":
        return " ".join([flag, *map(str, value)]) if value else "--every-line"
    values = value if isinstance(value, list) else [value]
    return " ".join(f"{flag} {_quoted(str(v))}" for v in values)


def _quoted(value: str) -> str:
    """Double quotes suit every shell, unless the shell would act on what is inside them."""
    if re.match(r"-\D", value):
        value = f" {value}"  # or it would be taken for a flag
    return repr(value) if re.search(r'["$`]', value) or not value.isprintable() else f'"{value}"'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a CSV, TSV, xlsx or ARFF file")
    add("--target", required=True, metavar="COLUMN", help="the column that holds the class")
    add("--out", required=True, type=Path, metavar="DIR", help="the folder for report.html and scores.csv")
    add("--seed", type=int, default=0, help="another number deals other folds")
    add("--split-copies", action="store_true", help="equal rows are different cases, and may be parted")
    several = partial(add, action="extend", nargs="+", default=[], metavar="COLUMN")
    several("--drop", help="columns to leave out")
    several("--keep", help="columns to use although they would be left out")
    several("--group", help="the column that names each row's person or thing, whose rows share a fold")
    several("--independent", help="columns whose rows are separate cases even if they share a value")

    add = parser.add_argument_group(
        "reading the file (a message names any of these that it needs)"
    ).add_argument
    several = partial(add, action="extend", nargs="+", default=[], type=str.strip)
    several("--text", metavar="COLUMN", help="columns to read as categories, exactly as written")
    add("--merge-spellings", action="store_true", help="Year 1 and year 1 are one category")
    several("--missing", metavar="VALUE", help='more ways in which the file says "missing"')
    several("--skip", type=int, metavar="LINE", help="lines that are not part of the table, counted from 1")
    add("--every-line", action="store_true", help="look for no title, totals or footnote")
    several("--names", metavar="NAME", help="the column names, for a file without a header")
    add("--decimal", choices=[".", ","], metavar="MARK", help='the decimal mark, "." or ","')
    add("--day-first", action="store_const", const=True, help="01/02/2024 is in February")
    add("--month-first", action="store_const", const=False, dest="day_first", help="it is in January")
    add("--separator", metavar="CHARACTER", help='what stands between cells, such as ";" or tab')
    add("--encoding", default="utf-8", help="that of a text file, such as cp1252")
    add("--sheet", help="the name of a sheet in a workbook")


def _check_folder(folder: Path, file: Path) -> None:
    """Find out now, not after the work, whether the report can be written."""
    if any((folder / name).exists() and (folder / name).samefile(file) for name in REPORT_FILES):
        raise ValueError(f"The report would replace {file.name} itself. Name another folder after --out.")
    try:
        TemporaryFile(dir=next(path for path in [folder, *folder.parents] if path.exists())).close()
    except OSError as error:
        raise ValueError(f"Cannot write in {folder}: {error.strerror}. Name another after --out.") from None


def run(options: argparse.Namespace) -> int:
    file, folder = options.file.expanduser(), options.out.expanduser().absolute()
    if options.seed < 0:
        raise ValueError(f"--seed must be 0 or more; it is {options.seed}.")
    try:
        codecs.lookup(options.encoding)
    except LookupError:
        raise ValueError(f"There is no encoding {options.encoding!r}. Try utf-8 or cp1252.") from None
    try:
        table = read(
            file,
            unused=options.drop + options.group,
            text=options.text,
            merge_spellings=options.merge_spellings,
            missing=options.missing,
            skip=options.skip or ([] if options.every_line else None),
            names=options.names or None,
            decimal=options.decimal,
            day_first=options.day_first,
            separator="\t" if options.separator in ("tab", r"\t") else options.separator,
            encoding=options.encoding,
            sheet=options.sheet,
        )
        _check_folder(folder, file)
        data = screen(
            table,
            options.target,
            drop=options.drop,
            keep=options.keep,
            group=options.group,
            independent=options.independent,
            split_copies=options.split_copies,
        )
    except OptionError as error:
        raise ValueError(error.worded(as_flag)) from None
    print(data, end="\n\n", flush=True)
    contest = run_contest(data, seed=options.seed, tell=partial(print, flush=True))
    print(f"\n{contest}")
    if data.giveaways:
        print("To do without a column, pass --drop COLUMN.")
    *spared, scores, report = write_report(contest, folder, file.name)
    for path in spared:
        print(f"A file of yours was in the way. It is kept as {path.name}.")
    print(f"\nOpen {report} in a browser. The scores are also in {scores.name}.")
    return 0
