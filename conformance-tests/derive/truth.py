"""Turns the text of a truth file into the tagged value of its column's type."""
import re
from decimal import Decimal

from ddl import kind_of

SAME_NAME = {
    "boolean", "float", "double", "decimal", "binary", "uuid", "date", "time", "time_tz", "timestamp", "timestamp_tz",
    "duration", "interval", "point", "geometry", "varbit",
}


def tag(text, described, decimals="precise"):
    kind = kind_of(described)
    if text is None:
        return None
    if kind == "list":
        return {"list": [tag(element, described["element"], decimals) for element in text]}
    if kind == "map":
        pairs = re.findall(r'"((?:[^"\\]|\\.)*)"=>(?:NULL|("(?:[^"\\]|\\.)*"))', text)
        return {"map": {_unescape(key): {"text": _unescape(value[1:-1])} if value else None for key, value in pairs}}
    if kind == "decimal" and (decimals == "double" or text in ("NaN", "Infinity")):
        return {"double": text}
    if described == "decimal" and decimals == "precise" and "." in text:
        # Without a declared scale, Debezium drops trailing zeros.
        return {"decimal": text.rstrip("0").rstrip(".")}
    if kind == "interval" and not text.startswith("P"):
        return {"interval": f"PT{Decimal(text).scaleb(-6):f}S"}
    if re.fullmatch(r"u?int\d+|year|tiny_boolean", kind):
        return {"int": str(int(text))}
    return {kind if kind in SAME_NAME else "varbit" if kind == "bit" else "text": text}


def _unescape(text):
    return re.sub(r"\\(.)", r"\1", text)
