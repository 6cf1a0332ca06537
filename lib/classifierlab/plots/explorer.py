"""An explorer: a few controls, a figure that follows them, and a sentence that says what it shows."""

import base64
import html
import io
import textwrap
from collections.abc import Callable, Iterable
from typing import Any

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..tracebacks import readers_line
from .style import GREY, default_size

_WHOLE_LABEL = {"description_width": "initial"}


def slider(label: str, low: float, high: float, value: float, step: float = 1) -> widgets.ValueWidget:
    """A slider; of whole numbers, if its step is one."""
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    layout = {"width": f"{270 + 7 * len(label)}px"}
    return kind(value, min=low, max=high, step=step, description=label, style=_WHOLE_LABEL, layout=layout)


def stepper(label: str, last: int, value: int = 0, first: int = 0) -> widgets.IntSlider:
    """A slider through the steps of an algorithm, which gets Back and Next buttons."""
    control = slider(label, first, last, min(value, last))
    control.add_class("stepper")
    return control


def choice(label: str, options: Iterable[Any], index: int = 0) -> widgets.Dropdown:
    """A drop-down list."""
    layout = {"width": "max-content"}
    return widgets.Dropdown(
        options=list(options), index=index, description=label, style=_WHOLE_LABEL, layout=layout
    )


def switch(label: str, value: bool = False) -> widgets.Checkbox:
    """A tick box."""
    return widgets.Checkbox(value, description=label, indent=False, layout={"width": "max-content"})


class Picture(anywidget.AnyWidget):
    """An image that reports where it is clicked, as fractions of its width and height."""

    png = traitlets.Bytes().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    clickable = traitlets.Bool().tag(sync=True)
    _esm = """
    function render({ model, el }) {
      const image = el.appendChild(document.createElement("img"));
      image.className = "classifierlab-picture";
      image.style.maxWidth = "100%";
      if (model.get("clickable")) image.style.cursor = "crosshair";
      function show() {
        URL.revokeObjectURL(image.src);
        image.src = URL.createObjectURL(new Blob([model.get("png")], { type: "image/png" }));
        image.alt = model.get("alt");
      }
      image.onclick = (event) =>
        model.send([event.offsetX / image.clientWidth, 1 - event.offsetY / image.clientHeight]);
      model.on("change:png", show);
      show();
    }
    export default { render };
    """


