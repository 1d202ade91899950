"""Marks what an utterance does, given what the other side said just before."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate

from language.utterances.acts import Act, Mark
from language.utterances.answers import mark_answer, mark_opening, punctuate, without_own_address
from language.utterances.model import CONTEXTS, Guess, model, sentences
from language.utterances.patterns import ActRule, rules, term
from language.utterances.preprocess import Reading, Span, read, sound, vocabulary
from language.utterances.resources import word_set
from language.utterances.tokens import Token, fold
from language.utterances.utterance import Utterance

NOTED = {
    "breathing": Act.BREATHING,
    "typing": Act.TYPING,
    "ambience": Act.AMBIENCE,
    "hesitation": Act.HESITATES,
    "failed_transfer": Act.REPORTS_FAILED_TRANSFER,
}


def is_hesitation(filler: Token, text: str) -> bool:
    """Not "the ER", "5 mm", "MM/DD" or the "UM" of utilization management."""
    if filler.end - filler.start == 2 and text[filler.end - 1].isupper() and not text.isupper():
        return False
    before = fold(text[max(filler.start - 20, 0) : filler.start])
    after = fold(text[filler.end : filler.end + 20])
    return not sound("not_filler").search(f"{before}<{filler.word}>{after}")


def mark_sounds(reading: Reading) -> Iterator[Mark]:
    for start, end in reading.asides:
        note = fold(reading.text[start:end])
        for name, act in NOTED.items():
            if sound(name).search(note) and not sound("elsewhere").search(note):
                yield Mark(start, end, act)
    for filler in reading.fillers:
        if is_hesitation(filler, reading.text):
            yield Mark(filler.start, filler.end, Act.HESITATES)
    for drawl in sound("drawl").finditer(reading.text):
        yield Mark(*drawl.span(), Act.HESITATES)


def is_english_or_spanish(readings: Iterable[Reading]) -> bool:
    words = [word for reading in readings for token in reading.tokens for word in token.word.split()]
    words = [word for word in words if word.isalpha()]
    known = [word for word in words if word in vocabulary()]
    native, foreign = (sum(word in word_set(name) for word in words) for name in ("native", "foreign"))
    other_script = sum(len(word) for word in words if not word.isascii())
    if other_script > sum(map(len, known)) or foreign > max(native, 1):
        return False
    return len(words) < 8 or len(known) >= 0.4 * len(words) or native >= 0.15 * len(words)


def is_queue_notice(reading: Reading) -> bool:
    """Such as "You are next in line. Please hold.", with no sentence that says more."""
    notices = Spans(term("queue_notice").find(reading))
    fillers = Spans(term("hold_message").find(reading))
    parts = [Mark(part[0].start, part[-1].end, Act.EXPLAINS) for part in sentences(reading.tokens)]
    is_all = all(
        len(reading.within(p.start, p.end)) < 16 and (notices.overlap(p) or fillers.overlap(p)) for p in parts
    )
    return bool(notices.starts) and is_all


def mark(text: str, speaker: str, after: Utterance | None = None, stated: Iterable[Act] = ()) -> Utterance:
    """`speaker` is "agent" or "person". `stated` acts are known from elsewhere and cover the whole text."""
    reading = punctuate(read(text), after) if after else read(text)
    alone = Utterance.of(reading, mark_words(reading, speaker, after))
    if speaker == "agent" and alone.first(Act.GIVES_DATA):
        alone = Utterance.of(reading, without_own_address(alone))
    marks = mark_answer(alone, speaker, after) if after else mark_opening(alone)
    known = {mark.act for mark in marks if mark.sure}
    return Utterance.of(reading, [*marks, *(Mark(0, len(text), act) for act in stated if act not in known)])


def mark_words(reading: Reading, speaker: str, after: Utterance | None) -> list[Mark]:
    context = next((act for act in CONTEXTS if after and after.first(act)), "")
    guesses: dict[Act, list[Guess]] = {}
    for guess in model(speaker).guess(reading, context):
        guesses.setdefault(guess.act, []).append(guess)
    marks = list(mark_sounds(reading))
    for rule in rules(speaker):
        marks += apply(rule, reading, guesses.get(rule.act, []))
    return marks


def apply(rule: ActRule, reading: Reading, guesses: list[Guess]) -> list[Mark]:
    sure, possible = rule.match.find(reading), rule.maybe.find(reading)
    guessed = list(accept(rule, reading, guesses)) if guesses else []
    if not (sure or possible or guessed):
        return []
    found = [Mark(*span, rule.act) for span in sure] + [Mark(*span, rule.act, False) for span in possible]
    ruled_out = Spans(rule.unless.find(reading))
    found = [mark for mark in found if not ruled_out.overlap(mark)]
    # A pattern's span is the tighter one, so a guess adds nothing where a pattern matched.
    matched = Spans((mark.start, mark.end) for mark in found if mark.sure)
    return found + [mark for mark in guessed if not ruled_out.overlap(mark) and not matched.overlap(mark)]


def accept(rule: ActRule, reading: Reading, guesses: list[Guess]) -> Iterator[Mark]:
    guesses = [guess for guess in guesses if guess.score > rule.unsure_above]
    needed = list(rule.needs.find(reading)) if rule.needs and guesses else []
    for guess in guesses:
        inside = needed[bisect_left(needed, (guess.start,)) : bisect_left(needed, (guess.end,))]
        if inside or not rule.needs:
            spans = inside if rule.narrow else [(guess.start, guess.end)]
            yield from (Mark(*span, rule.act, guess.score > rule.sure_above) for span in spans)


class Spans:
    def __init__(self, spans: Iterable[Span]) -> None:
        ordered = sorted(spans)
        self.starts = [start for start, _ in ordered]
        self.reach = list(accumulate((end for _, end in ordered), max))

    def overlap(self, mark: Mark) -> bool:
        before = bisect_left(self.starts, mark.end)
        return before > 0 and self.reach[before - 1] > mark.start
