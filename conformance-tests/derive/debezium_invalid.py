"""Recorded events with one fault each, and events that Debezium's encodings cannot hold."""
import copy

from casefile import READING, UNAVAILABLE, CaseFile, Number, change, dumps, message, row
from recording import NO_BLOCK, Recording

ORIGIN = "composed: one fault in an event of testdata/debezium"
# Lines of postgres-shop, and the columns that are kept of its rows.
CREATE, END, DELETE, LOGICAL, TRUNCATE = 12, 16, 49, 64, 68
COLUMNS = ["id", "full_name"]
# The name, the rule, the table and column, and the faulty value.
VALUES = [
    ("fraction-in-integer", "MODEL-1", "t_number", "c_integer", Number("1.5")),
    ("word-in-integer", "MODEL-1", "t_number", "c_bigint", "many"),
    ("integer-past-64-bits", "MODEL-1", "t_number", "c_bigint", 2 ** 64),
    ("word-in-double", "MODEL-2", "t_number", "c_double", "fast"),
    ("object-in-text", "MODEL-3", "t_text", "c_text", {"a": 1}),
    ("word-in-boolean", "MODEL-4", "t_number", "c_boolean", "maybe"),
    ("number-for-array", "MODEL-6", "t_array", "c_integer", 7),
    ("word-in-array", "MODEL-6", "t_array", "c_integer", [1, "two"]),
    ("decimal-not-base64", "DBZ-10", "t_decimal", "c_10_2", "A*I6"),
    ("decimal-without-bytes", "DBZ-10", "t_decimal", "c_10_2", ""),
    ("decimal-without-scale", "DBZ-10", "t_decimal", "c_free", {"value": "ATo="}),
    ("word-in-date", "DBZ-11", "t_date", "c_date", "soon"),
    ("fraction-in-timestamp", "DBZ-11", "t_date", "c_ts", Number("1709212455.5")),
    ("no-offset", "DBZ-12", "t_date", "c_tstz", "2024-02-29T13:14:15"),
    ("30-february", "DBZ-12", "t_date", "c_tstz", "2024-02-30T13:14:15Z"),
    ("binary-not-base64", "DBZ-13", "t_binary", "c_bytea", "3q2*7w=="),
    ("not-a-uuid", "DBZ-14", "t_text", "c_uuid", "a0eebc99-9c0b"),
    ("not-an-infinity", "DBZ-17", "t_date", "c_tstz", "infinite"),
]
# What only a validator that knows the table need find.
PAST_THE_COLUMN = [
    ("null-in-not-null", "MODEL-5", "t_default", "c_required", None),
    ("past-smallint", "MODEL-9", "t_number", "c_smallint", 32768),
    ("too-long", "MODEL-9", "t_text", "c_varchar", "x" * 41),
    ("too-many-digits", "MODEL-9", "t_decimal", "c_10_2", "AlQL5AA="),
    ("unknown-label", "MODEL-9", "t_text", "c_enum", "elated"),
    ("microseconds-for-milliseconds", "MODEL-9", "t_date", "c_ts3", 1709212455123456 * 10),
]
# The name, the rule, the table and column, what cannot be written, what can, and the settings.
UNWRITABLE = [
    ("nan-in-decimal", "DBZ-19", "t_decimal", "c_10_2", {"double": "NaN"}, {"decimal": "1.50"}, {}),
    ("months-in-microseconds", "DBZ-19", "t_time", "c_interval", {"interval": "P1M"}, {"interval": "PT1H"}, {}),
    ("microseconds-in-milliseconds", "DBZ-19", "t_date", "c_ts", {"timestamp": "2024-02-29T13:14:15.123456"},
     {"timestamp": "2024-02-29T13:14:15.123"}, {"time.precision.mode": "connect"}),
    ("decimal-past-a-double", "DBZ-19", "t_decimal", "c_38_10", {"decimal": "1234567890123456789.0123456789"},
     {"decimal": "1.5000000000"}, {"decimal.handling.mode": "double"}),
    ("no-placeholder", "DBZ-15", "t_toast", "c_numeric", UNAVAILABLE, {"decimal": "1"}, {}),
    ("decimal-past-its-scale", "MODEL-8", "t_decimal", "c_10_2", {"decimal": "1.005"}, {"decimal": "1.00"}, {}),
]


def derive():
    types = Recording("postgres-types")
    values(types)
    unwritable(types)
    shop = Recording("postgres-shop")
    file = CaseFile("debezium/3.7/invalid/envelopes", origin=ORIGIN, roles=READING)
    for block in (True, False):
        envelopes(shop, file, block)
    keys(shop, file)


def first_row(recording, table):
    return next(n for n, value in enumerate(recording.values, 1) if value["source"]["table"] == table)


def edited(value, *path, to):
    copied = part = copy.deepcopy(value)
    for name in path[:-1]:
        part = part[name]
    part[path[-1]] = to
    return copied


