"""A table's rules and taxonomies as JSON, in a column of the plain layout.

Every row has the same text, so that sorting or deleting rows in a spreadsheet cannot lose it.
"""

import csv
import json
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from ..cells import NOT_APPLICABLE
from ..dependencies import Rule, Taxonomy, rules_for

COLUMN = "$dependencies"


def written(table: pd.DataFrame) -> str:
    """The text for each row, or "" if there is nothing to save. Categories become text, as in the cells."""

    def category(value: Any, name: Any) -> Any:
        return bool(value) if pd.api.types.infer_dtype(table[name]) == "boolean" else str(value).strip()

    def condition(value: Any, name: Any) -> Any:
        if isinstance(value, pd.Interval):
            return {"left": float(value.left), "right": float(value.right), "closed": value.closed}
        return None if value is NOT_APPLICABLE else [category(each, name) for each in value]

    def side(conditions: Mapping) -> dict:
        return {str(name).strip(): condition(value, name) for name, value in conditions.items()}

    rules = [{"when": side(rule.when), "then": side(rule.then)} for rule in rules_for(table)]
    taxonomies = {
        str(name).strip(): {
            str(node).strip(): condition(below, name) for node, below in tree.children.items()
        }
        for name, tree in table.attrs.get("taxonomies", {}).items()
        if name in table.columns
    }
    text = json.dumps({"rules": rules, "taxonomies": taxonomies})
    if len(text) > csv.field_size_limit():
        raise ValueError(
            f"The rules and taxonomies take over {csv.field_size_limit():,} characters. Drop some."
        )
    return text if rules or taxonomies else ""


def read(texts: Iterable[str], variables: list[str]) -> dict:
    """The table's `attrs`, from the cells of the column."""

    def condition(value: Any) -> Any:
        if isinstance(value, dict):
            return pd.Interval(**value)
        return NOT_APPLICABLE if value is None else set(value)

    def side(conditions: dict) -> dict:
        return {name: condition(value) for name, value in conditions.items()}

    if not (different := set(texts) - {""}):
        return {}
    try:
        (found,) = map(json.loads, different)
        rules = [Rule(side(rule["when"]), side(rule["then"])) for rule in found["rules"]]
        taxonomies = {name: Taxonomy(children) for name, children in found["taxonomies"].items()}
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise ValueError(
            f"Column {COLUMN!r} must have in every row the text that write_table put there. Restore it, or "
            "delete the column to read the table without its rules."
        ) from None
    named = [*taxonomies, *(name for rule in rules for name, _ in rule.conditions)]
    if absent := [name for name in named if name not in variables]:
        raise ValueError(
            f"Column {COLUMN!r} speaks of {absent[0]!r}, but the variables are {variables}. Restore that "
            f"variable or its name, or delete {COLUMN!r} to read the table without its rules."
        )
    return {key: value for key, value in [("rules", rules), ("taxonomies", taxonomies)] if value}
