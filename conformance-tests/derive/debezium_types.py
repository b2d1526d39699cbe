"""Every recorded type in every recorded mode.

A case has the rows of one table, cut down to the key and to the columns of one kind. It comes with the schema block,
with the table's description in its place, and in Avro. Rows that meet a trap go to a case of that trap's rule. A snapshot's
row is there only if no streamed row has the same values.
"""
import re

import truth
from casefile import ALL, READING, TESTDATA, CaseFile, change, dumps, message, row, without
from ddl import kind_of
from recording import NO_BLOCK, Recording, distinct, share_block

GROUPS = [
    (r"u?int\d+|year|tiny_boolean", "integers", "MODEL-1"),
    ("float|double", "floats", "MODEL-2"),
    ("text|xml", "text", "MODEL-3"),
    ("boolean", "booleans", "MODEL-4"),
    ("decimal", "decimals", "DBZ-10"),
    ("date", "dates", "DBZ-11"),
    ("time|duration", "times", "DBZ-11"),
    ("timestamp", "timestamps", "DBZ-11"),
    ("interval", "intervals", "DBZ-11"),
    ("timestamp_tz|time_tz", "zoned", "DBZ-12"),
    ("binary", "binary", "DBZ-13"),
    ("bit", "bits", "DBZ-13"),
    ("varbit", "varbits", "DBZ-13"),
    ("uuid", "uuids", "DBZ-14"),
    ("json", "json", "DBZ-14"),
    ("enum|set", "labels", "DBZ-14"),
    ("map", "hstore", "DBZ-14"),
    ("point|geometry", "spatial", "DBZ-14"),
]
# Columns that only their table's description makes right.
REPAIRED = {"c_negative_scale": "negative-scale", "c_float_7_2": "widened-float", "c_box": "box"}
TRAPS = {"special": "DBZ-17", "lost": "DBZ-19", "wrapped": "DBZ-18", "null": "MODEL-5"}
# A writer may spell these otherwise: zeros in a fraction, high zero bytes, a double's digits, a struct's other members.
FREE_SPELLING = {"zoned", "bits", "varbits", "spatial", "hstore", "floats", "negative-scale", "widened-float", "box"}
OPERATIONS = {"r": "snapshot", "c": "create"}


def derive():
    for folder in sorted(TESTDATA.glob("debezium/*-types*")):
        recording = Recording(folder.name)
        if not folder.name.endswith("-names"):
            Types(recording).derive()


def group_of(column):
    """The name and rule of the column's case."""
    described = column["type"]
    if column["name"] in REPAIRED:
        return REPAIRED[column["name"]], "DBZ-18"
    if described == "opaque":
        return "unknown-types", "DBZ-18"
    if kind_of(described) == "list":
        name, rule = group_of({"name": "", "type": described["element"]})
        return name + "-in-arrays", "MODEL-6" if rule.startswith("MODEL") else rule
    name, rule = next((name, rule) for kinds, name, rule in GROUPS if re.fullmatch(kinds, kind_of(described)))
    return "unscaled-decimals" if described == "decimal" else name, rule


