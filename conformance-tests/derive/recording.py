"""One recording of Debezium, its database's truth, and its messages in the forms that cases hold."""
import base64
import copy
import re

import avro
import ddl
from casefile import TESTDATA, dumps, json_lines, lines, message

# Those that bear on a message's meaning.
SETTING = re.compile(r"handling\.mode|precision\.mode|adjustment\.mode|^value\.converter|^transforms|unknown\.datatypes")
NO_BLOCK = {"value.converter.schemas.enable": "false", "key.converter.schemas.enable": "false"}


class Recording:
    def __init__(self, name):
        self.name = name
        self.folder = folder = TESTDATA / "debezium" / name
        self.version = "1.4" if name.endswith("1.4.2") else "3.7"
        self.short_name = name.removesuffix("-1.4.2")
        self.database = "postgresql" if name.startswith("postgres") else "mariadb"
        self.origin = f"recorded: testdata/debezium/{name}"
        properties = (line.split("=", 1) for line in lines(folder / "connector.properties") if "=" in line)
        self.settings = {key: value for key, value in properties if SETTING.search(key)}
        self.values = json_lines(folder / "values.jsonl")
        self.tables = ddl.tables((folder / "schema.sql").read_text("utf-8"), self.database)
        self.parts = {
            part: json_lines(folder / f"{part}.jsonl")
            for part in ("keys", "keys-with-schema", "values-with-schema", "headers")
        }
        self.topics = lines(folder / "topics.txt")
        self.avro = {}
        for index in sorted(folder.glob("avro/*/index.tsv")):
            bodies = zip(lines(index), lines(index.with_name("keys.b64")), lines(index.with_name("values.b64")))
            for entry, key, value in bodies:
                line, *schemas = entry.split("\t")
                self.avro[int(line)] = [
                    None if body in "-!" else (index.with_name(schema).read_text("utf-8").strip(), base64.b64decode(body))
                    for schema, body in zip(schemas, (key, value))
                ]

    def value(self, line):
        """A copy of the value on that line, counted from 1."""
        return copy.deepcopy(self.values[line - 1])

    def truth(self, table):
        return json_lines(self.folder / "truth" / f"{table}.jsonl")

    def differences(self, table):
        """What a plain replay of the events gives in place of the truth, by key and column."""
        path = self.folder / "differences.jsonl"
        return {
            (next(iter(each["key"].values())), each["column"]): each["events"]
            for each in (json_lines(path) if path.exists() else ())
            if each["table"] == table and "events" in each
        }

    def table(self, name, columns=None):
        table = self.tables[name]
        return {**table, "columns": [c for c in table["columns"] if columns is None or c["name"] in columns]}

    def plain(self, line, columns=None):
        """The value without its schema block, and with only these columns."""
        value = self.value(line)
        for image in ("before", "after"):
            if columns and value.get(image):
                value[image] = {name: cell for name, cell in value[image].items() if name in columns}
        return value

    def wrapped(self, line, columns=None):
        schema = copy.deepcopy(self.parts["values-with-schema"][line - 1]["schema"])
        for field in schema["fields"]:
            if columns and field["field"] in ("before", "after"):
                field["fields"] = [each for each in field["fields"] if each["field"] in columns]
        return {"schema": schema, "payload": self.plain(line, columns)}

    def shared_wrapped(self, file, line, columns=None):
        return share_block(file, self.wrapped(line, columns))

    def whole(self, file, line, block):
        """The message with its key, topic and Debezium's headers of a key change."""
        key = self.parts["keys-with-schema" if block else "keys"][line - 1]
        value = self.values[line - 1] and (self.shared_wrapped(file, line) if block else self.value(line))
        headers = {name: {"json": v} for name, v in (self.parts["headers"][line - 1] or {}).items() if name.endswith("key")}
        return {
            "topic": self.topics[line - 1],
            **({"headers": headers} if headers else {}),
            "key": key and {"json": key},
            "value": value and {"json": value},
        }

    def framed(self, file, numbers, columns=None):
        """The Avro messages in Confluent's framing, and their schemas by id. Cut messages have no key."""
        ids, messages = {}, []
        for line in numbers:
            key, value = self.avro[line]
            if columns:
                key, value = None, value and avro.cut(*value, columns)
            parts = [
                part and message(avro.confluent(ids.setdefault(part[0], len(ids) + 1), part[1]))["value"]
                for part in (key, value)
            ]
            messages.append({"topic": self.topics[line - 1], "key": parts[0], "value": parts[1]})
        return messages, {str(number): file.share("avsc", text) for text, number in ids.items()}


def share_block(file, value):
    """A wrapped value, with the parts of its schema block held once in the file."""
    fields = value["schema"]["fields"]
    for at, field in enumerate(fields):
        if field["field"] in ("before", "after") and "fields" in field:
            field["fields"] = file.share("columns", field["fields"])
        elif "fields" in field:
            fields[at] = file.share(field["field"], field)
    return {**value, "schema": file.share("schema", value["schema"])}


def distinct(items, key):
    """The first of the items that have each key."""
    found = {}
    for item in items:
        found.setdefault(dumps(key(item)), item)
    return list(found.values())
