import re
from decimal import Decimal

_MILLISECONDS = {"ms": 1, "s": 1000, "m": 60_000, "h": 3_600_000, "d": 86_400_000, "w": 604_800_000}
_NUMBER = r"\d+(?:\.\d+)?|\.\d+"
_PART = rf"({_NUMBER})\s*({'|'.join(_MILLISECONDS)})\s*"


def parse_duration(text: str) -> float:
    """Convert a duration such as "1h30m" or "250ms" to seconds. A bare number is seconds."""
    duration = text.strip()
    if re.fullmatch(_NUMBER, duration):
        return float(duration)
    if not re.fullmatch(f"(?:{_PART})+", duration):
        units = ", ".join(_MILLISECONDS)
        raise ValueError(f"not a duration: {text!r}; write it like 1h30m, in {units}")
    parts = re.findall(_PART, duration)
    return float(sum(Decimal(number) * _MILLISECONDS[unit] for number, unit in parts) / 1000)
