"""How the JupyterLab that `labkit start` opens reads a student's notebooks."""

from functools import cache
from pathlib import Path
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from nbformat.v4 import new_output

from labkit.course.copies import copies_in
from labkit.course.links import mend_links

_WIDGET = "application/vnd.jupyter.widget-view+json"
_NOTE = {"text/markdown": "*Run this cell again to get its sliders back.*"}


class Contents(AsyncLargeFileManager):
    """A notebook opens with its links mended, and with a picture where a slider has died."""

    async def get(self, path: str, *args: Any, **kwargs: Any) -> dict[str, Any]:
        model = await super().get(path, *args, **kwargs)
        if model["type"] == "notebook" and model["content"]:
            copies = cache(lambda: copies_in(Path(self.root_dir)))
            mend_links(
                model["content"]["cells"],
                Path(self.root_dir, path.strip("/")).parent,
                lambda name: copies()[name][-1].path if copies()[name] else None,
            )
            for cell in model["content"]["cells"]:
                _keep_stills(cell.get("outputs", []))
        return model


def _keep_stills(outputs: list[Any]) -> None:
    """A widget lives in its kernel, and without that would show "model not found"."""
    explorers = [out for out in outputs if {_WIDGET, "image/png"} <= out.get("data", {}).keys()]
    for output in explorers:
        del output["data"][_WIDGET]
    if explorers:
        outputs.append(new_output("display_data", _NOTE))
