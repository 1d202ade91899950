import json
from pathlib import Path

from language.screen.text import only_words

SETS = Path(__file__).parents[3] / "benchmarks" / "sets"


def messages_in(folder):
    rows = (json.loads(line) for path in folder.glob("*.jsonl") for line in path.read_bytes().splitlines())
    return {tuple(only_words(row["text"])) for row in rows if "text" in row}


def test_no_held_out_message_was_tuned_on():
    held_out = messages_in(SETS / "held-out")
    assert len(held_out) > 2000
    assert len(held_out & messages_in(SETS / "tuning")) == 0
