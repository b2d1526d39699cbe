"""Values and paths as OJAI read them, inside records composed after the vendor's description."""
from datetime import datetime, timedelta
from decimal import Decimal

from casefile import ALL, READING, TESTDATA, CaseFile, b64, change, dumps, json_lines, loads, message, row, without

SETTINGS = {"opencdc.table": "people"}
KEY = row(_id="ada")
INTEGERS = {"$numberByte": 8, "$numberShort": 16, "$numberInt": 32, "$numberLong": 64}
CALENDAR_CYCLE = timedelta(days=146097)
# OJAI refuses a line break in base64, but a reader that passes over it gets no wrong value.
HARMLESS = r'{"$binary":"AA\nEC"}'
CANNOT_HOLD = [
    '{"$numberByte":128}', '{"$numberShort":32768}', '{"$numberInt":4294967297}', '{"$numberInt":1.9}',
    '{"$numberLong":1.9}', '{"$time":"10:20:30.123999"}', '{"$date":"2020-02-29T10:20:30.123"}',
]


def update(*mutations, kind="$RECORD_UPDATE"):
    return {"_id": "ada", "$opType": kind, "$opTime": 1700000000123, "$mutations": list(mutations)}


def mutation(path, value, action="$SET"):
    return {"$fieldPath": path, "$fieldOp": action, "$fieldValue": value}


def patched(*steps):
    return change("update", table="people", key=KEY, patch=list(steps))


def step(path, value, action="set"):
    return {"action": action, "path": path, "value": value}


def instant(milliseconds):
    """Python's calendar has the years 1 to 9999, and repeats every 400."""
    cycles, rest = divmod(timedelta(milliseconds=milliseconds), CALENDAR_CYCLE)
    time = datetime(1970, 1, 1) + rest
    year = time.year + 400 * cycles
    return (f"{year:+05}" if year < 0 or year > 9999 else f"{year:04}") + time.isoformat()[4:]


def from_ojai(read):
    kind, value = read["type"], read["value"]
    if kind == "NULL":
        return None
    if kind == "INTERVAL":
        seconds, milliseconds = divmod(abs(int(value)), 1000)
        sign = "-" if int(value) < 0 else ""
        return {"duration": f"{sign}{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{milliseconds:03}"}
    return {
        "BOOLEAN": lambda: {"boolean": dumps(value)},
        "STRING": lambda: {"text": value},
        "DOUBLE": lambda: {"double": value},
        "FLOAT": lambda: {"float": value},
        "DECIMAL": lambda: {"decimal": f"{Decimal(value):f}"},
        "DATE": lambda: {"date": instant(int(value) * 86_400_000).split("T")[0]},
        "TIME": lambda: {"time": instant(int(value)).split("T")[1]},
        "TIMESTAMP": lambda: {"timestamp_tz": instant(int(value)) + "Z"},
        "BINARY": lambda: {"binary": b64(bytes.fromhex(value))},
        "ARRAY": lambda: {"list": [from_ojai(each) for each in value]},
        "MAP": lambda: {"map": {name: from_ojai(each) for name, each in value.items()}},
    }.get(kind, lambda: {"int": value})()


def derive():
    good = update(mutation("v", "x"))
    origin = "recorded: testdata/ojai, what OJAI made of this %s; the record around it is composed"
    file = CaseFile("mapr/v1/valid/values", origin=origin % "value", roles=ALL, settings=SETTINGS)
    bad = CaseFile("mapr/v1/invalid/values", origin=origin % "value", roles=READING, settings=SETTINGS)
    groups = {}
    for line, vector in enumerate(json_lines(TESTDATA / "ojai/values.jsonl"), 1):
        group, text = vector["group"].lstrip("$"), vector["input"][len('{"v":'):-1]
        offset = group == "date" and "+02:00" in text
        if group in ("id", "envelope") or not vector["input"].startswith('{"v":'):
            continue
        # The spellings that OJAI itself writes are the format's; its reader lets much else through.
        if vector.get("withTags") == vector["input"] or offset:
            groups.setdefault(group, []).append((loads(text), from_ojai(vector["read"]["v"])))
        elif text in CANNOT_HOLD or ("read" not in vector and vector["group"].startswith("$") and text != HARMLESS):
            rule = "MAPR-5" if text in CANNOT_HOLD else "MAPR-2"
            bad.refuse(f"{group}-line-{line}", rule, update(mutation("v", loads(text))), good, pointer="/$mutations/0/$fieldValue")
    for group, values in groups.items():
        file.add(
            group, "MAPR-2", messages=[message(update(*(mutation(f"v{n}", sent) for n, (sent, _) in enumerate(values))))],
            events=[patched(*(step([f"v{n}"], value) for n, (_, value) in enumerate(values)))])
    limits = {tag: 2 ** (bits - 1) - 1 for tag, bits in INTEGERS.items()}
    file.add(
        "largest-integers", "MAPR-5", origin="composed",
        messages=[message(update(*(mutation(tag[1:], {tag: most}) for tag, most in limits.items())))],
        events=[patched(*(step([tag[1:]], {"int": str(most)}) for tag, most in limits.items()))])
    paths(origin % "path", good)
    records(good)


