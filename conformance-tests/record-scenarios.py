#!/usr/bin/env python3
"""Runs each connector scenario on a server, and saves its final rows in truth/ and its catalog in tables.json.

    record-scenarios.py postgresql -h HOST -p PORT -U USER
    record-scenarios.py mysql -S SOCKET

The options go to psql or mariadb. The database "scratch" is dropped. cli/opencdc must have been built.
"""
import json
import pathlib
import re
import subprocess
import sys

database, options = sys.argv[1], sys.argv[2:]
module = pathlib.Path(__file__).resolve().parent


def run(*command, text=""):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def ask(sql, name="scratch"):
    if database == "postgresql":
        return run("psql", *options, "-XqAt", "-vON_ERROR_STOP=1", name, text="SET timezone = 'UTC';\n" + sql)
    return run("mariadb", *options, "-NBr", "--default-character-set=utf8mb4", name,
               text="SET time_zone = '+00:00';\n" + sql)


def as_text(column, sql_type):
    """The SQL that selects a column as the server's own text."""
    if re.search("bytea|binary|blob", sql_type):
        encoded = f"encode({column}, 'base64')" if database == "postgresql" else f"to_base64({column})"
        return f"replace({encoded}, chr(10), '')"
    if database == "postgresql":
        return column + ("::text[]" if sql_type == "ARRAY" else "::text")
    return f"concat({column}, '')"


def spelt(text, sql_type):
    """Times in ISO 8601, without zeros at the end of the fraction."""
    if text is None or "time" not in sql_type:
        return text
    text = re.sub(r"\.0+$|(\.\d*[1-9])0+$", r"\1", text.removesuffix("+00")).replace(" ", "T")
    return text + ("Z" if sql_type in ("timestamp", "timestamp with time zone") else "")


def record(folder):
    scripts = [path for name in ("schema", "seed", "changes", "offline") if (path := folder / f"{name}.sql").exists()]
    postgres = database == "postgresql"
    ask("DROP DATABASE IF EXISTS scratch;\nCREATE DATABASE scratch;", "postgres" if postgres else "mysql")
    ask("".join(path.read_text("utf-8") for path in scripts))
    tables = {}
    for line in ask(f"""SELECT concat(table_name, '|', column_name, '|', data_type) FROM information_schema.columns
            WHERE table_schema = '{'public' if postgres else 'scratch'}' ORDER BY ordinal_position""").splitlines():
        table, column, sql_type = line.split("|")
        tables.setdefault(table, {})[column] = sql_type
    (folder / "truth").mkdir(exist_ok=True)
    for table, columns in tables.items():
        cells = ", ".join(as_text(*column) for column in columns.items())
        lines = ask(f"SELECT {'json_build_array' if postgres else 'json_array'}({cells}) FROM {table} "
                    f"ORDER BY {', '.join(list(columns)[:2])}").split("\n")[:-1]
        rows = [dict(zip(columns, map(spelt, json.loads(line), columns.values()))) for line in lines]
        (folder / "truth" / f"{table}.jsonl").write_text(
            "".join(json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows), "utf-8")
    catalog = run(module.parent / "cli/opencdc", "tables", "--format", "json", "--database", database, *scripts)
    (folder / "tables.json").write_text(catalog, "utf-8")


for scenario in sorted((module / "src/main/resources/dev/opencdc4j/conformance/connector" / database).iterdir()):
    record(scenario)
