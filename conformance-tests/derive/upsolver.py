"""Events composed after the vendor's description of its fields. Upsolver itself was not run."""
from casefile import ALL, READING, CaseFile, change, dumps, message, row, without

MYSQL = {"binlog_file_name": "bin.000012", "binlog_file_position": 900, "binlog_row": 2}
POSTGRESQL = {"lsn": 2 ** 40 + 7, "is_heartbeat": False}
PARCEL, SENT = {"id": 7, "state": "packed"}, {"id": 7, "state": "sent"}
TABLE = {
    "name": "parcels", "database": "mysql", "key": ["id"],
    "columns": [
        {"name": "id", "type": "int32"},
        {"name": "fee", "type": {"kind": "decimal", "precision": 10, "scale": 2}},
        {"name": "due", "type": "date"},
        {"name": "weighed", "type": {"kind": "timestamp", "precision": 3}},
    ],
}


def event(operation, rows, log=MYSQL, **flags):
    names = {"database_name": "post", **({"schema_name": "public"} if "lsn" in log else {}), "table_name": "parcels"}
    metadata = {**log, "from_snapshot": False, "binlog_timestamp": 1709214307000, "is_delete": False, **flags}
    data = {"operation": operation, **names, "full_table_name": ".".join(names.values()), "primary_key": "7", **rows}
    return {"time": "2024-02-29 15:45:07", "data": {**data, "metadata": metadata}}


def derive():
    file = CaseFile("upsolver/v1/valid/composed", origin="composed", roles=ALL)

    def add(name, rule, value, expected, **members):
        file.add(name, rule, messages=[message(value)], events=[{**expected, "table": "parcels"}], **members)

    good, inserted = event("insert", {"row": PARCEL}), change("create", after=row(PARCEL))
    add("insert", "UPS-1", good, {**inserted, "before": None}, same=["/data/operation", "/data/row", "/data/old_row"])
    add(
        "update", "UPS-1", event("update", {"row": SENT, "old_row": PARCEL}), change("update", before=row(PARCEL), after=row(SENT)),
        same=["/data/operation", "/data/row", "/data/old_row"])
    facts = {**inserted, "database": "post", "createdAt": "2024-02-29T13:45:07Z"}
    add("binlog", "UPS-2", good, {**facts, "log": {"file": "bin.000012", "offset": "900", "row": "2"}}, same=["/data/metadata/binlog_timestamp"])
    add(
        "lsn", "UPS-2", event("insert", {"row": PARCEL}, POSTGRESQL), {**facts, "schema": "public", "log": {"offset": str(2 ** 40 + 7)}},
        same=["/data/metadata/lsn", "/data/full_table_name"])
    deleted = change("delete", before=row(PARCEL), after=None)
    add("delete", "UPS-3", event("delete", {"row": PARCEL}, is_delete=True), deleted, same=["/data/metadata/is_delete"])
    add("delete-by-its-flag", "UPS-3", event("update", {"row": PARCEL}, is_delete=True), deleted, roles=["read"])
    add("snapshot", "UPS-3", event("insert", {"row": PARCEL}, from_snapshot=True), change("snapshot", after=row(PARCEL)))
    file.add(
        "heartbeat", "UPS-3", roles=["read"], messages=[message(event("heartbeat", {}, POSTGRESQL, is_heartbeat=True))],
        events=[{"kind": "heartbeat", "optional": True}])
    wide = {"id": 7, "n": 2 ** 63 - 1, "note": None, "name": "田中 👋"}
    add("long-and-null", "MODEL-1", event("insert", {"row": wide}), change("create", after=row(wide)), same=["/data/row"])
    encoded = event("insert", {"row": {"id": 7, "fee": "AeI6", "due": 19782, "weighed": 1709212455123}})
    decoded = row(id=7, fee={"decimal": "1234.50"}, due={"date": "2024-02-29"}, weighed={"timestamp": "2024-02-29T13:14:15.123"})
    typed = {"tables": [TABLE], "settings": {}}
    add("encodings", "UPS-4", encoded, change("create", after=decoded), **typed)

    bad = CaseFile("upsolver/v1/invalid/composed", origin="composed", roles=READING)
    bad.refuse("unknown-operation", "UPS-1", event("upsert", {"row": PARCEL}), good, pointer="/data/operation")
    bad.refuse("insert-without-row", "UPS-1", event("insert", {}), good, pointer="/data/row")
    bad.refuse("no-data", "UPS-1", without(good, "data"), good, pointer="/data")
    bad.refuse("time-in-words", "UPS-2", event("insert", {"row": PARCEL}, binlog_timestamp="noon"), good, pointer="/data/metadata/binlog_timestamp")
    bad.refuse("flag-in-words", "UPS-3", event("insert", {"row": PARCEL}, is_delete="maybe"), good, pointer="/data/metadata/is_delete")
    bad.refuse("word-in-date", "UPS-4", dumps(encoded).replace("19782", '"soon"'), encoded, pointer="/data/row/due", **typed)
    bad.refuse("stray-slash", "MODEL-7", "/" + dumps(good), good, "syntax")
    bad.add(
        "truncate", "MODEL-8", roles=["write"], error="loss", events=[{"kind": "truncate", "table": "parcels"}],
        mended={"events": [{**inserted, "table": "parcels"}]})
