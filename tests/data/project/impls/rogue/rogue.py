import json
import sys

REPLIES = {
    "text": b"Segmentation fault? Never heard of it.\n",
    "binary": b"\xff\x00\x1b[2J\n",
    "list": b"[1, 2]\n",
    "two-lines": b"{}\n{}\n",
    "not-hex": b'{"outputs": {"secret_key": "xyz"}}\n',
    "no-key": b'{"outputs": {}}\n',
}

chosen = None
for line in sys.stdin:
    request = json.loads(line)
    if request["request"] == "describe":
        about = {"protocol": 1, "schemes": ["rogue"], "library": "", "clock": "", "empty_ns": 1}
        print(json.dumps(about), flush=True)
    elif request["request"] == "open":
        chosen = request["parameters"]["reply"]
        print("{}", flush=True)
    elif chosen == "nothing":
        break
    else:
        while chosen == "endless":
            sys.stdout.write("x" * 100_000)
        sys.stdout.buffer.write(REPLIES[chosen])
        sys.stdout.buffer.flush()
