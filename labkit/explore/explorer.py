"""How a picture shows itself in a notebook: live widgets, with a still to fall back on."""

from base64 import b64encode
from typing import Any

from labkit.explore.picture import Picture


class Explorer(Picture):
    """A picture with controls. Put it on the last line of a cell to show it."""

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # Imported here, so that a run which displays nothing never loads ipywidgets.
        from labkit.explore.panel import open_panel

        bundle = {
            # Spelt out, because ipywidgets 7 and 8 have different methods for it.
            "application/vnd.jupyter.widget-view+json": {
                "model_id": open_panel(self).box.model_id,
                "version_major": 2,
                "version_minor": 0,
            },
            "image/png": b64encode(self.still()).decode("ascii"),
            "text/plain": self.description,
        }
        # An export knows an explorer by its read-out, and checks its own copy against that.
        readout = [text for _, text in self.readout()]
        return bundle, {"image/png": {"alt": self.description, "readout": readout}}
