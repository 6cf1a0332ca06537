"""CART beside scikit-learn's tree, and C45 beside a warm J48, which needs Debian's weka and a JDK.

Our time starts from the DataFrame. scikit-learn's includes the one-hot encoder that it needs for nominal
columns. J48's starts from its parsed Instances, and leaves out Java's compiler and garbage collector threads.
"""

import subprocess
from functools import partial
from pathlib import Path

import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_digits
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

import classifierlab as cl
from classifierlab.material import material
from timing import heading, race, seconds, synthetic

WEKA = Path("/usr/share/java/weka.jar")


def beside_scikit_learn(name: str, X: pd.DataFrame, y: pd.Series, predict: bool = False) -> None:
    ours, peer = cl.CART(), DecisionTreeClassifier(random_state=0)
    if nominal := X.select_dtypes(exclude="number").columns.tolist():
        one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
        peer = make_pipeline(make_column_transformer((one_hot, nominal), remainder="passthrough"), peer)
    race(f"{name}: fit", lambda: ours.fit(X, y), lambda: peer.fit(X, y))
    if predict:
        race(f"{name}: predict", lambda: ours.predict(X), lambda: peer.predict(X))


def beside_j48(*names: str) -> None:
    command = ["java", "-cp", str(WEKA), str(Path(__file__).with_name("TimeJ48.java"))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as java:
        for name in names:
            print(material("data") / f"{name}.arff", file=java.stdin, flush=True)
            n_leaves, theirs = map(float, java.stdout.readline().split())
            tree = cl.C45()
            (mine,) = seconds(partial(tree.fit, *cl.load(name)), budget=1)
            assert tree.n_leaves_ == n_leaves, "The two did not do the same work."
            print(f"| {name}: fit | {mine * 1000:,.1f} ms | {theirs * 1000:,.1f} ms | {theirs / mine:.2f} |")


if __name__ == "__main__":
    heading("CART")
    beside_scikit_learn("segment", *cl.load("segment"))
    beside_scikit_learn("credit-g", *cl.load("credit-g"), predict=True)
    beside_scikit_learn("digits", *load_digits(return_X_y=True, as_frame=True))
    X, y = synthetic(5_000, 200, classes=26)
    beside_scikit_learn("5,000 × 200 whole numbers, 26 classes", X.round(), y)
    beside_scikit_learn("100,000 × 20", *synthetic(100_000), predict=True)
    heading("C45", "J48")
    beside_j48("segment", "credit-g", "kr-vs-kp")
