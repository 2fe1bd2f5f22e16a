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
            **open_panel(self).box._repr_mimebundle_(),
            "image/png": b64encode(self.still()).decode("ascii"),
            "text/plain": self.description,
        }
        return bundle, {"image/png": {"alt": self.description}}
