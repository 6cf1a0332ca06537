import classifierlab as cl


def test_your_own_pruning_changes_the_copy_and_its_answers_but_not_the_original():
    X, y = cl.load("iris")
    tree = cl.CART().fit(X, y)
    before = tree.predict(X)
    pruned = tree.pruned_by(lambda root, branch: root.children[branch].make_leaf(), 1)
    assert pruned.n_leaves_ == 2
    assert (pruned.predict(X) == cl.CART(max_depth=1).fit(X, y).predict(X)).all()
    assert tree.n_leaves_ > 2 and (tree.predict(X) == before).all()
