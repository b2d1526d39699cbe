#!/usr/bin/env python3
"""Writes the kit's case files from the recordings in testdata and from the rules.

With --check it writes nothing, and fails if a file is stale. Nothing here runs opencdc4j: an expected value is a
database's, Conduit's or OJAI's, or follows from the rule.
"""
import sys

import avro_cases
import binlog
import debezium_events
import debezium_invalid
import debezium_types
import mapr
import opencdc
import upsolver
from casefile import CASES, FILES


def main():
    for part in (debezium_types, debezium_events, debezium_invalid, avro_cases, opencdc, upsolver, mapr, binlog):
        part.derive()
    texts = {CASES / (file.name + ".json"): file.text().encode() for file in FILES if file.cases}
    stale = [path for path, text in texts.items() if not path.exists() or path.read_bytes() != text]
    if sys.argv[1:] == ["--check"]:
        sys.exit("".join(f"{path} is stale; run {__file__}\n" for path in stale) or None)
    for path in stale:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(texts[path])


if __name__ == "__main__":
    main()
