"""Avro's framings and broken bodies, Conduit's schema-attached records, and our own two Avro dialects."""
import json
import struct

import avro
import opencdc
from casefile import MODULE, UNAVAILABLE, CaseFile, b64, change, json_lines, message, row
from debezium_events import CUSTOMER, DARA
from recording import Recording

CONDUIT_BODIES = [
    "scalars", "int-widths", "null-field", "bytes", "nested-structured", "nested-map-mixed", "list-mixed",
    "empty-list-and-map", "list-of-lists", "list-105-items",
]
# The branches of a union with null, and the end of an array or map.
NULL, SECOND, END = avro.long(0), avro.long(1), avro.long(0)


def derive():
    framings()
    attached()
    own_record()
    typed()


def framings():
    schema, body = avro.cut(*Recording("postgres-shop").avro[12][1], CUSTOMER)
    defaults = {"origin": "composed: a body of testdata/debezium/postgres-shop, cut down and framed", "roles": ["read"]}
    created = [change("create", table="customers", after=DARA)]
    file = CaseFile("debezium-avro/3.7/valid/framings", **defaults, events=created, schemas={"258": schema})
    good, container = avro.confluent(258, body), avro.container(schema, [body])

    def add(name, rule, value, framing=None, header=None, **members):
        headers = header and {"headers": {header[0]: {"base64": b64(header[1])}}}
        file.add(
            name, rule, settings=framing and {"opencdc.avro.framing": framing}, needs=header and ["keys"],
            messages=[message(value, **headers or {})], **members)

    add("confluent", "AVRO-3", good)
    add("whole-body", "AVRO-2", good)
    add("container", "AVRO-4", container)
    add("container-of-two", "AVRO-4", avro.container(schema, [body, body]), events=created * 2)
    add("single-object", "AVRO-4", avro.single_object(schema, body), "single-object")
    add("apicurio2", "AVRO-4", struct.pack(">bq", 0, 258) + body, "apicurio2")
    add("apicurio3", "AVRO-4", good, "apicurio3")
    add("apicurio2-header", "AVRO-4", body, "apicurio2-header", ("apicurio.value.globalId", struct.pack(">q", 258)))
    add("apicurio3-header", "AVRO-4", body, "apicurio3-header", ("apicurio.value.contentId", struct.pack(">q", 258)))
    add("confluent-header", "AVRO-4", body, "confluent-header", ("__value_schema_id", avro.confluent(258, b"")))

    bad, broken = CaseFile("debezium-avro/3.7/invalid/framings", **defaults, schemas={"258": schema}), ["syntax", "invalid"]
    email = avro.string("dara@example.com")
    bad.refuse("cut-short", "AVRO-1", good[:-3], good, broken)
    bad.refuse("no-such-branch", "AVRO-1", avro.confluent(258, avro.long(2) + body[1:]), good, broken)
    bad.refuse("negative-length", "AVRO-1", good.replace(email, avro.long(-16) + email[1:]), good, broken)
    bad.refuse("length-past-the-end", "AVRO-1", good.replace(email, avro.long(2 ** 20) + email[1:]), good, broken + ["limit"])
    bad.refuse("bytes-left-over", "AVRO-2", good + b"\x00", good, broken)
    bad.refuse("wrong-first-byte", "AVRO-3", b"\x07" + good[1:], good, broken)
    bad.refuse("prefix-cut-short", "AVRO-3", good[:3], good, broken)
    bad.refuse("unknown-id", "AVRO-3", avro.confluent(259, body), good, ["settings", "invalid"])
    bad.refuse("wrong-sync-marker", "AVRO-4", container[:-1] + b"?", container, broken)


def attached():
    defaults = {
        "origin": "recorded: testdata/conduit, the schema and body that Conduit made of this row", "roles": ["read"],
        "settings": {"opencdc.avro.framing": "conduit"},
    }
    file, bad = CaseFile("opencdc-avro/v1/valid/conduit", **defaults), CaseFile("opencdc-avro/v1/invalid/conduit", **defaults)
    metadata = {"opencdc.payload.schema.subject": "t.payload", "opencdc.payload.schema.version": "1"}
    for vector in json_lines(opencdc.CONDUIT / "avro.jsonl"):
        if vector["id"] in CONDUIT_BODIES:
            good, schemas = opencdc.record(metadata=metadata, after=vector["avro"]), {"t.payload/1": vector["schema"]}
            events = [change("create", after=opencdc.from_go(vector["input"]))]
            file.add(vector["id"], "AVRO-5", schemas=schemas, messages=[message(good)], events=events)
        if vector["id"] == "scalars":
            short = opencdc.record(metadata=metadata, after=vector["avro"][:12])
            bad.refuse("cut-short", "AVRO-5", short, good, ["syntax", "invalid"], schemas=schemas)


