"""The learner's own code, taken out of their notebook or page. Nothing here touches a file.

    note_check(record, item, function, tasks, cells, passed)    after a check: updates a `Record`
    solution_code(function, task, cells)                        only the code to keep, or a `NotSavedError`

`cells` are the texts that were run, in order. `own_library.package_files` makes `my_classifiers` of a record.
"""

import ast
import builtins
import dis
import inspect
import keyword
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .definitions import Definition, definitions, readable_definitions
from .exercises import Gap
from .record import Record, now
from .tasks import Task

GIVEN = "# Given by the course."
ALLOWED = {"numpy", "my_classifiers", *sys.stdlib_module_names}
_ONLY_IN_JUPYTER = {"display", "get_ipython"}  # it puts them among Python's own names
_WHAT_IS_SAVED = (
    "Only `def`, `class`, `name = ...` and `import` (without `*`) are saved, and none of them from a loop, "
    "an `if` or a `%%` cell."
)


class NotSavedError(ValueError):
    """Why a right function cannot go into the learner's library, and what to do about it."""


def module_name(lesson: str) -> str:
    """ "perceptron" for "02_perceptron"."""
    name = re.sub(r"\W", "_", lesson.partition("_")[2])
    return name if name.isidentifier() and not keyword.iskeyword(name) else f"lesson_{name}"


def _latest(name: str, cells: Sequence[str]) -> Definition | None:
    for cell in filter(re.compile(rf"\b{name}\b").search, reversed(cells)):
        if found := [each for each in readable_definitions(cell) if name in each.names]:
            return found[-1].of_only(name)
    return None


def _in_every_module(task: Task) -> set[str]:
    """The names that a saved function finds around it: a lesson's module has all its gaps and given cells."""
    return (set(task.solution.__globals__) if isinstance(task, Gap) else {"np"}) - {task.name}


def _is_recall(definition: Definition) -> bool:
    return isinstance(definition.node, ast.Assign) and ast.unparse(definition.node.value).startswith(
        "cl.recall("
    )


def _with_helpers(name: str, cells: Sequence[str], seen: set[str]) -> list[Definition]:
    """The definition of a name, after those of all that it leads to."""
    if name in seen or not (definition := _latest(name, cells)):
        return []
    seen.update(definition.names)
    uses = [] if _is_recall(definition) else sorted(definition.uses)
    return [*(helper for used in uses for helper in _with_helpers(used, cells, seen)), definition]


def _stand_in_behind(function: Any) -> str | None:
    """The first of the course's answers that a recalled function is, or leads to."""
    names, reached = function.__globals__, [function]
    for each in reached:
        if hasattr(each, "by_course"):
            return each.__name__
        codes = [each.__code__]
        for code in codes:
            codes += filter(inspect.iscode, code.co_consts)
        steps = (step for code in codes for step in dis.get_instructions(code))
        called = (names.get(step.argval) for step in steps if step.opname == "LOAD_GLOBAL")
        reached += [f for f in called if getattr(f, "__globals__", None) is names and f not in reached]
    return None


def _as_imports(recall: Definition, used: set[str], function: Callable, task: Task) -> str:
    """The learner's functions of another lesson come from that lesson's module."""
    lines = []
    for name in sorted(used & set(recall.names)):
        value: Any = function.__globals__.get(name)
        lesson = getattr(value, "__globals__", {}).get("__name__", "")
        is_of_this_lesson = lesson == task.solution.__globals__.get("__name__")
        if theirs := name if not lesson or is_of_this_lesson else _stand_in_behind(value):
            raise NotSavedError(
                f"it calls the course's `{theirs}`. Write that function first, in its own lesson. "
                "Then run the cell with `cl.recall` again, and this one."
            )
        alias = "" if value.__name__ == name else f" as {name}"
        lines.append(f"from .{module_name(lesson)} import {value.__name__}{alias}")
    return "\n".join(lines)


def _marked(definition: Definition, task: Task) -> str:
    """A practice notebook's given cells are not the learner's work, and their module says so."""
    is_given = any(definition.text == each.text for each in readable_definitions(getattr(task, "given", "")))
    return f"{GIVEN}\n{definition.text}" if is_given and not definition.is_import else definition.text


