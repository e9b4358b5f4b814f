"""Each system's colour and shape, the same on every page. The shape serves colour-blind readers."""

from collections.abc import Collection

_COLOURS = (
    "#2f7ed8 #e8710a #13a076 #cc5aa8 #8a6ee8 #b8960c #e0484e #22a5c4 #7f9b2a #a8714d "
    "#7a8aa0 #f07fa0 #4c5fd5 #55b84f #b14fd8 #d99a5b #3d8b8b #c2456e #6fa8f0 #99925c"
).split()
_SYMBOLS = ["circle", "square", "diamond", "triangle-up", "triangle-down", "star", "cross"]
_GLYPHS = "●■◆▲▼★✚"
_DASHES = ["solid", "dash", "dot", "dashdot", "longdash"]


def colour(system: int) -> str:
    return _COLOURS[system % len(_COLOURS)]


def colour_apart_from(systems: Collection[int], line: int) -> str:
    """Return a colour for the nth line of a chart that none of these systems has."""
    others = [each for each in _COLOURS if each not in map(colour, systems)]
    return others[line % len(others)]


def translucent(system: int, opacity: float) -> str:
    """Return a system's colour, partly transparent."""
    red, green, blue = bytes.fromhex(colour(system)[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def symbol(system: int) -> str:
    """Return a system's shape as the name of a Plotly marker."""
    return _SYMBOLS[system % len(_SYMBOLS)]


def dash(line: int) -> str:
    return _DASHES[line % len(_DASHES)]


def glyph(system: int) -> str:
    """Return a system's shape as a character."""
    return _GLYPHS[system % len(_GLYPHS)]
