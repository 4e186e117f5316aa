"""An outside bot that speaks the lab's JSON-lines protocol; see docs/bots.md.

In Flip 7 it stays once the risk is high. In any other game it plays the first legal move.
"""

import json
import sys


def choose(turn: dict) -> int:
    actions = [move["action"] for move in turn["moves"]]
    if "stay" in actions and turn["features"].get("risk", 0) > 0.25:
        return actions.index("stay")
    return 0


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "turn":
        print(json.dumps({"move": choose(message)}), flush=True)