def _is_right_alone(task: Task, function: Callable, *codes: str) -> bool:
    """Whether this code, run in order and without the notebook, solves the task."""
    names: dict[str, Any] = {name: task.solution.__globals__[name] for name in _in_every_module(task)}
    try:
        for definition in (each for code in codes for each in definitions(code)):
            if isinstance(definition.node, ast.ImportFrom) and definition.node.level:
                names |= {name: function.__globals__[name] for name in definition.names}
            else:
                exec(definition.text, names)
    except Exception:
        return False
    return task.name in names and task.judge(task.outcomes(names[task.name])).passed


def _code_of(function: Callable, task: Task, cells: Sequence[str]) -> str:
    parts = _with_helpers(task.name, cells, _in_every_module(task))
    if foreign := sorted({package for part in parts for package in part.packages} - ALLOWED):
        raise NotSavedError(f"it uses `{foreign[0]}`. Write it with NumPy and Python's own modules only.")
    used = {name for part in parts if not _is_recall(part) for name in part.uses}
    left_behind = used - {name for part in parts for name in part.names} - _in_every_module(task)
    if left_behind & _ONLY_IN_JUPYTER:
        raise NotSavedError("`display` and `%` commands work only in Jupyter. Take them out, or use `print`.")
    if unsaved := sorted((left_behind - set(dir(builtins))) & set(function.__globals__)):
        raise NotSavedError(f"its `{unsaved[0]}` exists only in this notebook. {_WHAT_IS_SAVED}")
    texts = [_as_imports(p, used, function, task) if _is_recall(p) else _marked(p, task) for p in parts]
    return "\n\n\n".join(texts)


def solution_code(function: Callable, task: Task, cells: Sequence[str], known_right: str = "") -> str:
    """A function that has passed its check, as it was typed, after the helpers and imports that it needs."""
    code = _code_of(function, task, cells)
    if not code or (code != known_right and not _is_right_alone(task, function, code)):
        raise NotSavedError(
            f"it works only in this notebook. {_WHAT_IS_SAVED} So give each constant its whole value with "
            "one `=`, and give each helper a name that the lesson does not use."
        )
    return code


def _refuse_harm(code: str, function: Callable, others: list[tuple[Task, str]]) -> None:
    """A module has one helper of each name, so a changed helper must still serve those that were saved."""
    new = definitions(code)
    for task, saved in others:
        pairs = ((a, b) for a in readable_definitions(saved) for b in new if a.text != b.text)
        clashes = [name for a, b in pairs for name in b.names if name in a.names]
        if clashes and not _is_right_alone(task, function, saved, code):
            raise NotSavedError(
                f"its `{clashes[0]}` would replace the one that your saved `{task.name}` needs. "
                "Give it another name, or make it work for both functions."
            )


def note_check(
    record: Record,
    item: str,
    function: Callable,
    tasks: Mapping[str, Task],
    cells: Sequence[str],
    passed: bool,
) -> str | None:
    """Record a check of one of a lesson's `tasks`. Returns why a right function is not kept, if it is not.

    It counts as done only if it is kept. A check that only repeats the last one adds nothing.
    """
    kind_and_lesson, _, name = item.rpartition("/")
    task, refusal = tasks[name], None
    saved = {
        n: record.solutions[f"{kind_and_lesson}/{n}"]["code"]
        for n in tasks
        if f"{kind_and_lesson}/{n}" in record.solutions
    }
    if passed and not task.by_hand:
        try:
            code = solution_code(function, task, cells, known_right=saved.get(name, ""))
            if code != saved.get(name):
                _refuse_harm(
                    code, function, [(tasks[other], saved[other]) for other in saved if other != name]
                )
                record.solutions[item] = {"at": now(), "code": code}
        except NotSavedError as error:
            passed, refusal = False, f"It is not saved in your library, because {error}"
    own = _with_helpers(name, cells, _in_every_module(task) | set(tasks) - {name})
    draft = "\n\n\n".join(part.text for part in own if not _marked(part, task).startswith(GIVEN))
    is_new = item not in record.drafts or record.drafts[item]["code"] != draft
    if is_new:
        record.drafts[item] = {"at": now(), "code": draft}
    if is_new or [each["right"] for each in record.tries.get(item, [])[-1:]] != [passed]:
        record.add_try(item, passed)
    return refusal
