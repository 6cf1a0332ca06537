"""Works one explorer's controls, and keeps each picture and caption."""

import io
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import pairwise, product
from typing import Any

import numpy as np
from PIL import Image

from ....plots.explorer import Explorer
from ....writing import fingerprint
from .controls import SHARES, Control, Value, kind_of, share_out, thin
from .plan import Plan, Step

WALK = "walk-through"  # the label of the stepper that a walk-through adds
CLICK_GRID = 24  # a click goes to one of this many cells, both across and up the picture


def controls_of(explorer: Explorer) -> dict[str, Control]:
    """By their labels."""
    found = [Control(name, widget) for name, widget in explorer.controls.items() if kind_of(widget)]
    if len({control.label for control in found} - {WALK}) < len(found):
        raise ValueError(f"Each of its controls needs a label of its own, other than {WALK!r}.")
    return {control.label: control for control in found}


def _in_order(controls: Iterable[Control]) -> list[Control]:
    return sorted(controls, key=lambda control: list(SHARES).index(control.kind))


class Recorder:
    """Records every combination of the values that are kept, so that moving one control moves no other.

    A walk-through is one more control. Those that it sets are left out, and the rest work at every step.
    """

    def __init__(self, explorer: Explorer, plan: Plan) -> None:
        self.explorer, self.plan, self.controls = explorer, plan, controls_of(explorer)
        plan.check_labels(self.controls, [button.description for button in explorer.buttons])
        self.free = [c for c in self.controls.values() if not any(c.label in step.set for step in plan.walk)]
        self.swept = _in_order(self.free)
        explorer.redraw()  # saving a still picture leaves the canvas at another size
        start = self.setting()
        self.wanted = [start]
        for setting in plan.settings:
            self.wanted.append(start | {name: self.controls[name].plain(v) for name, v in setting.items()})
        self.keep = {c.label: {setting[c.label] for setting in self.wanted} for c in self.swept}
        counts = share_out(
            [control.kind for control in self.swept],
            [len(control.values()) for control in self.swept],
            [len(self.keep[control.label]) for control in self.swept],
            plan.most // (1 + len(plan.walk)),
        )
        self.counts = dict(zip(self.keep, counts))
        self.thinned = False
        self.frames: list[dict[str, Any]] = []
        self.pictures: dict[str, bytes] = {}
        self.inked = np.zeros(explorer.canvas.get_width_height()[0], dtype=bool)  # columns, in any picture

    def setting(self) -> dict[str, Value]:
        return {control.label: control.value for control in self.free}

    def go_to(self, setting: dict[str, Value]) -> None:
        """One control after another, as a reader would, since each may change what the next one offers."""
        for control in _in_order(c for c in self.controls.values() if c.label in setting):
            label, value = control.label, setting[control.label]
            if control.plain(value) not in control.values():
                raise ValueError(
                    f"Its metadata sets {label!r} to {value!r}, which that control does not offer."
                )
            control.set(control.plain(value))

    def take(self, step: Step) -> None:
        self.go_to(step.set)
        for place in step.click:
            if not self.explorer.on_click:
                raise ValueError("Its metadata has a click, but the explorer takes none.")
            self.explorer.redraw(partial(self.explorer.on_click, *place))
        for name in step.press:
            next(button for button in self.explorer.buttons if button.description == name).click()

    def sweep(self, controls: list[Control], walked: dict[str, Value]) -> None:
        if not controls:
            self.keep_frame(walked | self.setting())
            return
        control = controls[0]
        values = thin(control.values(), self.keep[control.label], self.counts[control.label])
        self.thinned |= len(values) < len(control.values())
        for value in sorted(values, key=lambda value: value != control.value):  # which saves a drawing
            control.set(value)
            self.sweep(controls[1:], walked)

    def keep_frame(self, setting: dict[str, Value]) -> None:
        if self.explorer.problem:
            raise ValueError(f"It could not be drawn at {setting}: {self.explorer.problem!r}")
        pixels = np.asarray(self.explorer.canvas.buffer_rgba())
        name = f"{fingerprint(pixels.tobytes())[:16]}.webp"
        if name not in self.pictures:
            webp = io.BytesIO()
            Image.fromarray(pixels).convert("RGB").save(webp, "webp", quality=75, method=2)
            self.pictures[name] = webp.getvalue()
            self.inked |= pixels.min(axis=0).min(axis=1) < 255
        self.frames.append({"setting": setting, "picture": name, "caption": self.explorer.text})

    def cuts(self) -> list[int]:
        """Columns between the axes that no picture draws on. A phone shows the parts one below the other."""
        cuts = []
        for left, right in pairwise(sorted(self.explorer.figure.axes, key=lambda ax: ax.bbox.x0)):
            if right.axison and not any(label.get_text() for label in right.get_yticklabels()):
                continue  # its rows may be named on the left
            blank = np.array([x for x in range(int(left.bbox.x1), int(right.bbox.x0)) if not self.inked[x]])
            widest = max(np.split(blank, np.flatnonzero(np.diff(blank) > 1) + 1), key=len)
            cuts += [int(widest.mean())] if len(widest) >= 4 else []  # wider than between two letters
        return cuts

    def record(self) -> dict[str, Any]:
        """All that the player needs, but for the pictures. The first frame is the starting one."""
        walk = self.plan.walk
        for number, step in enumerate([Step(), *walk]):
            self.take(step)
            before = self.setting()
            self.sweep(self.swept, {WALK: number} if walk else {})
            self.go_to(before)
        for wanted in self.wanted:
            if not any(wanted.items() <= frame["setting"].items() for frame in self.frames):
                raise ValueError(f"Its metadata lists the setting {wanted}, which its controls do not offer.")
        kinds = ({WALK: "stepper"} if walk else {}) | {control.label: control.kind for control in self.free}
        order = [WALK] * bool(walk) + [control.label for control in self.swept]
        return {
            "size": self.explorer.canvas.get_width_height(),
            "cuts": self.cuts(),
            "controls": [self.described(label, kind) for label, kind in kinds.items()],
            "order": order,
            "walk": [step.say for step in walk],
            "thinned": self.thinned,
            "frames": self.frames,
        }

    def described(self, label: str, kind: str) -> dict[str, Any]:
        options = self.controls[label].values() if kind == "choice" else []
        return {"label": label, "kind": kind, "options": options}


