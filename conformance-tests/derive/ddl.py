"""Describes the recordings' tables in the form of catalog JSON. It knows only the SQL that those use."""
import re

PLAIN = {
    "smallint": "int16", "smallserial": "int16", "int": "int32", "integer": "int32", "serial": "int32",
    "bigint": "int64", "int8": "int64", "bigserial": "int64", "oid": "uint32", "tinyint": "int8", "mediumint": "int24",
    "double precision": "double", "float8": "double", "date": "date", "year": "year", "interval": "interval",
    "uuid": "uuid", "json": "json", "jsonb": "json", "xml": "xml", "hstore": {"kind": "map", "value": "text"},
    "money": {"kind": "decimal", "scale": 2},
    "weight": {"kind": "decimal", "precision": 8, "scale": 3},
    "mood": {"kind": "enum", "labels": ["sad", "ok", "so, so", "très bien"]},
    "order_status": {"kind": "enum", "labels": ["new", "paid", "shipped", "cancelled"]},
    **dict.fromkeys(["isbn13", "int4multirange", "pair", "pg_lsn"], "opaque"),
    **dict.fromkeys(["bytea", "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob"], "binary"),
}
POSTGRESQL = {"real": "float", "bool": "boolean", "boolean": "boolean", "point": "point"}
MARIADB = {
    "real": "double", "boolean": "tiny_boolean",
    **dict.fromkeys(["point", "geometry", "linestring", "polygon", "multipoint", "geometrycollection"], "geometry"),
}
CREATE_TABLE = r'CREATE TABLE (\w+|["`][\w ]+["`]) \(([^;]*?)\)(?: (?:WITH|ENGINE|DEFAULT CHARSET|PARTITION)[^;]*)?;'
CONSTRAINT = re.compile(
    r"\s+(PRIMARY KEY|NOT NULL|NULL|DEFAULT|UNIQUE|REFERENCES|GENERATED|AS |CHECK|CHARACTER SET|COMMENT|AUTO_INC).*", re.S)


def column_type(sql, database):
    if sql.endswith(("[]", " array")):
        element = column_type(re.sub(r"(\[])+$| array$", "", sql), database)
        return "opaque" if element == "interval" else {"kind": "list", "element": element}
    name = " ".join(re.sub(r"\(.*\)| unsigned| zerofill", " ", sql).split())
    if name in ("enum", "set"):
        return {"kind": name, "labels": [label.replace("''", "'") for label in re.findall(r"'((?:[^']|'')*)'", sql)]}
    sizes = [int(size) for size in re.findall(r"(?<=[(,])-?\d+", sql)]
    maria = database == "mariadb"
    if name in ("numeric", "decimal", "dec"):
        sizes = sizes or ([10] if maria else [])
        return {"kind": "decimal", "precision": sizes[0], "scale": (sizes + [0])[1]} if sizes else "decimal"
    if name.startswith(("time", "datetime")):
        zone = "_tz" if name.endswith(("tz", "with time zone")) or (maria and name == "timestamp") else ""
        kind = "timestamp" if name.startswith(("timestamp", "datetime")) else "duration" if maria else "time"
        return {"kind": kind + zone, "precision": sizes[0] if sizes else 0 if maria else 6}
    if name == "float":
        return "double" if len(sizes) == 1 and sizes[0] > 24 else "float"
    if name == "bit":
        return {"kind": "bit", "length": sizes[0] if sizes else 1}
    if name in ("varbit", "bit varying"):
        return {"kind": "varbit", "length": sizes[0]} if sizes else "varbit"
    kind = {**PLAIN, **(MARIADB if maria else POSTGRESQL)}.get(name, "text")
    if kind == "text" and sizes:
        return {"kind": "text", "maxLength": sizes[0]}
    return "u" + kind if re.search("unsigned|zerofill", sql) else kind


def kind_of(described):
    return described if isinstance(described, str) else described["kind"]


def tables(sql, database):
    """Each CREATE TABLE, by its name."""
    found = {}
    sql = re.sub(r"--.*", "", sql)
    for name, body in re.findall(CREATE_TABLE, sql):
        table = {"name": _name(name), "database": database, "key": [], "columns": []}
        for part in re.findall(r"(?:[^,(]|\((?:[^()]|\([^()]*\))*\))+", body):
            _add(table, part.strip(), database)
        if f"ALTER TABLE {name} REPLICA IDENTITY FULL" in sql:
            table["replicaIdentity"] = "full"
        found[table["name"]] = table
    return found


def _add(table, part, database):
    if part.startswith("PRIMARY KEY"):
        table["key"] = re.findall(r"\w+", part)[2:]
    elif not part.startswith(("KEY", "CONSTRAINT", "FOREIGN KEY")):
        name, rest = re.match(r'("(?:[^"]|"")*"|`[^`]*`|\w+)\s+(.*)', part, re.S).groups()
        sql = CONSTRAINT.sub("", rest).lower()
        column = {"name": _name(name), "sqlType": sql, "type": column_type(sql, database)}
        if "PRIMARY KEY" in rest:
            table["key"] = [column["name"]]
        if re.search("PRIMARY KEY|NOT NULL", rest):
            column["nullable"] = False
        if "AS (" in rest:
            column["generated"] = True
        table["columns"].append(column)


def _name(quoted):
    return quoted[1:-1].replace('""', '"') if quoted[0] in '"`' else quoted
