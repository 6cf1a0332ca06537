"""A widget lives in its kernel, so what is stored of an explorer or a quiz is its still form."""

from typing import Any

LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop what means nothing without the kernel, so that each widget's still picture shows in its place."""
    for cell in notebook["cells"]:
        for output in list(cell.get("outputs", [])):
            output.get("data", {}).pop(LIVE_WIDGET, None)
            if output.get("data") == {}:  # where a progress bar was
                cell["outputs"].remove(output)
            if "image/png" in output.get("data", {}) and "alt" in cell["metadata"]:
                output["metadata"]["alt"] = cell["metadata"]["alt"]


def save_stills(model: dict[str, Any], **_: Any) -> None:
    """JupyterLab calls this before it saves a file. A notebook that stores its widgets' state keeps them."""
    if model["type"] == "notebook" and "widgets" not in model["content"]["metadata"]:
        keep_stills(model["content"])