def own(dialect, rule, schema, body, expected, fault, **members):
    """A change that is read and written, and the same with an operation that the enum lacks."""
    defaults = {"origin": "composed", "schemas": {"1": json.dumps(schema, separators=(",", ":"))}, **members}
    good = avro.confluent(1, body)
    CaseFile(dialect + "/v1/valid/composed", **defaults).add(
        "change", rule, roles=["read", "write"], messages=[message(good)], events=[expected])
    bad = CaseFile(dialect + "/v1/invalid/composed", **defaults)
    bad.refuse("no-such-operation", rule, avro.confluent(1, fault), good, ["syntax", "invalid"], roles=["read"])
    bad.add("truncate", "MODEL-8", roles=["write"], error="loss", events=[{"kind": "truncate", "table": "t"}], mended={"events": [expected]})


def own_record():
    schema = json.loads((MODULE.parent / "avro-bridge/src/main/resources/dev/opencdc4j/avro/opencdc.avsc").read_text("utf-8"))
    branch = {"null": avro.long(0), "long": avro.long(3), "Spelt": avro.long(10)}
    columns = (
        avro.long(3) + avro.string("id") + branch["long"] + avro.long(2 ** 53 + 1)
        + avro.string("fee") + branch["Spelt"] + avro.string("decimal") + avro.string("19.90")
        + avro.string("note") + branch["null"] + END)
    position, update = SECOND + avro.string("p"), avro.long(1)
    rest = (
        SECOND + avro.long(1) + avro.string("a") + avro.string("b") + END  # metadata
        + SECOND + avro.string("k") + NULL  # a raw key, and no before
        + avro.long(2) + columns + avro.long(1) + avro.string("bio") + END + NULL)  # after, and no patch
    after = row(id=2 ** 53 + 1, fee={"decimal": "19.90"}, note=None, bio=UNAVAILABLE)
    expected = change("update", position="cA==", metadata={"a": "b"}, key={"binary": "aw=="}, before=None, after=after)
    own("opencdc-avro", "AVRO-6", schema, position + update + rest, expected, position + avro.long(4) + rest)


def typed():
    def record(name, **fields):
        return {"type": "record", "name": name, "fields": [{"name": each, "type": kind} for each, kind in fields.items()]}

    def enum(name, *symbols):
        return {"type": "enum", "name": name, "symbols": symbols}

    fee = {"type": "bytes", "logicalType": "decimal", "precision": 6, "scale": 2}
    exception = record(
        "dev.opencdc4j.typed.CellException", part=enum("Part", "key", "before", "after"), column=["null", "string"],
        state=enum("State", "ABSENT", "UNAVAILABLE", "VALUE"), json=["null", "string"], type=["null", "string"])
    schema = record(
        "t.Change", operation=enum("dev.opencdc4j.typed.Operation", "create", "update", "delete", "snapshot"),
        key=["null", record("Key", id=["null", "int"])],
        before=["null", record("Row", id=["null", "int"], fee=["null", fee], note=["null", "string"], bio=["null", "string"])],
        after=["null", "Row"], exceptions={"type": "array", "items": exception}, position=["null", "bytes"],
        metadata={"type": "map", "values": "string"})
    seven = SECOND + avro.long(7)
    rest = (
        SECOND + seven + NULL  # the key, and no before
        + SECOND + seven + SECOND + avro.string((1990).to_bytes(2, "big")) + NULL + NULL  # after
        + avro.long(1) + avro.long(2) + SECOND + avro.string("bio") + avro.long(1) + NULL + NULL + END  # bio is unavailable
        + SECOND + avro.string("p") + avro.long(1) + avro.string("opencdc.collection") + avro.string("t") + END)
    columns = {"id": "int32", "fee": {"kind": "decimal", "precision": 6, "scale": 2}, "note": "text", "bio": "text"}
    table = {"name": "t", "key": ["id"], "columns": [{"name": name, "type": kind} for name, kind in columns.items()]}
    expected = change("update", table="t", key=row(id=7), after=row(id=7, fee={"decimal": "19.90"}, note=None, bio=UNAVAILABLE))
    own("typed-avro", "AVRO-7", {**schema, "opencdc4j.table": "t"}, avro.long(1) + rest, expected, avro.long(4) + rest, tables=[table])
