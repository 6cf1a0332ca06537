"""What a lesson calls: `check` after each gap, and `recall` for the functions of an earlier lesson."""

import ast
import linecache
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import takewhile
from pathlib import Path
from types import FunctionType
from typing import Any

from ..material import lesson_file
from .definitions import readable_definitions
from .exercises import Gap
from .gaps import read_gaps, with_help, worked_text
from .own_code import GIVEN, module_name
from .own_library import Module
from .practice import Feedback, feedback
from .progress import learners_folder
from .saving import save_check
from .sources import is_untouched, source_of


@cache
def _gaps_in(checks: Path) -> dict[str, Gap]:
    return read_gaps(checks)


def _is_from(names: dict[str, Any], value: Any) -> bool:
    """Whether it is a function that was defined among these names."""
    return isinstance(value, FunctionType) and value.__globals__ is names


def _living_in(names: dict[str, Any], function: Any) -> FunctionType:
    """A copy of the function that looks up its helpers in `names`."""
    copy = FunctionType(
        function.__code__, names, function.__name__, function.__defaults__, function.__closure__
    )
    copy.__kwdefaults__, copy.__doc__ = function.__kwdefaults__, function.__doc__
    return copy


def _stand_in(gap: Gap, names: dict[str, Any]) -> None:
    """Put the course's function among the reader's names. It calls their versions of the earlier gaps."""
    names[gap.name] = _living_in(names, gap.solution)
    names[gap.name].by_course = True


def stand_ins(names: dict[str, Any]) -> list[str]:
    """The gaps of this notebook in which the course's function is running."""
    own = [value for value in names.values() if _is_from(names, value)]
    return list(dict.fromkeys(function.__name__ for function in own if hasattr(function, "by_course")))


def alone(function: Callable, gap: Gap) -> Callable:
    """The function with the course's versions of the lesson's earlier ones, so no mistake counts twice."""
    worked = gap.solution.__globals__
    earlier = takewhile(lambda name: name != gap.name, worked)
    names = function.__globals__ | {name: worked[name] for name in earlier if _is_from(worked, worked[name])}
    names[gap.name] = _living_in(names, function)
    return names[gap.name]


def _is_the_librarys(function: Callable) -> bool:
    return (function.__module__ or "").startswith("classifierlab.")


def verdict(function: Callable, gap: Gap) -> Feedback:
    """What a check says of a function, with the hints and the answer. No file is touched."""
    if hasattr(function, "by_course") or is_untouched(function, gap.blank):
        return with_help(Feedback(f"{gap.name}: not attempted."), gap)
    result = with_help(feedback(gap, alone(function, gap)), gap)
    result.hints = () if result.passed else result.hints
    return result


def check(function: Callable, lesson: str | int, use_course: bool = False) -> Feedback:
    """Check a function that you have written in a lesson, and say whose version the cells below will run.

    Yours runs, right or wrong, unless you have not begun it or you pass `use_course=True`.
    """
    checks = lesson_file("exercises/gaps", lesson)
    gaps = _gaps_in(checks)
    name = getattr(function, "__name__", None)
    if name not in gaps or not isinstance(function, FunctionType) or _is_the_librarys(function):
        raise ValueError(
            f"Pass a function that this notebook defines with `def`, by its name: {', '.join(gaps)}."
        )
    gap, theirs = gaps[name], f"The cells below run the course's `{name}`"
    result = verdict(function, gap)
    if not result.attempted:
        _stand_in(gap, function.__globals__)
        result.footer = f"{theirs} until you write yours."
        return result

    result.saved = save_check(Module(checks.stem, worked_text(checks)), gaps, function, result.passed)
    if use_course:
        _stand_in(gap, function.__globals__)
        result.footer = f"{theirs}, as you asked. To use yours, delete `use_course=True`."
    elif result.passed:
        result.footer = f"The cells below run your `{name}`. If you have run them before, run them again."
    else:
        result.footer = (
            f"The cells below run your `{name}`, so you can see what it does. To go on with the course's, "
            f'change the last line to `cl.check({name}, lesson="{lesson}", use_course=True)`.'
        )
    return result


def recall(lesson: str | int, *wanted: str) -> Any:
    """Functions from another lesson, or from this one's first part. Prints whose they are.

    Each is yours if your `my_classifiers` has a right one, and otherwise the course's.
    """
    checks = lesson_file("exercises/gaps", lesson)
    gaps = _gaps_in(checks)
    worked = next(iter(gaps.values())).solution.__globals__
    if unknown := [name for name in wanted if not _is_from(worked, worked.get(name))]:
        raise ValueError(f"Lesson {lesson} has no function {unknown[0]}. It has: {', '.join(gaps)}.")
    names, yours = _functions_of(checks)
    called = called_by(wanted, worked)
    used = [name for name in gaps if name in called]
    by_owner = {"your": [n for n in used if n in yours], "the course's": [n for n in used if n not in yours]}
    if parts := [f"{whose} {', '.join(some)}" for whose, some in by_owner.items() if some]:
        print(f"From lesson {lesson}: {'; '.join(parts)}.")
    return names[wanted[0]] if len(wanted) == 1 else tuple(names[name] for name in wanted)


def called_by(wanted: Sequence[str], worked: dict[str, Any]) -> list[str]:
    """These functions of a lesson, and all the others that they lead to."""
    found = list(wanted)
    for name in found:
        words = {
            node.id for node in ast.walk(ast.parse(source_of(worked[name]))) if isinstance(node, ast.Name)
        }
        found += [word for word in words - set(found) if _is_from(worked, worked.get(word))]
    return found


def _functions_of(checks: Path) -> tuple[dict[str, Any], list[str]]:
    """A lesson's functions, with the learner's where their library has a right one; and which those are."""
    gaps = _gaps_in(checks)
    worked = next(iter(gaps.values())).solution.__globals__
    names = dict(worked)
    names |= {name: _living_in(names, value) for name, value in worked.items() if _is_from(worked, value)}
    before = dict(names)
    _load_saved(checks, names)
    changed = [gap for name, gap in gaps.items() if names[name] is not before[name]]
    yours = [gap.name for gap in changed if _is_right(names[gap.name], gap)]
    for name in gaps.keys() - yours:
        _stand_in(gaps[name], names)
    return names, yours


def _is_right(function: Any, gap: Gap) -> bool:
    return isinstance(function, FunctionType) and gap.judge(gap.outcomes(alone(function, gap))).passed


def _load_saved(checks: Path, names: dict[str, Any]) -> None:
    """Run the learner's own definitions in this lesson's module, as far as they can be run."""
    folder = learners_folder()
    file = folder and folder / Module(checks.stem, worked_text(checks)).path
    if not (file and file.is_file()):
        return
    earlier = {module_name(other.stem): other for other in checks.parent.glob("*.py") if other < checks}
    linecache.checkcache(str(file))
    for each in readable_definitions(file.read_text(encoding="utf-8-sig", errors="replace")):
        with suppress(Exception):  # an edit that went wrong, so the course's function stands in
            if isinstance(each.node, ast.ImportFrom) and each.node.level:
                there, _ = _functions_of(earlier[each.node.module or ""])
                names |= {name: there[alias.name] for name, alias in zip(each.names, each.node.names)}
            elif not each.text.startswith(GIVEN):
                exec(compile(ast.Module([each.node], []), file, "exec"), names)
