"""Every colour, lit and in shadow. Shadows lean toward violet and gain saturation."""

from typing import NamedTuple


class Swatch(NamedTuple):
    lit: str
    shade: str
    gloss: float = 0  # The highlight's strength, 0 to 1.
    spread: float = 0.3  # Its size, 0 to 1.


SKIN = Swatch("#ffead9", "#f7bfb3")
SKIN_SHADED = Swatch("#f8bfae", "#eea6a4")
BLUSH = Swatch("#ffaba0", "#f28c96")
ROSE = Swatch("#f4807f", "#dc6478")
MOUTH = Swatch("#b03550", "#922a50")
LASH = Swatch("#42203a", "#361a38")
BROW = Swatch("#b04a38", "#94384a")

WHITE = Swatch("#ffffff", "#eeeaf8")
EYE_SHADED = Swatch("#cfcbe8", "#bfb8e0")
IRIS_DARK = Swatch("#17335f", "#152c58")
IRIS = Swatch("#1596ac", "#1483a4")
IRIS_SKY = Swatch("#7a86e8", "#6a74d8")
IRIS_LIGHT = Swatch("#86f5d2", "#6fdfcf")

HAIR = Swatch("#ff9147", "#dd5c4c")
HAIR_DEEP = Swatch("#ec6c40", "#b84254")
HAIR_TIP = Swatch("#ffc46a", "#ec8260")
HAIR_LINE = Swatch("#c44f3a", "#962f4c")
HAIR_SHINE = Swatch("#ffe2ac", "#f08a62")
EAR_TIP = Swatch("#63354d", "#41244a")

CREAM = Swatch("#fff6e4", "#dcc2d4")
TEAL = Swatch("#25b5b2", "#1a709a")
TEAL_DEEP = Swatch("#178d9c", "#165583")
NAVY = Swatch("#474c8f", "#312d68")
YELLOW = Swatch("#ffd44f", "#e8923f")
LEATHER = Swatch("#b5643f", "#7a3a4c", 0.45, 0.5)
LEATHER_DEEP = Swatch("#854438", "#572c48")
GOLD = Swatch("#ffc93f", "#cc7a35", 1, 0.9)
STEEL = Swatch("#c4d0e8", "#7178ae", 1, 1)
LACQUER = Swatch("#454a8c", "#2a2760", 0.7, 0.6)
PAINT = Swatch("#ff4f87", "#c22c7e", 0.7, 0.4)
