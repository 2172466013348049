"""The pages, in the order of the navigation."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from bayes_core import InputError

if TYPE_CHECKING:
    from bayes_lab.board.page import Page

HOME = "playground"
# Each slug names a script in pages/ and a module in bayes_lab/views/ that defines PAGE.
SECTIONS: dict[str, tuple[str, ...]] = {
    "": (HOME, "practice"),
    "lessons": ("minimum-error", "minimum-risk", "gaussian-cases", "quadrics", "missing-and-noisy"),
    "more": ("thresholds", "error-bounds", "your-data"),
}
SLUGS = tuple(slug for slugs in SECTIONS.values() for slug in slugs)


def module_name(slug: str) -> str:
    return slug.replace("-", "_")


def path_of(slug: str) -> str:
    """Relative to the app's root, which may lie under a prefix."""
    return "" if slug == HOME else slug


@cache
def page_named(slug: str) -> "Page":
    """Imported on first use, so that start-up does not wait for pages that nobody opened."""
    if slug not in SLUGS:
        raise InputError("unknown_page", f"there is no page {slug[:40]!r}", name=slug[:40])
    page: Page = import_module(f"bayes_lab.views.{module_name(slug)}.page").PAGE
    return page
