"""Every colour, lit and in shadow. Shadows lean toward violet and gain saturation."""

from typing import NamedTuple


class Swatch(NamedTuple):
    lit: str
    shade: str
    gloss: float = 0  # The highlight's strength, 0 to 1.
    spread: float = 0.3  # Its size, 0 to 1.


SKIN = Swatch("#ffe9d6", "#f5b5ab")
SKIN_SHADED = Swatch("#f9c6b4", "#f0aaa4")
BLUSH = Swatch("#ffaba0", "#f28c96")
ROSE = Swatch("#f4807f", "#dc6478")
MOUTH = Swatch("#b03550", "#922a50")
LASH = Swatch("#42203a", "#361a38")
BROW = Swatch("#b04a38", "#94384a")

WHITE = Swatch("#ffffff", "#eeeaf8")
EYE_SHADED = Swatch("#cfcbe8", "#bfb8e0")
IRIS_DARK = Swatch("#17335f", "#152c58")
IRIS = Swatch("#1596ac", "#1483a4")
IRIS_LIGHT = Swatch("#86f5d2", "#6fdfcf")

HAIR = Swatch("#ff8c47", "#d9584a")
HAIR_DEEP = Swatch("#ea6a40", "#b23e52")
HAIR_TIP = Swatch("#ffbb62", "#e87a58")
HAIR_SHINE = Swatch("#ffd79a", "#ee8660", 0.35, 1)
EAR_TIP = Swatch("#63354d", "#41244a")

CREAM = Swatch("#fff6e4", "#e0c3c8")
TEAL = Swatch("#25b5b2", "#1a709a")
TEAL_DEEP = Swatch("#178d9c", "#165583")
NAVY = Swatch("#3b3f78", "#282558")
YELLOW = Swatch("#ffd44f", "#e8923f")
LEATHER = Swatch("#a85a40", "#6e3548", 0.5, 0.35)
GOLD = Swatch("#ffc93f", "#cc7a35", 1, 0.9)
STEEL = Swatch("#c4d0e8", "#7178ae", 1, 1)
LACQUER = Swatch("#454a8c", "#2a2760", 0.7, 0.6)
PAINT = Swatch("#ff4f87", "#c22c7e", 0.7, 0.4)
