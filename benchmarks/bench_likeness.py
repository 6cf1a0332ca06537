"""How often the class report lists independent work, and how many copies it finds: bench_likeness.py [SEED]

The classes are put together from the model-written answers in linear_answers.txt. Students keep their habits
from task to task, and many choose the obvious answer. The report's limits were chosen on seed 0.
"""

import ast
import random
import re
import sys
import textwrap
import time
from collections import Counter
from pathlib import Path

import numpy as np

from classifierlab.course.grading.assignment import read_assignment
from classifierlab.course.grading.likeness import Finding, look_alikes
from classifierlab.course.grading.shapes import Reader

FOLDER = Path(__file__).parents[1] / "exercises/graded/linear"
ASSIGNMENT = read_assignment(FOLDER)
READER = Reader(ASSIGNMENT)
TEXT = Path(__file__).with_name("linear_answers.txt").read_text(encoding="utf-8")
STYLES = re.findall(r"(?ms)^== (\w+) (\w+) (\d+)\n(.*?)(?=^==|\Z)", TEXT)
HEADS = {task.name: code.splitlines()[0] for task, code in zip(ASSIGNMENT.tasks, ASSIGNMENT.solutions)}
HEADS |= {"euclid": "def euclid(a, b):", "winner_of": "def winner_of(a):"}
Work = list[str]  # a cell for each task


def likely(options: list[str], rng: random.Random) -> str:
    return rng.choices(options, [1 / (place + 1) for place in range(len(options))])[0]


def answer(name: str, habit: str, student: float, rng: random.Random) -> str:
    """A style of the student's own habit is five times as likely. The same choice is always made alike."""
    styles = [style for style in STYLES if style[0] == name]
    body = rng.choices(styles, [int(weight) * (5 if kind == habit else 1) for _, kind, weight, _ in styles])[
        0
    ][3]
    names: dict[str, str] = {}
    for key, options in re.findall(r"\$(\w+)((?:/\w+)+)", body):
        names[key] = likely([each for each in options[1:].split("/") if each not in names.values()], rng)
    body = re.sub(r"«(.*?)»", lambda it: likely(it[1].split("|"), random.Random(f"{student}{it[1]}")), body)
    body = re.sub(r"\$(\w+)(/\w+)*", lambda it: names[it[1]], body).replace("⏎", "\n")
    helpers = [
        answer(helper, habit, student, random.Random(student)) for helper in re.findall(r"@(\w+)", body)
    ]
    body = re.sub(r"@(?=\w)", "", body)
    return "\n".join([*helpers, HEADS[name], textwrap.indent(body, "    ")])


def independent(rng: random.Random) -> Work:
    habit, student = rng.choice(["arrays", "loops"]), rng.random()
    return [answer(task.name, habit, student, rng) for task in ASSIGNMENT.tasks]


def renamed(code: str, rng: random.Random) -> str:
    """New names for the variables, new layout, no comments, and a docstring."""
    tree = ast.parse(code)
    nodes = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    arguments = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    own = sorted({node.id for node in nodes if isinstance(node.ctx, ast.Store)} - arguments)
    new = {name: f"{name[0]}{place}_{rng.randrange(99)}" for place, name in enumerate(own)}
    for node in nodes:
        node.id = new.get(node.id, node.id)
    return re.sub(r"(?m)^(def .*)$", r'\1\n    """My own work."""', ast.unparse(tree))


def padded(code: str, rng: random.Random) -> str:
    """Renamed, with prints, unused variables, and the result kept in a variable."""
    code = re.sub(r"(?m)^( +)(for .*)$", r"\1unused = [0, 1]\n\1print('here')\n\1\2", renamed(code, rng))
    return re.sub(r"(?m)^    return (.*)$", r"    final = \1\n    return final", code)


class Reworder(ast.NodeTransformer):
    """Turns every comparison round, and spells out every += and its like."""

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        turned = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE, ast.Eq: ast.Eq}
        if len(node.ops) > 1 or type(node.ops[0]) not in turned:
            return node
        return ast.Compare(node.comparators[0], [turned[type(node.ops[0])]()], [node.left])

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        return ast.Assign([node.target], ast.BinOp(node.target, node.op, node.value), lineno=0)


def reworded(code: str, rng: random.Random) -> str:
    return ast.unparse(Reworder().visit(ast.parse(padded(code, rng))))


