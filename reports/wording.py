"""Numbers and names as they read in captions, findings and figures."""

import re

SIGNIFICANT = 0.05  # A p-value below this is called significant.
RELIABLE_ALPHA = 0.7  # The usual threshold for Cronbach's α.
_SMALLEST_P_SHOWN = 0.001
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")


def number(value: float | None, decimals: int = 3) -> str:
    """A number with a real minus sign and never a negative zero, or a dash for None."""
    if value is None:
        return "–"
    return f"{value:z.{decimals}f}".replace("-", "−")


def p_value(value: float | None) -> str:
    """'p = 0.012', 'p < 0.001' or 'no test'."""
    if value is None:
        return "no test"
    if value < _SMALLEST_P_SHOWN:
        return f"p < {_SMALLEST_P_SHOWN}"
    return f"p = {value:.3f}"


def interval(low: float | None, high: float | None) -> str:
    """'0.120 to 0.340' or 'no interval'."""
    return "no interval" if low is None else f"{number(low)} to {number(high)}"


def is_right_to_left(text: str) -> bool:
    """Whether the text has a letter of Hebrew, Arabic or a script like them."""
    return bool(_RIGHT_TO_LEFT.search(text))


def isolated(text: str) -> str:
    """The text between Unicode's isolation marks, so that its direction does not pull its neighbours along."""
    return f"\u2068{text}\u2069"
