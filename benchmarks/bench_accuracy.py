"""Every classifier of the course on the same ten folds of five data sets, for docs/choosing.md."""

import warnings

from sklearn.pipeline import make_pipeline

import classifierlab as cl
from classifierlab.preprocessing import Imputer, Scaler

DATA = ["penguins", "vote", "credit-g", "segment", "kr-vs-kp"]
MODELS = {
    "Averaged perceptron": make_pipeline(Imputer(), Scaler(), cl.Perceptron(average=True, shuffle=True)),
    "Winnow": make_pipeline(Imputer(), cl.Winnow()),
    "Rocchio": make_pipeline(Imputer(), Scaler(), cl.Rocchio()),
    "kNN": make_pipeline(Imputer(), Scaler(), cl.KNN()),
    "Naive Bayes": cl.NaiveBayes(),
    "ID3": cl.ID3(),
    "CART": cl.CART(),
    "C4.5": cl.C45(),
    "Bagged CART": cl.Bagging(),
    "Boosted C4.5": cl.AdaBoost(cl.C45(), n_estimators=20),
}

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    data = [cl.load(name) for name in DATA]
    print(f"| Accuracy in % | {' | '.join(DATA)} |\n|---|{'---|' * len(DATA)}")
    print("| Baseline |", *(f"{100 * y.value_counts(normalize=True).max():.0f} |" for _, y in data))
    for name, model in MODELS.items():
        print(f"| {name} |", *(f"{100 * cl.cross_validate(model, X, y).accuracy:.0f} |" for X, y in data))
