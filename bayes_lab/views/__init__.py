"""A package for each page, and the list of them. Each slug also names a script in pages/."""

from bayes_lab.board.context import Site
from bayes_lab.scene.state import HOME

SITE = Site(
    __name__,
    {
        HOME: (HOME,),
        "lessons": ("minimum-error", "minimum-risk", "gaussian-cases", "quadrics", "missing-and-noisy"),
        "practice": ("practice",),
        "more": ("thresholds", "error-bounds", "your-data"),
    },
)