class Explorer(widgets.VBox):
    """Calls `draw(axes, **values of the controls)` whenever a control changes.

    `draw` gets one axes, or an array if there are several `columns`, and returns the caption. The axes keep
    their ticks, labels and limits between calls, which is what makes a redraw fast; all else is wiped. The
    layout is fixed after the first call. `on_click(x, y)` gets clicks on the first axes, in its data's units.
    It and the functions in `buttons` change whatever `draw` shows, and a redraw follows.
    """

    def __init__(
        self,
        draw: Callable[..., str],
        controls: dict[str, widgets.ValueWidget],
        *,
        columns: int = 1,
        size: tuple[float, float] | None = None,
        widths: list[float] | None = None,
        on_click: Callable[[float, float], None] | None = None,
        buttons: dict[str, Callable[[], None]] | None = None,
    ) -> None:
        self.draw, self.controls, self.on_click = draw, controls, on_click
        self.figure = Figure(size or default_size(columns), layout="constrained")
        self.canvas = FigureCanvasAgg(self.figure)
        self.axes = self.figure.subplots(1, columns, width_ratios=widths)
        self.picture, self.caption = Picture(clickable=on_click is not None), widgets.HTML()
        self.caption.add_class("classifierlab-caption")
        self.problem: Exception | None = None
        self._busy = False

        self.buttons = [self._button(name, action) for name, action in (buttons or {}).items()]
        bar = [self._with_buttons(control) for control in controls.values()] + self.buttons
        row = widgets.HBox(bar, layout={"flex_flow": "row wrap", "grid_gap": "2px 16px"})
        super().__init__([row, self.picture, self.caption])

        self.redraw()
        self.figure.set_layout_engine("none")
        for control in controls.values():
            control.observe(lambda _: self.redraw(), "value")
        self.picture.on_msg(lambda _, place, buffers: self.click(*place))

    def _button(self, name: str, action: Callable[[], None]) -> widgets.Button:
        button = widgets.Button(description=name, layout={"width": "max-content"})
        button.on_click(lambda _: self.redraw(action))
        return button

    def _with_buttons(self, control: widgets.ValueWidget) -> widgets.Widget:
        if "stepper" not in control._dom_classes:
            return control
        back = self._button("◀ Back", lambda: setattr(control, "value", control.value - 1))
        forward = self._button("Next ▶", lambda: setattr(control, "value", control.value + 1))
        return widgets.HBox([control, back, forward])

    def click(self, across: float, up: float) -> None:
        """Pass on a click at these fractions of the picture."""
        ax, on_click = self.figure.axes[0], self.on_click
        pixel = self.figure.transFigure.transform((across, up))
        if on_click and ax.bbox.contains(*pixel):
            self.redraw(lambda: on_click(*ax.transData.inverted().transform(pixel)))

    def redraw(self, first: Callable[[], None] = lambda: None) -> None:
        """Do `first`, then draw once, however many controls it or `draw` adjusts on the way."""
        if self._busy:
            return
        self._busy = True
        try:
            first()
            for ax in self.figure.axes:
                _wipe(ax)
            self.text = self.draw(self.axes, **{name: c.value for name, c in self.controls.items()})
            self.canvas.draw()
            self.problem = None
        except Exception as problem:  # the reader's own cells run here, and a widget would swallow the error
            self.problem, self.text = problem, _explain(problem)
            self._draw_nothing()
        finally:
            self._busy = False
        png = io.BytesIO()
        Image.fromarray(np.asarray(self.canvas.buffer_rgba())).convert("RGB").save(
            png, "png", compress_level=1
        )
        with self.picture.hold_sync():
            self.picture.alt, self.picture.png = self.text, png.getvalue()
        self.caption.value = f'<div style="line-height:1.4;max-width:62em">{html.escape(self.text)}</div>'

    def _draw_nothing(self) -> None:
        """Empty axes, so that no earlier or half-drawn picture passes for this setting's."""
        for ax in self.figure.axes:
            _wipe(ax)
            ax.set_title("")
        self.canvas.draw()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The live widget, and a still picture for readers without a kernel."""
        lines = textwrap.wrap(self.text, int(self.figure.get_figwidth() * 12))
        note = "\n".join([*lines, "(A still picture. Run the cell to use the controls.)"])
        footer = self.figure.text(0.01, -0.01, note, va="top", size=10.5, color=GREY, parse_math=False)
        still = io.BytesIO()
        self.figure.savefig(still, format="png", bbox_inches="tight")
        footer.remove()
        picture = {"text/plain": self.text, "image/png": base64.b64encode(still.getvalue()).decode()}
        return super()._repr_mimebundle_(**options) | picture


def _explain(problem: Exception) -> str:
    """The reader's own error and its line; or, if none of their lines failed, where to look."""
    error = f"{type(problem).__name__}: {problem}"
    if line := readers_line(problem):
        return f"Your code stopped in {line} ({error}). Correct it, then run its cell and this one again."
    return (
        f"Could not draw this ({error}). A function above may return something other than what its "
        "description asks for. Read what its check says, then run its cell and this one again."
    )


def _wipe(ax: Axes) -> None:
    """Remove what was drawn, but not the ticks: rebuilding those is most of the cost of `ax.clear()`."""
    for artist in [*ax.lines, *ax.collections, *ax.patches, *ax.texts, *ax.images, *ax.artists, *ax.tables]:
        artist.remove()
    if legend := ax.get_legend():
        legend.remove()
    ax.containers.clear()
    ax.set_prop_cycle(None)
    ax.relim()
