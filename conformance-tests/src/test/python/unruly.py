"""The example adapter, which misbehaves at one record in the way that its argument names."""
import base64
import json
import os
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[4] / "examples/python-adapter"))
import adapter

how, behave = sys.argv[1], adapter.answer


def answer(request):
    if how == "mute" and request["command"] != "hello":
        time.sleep(600)
    if any(b"9007199254740993" in base64.b64decode(message["value"]) for message in request.get("messages", [])):
        print("last words \x1b[31m", file=sys.stderr, flush=True)
        if how == "crash":
            os._exit(3)
        if how == "hang":
            time.sleep(600)
        if how == "garbage":
            os.write(1, b"debug: <b>\xff\n")
        if how == "wrong-id":
            print(json.dumps({"id": -1, "events": []}), flush=True)
        while how == "endless":
            os.write(1, b"x" * 65536)
        if how == "noisy":
            os.write(1, b"\r\n\n")
            print("log\n" * 200_000, file=sys.stderr, flush=True)
    return behave(request)


adapter.answer = answer
adapter.main()
