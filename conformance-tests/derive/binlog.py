"""Maxwell and Canal: recorded values with the database's as the expected ones, and events composed after the rules."""
import re

import ddl
import truth
from casefile import ALL, READING, TESTDATA, UNAVAILABLE, CaseFile, change, dumps, json_lines, message, row, without
from ddl import kind_of

VERSIONS = {"maxwell": "1.22", "canal": "1.1"}
UTC = {"opencdc.canal.zone": "UTC"}
# The kinds of column, their case, and its rule in Maxwell and in Canal.
GROUPS = [
    (r"u?int\d+|year|tiny_boolean", "integers", "MODEL-1", "MODEL-1"),
    ("float|double", "floats", "MODEL-2", "MODEL-2"),
    ("text|json", "text", "MODEL-3", "MODEL-3"),
    ("decimal", "decimals", "MXW-5", "CNL-5"),
    ("binary", "binary", "MXW-5", "CNL-5"),
    ("bit", "bits", "MXW-5", "CNL-5"),
    ("geometry", "spatial", "MXW-5", "CNL-5"),
    ("enum|set", "labels", "MXW-5", "CNL-6"),
    ("date|timestamp|duration", "times", "MXW-6", "CNL-7"),
    ("timestamp_tz", "timestamps", "MXW-6", "CNL-8"),
]
# What the connector lost, and a geometry whose SRID the truth lacks.
LOST = {
    "maxwell": r"t_time 10[2-5] .*|t_date (104 c_dt[345]|106 c_d.*)|t_spatial 101 c_geometry",
    "canal": r"t_text \d+ c_latin1|t_spatial 101 c_geometry",
}
REPAIRED = {"maxwell": r"t_binary 10[23] c_binary|t_date 200 c_year|t_text 103 c_enum", "canal": r"t_binary 10[23] c_binary"}
NOTES = {
    "name": "notes", "database": "mysql", "key": ["id"],
    "columns": [
        {"name": "id", "type": "int32", "nullable": False},
        {"name": "title", "type": {"kind": "text", "maxLength": 20}},
        {"name": "body", "type": {"kind": "text", "maxLength": 200}},
    ],
}


def derive():
    for dialect in VERSIONS:
        recorded(dialect)
        Composed(dialect).derive()


def recorded(dialect):
    """A case for the inserted rows of each table, cut down to the key and to the columns of one kind."""
    case = TESTDATA / "debezium/mariadb-types"
    file = CaseFile(
        f"{dialect}/{VERSIONS[dialect]}/valid/mariadb-types", settings=UTC if dialect == "canal" else {},
        origin="testdata/binlog/types, cut down to some rows and columns; expected values from the database")
    sent = {}
    for value in json_lines(TESTDATA / f"binlog/types/{dialect}.jsonl"):
        for data in (value["data"] or []) if dialect == "canal" else [value["data"]]:
            if data:
                sent.setdefault((value["table"], str(next(iter(data.values())))), []).append((value, data))
    for name, table in ddl.tables((case / "schema.sql").read_text(), "mariadb").items():
        groups = {}
        for true in json_lines(case / "truth" / f"{name}.jsonl") if name not in ("t_uuid", "t_default") else ():
            key = next(iter(true.values()))
            if int(key) > 100 and len(sent[name, key]) == 1:
                for column in table["columns"][1:]:
                    if not re.fullmatch(LOST[dialect], f"{name} {key} {column['name']}"):
                        group = group_of(dialect, f"{name} {key} {column['name']}", column, true[column["name"]])
                        groups.setdefault(group, {}).setdefault(key, (true, []))[1].append(column)
        for (group, rule), rows in groups.items():
            shapes = {}
            for key, (true, columns) in rows.items():
                shapes.setdefault(dumps(columns), (columns, []))[1].append((true, *sent[name, key][0]))
            for number, (columns, chosen) in enumerate(shapes.values(), 1):
                title = "-".join([name.removeprefix("t_").replace(" ", "-").lower(), group, str(number)])
                add_recorded(file, dialect, title, rule, {**table, "columns": table["columns"][:1] + columns}, chosen)


def group_of(dialect, place, column, text):
    if re.fullmatch(REPAIRED[dialect], place) or is_no_date(text):
        return "repaired", "MXW-8" if dialect == "maxwell" else "CNL-10"
    name, *rules = next(group[1:] for group in GROUPS if re.fullmatch(group[0], kind_of(column["type"])))
    return name, rules[dialect == "canal"]


def is_no_date(text):
    return re.match(r"\d{4}-(00-|\d\d-00)", text or "")


