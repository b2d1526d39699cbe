"""What Conduit wrote for given records and made of given texts, and our additions to its JSON."""
import json
import re
import struct

from casefile import ALL, READING, TESTDATA, UNAVAILABLE, CaseFile, change, dumps, json_lines, message, row, tagged, without

OPERATIONS = {1: "create", 2: "update", 3: "delete", 4: "snapshot"}
# The rule of each record that Conduit wrote, by the start of its id. The others hold what only Go has, or are not JSON.
WRITTEN = {
    "op-": "OCDC-1", "raw-": "OCDC-2", "structured-": "OCDC-2", "position-": "OCDC-3", "metadata-": "OCDC-4",
    "order-": "MODEL-3", "string-": "MODEL-3", "int": "MODEL-1", "uint": "MODEL-1", "float": "MODEL-2",
    "null-and-bool": "MODEL-4", "nested-": "MODEL-6", "typed-string-list": "MODEL-6",
}
NOT_PORTABLE = ("op-unknown", "invalid-utf8", "nan", "nested-raw")
# Of the texts that Conduit read: those that every reader must take, and those that it should.
READ = {
    "plain-structured": "OCDC-2", "plain-raw": "OCDC-2", "base64-padded": "OCDC-2", "raw-text-that-is-base64": "OCDC-2",
    "base64-unicode-escape": "OCDC-3", "unknown-fields": "OCDC-5", "number-spellings": "MODEL-2",
    "case-capitalised": "OCDC-7", "op-string-3": "OCDC-7", "position-byte-array": "OCDC-7", "duplicate-data-keys": "OCDC-7",
    "base64-escaped-newline": "OCDC-7", "metadata-null-value": "OCDC-7",
}
REFUSED = {
    "op-number": ("OCDC-1", "/operation"), "op-uppercase": ("OCDC-7", "/operation"), "key-number": ("OCDC-2", "/key"),
    "base64-unpadded-data": ("OCDC-2", "/payload/after"), "base64-url-alphabet": ("OCDC-2", "/payload/after"),
    "raw-plain-text": ("OCDC-2", "/payload/after"), "after-array": ("OCDC-2", "/payload/after"),
    "metadata-number-value": ("OCDC-4", "/metadata/a"),
}
# JSON forgets that a whole number was a float, so a writer may note that in the metadata.
DOUBLES, IN_PAYLOAD = re.compile('{"(double|float)":'), ["/payload"]
CONDUIT = TESTDATA / "conduit"


def derive():
    written()
    read()
    composed()
    invalid()


def from_go(value):
    """A value as the recordings describe what Go held."""
    if value is None or isinstance(value, bool):
        return tagged(value)
    kind, content = next(iter(value.items()))
    if content is None:
        return None
    if kind in ("structured", "map"):
        return {"map": {name: from_go(member) for name, member in content}}
    if kind in ("list", "stringList"):
        return {"list": [{"text": each} if kind == "stringList" else from_go(each) for each in content]}
    tags = {"raw": "binary", "bytes": "binary", "string": "text", "float64": "double", "float32": "float"}
    return {"int" if "int" in kind else tags[kind]: content}


def event(record):
    metadata = record["metadata"]
    return change(
        OPERATIONS[record["operation"]], position=record["position"], metadata=None if metadata is None else dict(metadata),
        **{part: from_go(record[part]) for part in ("key", "before", "after")})


