"""The course's figures and explorers: `style`, `plane`, `charts` and `explorer` are shared by all lessons."""

from typing import Any


def register_pictures(shell: Any) -> None:
    """Tell IPython to show a fitted tree as its picture. Nothing heavy is imported until one is shown."""
    tree_class = "classifierlab.trees.classifier", "TreeClassifier"
    formatter = shell.display_formatter
    formatter.mimebundle_formatter.for_type_by_name(*tree_class, _tree_bundle)
    formatter.formatters["text/html"].for_type_by_name(*tree_class, _tree_html)


def _tree_bundle(tree: Any) -> dict[str, Any]:
    if not hasattr(tree, "root_"):
        return {}
    from .tree import as_png

    return {"text/plain": f"{tree!r} with {tree.n_leaves_} leaves", "image/png": as_png(tree)}


def _tree_html(tree: Any) -> str | None:
    """A notebook prefers HTML to a picture, so only an unfitted tree keeps scikit-learn's box."""
    return None if hasattr(tree, "root_") or not hasattr(tree, "_repr_html_") else tree._repr_html_()