def paths(origin, good):
    file = CaseFile("mapr/v1/valid/paths", origin=origin, roles=ALL, settings=SETTINGS)
    bad = CaseFile("mapr/v1/invalid/paths", origin=origin, roles=READING, settings=SETTINGS)
    spellings = {"plain": {}, "quoted": {}, "backticks": {}}
    for line, vector in enumerate(json_lines(TESTDATA / "ojai/field-paths.jsonl"), 1):
        segments = vector.get("segments")
        if segments is None:
            bad.refuse(f"line-{line}", "MAPR-3", update(mutation(vector["input"], "x")), good, pointer="/$mutations/0/$fieldPath")
        elif segments not in ([""], ["_id"]) and -1 not in segments:
            spellings["plain"][vector["written"]] = spellings["quoted"][vector["writtenQuoted"]] = segments
            if vector["input"].startswith("`") and vector["input"].endswith("`"):
                spellings["backticks"][vector["input"]] = segments
    for name, found in spellings.items():
        file.add(
            name, "MAPR-3", messages=[message(update(*(mutation(path, "x") for path in found)))],
            events=[patched(*(step(segments, {"text": "x"}) for segments in found.values()))])


def records(good):
    file = CaseFile("mapr/v1/valid/records", origin="composed", roles=ALL, settings=SETTINGS)

    def add(name, rule, value, expected, **members):
        file.add(name, rule, messages=[message(value)], events=[expected], **members)

    twice = update(mutation("name", "Ada"), mutation("visits", {"$numberLong": 2 ** 53 + 1}), mutation("name", "Bo"))
    steps = step(["name"], {"text": "Ada"}), step(["visits"], {"int": str(2 ** 53 + 1)}), step(["name"], {"text": "Bo"})
    add("update", "MAPR-1", twice, {**patched(*steps), "createdAt": "2023-11-14T22:13:20.123Z"}, same=[""])
    add("binary-id", "MAPR-4", {**good, "_id": {"$binary": "AAEC"}}, {**patched(step(["v"], {"text": "x"})), "key": row(_id={"binary": "AAEC"})})
    insert = update(mutation("", {"_id": "ada", "name": "Ada"}), kind="$RECORD_INSERT")
    add("insert", "MAPR-4", insert, change("create", table="people", key=KEY, after=row(_id="ada", name="Ada")))
    add("delete", "MAPR-4", without(update(kind="$RECORD_DELETE"), "$mutations"), change("delete", table="people", key=KEY, after=None))
    others = update(mutation("a", {"b": True}, "$MERGE"), {"$fieldPath": "c", "$fieldOp": "$DELETE"})
    add("merge-and-delete", "MAPR-4", others, patched(step(["a"], row(b=True), "merge"), {"action": "delete", "path": ["c"]}))

    bad = CaseFile("mapr/v1/invalid/records", origin="composed", roles=READING, settings=SETTINGS)
    bad.refuse("no-id", "MAPR-1", without(good, "_id"), good, pointer="/_id")
    bad.refuse("mutations-in-an-object", "MAPR-1", {**good, "$mutations": good["$mutations"][0]}, good, pointer="/$mutations")
    bad.refuse("unknown-type", "MAPR-4", {**good, "$opType": "$RECORD_UPSERT"}, good, pointer="/$opType")
    bad.refuse("unknown-field-operation", "MAPR-4", update(mutation("v", 1, "$ADD")), good, pointer="/$mutations/0/$fieldOp")
    bad.refuse("missing-comma", "MODEL-7", dumps(good).replace('"ada",', '"ada" '), good, "syntax")