def written():
    origin = "recorded: testdata/conduit, what Conduit wrote for this record"
    file, exact = CaseFile("opencdc/v1/valid/written", origin=origin), CaseFile("opencdc/v1/valid/bytes", origin=origin)
    for vector in json_lines(CONDUIT / "encode.jsonl"):
        name = vector["id"]
        rule = next((rule for start, rule in WRITTEN.items() if name.startswith(start)), None)
        if rule and not any(part in name for part in NOT_PORTABLE):
            expected = event(vector["input"])
            # Conduit writes any record, even a create without a row, which a validator may refuse.
            fits = expected["key"] or expected["before"] if expected["operation"] == "delete" else expected["after"]
            case = {"messages": [message(vector["json"])], "events": [expected]}
            file.add(name, rule, roles=ALL if fits else ["read", "write"], **case, same=["/operation", "/key", "/payload"])
            exact.add(name, "OCDC-6", roles=["write"], exact=IN_PAYLOAD if DOUBLES.search(dumps(expected)) else [""], **case)
    floats = json_lines(CONDUIT / "floats.jsonl")
    for kind, tag, layout in (("float64", "double", ">d"), ("float32", "float", ">f")):
        chosen = [each for each in floats if each["type"] == kind]
        values = [{tag: repr(struct.unpack(layout, bytes.fromhex(each["bits"]))[0])} for each in chosen]
        text = dumps(record(after={"all": "?"})).replace('"?"', "[" + ",".join(each["json"] for each in chosen) + "]")
        case = {"messages": [message(text)], "events": [created(row(all=values))]}
        file.add("many-" + kind, "MODEL-2", roles=ALL, **case)
        exact.add("many-" + kind, "OCDC-6", roles=["write"], exact=IN_PAYLOAD, **case)


def read():
    file = CaseFile("opencdc/v1/valid/read", origin="recorded: testdata/conduit, what Conduit made of this text", roles=["read"])
    for vector in json_lines(CONDUIT / "decode.jsonl"):
        if vector["id"] in READ:
            file.add(vector["id"], READ[vector["id"]], messages=[message(vector["input"])], events=[event(vector["result"]["record"])])


def record(operation="create", metadata=None, key=None, before=None, after=None):
    return {"position": "cA==", "operation": operation, "metadata": metadata, "key": key, "payload": {"before": before, "after": after}}


def created(after, **members):
    return change("create", **{"position": "cA==", "metadata": None, "key": None, "before": None, "after": after, **members})


