"""Conduit's OpenCDC record as JSON: the code under test, which knows nothing of the kit."""
import base64
import json
import math
import re
import struct
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Optional, Union

OPERATIONS = ["create", "update", "delete", "snapshot"]
ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
EPOCH = datetime(1970, 1, 1)


class Refusal(Exception):
    def __init__(self, kind, message, pointer=""):
        super().__init__(message)
        self.kind, self.pointer = kind, pointer


class Number(str):
    """A JSON number with all its digits, which a float would round."""


class Float32(float):
    """A float that is written with only the digits that 32 bits need."""


@dataclass
class Record:
    position: Optional[bytes]
    operation: str
    metadata: Optional[dict]
    key: Union[dict, bytes, None]
    before: Union[dict, bytes, None]
    after: Union[dict, bytes, None]

    def collection(self):
        return (self.metadata or {}).get("opencdc.collection") or None

    def time(self, name):
        """That entry's Unix nanoseconds in ISO 8601."""
        text = (self.metadata or {}).get(name)
        if not text:
            return None
        if not re.fullmatch(r"[+-]?[0-9]{1,19}", text):
            raise Refusal("invalid", "expected Unix nanoseconds", "/metadata/" + name)
        seconds, nanos = divmod(int(text), 10 ** 9)
        return f"{(EPOCH + timedelta(seconds=seconds)).isoformat()}.{nanos:09}Z"

    def describe(self, collection, created_at, read_at):
        entries = {"collection": collection, "createdAt": _nanos(created_at), "readAt": _nanos(read_at)}
        for name, text in entries.items():
            if text:
                self.metadata = {**(self.metadata or {}), "opencdc." + name: text}


def _nanos(iso):
    if iso is None:
        return None
    whole, _, fraction = iso.rstrip("Z").partition(".")
    return str((datetime.fromisoformat(whole) - EPOCH) // timedelta(seconds=1) * 10 ** 9 + int(fraction.ljust(9, "0")))


def to_base64(data):
    return base64.b64encode(data).decode()


def read(data):
    try:
        value = json.loads(data.decode(), parse_int=Number, parse_float=Number, parse_constant=_not_json)
    except ValueError as error:
        raise Refusal("syntax", str(error)) from None
    except RecursionError:
        raise Refusal("limit", "nested too deeply") from None
    record = _members(value, "")
    payload = _members(record.get("payload"), "/payload")
    return Record(
        _position(record.get("position")), _operation(record.get("operation")), _metadata(record.get("metadata")),
        _data(record.get("key"), "/key"), *(_data(payload.get(image), "/payload/" + image) for image in ("before", "after")))


def _not_json(word):
    raise ValueError(f"{word} is not JSON")


def _members(value, pointer):
    if not isinstance(value, dict):
        raise Refusal("invalid", "expected an object", pointer)
    return {name.lower(): member for name, member in value.items()}


def _operation(value):
    names = {**dict(zip(OPERATIONS, OPERATIONS)), **dict(zip("1234", OPERATIONS))}
    if type(value) is not str or value not in names:
        raise Refusal("invalid", "expected create, update, delete or snapshot", "/operation")
    return names[value]


def _metadata(value):
    if value is None:
        return None
    if not isinstance(value, dict) or any(entry is not None and type(entry) is not str for entry in value.values()):
        raise Refusal("invalid", "expected an object of strings", "/metadata")
    return {name: entry or "" for name, entry in value.items()}


def _position(value):
    if isinstance(value, list) and all(isinstance(each, Number) and each.isdigit() and int(each) < 256 for each in value):
        return bytes(map(int, value))
    return None if value is None else _raw(value, "/position")


def _data(value, pointer):
    return value if value is None or isinstance(value, dict) else _raw(value, pointer)


def _raw(value, pointer):
    try:
        if type(value) is str:
            return base64.b64decode(re.sub("[\r\n]", "", value), validate=True)
    except ValueError:
        pass
    raise Refusal("invalid", "expected padded base64", pointer)


def write(record):
    """The bytes that Conduit would write."""
    parts = (record.position, record.operation, record.metadata, record.key, record.before, record.after)
    form = '{"position":%s,"operation":%s,"metadata":%s,"key":%s,"payload":{"before":%s,"after":%s}}'
    return (form % tuple(map(_json, parts))).encode()


def _json(value):
    if isinstance(value, dict):
        members = sorted((_json(name), _json(member)) for name, member in value.items())
        return "{" + ",".join(f"{name}:{member}" for name, member in members) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_json, value)) + "]"
    if isinstance(value, Number):
        return value
    if isinstance(value, str):
        return '"' + re.sub('["\\\\\x00-\x1f<>&\u2028\u2029]', lambda c: ESCAPES.get(c[0], f"\\u{ord(c[0]):04x}"), value) + '"'
    if isinstance(value, float):
        return _float(value)
    return json.dumps(to_base64(value) if isinstance(value, bytes) else value)


def _float(value):
    """The fewest digits that read back, with an exponent only below 1e-6 and from 1e21."""
    if not math.isfinite(value):
        raise Refusal("loss", "JSON has no NaN or infinity")
    text = repr(float(value))
    if isinstance(value, Float32):
        text = next(each for each in (f"{value:.{digits}e}" for digits in range(9)) if _bits(float(each)) == _bits(value))
    digits = Decimal(text).normalize()
    if value == 0 or Decimal("1e-6") <= abs(digits) < Decimal("1e21"):
        return f"{digits:f}"
    mantissa, exponent = f"{digits:e}".split("e")
    return f"{mantissa}e{int(exponent):+03}"


def _bits(value):
    try:
        return struct.pack("f", value)
    except OverflowError:
        return None