def add_recorded(file, dialect, title, rule, table, chosen):
    names = [column["name"] for column in table["columns"]]

    def cut(members):
        return {name: members[name] for name in names}

    def expected(text, column):
        return {"text": text} if is_no_date(text) else truth.tag(text, column["type"])

    events = [
        change("create", table=table["name"], after=row({c["name"]: expected(true[c["name"]], c) for c in table["columns"]}))
        for true, _, _ in chosen]
    if dialect == "canal":
        values = [
            {**value, "data": [cut(data)], "mysqlType": cut(value["mysqlType"]), "sqlType": cut(value["sqlType"])}
            for _, value, data in chosen]
    else:
        values = [{**value, "data": cut(data)} for _, value, data in chosen]
    # A writer may spell a number or a shape otherwise, and has no need of what the connector left off.
    fixed = not re.search("floats|decimals|repaired" if dialect == "canal" else "floats|spatial|repaired", title)
    members = {"messages": [message(value) for value in values], "events": events}
    file.add(title, rule, roles=ALL, tables=[table], same=["/data"] if fixed else None, **members)
    if dialect == "canal":
        file.add(title + "-by-mysqlType", rule, roles=READING, **members)


class Composed:
    def __init__(self, dialect):
        self.canal = dialect == "canal"
        self.valid = CaseFile(f"{dialect}/{VERSIONS[dialect]}/valid/composed", origin="composed", roles=ALL)
        self.bad = CaseFile(f"{dialect}/{VERSIONS[dialect]}/invalid/composed", origin="composed", roles=READING)
        self.first = "/data/0/" if self.canal else "/data/"

    def rule(self, maxwell, canal):
        return f"CNL-{canal}" if self.canal else f"MXW-{maxwell}"

    def event(self, type, data, old=None, **types):
        names = {"database": "shop", "table": "notes"}
        if not self.canal:
            return {**names, "type": type, "ts": 1709214307, "xid": 912, "commit": True, "data": data, **({"old": old} if old else {})}

        def rows(given):
            every = given if isinstance(given, list) else [given]
            return [{name: None if value is None else str(value) for name, value in each.items()} for each in every]

        mysql = {name: types.get(name, "int" if name == "id" else "varchar(200)") for name in rows(data)[0]}
        return {
            "data": rows(data), **names, "es": 1709214307000, "id": 3, "isDdl": False, "mysqlType": mysql,
            "old": None if old is None else rows(old), "pkNames": ["id"], "sql": "", "ts": 1709214307315, "type": type.upper()}

    def add(self, name, rule, value, *events, **members):
        self.valid.add(name, rule, messages=[message(value)], events=[{**each, "table": "notes"} for each in events], **members)

    def column(self, described, sql):
        """The members of a case about a column c, and the maker of its events."""
        table = {**NOTES, "columns": [NOTES["columns"][0], {"name": "c", "type": described, "sqlType": sql}]}
        return {"tables": [table], "settings": {}}, lambda value: self.event("insert", {"id": 1, "c": value}, c=sql)

    def refuse_value(self, name, rule, described, sql, bad, good, **members):
        typed, event = self.column(described, sql)
        self.bad.refuse(name, rule, event(bad), event(good), **{**typed, "pointer": self.first + "c", **members})

    def derive(self):
        self.rows()
        self.partial_rows()
        self.values()
        (self.canal_only if self.canal else self.maxwell_only)()

    def rows(self):
        event, same = self.event, ["/type", "/data", "/old"]
        note, blank = {"id": 1, "title": "a", "body": "b"}, {"id": 1, "title": None, "body": "b"}
        good, inserted, rule = event("insert", note), change("create", before=None, after=row(note)), self.rule(1, 1)
        self.add("insert", rule, good, inserted, same=same)
        self.add("delete", rule, event("delete", note), change("delete", before=row(note), after=None), same=same)
        self.bad.refuse("unknown-type", rule, event("upsert", note), good, pointer="/type")
        self.bad.refuse("no-data", rule, without(good, "data"), good, pointer="/data")
        self.bad.refuse("data-of-the-other-shape", rule, {**good, "data": note if self.canal else [note]}, good, pointer="/data")
        self.bad.refuse("stray-slash", "MODEL-7", "/" + dumps(good), good, "syntax")
        rule, update = self.rule(2, 2), event("update", note, {"title": None})
        self.add("from-null", rule, update, change("update", before=row(blank), after=row(note)), same=same)
        self.add("to-null", rule, event("update", blank, {"title": "a"}), change("update", before=row(note), after=row(blank)), same=same)
        self.add("key-change", rule, event("update", note, {"id": 9}), change("update", before=row(note, id=9), after=row(note)), same=same)
        self.bad.refuse("old-in-words", rule, {**update, "old": "none"}, update, pointer="/old")
        facts = {"readAt": "2024-02-29T13:45:07.315Z"} if self.canal else {"transaction": "912"}
        time = "es" if self.canal else "ts"
        self.add("times", self.rule(3, 3), good, {**inserted, "database": "shop", "createdAt": "2024-02-29T13:45:07Z", **facts}, same=["/" + time, "/ts"])
        self.bad.refuse("time-in-words", self.rule(3, 3), {**good, time: "noon"}, good, pointer="/" + time)

    def partial_rows(self):
        rule, typed = self.rule(7, 9), {"tables": [NOTES], "settings": {}}
        part = row(id=1, title=UNAVAILABLE, body=UNAVAILABLE)
        self.add("minimal-delete", rule, self.event("delete", {"id": 1}), change("delete", before=part), **typed)
        self.add(
            "minimal-key-change", rule, self.event("update", {"id": 2, "title": "b"}, {"id": 1}),
            change("update", before=part, after=row(id=2, title="b", body=UNAVAILABLE)), **typed)
        whole = {"events": [change("create", table="notes", after=row(id=1, title="a", body="b"))]}
        self.bad.add("partial-insert", rule, roles=["write"], error="loss", events=[change("create", table="notes", after=part)], mended=whole, **typed)
        if not self.canal:
            self.bad.add("truncate", "MODEL-8", roles=["write"], error="loss", events=[{"kind": "truncate", "table": "notes"}], mended=whole)

    def values(self):
        self.refuse_value("word-in-decimal", self.rule(5, 5), {"kind": "decimal", "precision": 5, "scale": 2}, "decimal(5,2)", "much", 1)
        self.refuse_value("no-bytes", self.rule(5, 5), "binary", "blob", "€€€€", "AAAA")
        self.refuse_value("day-30-of-february", self.rule(6, 7), "date", "date", "2024-02-30", "2024-02-29")
        self.refuse_value("zero-date-cut-short", self.rule(8, 10), "date", "date", "0000-00", "0000-00-00")

    def maxwell_only(self):
        names, good = {"database": "shop", "table": "notes"}, self.event("bootstrap-insert", {"id": 1})
        self.add("bootstrap", "MXW-4", without(good, "xid", "commit"), change("snapshot", after=row(id=1)), same=["/type"])
        for step in ("start", "complete"):
            marker = {**names, "type": "bootstrap-" + step, "ts": 1709214307, "data": {}}
            self.add("bootstrap-" + step, "MXW-4", marker, {"kind": "heartbeat", "optional": True}, roles=READING)
        self.bad.refuse("bootstrap-without-row", "MXW-4", without(good, "data"), good, pointer="/data")
        sql = "ALTER TABLE notes ADD stars INT"
        alter = {**names, "type": "table-alter", "old": {"table": "notes"}, "def": {"table": "notes"}, "ts": 1709214307000, "sql": sql}
        self.add("ddl", "MXW-3", alter, {"kind": "schema-change", "ddl": sql, "createdAt": "2024-02-29T13:45:07Z", "optional": True}, roles=READING)
        typed, event = self.column("json", "json")
        self.add("nested-json", "MXW-5", event({"a": [1, None]}), change("create", after=row(id=1, c='{"a":[1,null]}')), same=["/data"], **typed)

    def canal_only(self):
        rows = [{"id": 1, "title": "a", "body": "x"}, {"id": 2, "title": "b", "body": "y"}]
        self.add("batch", "CNL-1", self.event("insert", rows), *[change("create", key=row(id=each["id"]), after=row(each)) for each in rows])
        # The changed columns add up over a batch, so the second row lists one that it kept.
        olds = [{"title": None}, {"title": "b", "body": "z"}]
        update = self.event("update", rows, olds)
        self.add("batch-update", "CNL-2", update, *[change("update", before=row({**new, **old}), after=row(new)) for new, old in zip(rows, olds)])
        self.bad.refuse("fewer-old-rows", "CNL-2", {**update, "old": olds[:1]}, update, pointer="/old")
        good = self.event("insert", rows)
        statement = {**good, "data": None, "mysqlType": None, "pkNames": None, "isDdl": True}
        self.add("truncate", "CNL-4", {**statement, "type": "TRUNCATE", "sql": "TRUNCATE notes"}, {"kind": "truncate"}, same=["/type", "/isDdl"])
        sql = "ALTER TABLE notes ADD stars INT"
        self.add("ddl", "CNL-4", {**statement, "type": "ALTER", "sql": sql}, {"kind": "schema-change", "ddl": sql, "optional": True}, roles=READING)
        self.bad.refuse("rows-as-ddl", "CNL-4", {**good, "isDdl": True}, good, pointer="/data")
        self.bad.refuse("bare-number", "CNL-5", {**good, "data": rows}, good, pointer="/data/0/id", roles=["validate"])
        self.refuse_value("number-past-the-labels", "CNL-6", {"kind": "enum", "labels": ["s", "m"]}, "enum('s','m')", 3, 2)
        self.refuse_value("bit-past-the-labels", "CNL-6", {"kind": "set", "labels": ["s", "m"]}, "set('s','m')", 4, 3)
        moment, berlin = {"kind": "timestamp_tz", "precision": 0}, {"opencdc.canal.zone": "Europe/Berlin"}
        typed, event = self.column(moment, "timestamp")
        noon = event("2024-07-01 12:00:00")
        self.add("zone", "CNL-8", noon, change("create", after=row(id=1, c={"timestamp_tz": "2024-07-01T10:00:00Z"})), same=["/data"], **{**typed, "settings": berlin})
        self.bad.add("no-zone", "CNL-8", roles=["read"], error="settings", messages=[message(noon)], mended={"settings": berlin}, **typed)
        for name, clock in {"shown-twice": "2024-10-27 02:30:00", "never-shown": "2024-03-31 02:30:00"}.items():
            self.refuse_value(name, "CNL-8", moment, "timestamp", clock, "2024-07-01 12:00:00", settings=berlin, error=["invalid", "loss", "settings"])