TYPED = {
    "decimal": ("19.90", {"kind": "decimal", "precision": 6, "scale": 2}), "date": ("-0043-03-15", "date"),
    "timestamp": ("2024-02-29T13:14:15.12", "timestamp"), "timestamp_tz": ("infinity", "timestamp_tz"),
    "time": ("24:00:00", "time"), "binary": ("+/8A", "binary"), "varbit": ("00101", "varbit"),
    "uuid": ("a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "uuid"), "interval": ("P1Y2M3DT4H5M6.789S", "interval"),
}
TABLE = {"name": "t", "columns": [{"name": name, "type": described} for name, (_, described) in TYPED.items()]}
PATCH = '[{"action":"set","path":["a",0],"value":5},{"action":"delete","path":["b"]}]'


def composed():
    file = CaseFile("opencdc/v1/valid/composed", origin="composed", roles=ALL)

    def add(name, rule, value, expected, **members):
        file.add(name, rule, messages=[message(value)], events=[expected], **members)

    add("past-a-double", "MODEL-1", record(after={"n": 2 ** 53 + 1}), created(row(n=2 ** 53 + 1)), same=["/payload"])
    add("null-is-not-absent", "MODEL-5", record(after={"a": None, "b": ""}), created(row(a=None, b="")), same=["/payload"])
    small = record(after={"a": 1})
    add("pretty-printed", "MODEL-7", json.dumps(small, indent="\t").replace("\n", "\r\n") + "\n", created(row(a=1)), roles=READING)
    add("reversed-members", "MODEL-7", dict(reversed(small.items())), created(row(a=1)), roles=READING)
    deep = json.loads("[" * 32 + "1" + "]" * 32)
    add("32-levels", "MODEL-10", record(after={"a": deep}), created(row(a=deep)))
    times = {"opencdc.collection": "orders", "opencdc.createdAt": "-1", "opencdc.readAt": "1709214307123456789"}
    facts = {"table": "orders", "createdAt": "1969-12-31T23:59:59.999999999Z", "readAt": "2024-02-29T13:45:07.123456789Z"}
    add("table-and-times", "OCDC-8", record(metadata=times, after={"a": 1}), created(row(a=1), **facts), same=["/metadata"])
    add(
        "unavailable", "OCDC-9", record("update", {"opencdc4j.unavailable.after": '["bio"]'}, after={"id": 1}),
        {**created(row(id=1, bio=UNAVAILABLE)), "operation": "update"}, same=["/payload", "/metadata/opencdc4j.unavailable.after"])
    spelt = {name: text for name, (text, _) in TYPED.items()}
    typed = row({name: {name: text} for name, text in spelt.items()})
    collection = {"opencdc.collection": "t"}
    add("typed-by-table", "OCDC-10", record(metadata=collection, after=spelt), created(typed, metadata=collection), tables=[TABLE], same=["/payload"])
    tags = {"opencdc4j.types": dumps({"after": {name: name for name in TYPED}})}
    add("typed-by-tags", "OCDC-10", record(metadata=tags, after=spelt), created(typed), same=["/payload"])
    steps = [{"action": "set", "path": ["a", 0], "value": {"int": "5"}}, {"action": "delete", "path": ["b"]}]
    add("patch", "OCDC-11", record("update", {"opencdc4j.patch": PATCH}, {"id": 1}), change("update", key=row(id=1), patch=steps))


def invalid():
    file = CaseFile("opencdc/v1/invalid/refused", origin="recorded: testdata/conduit, a text that Conduit refused", roles=READING)
    good = record(after={"a": 1})
    for vector in json_lines(CONDUIT / "decode.jsonl"):
        if vector["id"] in REFUSED:
            assert "error" in vector["result"]
            rule, pointer = REFUSED[vector["id"]]
            file.refuse(vector["id"], rule, vector["input"], good, pointer=pointer)

    file = CaseFile("opencdc/v1/invalid/composed", origin="composed", roles=READING)
    text = dumps(good)
    for name, bad in {
        "trailing-garbage": text + " x", "two-values": text + text, "cut-short": text[:-1], "trailing-comma": text[:-1] + ",}",
        "single-quotes": text.replace('"a"', "'a'"), "comment": text.replace(":1", ":1/**/"),
    }.items():
        file.refuse(name, "MODEL-7", bad, good, "syntax")
    file.refuse("bare-nan", "MODEL-2", text.replace(":1", ":NaN"), good, "syntax")
    file.refuse("unknown-operation", "OCDC-1", {**good, "operation": "upsert"}, good, pointer="/operation")
    file.refuse("no-operation", "OCDC-7", without(good, "operation"), good, pointer="/operation", roles=["validate"])
    file.refuse("position-not-base64", "OCDC-3", {**good, "position": "lsn:100"}, good, pointer="/position")
    file.refuse("position-is-a-number", "OCDC-3", {**good, "position": 100}, good, pointer="/position")
    file.refuse("metadata-is-an-array", "OCDC-4", {**good, "metadata": ["a"]}, good, pointer="/metadata")
    file.refuse("record-is-an-array", "OCDC-5", [good], good)
    file.refuse("payload-is-text", "OCDC-5", {**good, "payload": "eA=="}, good, pointer="/payload")
    file.refuse("thousands-of-levels", "MODEL-10", text[:-1] + ',"x":' + "[" * 3000 + "]" * 3000 + "}", good, ["limit", "syntax"])

    def entry(name, rule, key, bad, mended, base=good, **members):
        file.refuse(name, rule, {**base, "metadata": {key: bad}}, {**base, "metadata": {key: mended}}, **members)

    entry("time-in-words", "OCDC-8", "opencdc.readAt", "yesterday", "1", roles=["validate"], pointer="/metadata/opencdc.readAt")
    entry("unavailable-is-no-list", "OCDC-9", "opencdc4j.unavailable.after", '"b"', '["b"]')
    entry("unknown-tag", "OCDC-10", "opencdc4j.types", '{"after":{"a":"money"}}', '{"after":{"a":"int32"}}')
    entry("unknown-action", "OCDC-11", "opencdc4j.patch", PATCH.replace("set", "mend"), PATCH, record("update", key={"id": 1}))
    third, half = (record(metadata={"opencdc.collection": "t"}, after={"decimal": text}) for text in ("1/3", "1/2"))
    file.refuse("a-third-as-decimal", "OCDC-10", third, half, tables=[TABLE], pointer="/payload/after/decimal")
    file.add(
        "truncate", "MODEL-8", roles=["write"], error="loss", events=[{"kind": "truncate", "table": "t"}],
        mended={"events": [created(row(a=1))]})
