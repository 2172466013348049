"""What to drag on each page, and how to tell in any browser that the picture has followed."""

from bayes_lab.board.address import path_of

# Practice opens on an exercise with nothing to drag, and a fitted class has no handle.
_QUERIES = {"practice": "?step=shape-ellipse"}
_GRIPS = {"your-data": "[data-slider=prior-0]"}
# Plotly's paths, which move only when Python answers. A handle follows the pointer by itself.
PICTURE = (
    "[...document.querySelectorAll('.lab .scatterlayer path[d]')].map((p) => p.getAttribute('d')).join()"
)


def drag_on(slug):
    """The address under the app's root, and the selector of what to drag there."""
    return path_of(slug) + _QUERIES.get(slug, ""), _GRIPS.get(slug, "[data-handle=mean-0]")
