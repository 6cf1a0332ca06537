"""Compiles the classifiers' inner loops ahead of the learner. numba keeps them on disk for every notebook.

`start` runs this module in the background. It can be run by hand: python -m classifierlab.course.warming
"""

import sqlite3
import subprocess
import sys
import warnings
from contextlib import closing

import classifierlab as cl

from ..material import PACKAGED, using
from .folders import state_file


def warm_in_background() -> subprocess.Popen:
    """A failure here is silent: the notebook that needs the loop compiles it, or shows the error."""
    silent = subprocess.DEVNULL
    return subprocess.Popen([sys.executable, "-m", __name__], stdin=silent, stdout=silent, stderr=silent)


def use_every_classifier() -> None:
    """Small fits on numbers, categories and both, in the order in which a learner meets the classifiers."""
    from scipy.sparse import csr_array  # not at the top, where `start` would wait for it

    birds = cl.load_table("penguins").dropna()
    weather = cl.load("weather.nominal")
    tables = [cl.load("iris"), weather, (birds.drop(columns="species"), birds["species"])]
    models = [cl.Perceptron(), cl.KNN(), cl.CART(), cl.Winnow(), cl.Rocchio(), cl.NaiveBayes(), cl.C45()]
    for model in [*models, cl.Bagging(cl.CART(), 2), cl.AdaBoost(cl.CART(max_depth=1), 2)]:
        for X, y in tables:
            model.fit(X, y).predict(X)
            cl.cross_validate(model, X, y, cv=2)
    cl.Perceptron().fit(csr_array([[1.0, 0.0], [0.0, 1.0]]), ["a", "b"])  # as for the words of messages
    cl.cross_validate(cl.ID3(), *weather, cv=2)
    for model in (cl.CART(), cl.C45()):
        cl.cross_validate(model, *cl.load("penguins"), cv=2)  # with missing values


def warm() -> bool:
    """Compile, unless another process is doing so: two that write to numba's cache at once can damage it."""
    file = state_file("warming.lock")
    file.parent.mkdir(parents=True, exist_ok=True)
    # SQLite's lock works on every system, and ends with its process, however that ends.
    with closing(sqlite3.connect(file, timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            return False
        with using(PACKAGED), warnings.catch_warnings(action="ignore"):
            use_every_classifier()
    return True


if __name__ == "__main__":
    print("The classifiers are compiled." if warm() else "Another process is compiling the classifiers.")
