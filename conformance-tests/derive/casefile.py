"""Case files, tagged values, and JSON whose numbers keep their spelling."""
import base64
import json
from pathlib import Path

MODULE = Path(__file__).resolve().parent.parent
TESTDATA = MODULE.parent / "testdata"
CASES = MODULE / "src/main/resources/opencdc-conformance/cases"
FILES = []

ALL = ["read", "write", "validate"]
READING = ["read", "validate"]
UNAVAILABLE = {"unavailable": True}


class Number(str):
    """A JSON number as it was spelt."""


def loads(text):
    return json.loads(text, parse_float=Number)


def dumps(value):
    if isinstance(value, Number):
        return str(value)
    if isinstance(value, dict):
        return "{" + ",".join(dumps(name) + ":" + dumps(member) for name, member in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ",".join(map(dumps, value)) + "]"
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)


def lines(path):
    """Split on line feeds alone, since a value may hold U+2028."""
    return path.read_bytes().decode().split("\n")[:-1]


def json_lines(path):
    return [loads(line) for line in lines(path)]


def b64(data):
    return base64.b64encode(data).decode()


def tagged(value):
    """Tags integers, text and booleans. A dict is a tagged value already."""
    if value is None or isinstance(value, dict):
        return value
    if isinstance(value, bool):
        return {"boolean": str(value).lower()}
    if isinstance(value, list):
        return {"list": [tagged(element) for element in value]}
    return {"int" if isinstance(value, int) else "text": str(value)}


def row(columns=None, /, **more):
    return {"map": {name: tagged(value) for name, value in {**(columns or {}), **more}.items()}}


def change(operation, **members):
    return {"kind": "change", "operation": operation, **members}


def message(value, **members):
    """A message whose value is these bytes, this text, or this JSON."""
    if isinstance(value, bytes):
        return {**members, "value": {"base64": b64(value)}}
    return {**members, "value": {"text" if isinstance(value, str) else "json": value}}


def without(members, *names):
    return {name: value for name, value in members.items() if name not in names}


class CaseFile:
    def __init__(self, name, **defaults):
        self.name, self.defaults, self.shared, self.cases = name, defaults, {}, []
        FILES.append(self)

    def share(self, hint, part):
        """A reference to a part that the file holds once."""
        text = dumps(part)
        return {"$use": self.shared.setdefault(text, f"{hint}-{len(self.shared) + 1}")}

    def add(self, name, rule, **members):
        self.cases.append({"name": name, "rule": rule, **{k: v for k, v in members.items() if v is not None}})

    def refuse(self, name, rule, bad, good, error="invalid", **members):
        """A case of one faulty value, with the same value mended."""
        self.add(name, rule, error=error, messages=[message(bad)], mended={"messages": [message(good)]}, **members)

    def text(self):
        shared = ",".join(f"\n    {dumps(name)}: {text}" for text, name in self.shared.items())
        return (
            '{\n  "about": "Written by conformance-tests/derive.",\n'
            f'  "defaults": {dumps(self.defaults)},\n  "shared": {{{shared}\n  }},\n  "cases": [\n'
            + ",\n".join(map(_case_text, self.cases))
            + "\n  ]\n}\n"
        )


def _case_text(case):
    """A line for the short members, and one for each message and event."""
    parts = [dumps(without(case, "messages", "events", "mended"))[1:-1]]
    for name in ("messages", "events"):
        if name in case:
            parts.append(f'"{name}":[' + ",".join("\n        " + dumps(each) for each in case[name]) + "]")
    if "mended" in case:
        parts.append('"mended":' + dumps(case["mended"]))
    return "    {" + ",\n      ".join(parts) + "}"
