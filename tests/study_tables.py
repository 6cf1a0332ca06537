"""Made-up tables for the study's tests. The class is in `y`."""

import numpy as np
import pandas as pd


def visits(people, name, rows=30, ids="P{:02}".format, spread=0.3):
    """Each person has their own level in five measurements, and a class that has nothing to do with them."""
    rng, who = np.random.default_rng(people), np.repeat(np.arange(people), rows)
    levels = rng.normal(size=(people, 5))[who] + rng.normal(size=(len(who), 5)) * spread
    classes = rng.permutation(np.resize(["ill", "well"], people))
    table = pd.DataFrame(levels).round(2).add_prefix("m")
    return table.assign(**{name: [ids(person + 1) for person in who]}, y=classes[who])


def employees(rows=2000):
    """Three categorical attributes, so 18 possible rows. `overtime` gives the class in 82% of them."""
    rng = np.random.default_rng(0)
    overtime = rng.random(rows) < 0.375
    return pd.DataFrame(
        {
            "overtime": np.where(overtime, "yes", "no"),
            "department": rng.choice(["sales", "research", "office"], rows),
            "travel": rng.choice(["never", "rarely", "often"], rows),
            "y": np.where(overtime ^ (rng.random(rows) < 0.18), "left", "stayed"),
        }
    )
