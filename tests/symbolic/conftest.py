import pytest

import classifierlab as cl
from classifierlab import symbolic


@pytest.fixture
def loans():
    columns = {
        "amount": [(2, 6), (4, 10), (3, 5)],
        "age": [(20, 30), (35, 40), (25, 25)],
        "purpose": [{"car", "home"}, {"home", "cash", "study"}, {"car"}],
    }
    return symbolic.make_table(columns, index=list("ABC"))


@pytest.fixture(scope="session")
def credit():
    """credit-g as 100 groups of 10 similar applicants. A group is bad if at least 4 of its members are."""
    X, y = cl.load("credit-g")
    groups = symbolic.equal_groups(X, ["checking_status", "credit_history", "savings_status"], size=10)
    return symbolic.group(X, groups), (y == "bad").groupby(groups).sum() >= 4
