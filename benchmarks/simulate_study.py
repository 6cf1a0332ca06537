"""How often does the study find a gain that is not there, miss one that is, or have to ask?

    python benchmarks/simulate_study.py [--seed FIRST] [--without MODEL ...]

Each table is made from its own seed, saved, and read as `classifierlab compare` would read it.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator
from threadpoolctl import threadpool_limits

from classifierlab.study import Data, choose_models, read, run_contest, screen
from classifierlab.tables.options import OptionError

ID_NAMES = ["Patient No", "patient_id", "speaker", "unit", "x7", "who", "batch_id"]


class Made(NamedTuple):
    """A table with its class in `y`, and the truth about it."""

    table: pd.DataFrame
    case: np.ndarray  # rows with the same number are about one thing
    id_column: str | None = None
    drop: tuple[str, ...] = ()


def measurements(rng: Generator, rows: int) -> pd.DataFrame:
    return pd.DataFrame(rng.normal(size=(rows, rng.integers(3, 9)))).round(2).add_prefix("m")


def answers(rng: Generator, rows: int) -> pd.DataFrame:
    """A short survey. In half of them, the answers are related."""
    mood = rng.normal(size=rows) * rng.choice([0, 1])
    columns = [
        pd.qcut(mood + rng.normal(size=rows), rng.integers(2, 6), labels=False)
        for _ in range(rng.integers(2, 6))
    ]
    return pd.DataFrame({f"q{j}": np.array(list("vwxyz"))[column] for j, column in enumerate(columns)})


def random_labels(rng: Generator, count: int) -> np.ndarray:
    shares = [[0.5, 0.5], [0.65, 0.35], [0.4, 0.3, 0.3]][rng.integers(3)]
    drawn = rng.choice(len(shares), count, p=shares)
    return np.array(list("abc"))[rng.permutation([0, 1, *drawn[2:]])]


def plain(rng: Generator) -> Made:
    rows = rng.integers(40, 300)
    return Made(measurements(rng, rows).assign(y=random_labels(rng, rows)), np.arange(rows))


def survey(rng: Generator) -> Made:
    rows = rng.integers(60, 400)
    return Made(answers(rng, rows).assign(y=random_labels(rng, rows)), np.arange(rows))


def copied(rng: Generator) -> Made:
    """Rows pasted several times or drawn with replacement, half the time under new IDs."""
    rows = rng.integers(30, 100)
    table = (answers if rng.random() < 0.3 else measurements)(rng, rows).assign(y=random_labels(rng, rows))
    times = rng.integers(2, 5)
    case = np.tile(np.arange(rows), times) if rng.random() < 0.5 else rng.integers(rows, size=rows * times)
    table = table.iloc[case]
    return Made(table.assign(record=range(len(case))) if rng.random() < 0.5 else table, case)


def grouped(rng: Generator) -> Made:
    """People with several rows and a random class each, which some tables blur in a tenth of the rows."""
    people = rng.choice([5, 8, 20, 60, 120])
    case = np.repeat(np.arange(people), 1 + rng.poisson(rng.integers(200, 400) / people - 1, people))
    own = measurements(rng, people).iloc[case].reset_index(drop=True)
    personal = rng.permutation(own.shape[1]) < rng.integers(2, own.shape[1] + 1)
    table = (own * personal + rng.normal(size=own.shape) * rng.choice([0.1, 0.3, 0.7, 1])).round(2)
    y = random_labels(rng, people)[case]
    table["y"] = np.where(rng.random(len(y)) < rng.choice([0, 0, 0.1]), rng.permutation(y), y)
    name = str(rng.choice(ID_NAMES))
    ids = [np.arange(people) + 1, rng.choice(9000, people, replace=False) + 1000][rng.integers(2)]
    table[name] = pd.Series(ids[case]).map("P{}".format if rng.random() < 0.5 else int)
    table[name] = table[name].mask(rng.random(len(y)) < rng.choice([0, 0, 0, 0.05]))
    if rng.random() < 0.3:
        table["visit"] = table.groupby(case).cumcount()
    return Made(table, case, name, (name,) if rng.random() < 0.4 else ())


def with_gain(rng: Generator, table: pd.DataFrame, clue: np.ndarray) -> Made:
    """The clue splits the rows in halves, and gives the class in exactly 65% of each: a 15-point gain."""
    wrong = pd.Series(rng.random(len(clue))).groupby(clue).rank(pct=True).to_numpy() <= 0.35
    table = table.assign(y=np.where(clue ^ wrong, "yes", "no"))
    return Made(table.assign(id=range(1000)) if rng.random() < 0.5 else table, np.arange(1000))


def gain_in_measurements(rng: Generator) -> Made:
    table = measurements(rng, 1000)
    return with_gain(rng, table, (table.m0 > table.m0.median()).to_numpy())


def gain_in_survey(rng: Generator) -> Made:
    clue = rng.permutation(1000) < 500
    return with_gain(rng, answers(rng, 1000).assign(clue=np.where(clue, "p", "q")), clue)


def gain_in_city(rng: Generator) -> Made:
    """The clue is a fair attribute, whose rows resemble one another in one or two measurements."""
    cities, table = rng.choice([4, 8, 10, 20]), measurements(rng, 1000)
    city = rng.permutation(1000) % cities
    for name in table.columns[: rng.integers(1, 3)]:
        table[name] = (table[name] + rng.normal(size=cities)[city] * rng.choice([0.3, 0.6, 1])).round(2)
    return with_gain(rng, table.assign(city=[f"town {chr(65 + c)}" for c in city]), city % 2 == 0)


NO_GAIN = {grouped: 100, copied: 50, survey: 30, plain: 20}
GAIN = {gain_in_measurements: 15, gain_in_survey: 20, gain_in_city: 15}


def screened(made: Made) -> tuple[Data, bool]:
    """The data, and whether the study asked. A question gets the true answer."""
    with TemporaryDirectory() as folder:
        made.table.to_csv(file := Path(folder, "table.csv"), index=False)
        table = read(file, unused=made.drop)
    try:
        return screen(table, "y", drop=made.drop), False
    except OptionError:
        if made.id_column:
            return screen(table, "y", drop=made.drop, group=made.id_column), True
        own_cases = len(set(made.case)) == len(table)
        return screen(table, "y", independent=list(table), split_copies=own_cases), True


def trial(make: Callable[[Generator], Made], seed: int, without: list[str]) -> Counter:
    made = make(np.random.default_rng(seed))
    try:
        data, asked = screened(made)
    except OptionError:  # too few different rows: there is no score
        return Counter(tables=1, asked=1)
    case = made.case[made.table[made.id_column].notna()] if len(data.y) < len(made.case) else made.case
    parted = pd.Series(data.groups).groupby(case).nunique().max() > 1
    models = {name: model for name, model in choose_models(data).items() if name not in without}
    won = "better" in run_contest(data, models).scores.against_baseline.values
    return Counter(tables=1, asked=int(asked), parted=int(parted), won=int(won))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=100_000)
    parser.add_argument("--without", nargs="+", default=[], help="models to leave out; Bagging is slowest")
    options = parser.parse_args()
    seed = options.seed
    print("| Kind | Tables | Asked | A case's rows parted | Some model won |\n|---|---|---|---|---|")
    for make, count in (NO_GAIN | GAIN).items():
        total = sum((trial(make, seed + i, options.without) for i in range(count)), Counter())
        figures = " | ".join(str(total[key]) for key in ("tables", "asked", "parted", "won"))
        print(f"| {make.__name__.replace('_', ' ')} | {figures} |", flush=True)
        seed += count
    print(f"\nProcessor time: {time.process_time():.0f} s")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
