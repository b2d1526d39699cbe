#!/usr/bin/env python3
"""Runs each script on a server, and saves the server's answers and its dump beside the script.

    record.py postgresql -h HOST -p PORT -U USER
    record.py mariadb -S SOCKET

The options go to the database's client. Use a server that holds nothing else: databases are dropped.
"""
import pathlib
import re
import subprocess
import sys

database, options = sys.argv[1], sys.argv[2:]


def run(*command, text=""):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


POSTGRES_COLUMNS = """
SELECT n.nspname, c.relname, row_number() OVER (PARTITION BY c.oid ORDER BY attnum), attname,
  format_type(atttypid, atttypmod), (NOT (attnotnull OR t.typnotnull))::text,
  coalesce((SELECT array_position(conkey, attnum) FROM pg_constraint WHERE conrelid = c.oid AND contype = 'p'), 0),
  (attgenerated <> '')::text,
  (relreplident = 'f' OR EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid
    AND attnum = ANY ((indkey::int2[])[0:indnkeyatts - 1])
    AND (indisreplident AND relreplident = 'i' OR indisprimary AND relreplident = 'd')))::text,
  coalesce((SELECT p.relname FROM pg_inherits JOIN pg_class p ON p.oid = inhparent
    WHERE inhrelid = c.oid AND c.relispartition), '-'),
  coalesce((SELECT string_agg(enumlabel, '|' ORDER BY enumsortorder) FROM pg_enum WHERE enumtypid = atttypid), '-')
FROM pg_attribute JOIN pg_class c ON c.oid = attrelid JOIN pg_namespace n ON n.oid = relnamespace
  JOIN pg_type t ON t.oid = atttypid
WHERE relkind IN ('r', 'p') AND attnum > 0 AND NOT attisdropped AND n.nspname !~ '^(pg_|information_schema)'
ORDER BY 1, 2, 3"""

POSTGRES_VALUES = """
SET timezone = 'UTC'; SET intervalstyle = 'iso_8601';
SELECT format('SELECT id, %L, coalesce(to_json(%s)::text, ''null'') FROM defaults ORDER BY id', attname,
  format(CASE WHEN atttypid = 'bytea'::regtype THEN 'encode(%I, ''base64'')'
    WHEN atttypid IN ('json'::regtype, 'jsonb'::regtype) THEN '%I::text'
    WHEN atttypid = 'money'::regtype THEN '%I::numeric' ELSE '%I' END, attname))
FROM pg_attribute WHERE attrelid = to_regclass('defaults') AND attnum > 1 AND NOT attisdropped ORDER BY attnum \\gexec"""

MARIADB_COLUMNS = """
SELECT c.table_schema, c.table_name, c.ordinal_position, c.column_name, column_type,
  IF(is_nullable = 'YES', 'true', 'false'),
  coalesce((SELECT seq_in_index FROM information_schema.statistics s WHERE index_name = 'PRIMARY'
    AND (s.table_schema, BINARY s.table_name, s.column_name) = (c.table_schema, BINARY c.table_name, c.column_name)), 0),
  IF(is_generated = 'NEVER', 'false', 'true')
FROM information_schema.columns c JOIN information_schema.tables t
  ON (t.table_schema, BINARY t.table_name) = (c.table_schema, BINARY c.table_name)
WHERE table_type IN ('BASE TABLE', 'SYSTEM VERSIONED') AND c.table_schema IN ('scratch', 'second') ORDER BY 1, BINARY c.table_name, 3"""

MARIADB_VALUES = """
SELECT concat('SELECT id, ', quote(column_name), ', coalesce(json_quote(convert(',
  replace(CASE WHEN data_type RLIKE 'binary|blob' THEN 'to_base64(@)'
    WHEN data_type = 'bit' THEN concat('lpad(bin(@), ', numeric_precision, ', 0)')
    WHEN data_type = 'year' THEN '@ + 0' ELSE 'concat(@)' END, '@', concat('`', column_name, '`')),
  ' USING utf8mb4)), ''null'') FROM defaults ORDER BY id;')
FROM information_schema.columns WHERE table_schema = 'scratch' AND table_name = 'defaults' AND ordinal_position > 1
ORDER BY ordinal_position"""


def postgresql(script):
    def ask(sql, name="scratch"):
        return run("psql", *options, "-XqAt", "-F\t", "-vON_ERROR_STOP=1", name, text=sql)

    ask("DROP DATABASE IF EXISTS scratch; CREATE DATABASE scratch", "postgres")
    ask(script)
    return ask(POSTGRES_COLUMNS), ask(POSTGRES_VALUES), run("pg_dump", *options, "scratch")


def mariadb(script):
    def ask(sql, *name):
        return run("mariadb", "--no-defaults", *options, "--default-character-set=utf8mb4", "-NBr", *name, text=sql)

    ask("DROP DATABASE IF EXISTS scratch; DROP DATABASE IF EXISTS second; CREATE DATABASE scratch")
    ask(script, "scratch")
    names = ask("SHOW DATABASES WHERE `Database` IN ('scratch', 'second')").split()
    dump = run("mariadb-dump", "--no-defaults", *options, "--skip-dump-date", "--hex-blob", "-R", "-B", *names)
    return ask(MARIADB_COLUMNS), ask(ask(MARIADB_VALUES), "scratch"), dump


for path in sorted((pathlib.Path(__file__).parent / database).glob("*.sql")):
    if not path.name.endswith(".dump.sql"):
        print(path.name)
        load = {"postgresql": postgresql, "mariadb": mariadb}[database]
        columns, values, dump = load(path.read_text())
        reloaded = load(dump)[0]
        if reloaded != columns:
            path.with_suffix(".dump.columns.tsv").write_text(reloaded)
        path.with_suffix(".columns.tsv").write_text(columns)
        path.with_suffix(".dump.sql").write_text(re.sub(r"(?m)^(\\(un)?restrict) .*", r"\1 key", dump))
        if values:
            path.with_suffix(".values.tsv").write_text(values)
