"""Reads the XML files of the SODAS (ASSO) software."""

from functools import partial
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import numpy as np
import pandas as pd

from ..cells import NOT_APPLICABLE, Categories, Weighted, interval, make_cells
from ..dependencies import Rule, Taxonomy
from ..objects import make_table


def read_sodas(path: Path) -> pd.DataFrame:
    """The table, with the file's rules in `attrs["rules"]` and its taxonomies in `attrs["taxonomies"]`."""
    root = _parse(path)
    names = [_label(individual) for individual in root.iterfind("individus/stindiv")]
    declared, rows = root.findall("variables/stvar"), root.findall("indiv_mat/ligmat")
    if not rows or len(rows) != len(names):
        raise ValueError(
            f"A SODAS table has a row for each object, but this has {len(rows)} for {len(names)}."
        )
    variables = [_label(_child(variable, "ident")) for variable in declared]
    labels = [{_text(entry, "num"): _label(entry) for entry in v.iter("list-nom")} for v in declared]
    position = {_text(variable, "ident/num"): j for j, variable in enumerate(declared)}
    try:
        trees = {}
        for tree in root.iterfind("hierarchies/hierarchie"):
            j = position[_text(tree, "var_num_ref")]
            labels[j] |= {_text(node, "num"): _label(node) for node in tree.iter("hier_val_list")}
            trees[variables[j]] = _taxonomy(tree, labels[j])

        def conditions(parts: list[Element]) -> dict:
            places = {position[_text(part, "var_num")]: _child(part, "val") for part in parts}
            return {
                variables[j]: _condition(_cell(val, labels[j]), trees.get(variables[j]))
                for j, val in places.items()
            }

        sides = [(rule.findall("prem_desc"), rule.findall("conclusion")) for rule in root.iter("rules")]
        rules = [Rule(conditions(when), conditions(then)) for when, then in sides]
    except KeyError as error:
        raise ValueError(f"A rule or taxonomy refers to number {error}, which is not declared.") from None

    table = _table(names, variables, labels, [row.findall("valmat") for row in rows])
    for name, taxonomy in trees.items():
        if any(taxonomy.children.keys() & _categories(cell) for cell in table[name]):
            table[name] = table[name].map(taxonomy.leaves)
    table.attrs = {key: found for key, found in [("rules", rules), ("taxonomies", trees)] if found}
    return table


def _parse(path: Path) -> Element:
    def refuse(*declaration: Any) -> None:
        raise ValueError("This XML declares entities, which a SODAS file has no use for. Remove its DOCTYPE.")

    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse
    try:
        parser.Parse(path.read_bytes(), True)
    except (expat.ExpatError, LookupError) as error:
        raise ValueError(f"This is not well-formed XML: {error}.") from None
    root = builder.close()
    if root.tag != "assofile":
        raise ValueError(f"A SODAS file begins with <assofile>, but this begins with <{root.tag}>.")
    return root


def _child(element: Element, tag: str) -> Element:
    if (child := element.find(tag)) is None:
        raise ValueError(f"A <{element.tag}> has no <{tag}>.")
    return child


def _text(element: Element, tag: str = ".") -> str:
    return (_child(element, tag).text or "").strip()


def _label(element: Element) -> str:
    return element.findtext("label", "").strip() or _text(element, "name")


def _table(names: list[str], variables: list[str], labels: list[dict], rows: list[list]) -> pd.DataFrame:
    for name, row in zip(names, rows):
        if len(row) != len(variables):
            raise ValueError(
                f"Object {name!r} has {len(row)} cells, but there are {len(variables)} variables."
            )
    columns = [
        make_cells(variable, names, partial(_cell, labels=categories), values)
        for variable, categories, values in zip(variables, labels, zip(*rows))
    ]
    return make_table(pd.DataFrame(zip(*columns), columns=variables), pd.Index(names, name="name"))


def _category(number: str, labels: dict) -> str:
    if number not in labels:
        raise ValueError(f"Category number {number!r} is not declared.")
    return labels[number]


def _cell(value: Element, labels: dict) -> Any:
    match value[0].tag if len(value) else "NU":
        case "NA":
            return NOT_APPLICABLE
        case "NU":
            return np.nan
        case "val_conti":
            return float(_text(value[0]))
        case "val_interv":
            return interval(float(_text(value[0], "pmin")), float(_text(value[0], "pmax")))
        case "val_nomina":
            return _category(_text(value[0]), labels)
        case "val_modal":
            return Categories(_category(_text(part), labels) for part in value)
        case "val_list_modal":
            return Weighted(
                {_category(_text(p, "no_moda"), labels): float(_text(p, "frequency")) for p in value}
            )
    raise ValueError(f"<{value[0].tag}> is not a kind of cell that can be read.")


def _categories(cell: Any) -> set:
    return set(cell) if isinstance(cell, Categories | Weighted) else {cell}


def _condition(cell: Any, taxonomy: Taxonomy | None) -> Any:
    cell = Categories(cell) if isinstance(cell, Weighted) else cell
    return taxonomy.leaves(cell) if taxonomy else cell


def _taxonomy(tree: Element, labels: dict) -> Taxonomy:
    children = {
        labels[_text(links, "categ_num")]: [labels[_text(child)] for child in links.iter("hval_ref_elem")]
        for links in tree.iter("hier_ref_list")
    }
    return Taxonomy(children)
