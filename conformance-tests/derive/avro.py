"""As much of Avro's binary encoding as it takes to cut columns out of a recorded body, and to frame one."""
import json
import struct

EMPTY_FINGERPRINT = 0xC15D213AA4D7A795


def long(number):
    rest, out = (number << 1) ^ (number >> 63), b""
    while rest > 0x7F:
        rest, out = rest >> 7, out + bytes([rest & 0x7F | 0x80])
    return out + bytes([rest])


def string(content):
    data = content if isinstance(content, bytes) else content.encode()
    return long(len(data)) + data


def confluent(schema_id, body):
    return struct.pack(">bi", 0, schema_id) + body


def container(schema, bodies, sync=b"0123456789abcdef"):
    header = b"Obj\x01" + long(1) + string("avro.schema") + string(schema) + long(0) + sync
    return header + long(len(bodies)) + string(b"".join(bodies)) + sync


def single_object(schema, body):
    fingerprint = EMPTY_FINGERPRINT
    for byte in json.dumps(_canonical(json.loads(schema), ""), separators=(",", ":")).encode():
        fingerprint ^= byte
        for _ in range(8):
            fingerprint = (fingerprint >> 1) ^ (EMPTY_FINGERPRINT & -(fingerprint & 1))
    return b"\xc3\x01" + struct.pack("<Q", fingerprint) + body


def _canonical(schema, namespace):
    """The Parsing Canonical Form of records, unions, arrays and primitives."""
    if isinstance(schema, list):
        return [_canonical(branch, namespace) for branch in schema]
    if isinstance(schema, str):
        return f"{namespace}.{schema}" if schema[0].isupper() else schema
    if schema["type"] == "array":
        return {"type": "array", "items": _canonical(schema["items"], namespace)}
    if schema["type"] != "record":
        return schema["type"]
    namespace = schema.get("namespace", namespace)
    fields = [{"name": field["name"], "type": _canonical(field["type"], namespace)} for field in schema["fields"]]
    return {"name": f"{namespace}.{schema['name']}", "type": "record", "fields": fields}


class Body:
    """Walks over a body."""

    def __init__(self, data, records):
        self.data, self.records, self.at = data, records, 0

    def long(self):
        value = shift = 0
        while True:
            byte = self.data[self.at]
            self.at, value, shift = self.at + 1, value | (byte & 0x7F) << shift, shift + 7
            if byte < 0x80:
                return (value >> 1) ^ -(value & 1)

    def take(self, schema):
        """The bytes of the next value."""
        start = self.at
        kind = schema["type"] if isinstance(schema, dict) else schema
        if isinstance(schema, list):
            self.take(schema[self.long()])
        elif kind == "array":
            while count := self.long():
                for _ in range(count):
                    self.take(schema["items"])
        elif kind in ("int", "long"):
            self.long()
        elif kind in ("string", "bytes"):
            length = self.long()
            self.at += length
        elif kind in ("null", "boolean", "float", "double"):
            self.at += {"null": 0, "boolean": 1, "float": 4, "double": 8}[kind]
        elif kind == "map":
            while count := self.long():
                for _ in range(count):
                    self.take("string"), self.take(schema["values"])
        else:
            for field in (schema if kind == "record" else self.records[kind.split(".")[-1]])["fields"]:
                self.take(field["type"])
        return self.data[start:self.at]


def _records(schema, found):
    """Every record that a schema defines, by its short name."""
    if isinstance(schema, dict) and schema.get("type") == "record":
        found[schema["name"]] = schema
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        _records(part, found)
    return found


def cut(schema_text, data, columns):
    """A Debezium envelope's schema and body, with only these columns in its rows."""
    schema = json.loads(schema_text)
    if schema["fields"][0]["name"] != "before":
        return schema_text, data
    value = schema["fields"][0]["type"][1]
    body, out = Body(data, _records(schema, {})), b""
    for _ in ("before", "after"):
        present = body.long()
        out += long(present)
        for field in value["fields"] if present else ():
            cell = body.take(field["type"])
            out += cell if field["name"] in columns else b""
    value["fields"] = [field for field in value["fields"] if field["name"] in columns]
    # A record may have been defined by a column that is gone.
    defined = _records(schema, {})
    for name, record in body.records.items():
        if name not in defined:
            reference = json.dumps(f"{record.get('namespace')}.{name}") + "]"
            value["fields"] = json.loads(json.dumps(value["fields"]).replace(reference, json.dumps(record) + "]", 1))
    return json.dumps(schema, separators=(",", ":")), out + data[body.at:]
