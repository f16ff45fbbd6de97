"""The colours of points: the hue of a topic's tree, in a shade of the topic's own."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conspectus.export.pictures import style
from conspectus.export.pictures.layout import Box

HUES = (255, 165, 50, 305, 205, 10, 125, 280, 80, 340)  # Those of `style.COLOURS` and of the page, in OKLCH.
# Lightness, chroma and a turn of the hue, for the topics of one hue in reading order.
SHADES = (
    (0.62, 0.16, 0), (0.46, 0.14, 6), (0.76, 0.13, -12), (0.55, 0.11, -20), (0.7, 0.15, 18), (0.39, 0.1, -8),
    (0.53, 0.17, 18),
)  # fmt: skip
NAME_LIGHTNESS, NAME_CHROMA = 0.34, 0.09
GREY = "#c3c7cf"
# Björn Ottosson's matrices, from Oklab to the cones' responses and from those to linear sRGB.
_CONES = ((1, 0.3963377774, 0.2158037573), (1, -0.1055613458, -0.0638541728), (1, -0.0894841775, -1.291485548))
_RGB = (
    (4.0767416621, -3.3077115913, 0.2309699292),
    (-1.2684380046, 2.6097574011, -0.3413193965),
    (-0.0041960863, -0.7034186147, 1.707614701),
)


class Shade(NamedTuple):
    """The colour of a topic's points, and the darker one of its name."""

    point: str
    name: str


def shades(boxes: Sequence[Box]) -> dict[str, Shade]:
    """Return each topic's colours by its id."""
    found, used = {}, Counter[int]()
    for box in boxes:
        hue = HUES[style.COLOURS.index(box.colours)]
        lightness, chroma, turn = SHADES[used[hue] % len(SHADES)]
        found[box.topic.id] = Shade(_hex(lightness, chroma, hue + turn), _hex(NAME_LIGHTNESS, NAME_CHROMA, hue + turn))
        used[hue] += 1
    return found


def _hex(lightness: float, chroma: float, hue: float) -> str:
    lab = np.array([lightness, chroma * np.cos(np.radians(hue)), chroma * np.sin(np.radians(hue))])
    linear = np.clip(np.array(_RGB) @ (np.array(_CONES) @ lab) ** 3, 0, 1)
    channels = np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)
    return "#" + bytes(round(255 * one) for one in channels).hex()
