"""The dissimilarities that there are, and their options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..parameters import require_choice
from . import measures
from .cells import is_number
from .dependencies import Rule

AVERAGED = [f"de_carvalho_{index}" for index in [*measures.AGREEMENTS, "join"]]
BY_POTENTIAL = ["potential", "potential_domain", "potential_join"]
MEASURES = ["ichino_yaguchi", "gowda_diday", "hausdorff", *AVERAGED, *BY_POTENTIAL]
MODAL = {"total_variation": measures.total_variation, "hellinger": measures.hellinger}


@dataclass(kw_only=True, eq=False, repr=False)
class Measure:
    """The choice of a dissimilarity.

    Parameters
    ----------
    measure : one of `MEASURES`.
    gamma : Ichino and Yaguchi's γ, from 0 to 0.5. "de_carvalho_join" and the potential measures use it too.
    q : the variables are combined as (Σ dⱼ^q)^(1/q). Gowda–Diday always takes their plain sum.
    normalise : divide Ichino–Yaguchi and Hausdorff by the size of each variable's domain.
    variable_weights : a weight for each variable, as a dict or a list. They are scaled to add up to 1.
    modal : how weighted sets are compared: "total_variation" or "hellinger".
    rules : dependencies, for the potential measures. None stands for the training table's own.
    domains : declared domains, such as {"age": (18, 99)}. The others come from the training objects.
    """

    measure: str = "ichino_yaguchi"
    gamma: float = 0.5
    q: float = 2
    normalise: bool = True
    variable_weights: Mapping | Sequence | None = None
    modal: str = "total_variation"
    rules: Sequence[Rule] | None = None
    domains: Mapping | None = None


def check(options: Measure) -> None:
    require_choice("measure", options.measure, MEASURES)
    require_choice("modal", options.modal, MODAL)
    require_choice("normalise", options.normalise, [True, False])
    if not (is_number(options.gamma) and 0 <= options.gamma <= 0.5):
        raise ValueError(f"gamma must be between 0 and 0.5; it is {options.gamma!r}.")
    if not (is_number(options.q) and 1 <= options.q <= 20):
        raise ValueError(f"q must be between 1 and 20; it is {options.q!r}.")
    if options.rules and options.measure not in BY_POTENTIAL:
        raise ValueError(f"Rules change only the potential measures, {BY_POTENTIAL}. Choose one of those.")
    if options.variable_weights is not None and options.measure in BY_POTENTIAL:
        raise ValueError("The potential measures multiply the variables, so they take no variable_weights.")
