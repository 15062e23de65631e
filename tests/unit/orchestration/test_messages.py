"""The format of the messages in a job's log."""

import logging
import random

from orchestration.runtime.messages import (
    Message,
    escape_control_characters,
    find_messages,
    format_message,
)

FRAGMENTS = ["a", "é", "\n", "\t", "\r", "ERROR: ", "\x1b]0;title\x07\x9b2J", "\udc80", "\u202e"]


def test_find_messages_round_trip_of_any_text_gives_one_printable_message():
    rng = random.Random(0)
    for _ in range(300):
        text = "".join(["x", *rng.choices(FRAGMENTS, k=8), "x"])
        messages = find_messages(f"Other.\n{format_message(logging.WARNING, text)}\nOther.\n")
        assert messages == [Message("WARNING", escape_control_characters(text))]
        assert messages[0].text.replace("\n", "").isprintable()