class Types:
    def __init__(self, recording):
        self.recording, self.settings = recording, recording.settings
        self.decimals = self.settings.get("decimal.handling.mode", "precise")
        origin = recording.origin + ", cut down to some columns; expected values from its truth files"
        place = f"{recording.version}/valid/{recording.short_name}"
        self.json = CaseFile("debezium/" + place, origin=origin)
        self.avro = CaseFile("debezium-avro/" + place, origin=origin)

    def derive(self):
        for name, table in self.recording.tables.items():
            rows = self.rows(name) if name not in ("t_toast", "t_child", "t_parent") else []
            groups = {}
            for column in table["columns"][1:] if rows else ():
                if all(column["name"] in self.recording.values[line - 1]["after"] for line, _ in rows):
                    groups.setdefault(group_of(column), []).append(column)
            for (group, rule), columns in groups.items():
                self.group(table, rows, group, rule, columns)

    def rows(self, table):
        """The line and the truth of each row that was made once and never changed."""
        if not (self.recording.folder / "truth" / f"{table}.jsonl").exists():
            return []
        lines = {}
        for line, value in enumerate(self.recording.values, 1):
            if value and value["source"]["table"] == table:
                lines.setdefault(str(next(iter((value["after"] or value["before"]).values()))), []).append(line)
        found = [(lines[next(iter(true.values()))], true) for true in self.recording.truth(table)]
        return [(numbers[0], true) for numbers, true in found if len(numbers) == 1]

    def group(self, table, rows, group, rule, columns):
        key, differences = table["columns"][0]["name"], self.recording.differences(table["name"])
        names = [key] + [column["name"] for column in columns]
        by_trap = {}
        streamed_first = sorted(rows, key=lambda each: self.recording.values[each[0] - 1]["op"])
        for line, true in distinct(streamed_first, lambda each: without(self.recording.plain(each[0], names)["after"], key)):
            cells = {column["name"]: self.cell(column, true, differences, true[key]) for column in columns}
            traps = {trap for _, trap in cells.values()}
            if "unknowable" not in traps:
                event = change(
                    OPERATIONS[self.recording.values[line - 1]["op"]],
                    table=table["name"],
                    after=row({key: int(true[key]), **{name: value for name, (value, _) in cells.items()}}))
                trap = next((each for each in ("lost", "special", "wrapped", "null") if each in traps), None)
                by_trap.setdefault((trap, event["operation"] == "snapshot"), []).append((line, event))
        for (trap, snapshot), chosen in by_trap.items():
            name = "-".join(filter(None, [table["name"].removeprefix("t_").replace(" ", "-").lower(), group, trap, snapshot and "snapshot"]))
            self.cases(name, TRAPS.get(trap, rule), table["name"], names, group, trap, chosen)

    def cell(self, column, true, differences, key):
        """The expected value, and the trap that it meets."""
        name, described = column["name"], column["type"]
        text, kind, trap = true[name], kind_of(described), None
        sent = differences.get((key, name), text)
        if kind == "varbit" and text is not None and not text.startswith("1"):
            return None, "unknowable"  # Its length is not sent.
        structured = "structured" in self.settings.values()
        if structured and text == "24:00:00":
            text, trap = None, "lost"  # This recording has no list of differences.
        elif name == "c_timetz" and key in ("4", "104") and (structured or sent != text):
            text, trap = "24:00:00Z", "special"  # As inserted; the truth's move to UTC wraps it.
        elif text in ("infinity", "-infinity") or (kind == "decimal" and sent and text in ("NaN", "Infinity")):
            trap = "special"
        elif kind == "time" and sent == "24:00:00":
            trap = "special"
        elif kind == "uint64" and sent != text:
            trap = "wrapped"
        elif kind == "interval" and text and not text.startswith("PT") and not self.keeps_days():
            text, trap = sent if sent != text else "-79199999999", "lost"  # Microseconds; this is -1 day +02:00:00.000001.
        elif sent != text and name not in REPAIRED and kind not in ("opaque", "varbit"):
            text, trap = sent, "lost"
        elif text is None and "c_required" in true:
            trap = "null"  # In the table whose columns have defaults.
        if name == "c_geometry" and text:
            text = "SRID=4326;" + text  # As inserted; the truth has the shape alone.
        return truth.tag(text, described, self.decimals), trap

    def keeps_days(self):
        return "string" == self.settings.get("interval.handling.mode") or "structured" in self.settings.values()

    def needs_table(self, group, trap):
        """Whether the schema alone does not tell what the column is."""
        base = group.removesuffix("-in-arrays")
        return (
            trap == "wrapped"
            or base in ("varbits", "hstore", "unknown-types", *REPAIRED.values())
            or (base.endswith("decimals") and self.decimals == "string")
            or (base == "binary" and "binary.handling.mode" in self.settings))

    def cases(self, name, rule, table, names, group, trap, chosen):
        recording, (numbers, events) = self.recording, zip(*chosen)
        rounded = self.decimals == "double" and ("decimals" in group or group == "negative-scale")
        # Debezium's own output can break its column, and no writer need copy what is lost or only an old release did.
        reading = ["read"] if trap == "lost" or rounded else READING
        writes = reading == READING and recording.version != "1.4"
        tables = [recording.table(table, names)]
        typed = {"settings": self.settings, "tables": tables} if self.needs_table(group, trap) else {}
        blocks, plains = ([form(line, names) for line in numbers] for form in (recording.wrapped, recording.plain))
        if group == "negative-scale":  # As text, since parsers of the case file may refuse a number of 2,000 digits.
            blocks, plains = map(dumps, blocks), map(dumps, plains)
        else:
            blocks = [share_block(self.json, block) for block in blocks]
        self.json.add(
            name + ".block", rule, roles=reading, needs=["schema-block"], **typed, events=events,
            messages=list(map(message, blocks)))
        self.json.add(
            name + ".plain", rule, roles=ALL if writes else reading, settings={**self.settings, **NO_BLOCK},
            tables=tables, events=events, messages=list(map(message, plains)),
            same=["/op", "/after"] if writes and group.removesuffix("-in-arrays") not in FREE_SPELLING else None)
        if all(recording.avro.get(line, [None, None])[1] for line in numbers):
            messages, schemas = recording.framed(self.avro, numbers, names)
            self.avro.add(name, rule, roles=["read"], **typed, schemas=schemas, messages=messages, events=events)
            if writes:
                self.avro.add(name + ".written", rule, roles=["write"], settings=self.settings, tables=tables, events=events)
