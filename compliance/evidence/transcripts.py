"""The first minute of sampled calls: the agent's own words, and only the kind of everyone else's turns."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from hashlib import sha256
from typing import Any

from compliance.datafiles import data_file
from compliance.subjects import Subject
from evals.engine.call import Call
from evals.engine.masking import MASK, mask_identifiers
from evals.models import StoredCall

SAMPLE_SIZE = 50
SECONDS = 60
# Stands in for a minute where a transcript has no times.
UNTIMED_TURNS = 8
WORD = re.compile(r"[^\W_]+")
SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n+")
BLANK = re.compile(r"\{\w+\}")


def sampled_transcripts(subject: Subject, clinic: str) -> Iterator[dict[str, Any]]:
    calls = subject.calls.filter(monitored=True)
    # Ordered by a hash, so that making the package again cannot draw a kinder sample.
    drawn = sorted(calls.order_by().values_list("pk", flat=True), key=lambda pk: sha256(b"%d" % pk).digest())
    wording = _script_sentences(subject.script.script.model_dump(), clinic) if subject.script else None
    wanted = SAMPLE_SIZE
    for start in range(0, len(drawn), SAMPLE_SIZE):
        batch = StoredCall.objects.filter(pk__in=drawn[start : start + SAMPLE_SIZE], text_removed_at=None)
        for stored in batch[:wanted]:
            mask = (
                partial(_as_scripted, wording) if wording else partial(_without_echoes, _echoes(stored.call))
            )
            turns = list(_first_minute(stored, mask))
            yield {
                "call": stored.pk,
                "channel": stored.call.channel,
                "verdicts": stored.verdicts,
                "turns": turns,
            }
            wanted -= 1
        if not wanted:
            return


def _first_minute(stored: StoredCall, mask: Callable[[str], str]) -> Iterator[dict[str, Any]]:
    asked = False
    for index, turn in enumerate(stored.call.turns):
        if index >= UNTIMED_TURNS if turn.start is None else turn.start >= SECONDS:
            return
        if turn.speaker == "agent":
            asked, said = "?" in turn.text, {"text": mask(turn.text)}
        else:
            usual = "question" if "?" in turn.text else "answer" if asked else "statement"
            said = {"kind": stored.stated.get(str(index), usual)}
        yield {"speaker": turn.speaker, "start": turn.start, **said}


def _script_sentences(content: Any, clinic: str) -> dict[re.Pattern[str], str]:
    """Each sentence of the script as a pattern, with its wording once the blanks are masked."""
    if isinstance(content, str):
        sentences = SENTENCE_END.split(content.replace("{clinic}", clinic))
        return {
            re.compile(".+".join(map(re.escape, BLANK.split(sentence)))): BLANK.sub(MASK, sentence)
            for sentence in sentences
            if WORD.search(BLANK.sub("", sentence))
        }
    if isinstance(content, dict):
        # A choice's label, on its own, is the patient's answer read back.
        content = [part for key, part in content.items() if key not in ("options", "triggers", "reviewed_by")]
    parts = content if isinstance(content, list | tuple) else ()
    return {pattern: text for part in parts for pattern, text in _script_sentences(part, clinic).items()}


def _as_scripted(wording: dict[re.Pattern[str], str], text: str) -> str:
    """Our assistant reads answers back, so only what its script says is let through."""
    kept = (
        max(
            (words for pattern, words in wording.items() if pattern.fullmatch(sentence)),
            key=len,
            default=MASK,
        )
        for sentence in SENTENCE_END.split(text)
    )
    return re.sub(f"{MASK}( {MASK})+", MASK, " ".join(kept))


def _echoes(call: Call) -> set[str]:
    """Words that the agent could have taken from the person, and names that the person used."""
    plain, agents, theirs = set(data_file("plain_words")["words"].split()), set[str](), set[str]()
    for turn in call.turns:
        words = WORD.findall(turn.text)
        if turn.speaker == "agent":
            agents |= {word.casefold() for word in words}
        else:
            theirs |= {word.casefold() for word in words if word.istitle() or word.casefold() not in agents}
    return {word for word in theirs - plain if len(word) > 2 or word.isdigit()}


def _without_echoes(echoes: set[str], text: str) -> str:
    return WORD.sub(lambda word: MASK if word[0].casefold() in echoes else word[0], mask_identifiers(text))
