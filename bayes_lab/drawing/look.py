"""How a plot is inked: light or dark, at screen or lecture-hall size."""

from dataclasses import dataclass
from functools import lru_cache

Rgb = tuple[float, float, float]

FONT = '"Times New Roman", "Liberation Serif", Times, serif'
# A little above WCAG's 4.5, because text also sits on pale regions and panels.
_TEXT_CONTRAST = 5.2
_LINE_CONTRAST = 2.4


@dataclass(frozen=True)
class Look:
    """``scale`` multiplies text sizes and line widths. ``interactive`` is off for a figure to keep."""

    dark: bool = False
    scale: float = 1.0
    interactive: bool = True
    font: str = FONT

    @property
    def ground(self) -> str:
        return "#14171c" if self.dark else "#ffffff"

    @property
    def ink(self) -> str:
        return "#e9ebef" if self.dark else "#1a1d23"

    @property
    def muted(self) -> str:
        return "#a3aab6" if self.dark else "#5b6370"

    @property
    def text_size(self) -> float:
        return 16 * self.scale

    def line(self, colour: str) -> str:
        """``colour``, moved towards the ink if it would be lost on the ground."""
        return _legible(colour, self.ground, self.ink, _LINE_CONTRAST)

    def text(self, colour: str) -> str:
        return _legible(colour, self.ground, self.ink, _TEXT_CONTRAST)

    def wash(self, colour: str, strength: float = 0.14) -> str:
        """A translucent fill."""
        return translucent(colour, min(1, strength * (1.5 if self.dark else 1)))


def translucent(colour: str, opacity: float) -> str:
    red, green, blue = _rgb(colour)
    return f"rgba({red},{green},{blue},{opacity:.3g})"


def _rgb(colour: str) -> Rgb:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def _luminance(colour: str) -> float:
    linear = [v / 3294.6 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in _rgb(colour)]
    return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2])


def contrast(first: str, second: str) -> float:
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=512)
def _legible(colour: str, ground: str, ink: str, wanted: float) -> str:
    channels = list(zip(_rgb(colour), _rgb(ink), strict=True))
    mixes = ("#" + bytes(round(a + (b - a) * step / 20) for a, b in channels).hex() for step in range(21))
    return next(mix for mix in mixes if contrast(mix, ground) >= wanted)