def click_map(explorer: Explorer) -> list[dict[str, Value] | None]:
    """What a click in each cell of a grid sets, row by row from the top; empty if clicks move no control."""
    controls, on_click, ax = controls_of(explorer), explorer.on_click, explorer.figure.axes[0]
    start = {label: control.value for label, control in controls.items()}
    middles = (np.arange(CLICK_GRID) + 0.5) / CLICK_GRID
    found: list[dict[str, Value]] = []

    def click_everywhere() -> None:
        for down, across in product(middles, middles):
            pixel = explorer.figure.transFigure.transform((across, 1 - down))
            if on_click and (inside := ax.bbox.contains(*pixel)):
                on_click(*ax.transData.inverted().transform(pixel))
            found.append({label: c.value for label, c in controls.items()} if on_click and inside else {})

    explorer.redraw(click_everywhere)
    moved = [label for label in start if any(cell and cell[label] != start[label] for cell in found)]
    return [{label: cell[label] for label in moved} if cell else None for cell in found] if moved else []


def usual_walk(explorer: Explorer, click: bool) -> list[Step]:
    """A click in the middle, and then each button once."""
    ax = explorer.figure.axes[0]
    middle = ax.transData.inverted().transform(ax.transAxes.transform((0.5, 0.5))).tolist()
    steps = [Step("We clicked in the middle of the picture.", click=[middle])] * click
    return steps + [Step(f"We pressed {b.description}.", press=[b.description]) for b in explorer.buttons]


def record(make: Callable[[], Explorer], plan: Plan) -> tuple[dict[str, Any], dict[str, bytes]]:
    """The recording of the explorer that `make` returns, and its pictures by their file names."""
    explorer, clicks = make(), []
    if not plan.walk:
        if explorer.on_click:
            clicks, explorer = click_map(explorer), make()  # a fresh one, that has had no clicks
        plan = replace(plan, walk=usual_walk(explorer, bool(explorer.on_click) and not clicks))
    recorder = Recorder(explorer, plan)
    return recorder.record() | {"clicks": clicks}, recorder.pictures