def restructured(code: str, rng: random.Random) -> str:
    """Reworded, with each condition worked out on a line of its own, and each loop run over a list."""
    code = re.sub(r"(?m)^( +)if (.*):$", r"\1holds = \2\n\1if holds:", reworded(code, rng))
    return re.sub(r"(?m)^( +)for (.*?) in (.*):$", r"\1items = list(\3)\n\1for \2 in items:", code)


COPIES = {  # the disguise, and how many of the seven tasks are copied
    "All tasks, unchanged": (lambda code, rng: code, 7),
    "All, with other names, comments and layout": (renamed, 7),
    "All, also padded with idle lines": (padded, 7),
    "All, also with comparisons turned and `+=` spelt out": (reworded, 7),
    "All, also with every loop and condition restated": (restructured, 7),
    "Four tasks, unchanged": (lambda code, rng: code, 4),
    "Four tasks, with other names": (renamed, 4),
    "One task, unchanged": (lambda code, rng: code, 1),
}


def copied(source: Work, kind: str, rng: random.Random) -> Work:
    (disguise, count), own = COPIES[kind], independent(rng)
    taken = rng.sample(range(len(own)), count)
    return [disguise(source[task], rng) if task in taken else own[task] for task in range(len(own))]


def findings(works: list[Work]) -> list[Finding]:
    return look_alikes([READER.answers(work) for work in works], READER.published)


def assert_right(works: list[Work]) -> None:
    for index, task in enumerate(ASSIGNMENT.tasks):
        hidden = task.hidden(0)
        for code in {work[index] for work in works}:
            names: dict = {"np": np, "print": len}
            exec(code, names)
            assert hidden.judge(hidden.outcomes(names[task.name])).passed, code


def false_flags(rng: random.Random) -> None:
    """An assignment of only two tasks gives less evidence, so the two longest are also tried alone."""
    two = {task: READER.published[task] for task in ("best_band", "mistake_counts")}
    print("| Independent classes | Listed in a pair | As published | Either, on two tasks | Has a twin |")
    print("|---|---|---|---|---|")
    for size, classes in [(20, 50), (150, 20), (500, 4)]:
        paired = alone = on_two = twins = 0
        for _ in range(classes):
            answers = [READER.answers(independent(rng)) for _ in range(size)]
            found = [finding.works for finding in look_alikes(answers, READER.published)]
            paired += sum(len(works) for works in found if len(works) > 1)
            alone += sum(len(works) == 1 for works in found)
            on_two += len({work for finding in look_alikes(answers, two) for work in finding.works})
            shapes = Counter(shape.pieces for each in answers for shape in each.values())
            twins += sum(count for count in shapes.values() if count > 1)
        share = twins / (classes * size * len(ASSIGNMENT.tasks))
        print(f"| {classes} of {size} | {paired} | {alone} | {on_two} | {share:.0%} of answers |")


def finds(rng: random.Random, classes: int = 20, size: int = 150) -> None:
    """Each class has one copy of each kind from a classmate, and one from the published solution."""
    from_peer, from_published = Counter[str](), Counter[str]()
    for _ in range(classes):
        works = [independent(rng) for _ in range(size - 2 * len(COPIES))]
        first = len(works)
        for source, kind in enumerate(COPIES):
            works += [copied(works[source], kind, rng), copied(ASSIGNMENT.solutions, kind, rng)]
        found = [set(finding.works) for finding in findings(works)]
        for source, kind in enumerate(COPIES):
            from_peer[kind] += any({source, first + 2 * source} <= works for works in found)
            from_published[kind] += {first + 2 * source + 1} in found
    print(f"\n| Copies found, of {classes} | From a classmate | From the published solution |\n|---|---|---|")
    for kind in COPIES:
        print(f"| {kind} | {from_peer[kind]} | {from_published[kind]} |")


def main(seed: int) -> None:
    rng = random.Random(seed)
    works = [independent(rng) for _ in range(500)]
    start = time.process_time()
    findings(works)
    print(f"Comparing 500 submissions takes {time.process_time() - start:.1f} s of processor time.\n")
    assert_right(works[:60] + [copied(work, kind, rng) for work, kind in zip(works, COPIES)])
    false_flags(rng)
    finds(rng)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
