#!/usr/bin/env python3
"""A reader, writer and validator of Conduit's OpenCDC JSON, behind the conformance kit's protocol.

    opencdc conform codec --level should -- python3 adapter.py
"""
import base64
import json
import sys

import codec

HELLO = {"protocol": 1, "name": "python-example", "version": "1.0", "dialects": {"opencdc": ["read", "write", "validate"]}}
IMAGES = ("key", "before", "after")


def tag(value):
    """One of the codec's values as the protocol spells it."""
    if value is None:
        return None
    if isinstance(value, dict):
        return {"map": {name: tag(member) for name, member in value.items()}}
    if isinstance(value, list):
        return {"list": [tag(element) for element in value]}
    if isinstance(value, bytes):
        return {"binary": codec.to_base64(value)}
    if isinstance(value, bool):
        return {"boolean": "true" if value else "false"}
    return {"number" if isinstance(value, codec.Number) else "text": str(value)}


def untag(tagged):
    """The codec's value for one of the protocol."""
    if tagged is None:
        return None
    [(kind, content)] = tagged.items()
    if kind == "map":
        return {name: untag(member) for name, member in content.items()}
    if kind == "list":
        return [untag(element) for element in content]
    convert = {
        "text": str, "int": codec.Number, "number": codec.Number, "boolean": json.loads, "binary": base64.b64decode,
        "double": float, "float": codec.Float32,
    }
    if kind not in convert:
        raise NotImplementedError(f"values of type {kind}")
    return convert[kind](content)


def to_event(record):
    return {
        "kind": "change",
        "operation": record.operation,
        "position": codec.to_base64(record.position or b""),
        "metadata": record.metadata,
        "table": record.collection(),
        "createdAt": record.time("opencdc.createdAt"),
        "readAt": record.time("opencdc.readAt"),
        **{image: tag(getattr(record, image)) for image in IMAGES},
    }


def to_record(event):
    if event["kind"] != "change":
        raise codec.Refusal("loss", f"a record cannot say a {event['kind']}")
    if event.get("patch"):
        raise NotImplementedError("patches")
    position = event.get("position")
    position = None if position is None else base64.b64decode(position)
    record = codec.Record(position, event["operation"], event.get("metadata"), *(untag(event.get(image)) for image in IMAGES))
    record.describe(event.get("table"), event.get("createdAt"), event.get("readAt"))
    return record


def answer(request):
    command = request["command"]
    if command == "hello":
        return HELLO
    if command == "write":
        values = (codec.write(to_record(event)) for event in request["events"])
        return {"messages": [{"key": None, "value": codec.to_base64(value)} for value in values]}
    try:
        events = [to_event(codec.read(base64.b64decode(message["value"]))) for message in request["messages"]]
    except codec.Refusal as refusal:
        if command == "read":
            raise
        return {"violations": [{"pointer": refusal.pointer, "message": str(refusal)}]}
    return {"events": events} if command == "read" else {"violations": []}


def main():
    for line in sys.stdin.buffer:
        request = json.loads(line)
        try:
            reply = answer(request)
        except codec.Refusal as refusal:
            reply = {"rejected": refusal.kind, "message": str(refusal)}
        except NotImplementedError as missing:
            reply = {"unsupported": str(missing)}
        print(json.dumps({"id": request["id"], **reply}), flush=True)


if __name__ == "__main__":
    main()