def values(recording):
    file = CaseFile("debezium/3.7/invalid/values", origin=ORIGIN, roles=READING)
    for entry in VALUES + PAST_THE_COLUMN:
        name, rule, table, column, fault = entry
        line, columns = first_row(recording, table), ["id", column]
        good = recording.plain(line, columns)
        file.refuse(
            name + ".plain", rule, edited(good, "after", column, to=fault), good, pointer="/after/" + column, settings=NO_BLOCK,
            tables=[recording.table(table, columns)], roles=None if entry in VALUES else ["validate"])
        if entry in VALUES:
            good = recording.shared_wrapped(file, line, columns)
            file.refuse(
                name + ".block", rule, edited(good, "payload", "after", column, to=fault), good,
                pointer="/payload/after/" + column, needs=["schema-block"])
    columns = ["id", "c_ts"]
    file.add(
        "unit-not-told", "DBZ-21", roles=["read"], error="settings", tables=[recording.table("t_date", columns)],
        messages=[message(recording.plain(first_row(recording, "t_date"), columns))], mended={"settings": NO_BLOCK})


def unwritable(recording):
    file = CaseFile("debezium/3.7/invalid/unwritable", origin="composed", roles=["write"], error=["loss", "invalid"])

    def add(name, rule, table, column, bad, good, settings, recording=recording):
        def events(value):
            return [change("update", table=table, key=row(id=1), after=row({"id": 1, column: value}))]

        file.add(
            name, rule, settings=settings, tables=[recording.table(table, ["id", column])], events=events(bad),
            mended={"events": events(good)})

    for entry in UNWRITABLE:
        add(*entry)
    add("negative-unsigned", "DBZ-18", "t_integer", "c_bigint_u", -1, 1, {}, Recording("mariadb-types"))


def envelopes(recording, file, block):
    told = {"needs": ["schema-block"]} if block else described(recording)

    def event(line, **members):
        """The event on that line, with these members replaced."""
        payload = {**recording.plain(line, COLUMNS), **members}
        return {"schema": recording.wrapped(line, COLUMNS)["schema"], "payload": payload} if block else payload

    def refuse(name, rule, bad, line=CREATE, error="invalid", at=None, **members):
        good = recording.shared_wrapped(file, line, COLUMNS) if block else event(line)
        pointer = at and ("/payload" if block else "") + at
        file.refuse(name + (".block" if block else ".plain"), rule, bad, good, error, pointer=pointer, **told, **members)

    text, after = dumps(event(CREATE)), recording.plain(CREATE, COLUMNS)["after"]
    for name, bad in {
        "trailing-garbage": text + " x",
        "two-values": text + "{}",
        "cut-short": text[:-1],
        "trailing-comma": text[:-1] + ",}",
        "leading-zero": text.replace('"id":4', '"id":04'),
        "bare-word": text.replace('"op":"c"', '"op":c'),
        "raw-line-feed": text.replace("Dara ", "Dara\n"),
        "fault-in-unread-member": text.replace('"xmin":null', '"xmin":nul'),
    }.items():
        refuse(name, "MODEL-7", bad, error="syntax")
    refuse("not-utf-8", "MODEL-3", text.encode().replace(b"Dara", b"D\xffra"), error="syntax")
    refuse("unknown-op", "DBZ-1", event(CREATE, op="x"), at="/op")
    refuse("numeric-op", "DBZ-1", event(CREATE, op=1), at="/op")
    refuse("no-op", "DBZ-1", text.replace('"op":"c",', ""), at="/op")
    refuse("create-without-after", "DBZ-2", event(CREATE, after=None), at="/after")
    refuse("after-is-an-array", "DBZ-2", event(CREATE, after=[4]), at="/after")
    refuse("delete-with-after", "DBZ-2", event(DELETE, after=after), DELETE, at="/after", roles=["validate"])
    refuse("empty-object", "DBZ-4", {})
    refuse("array", "DBZ-4", [])
    refuse("truncate-with-a-row", "DBZ-5", event(TRUNCATE, after={}), TRUNCATE, at="/after", roles=["validate"])
    refuse("unknown-status", "DBZ-6", event(END, status="MIDDLE"), END, at="/status", roles=["validate"])
    garbled = event(LOGICAL, message={"prefix": "audit", "content": "*"})
    refuse("content-not-base64", "DBZ-7", garbled, LOGICAL, at="/message/content")
    refuse("source-is-text", "DBZ-8", event(CREATE, source="pg"), at="/source")
    refuse("delete-of-no-row", "DBZ-16", event(DELETE, before=None), DELETE, roles=["validate"])
    if block:
        refuse("unknown-type", "DBZ-9", text.replace('"type":"int32"', '"type":"int33"'))


def described(recording):
    return {"settings": NO_BLOCK, "tables": [recording.table("customers", COLUMNS)]}


def keys(recording, file):
    told = {"needs": ["keys"], **described(recording)}

    def keyed(key):
        return [message(recording.plain(CREATE, COLUMNS), key={"json": {"id": key}})]

    def moved(old):
        return [change("create", table="customers", key=row(id=4), previousKey=row(id=old), after=row(id=4, full_name="Dara"))]

    file.add("key-of-another-row", "DBZ-3", roles=["validate"], error="invalid", **told, messages=keyed(5), mended={"messages": keyed(4)})
    file.add("word-in-key", "DBZ-3", error="invalid", **told, messages=keyed("four"), mended={"messages": keyed(4)})
    file.add("word-in-old-key", "DBZ-20", roles=["write"], error=["loss", "invalid"], **told, events=moved("three"), mended={"events": moved(3)})
