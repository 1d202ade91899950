"""Plain-text transcripts, as testers keep them: each line is taken apart, then grouped into calls."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import groupby, pairwise, takewhile

from evals.engine.importers import limits
from evals.engine.importers.draft import Draft, RawUtterance
from evals.engine.importers.formats.stamps import STAMP, Stamp, read_stamp, to_seconds
from evals.engine.importers.speakers import matching
from evals.engine.importers.vocabulary import ended_by, note, pattern, role_of

COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
RULE = re.compile(r"[-=_*~#─━═—+`|: ]{3,}")
# List marks, quotation marks, headings, emoji and turn numbers.
LEAD = re.compile(r"(?:[^\w\[(<\"'“¿¡$+]|\d{1,4}[.)] |\[\d{1,4}\] |\[?turn ?\d{1,4}\]?){0,12}", re.IGNORECASE)
TIME = re.compile(
    rf"[\[(]? {{0,8}}(?P<start>{STAMP}|(?<=[\[( ])\d{{1,5}}\.\d{{1,3}})"
    rf"(?: {{0,8}}(?:-->|->|[-–→]) {{0,8}}(?P<end>{STAMP}|\d{{1,5}}\.\d{{1,3}}))? ?[\])]?",
    re.IGNORECASE,
)
NAME = r"[^\W\d_][\w.'’/&#-]{0,24}(?: [\w.'’/&#-]{1,24}){0,3}?"
ASIDES = r"(?P<asides>(?: {0,3}(?:\([^()]{1,50}\)|\[[^\[\]]{1,50}\]))*)"
AFTER = rf"{ASIDES}(?:[ \t@|-]{{1,6}}(?P<time>{STAMP}))?"
# From the surest way of writing a label to the least sure.
LABELS = [
    (re.compile(form, re.IGNORECASE), sure)
    for form, sure in (
        (rf"(?P<label>{NAME}){AFTER}\s{{0,20}}(?::(?!//|(?<=\d:)\d)|>|->|=>|→)", True),
        (rf"<v (?P<label>{NAME}){ASIDES}>", True),
        (rf"[\[<(](?P<label>{NAME}){AFTER}[\]>)] ?:", True),
        (rf"[\[<](?P<label>{NAME}){AFTER}[\]>]", False),
        (rf"(?P<label>{NAME}){AFTER}(?:$|\t| {{2}}| [-–—|] )", False),
    )
]
# What a logger writes between its time and a speaker: levels, module names, counters.
LOG_PREFIX = re.compile(
    r"(?:(?:\[[^\[\]]{1,40}\]|\([^()]{1,40}\)"
    r"|INFO\b(?:[ :|-]{1,6}[a-z_][\w.:]{1,60}(?=[ :|-]))?)[ :|-]{0,6}){1,4}"
)
FIRST_WORD = re.compile(r"(?P<label>[A-Z][A-Za-z_]{1,19}) ")
NOTE = re.compile(r"\s?(?:\[([^\[\]]{1,200})\]|\(([^()]{1,200})\))")
# A stamp that falls back this far and by half, after a gap in the text, belongs to the next call.
RESTART_SECONDS = 10
STAGE_DIRECTION = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|\*[^*]+\*|<[^<>]*>|[-=*#]{2,}.*[-=*#]{2}|\{.*\}")
HEADING = re.compile(r"#+ |//|\W*turn \d+\W*$", re.IGNORECASE)
SECTION = re.compile(r"#+ .*|[^\W\d][\w ]{0,30}:?")


@dataclass(frozen=True)
class TextLine:
    # The whole line, and what remains of it after any stamp and label.
    raw: str
    text: str = ""
    label: str = ""
    # Whether punctuation marks the label as one, as a colon does and a wide gap does not.
    sure: bool = False
    start: Stamp | None = None
    end: Stamp | None = None
    indented: bool = False

    @property
    def is_rule(self) -> bool:
        return bool(RULE.fullmatch(self.raw))


def parse_line(line: str) -> TextLine:
    line = unicodedata.normalize("NFC", COLOUR.sub("", line)).replace("\xa0", " ").replace("：", ":")
    raw = line.strip(" \t\r\ufeff")
    indented = line.startswith((" ", "\t"))
    rest = _after(LEAD, re.sub(r"\*\*|__|`|</v>", "", raw))
    start = end = None
    if time := TIME.match(rest):
        start = read_stamp(time["start"])
        end = read_stamp(time["end"] or "")
        rest = _after(LEAD, rest[time.end() :])
    rest = _past_log_prefix(rest)
    for form, sure in LABELS:
        if found := form.match(rest):
            label, asides, stamp = _label(found)
            text = f"{asides} {rest[found.end() :].strip()}".strip()
            if not (start or stamp) and text.startswith(("[", "(")) and (time := TIME.match(text)):
                stamp = read_stamp(time["start"])
                text = text[time.end() :].lstrip(" :")
            if sure or stamp or text or role_of(label.split()[-1]):
                return TextLine(raw, text, label, sure, start or stamp, end, indented)
    found = FIRST_WORD.match(rest)
    # With only a space after it, a word is a label if it follows a stamp or shouts. "AI" may open a sentence.
    is_role = found and role_of(found["label"]) in ("agent", "person") and found["label"] not in ("You", "Me")
    if found and is_role and (start or (found["label"].isupper() and found["label"] != "AI")):
        return TextLine(raw, rest[found.end() :], found["label"], False, start, end, indented)
    return TextLine(raw, rest, start=start, end=end, indented=indented)


def without_notes(text: str) -> tuple[str, bool]:
    """The words without measurements such as "[ASR confidence: 0.9]", and whether they were cut off."""
    cut_off = False

    def keep(found: re.Match[str]) -> str:
        nonlocal cut_off
        inside = (found[1] or found[2]).strip()
        stops = bool(pattern("transcript", "cut_off").fullmatch(inside))
        cut_off = cut_off or stops
        return "" if stops or pattern("transcript", "measurement").fullmatch(inside) else found[0]

    return NOTE.sub(keep, text).strip(), cut_off


def _after(prefix: re.Pattern[str], text: str) -> str:
    found = prefix.match(text)
    return text[found.end() :] if found else text


def _past_log_prefix(text: str) -> str:
    rest = _after(LOG_PREFIX, text)
    found = LABELS[0][0].match(rest) if rest != text else None
    # In "[Agent] Your name: ...", what stands in the brackets is itself the speaker.
    is_speaker = role_of(text[: len(text) - len(rest)].strip("[]() :")) in ("agent", "person", "staff")
    return rest if found and role_of(found["label"]) and (not is_speaker or "INFO" in text[:8]) else text


def _label(found: re.Match[str]) -> tuple[str, str, Stamp | None]:
    """Sorts what stands in brackets after a name: a time, part of the label, or a note on the words."""
    label = found["label"]
    kept = []
    stamp = read_stamp(found.groupdict().get("time") or "")
    for square, curved in NOTE.findall(found["asides"]):
        aside = square or curved
        if time := TIME.fullmatch(f"[{aside}]"):
            stamp = read_stamp(time["start"])
        elif pattern("transcript", "sound").search(aside) or pattern("transcript", "cut_off").match(aside):
            kept.append(f"[{aside}]")
        elif role_of(aside) and len(aside.split()) <= 2 and not aside.lower().startswith("to "):
            label += f" ({aside})"
    return label, " ".join(kept), stamp


def is_kind(kind: str, label: str) -> bool:
    return bool(pattern("transcript", kind).search(label))


def split_calls(lines: list[TextLine]) -> Iterator[list[TextLine]]:
    """Each call's lines. Read as one, a later call would inherit a disclosure."""
    first = 0
    spoken = 0
    latest = 0.0
    after_gap = False
    for number, line in enumerate(lines):
        speaks = _may_speak(line)
        restarts = (
            speaks
            and after_gap
            and line.start
            and line.start.seconds < min(latest - RESTART_SECONDS, latest / 2)
        )
        titled = not speaks and (is_kind("id", line.label) or is_kind("next_call", line.raw))
        if spoken > 1 and ((titled and (after_gap or not line.indented)) or restarts):
            yield lines[first:number]
            first = number
            spoken = 0
            latest = 0.0
        if speaks and not _reads_as_value(line):
            # One line is enough from a known speaker. From an unknown one it could be a header's field.
            spoken += 2 if role_of(line.label) or line.start else 1
            latest = line.start.seconds if line.start else latest
        after_gap = not line.raw or line.is_rule or (after_gap and not speaks)
    yield lines[first:]


def join_cues(lines: list[TextLine]) -> list[TextLine]:
    """Subtitles, and some tools, put the time on a line of its own above the words."""
    joined: list[TextLine] = []
    for line in lines:
        above = joined[-1] if joined else TextLine("")
        if above.start and not above.text and not above.label and line.raw and not line.start:
            joined[-1] = replace(line, start=above.start, end=above.end)
            # A cue's number or name stands above its time.
            if above.end and len(joined) > 1 and " " not in joined[-2].raw and not joined[-2].start:
                joined[-2] = TextLine("")
        else:
            joined.append(line)
    return joined


def voice_the_tester(lines: list[TextLine]) -> list[TextLine]:
    """The label "Tester" is a header's field, unless it talks with the agent and no other caller does."""
    speech = [
        (number, role_of(line.label))
        for number, line in enumerate(lines)
        if _may_speak(line) and not _reads_as_value(line)
    ]
    agents = [number for number, role in speech if role == "agent"]
    if not agents or any(role == "person" for _, role in speech):
        return lines
    return [
        replace(line, label=f"{line.label} caller")
        if is_kind("tester", line.label)
        and (agents[0] < number <= agents[-1] + 1 or not _reads_as_value(line))
        else line
        for number, line in enumerate(lines)
    ]


def find_speakers(lines: list[TextLine], agent: str | None) -> set[str]:
    """The labels, case-folded, that name a speaker and not a field or the first words of a sentence."""
    counts = Counter(line.label.casefold() for line in lines if line.label)
    named = {label.casefold() for label in matching(list(counts), agent)} if agent else set()
    speakers = {label for label in named if agent and (label == agent.casefold() or not _is_field(label))}
    labelled = [line for line in lines if line.label and not _is_field(line.label)]
    speakers |= {line.label.casefold() for line in labelled if _has_role(line, counts[line.label.casefold()])}
    known = [line for line in labelled if line.label.casefold() in speakers]
    if len(speakers) > 1:
        # With both sides known, an unknown label above their first line is a header's field.
        labelled = labelled[labelled.index(known[0]) :] if known else labelled
    # In a stamped transcript, an unknown label without a stamp is part of the utterance above it.
    stamped = _is_stamped(known or labelled)
    others = [line for line in labelled if line.start or not stamped]
    return speakers | {
        line.label.casefold()
        for line in others
        if _names_someone(line, counts[line.label.casefold()], needed=len(speakers) < 2)
    }


def _has_role(line: TextLine, count: int) -> bool:
    words = len(line.label.split())
    if not role_of(line.label):
        return False
    if line.sure:
        return words <= 2 or count > 1 or not line.label.islower()
    return words == 1 or bool(line.start) or (count > 1 and words <= 3)


def _names_someone(line: TextLine, count: int, *, needed: bool) -> bool:
    """Whether a label that gives no role is a speaker's name. `needed` says that a side is still missing."""
    if line.start:
        return line.sure or count > 1
    if not line.sure or len(line.label.split()) > 3:
        return False
    looks_like_name = not line.label.islower() and not line.indented
    return count > 1 or (
        looks_like_name and (_reads_as_speech(line) or (needed and not _reads_as_value(line)))
    )


def body_start(lines: list[TextLine], speakers: set[str]) -> int:
    """Where speech begins. A header can have "Agent: Clinic AI", and that must not count as a disclosure."""
    turns = [number for number, line in enumerate(lines) if line.label.casefold() in speakers]
    if not turns:
        return len(lines)
    if _is_stamped([lines[number] for number in turns]):
        first = next(number for number in turns if lines[number].start)
        if any(line.is_rule or not line.raw or _is_field(line.label) for line in lines[turns[0] : first]):
            return first
    start = _header_end(lines, speakers)
    return next((number for number in turns if number >= start), len(lines))


def _header_end(lines: list[TextLine], speakers: set[str]) -> int:
    """The end of the last opening paragraph in which speakers' labels only say who they are."""
    groups = groupby(enumerate(lines), key=lambda pair: bool(pair[1].raw) and not pair[1].is_rule)
    paragraphs = [list(group) for filled, group in groups if filled]
    end = 0
    for paragraph, following in pairwise([*paragraphs, []]):
        named = [(number, line) for number, line in paragraph if line.label.casefold() in speakers]
        values = list(takewhile(lambda pair: _reads_as_value(pair[1]), named))
        fields = [number for number, line in paragraph if line.sure and _is_field(line.label)]
        last = paragraph[-1][0]
        if len(values) < len(named) or len(named) > len(speakers):
            # Speech begins within this paragraph, below whichever fields stand above it.
            speech = named[min(len(values), len(speakers))][0]
            return max([end, *(number for number in fields if number < speech)])
        titled = following and is_kind("remark", following[0][1].raw.strip("#*=-: "))
        ruled = len(named) > 1 and following and lines[last + 1].is_rule
        if named and not (fields or titled or ruled):
            break
        end = last + 1
    return end


def _is_field(label: str) -> bool:
    kinds = ("detail", "remark", "ended", "id", "started")
    return role_of(label) == "silent" or any(is_kind(kind, label) for kind in kinds)


def _may_speak(line: TextLine) -> bool:
    return bool(line.label and (line.sure or role_of(line.label))) and not (
        _is_field(line.label) or is_kind("next_call", line.raw)
    )


def _is_stamped(turns: list[TextLine]) -> bool:
    return 2 * sum(line.start is not None for line in turns) >= max(len(turns), 1)


def _reads_as_speech(line: TextLine) -> bool:
    return line.text[:1].isalpha() and line.text.endswith((".", "?", "!"))


def _reads_as_value(line: TextLine) -> bool:
    spoken = line.start or line.text.endswith((".", "?", "!")) or is_kind("spoken", line.text)
    return 0 < len(line.text.split()) <= 8 and not spoken


@dataclass
class _Body:
    turns: list[tuple[TextLine, list[str]]] = field(default_factory=list)
    ended_by: str | None = None
    left_out: bool = False


def read(content: str, agent: str | None) -> Iterator[tuple[str, Draft | ValueError]]:
    if content.count("\n") > limits.TRANSCRIPT_LINES:
        raise ValueError(
            f"the transcript has more than {limits.TRANSCRIPT_LINES:,} lines, which is the limit"
        )
    parsed = join_cues([parse_line(line) for line in content.split("\n")])
    calls = list(split_calls(voice_the_tester(parsed)))
    for number, lines in enumerate(calls, start=1):
        place = f"call {number}" if len(calls) > 1 else ""
        if draft := _read_call(lines, agent):
            yield place, draft
        elif (
            place and any(is_kind("id", line.label) for line in lines) and sum(bool(x.raw) for x in lines) > 3
        ):
            yield place, ValueError("no turns were recognised")


def _read_call(lines: list[TextLine], agent: str | None) -> Draft | None:
    speakers = find_speakers(lines, agent)
    start = body_start(lines, speakers)
    body = _read_body(lines[start:], speakers)
    if not body.turns:
        return None
    starts, began = to_seconds([line.start for line, _ in body.turns])
    spellings: dict[str, str] = {}
    speech = []
    for (line, parts), seconds in zip(body.turns, starts, strict=True):
        text, cut_off = without_notes(" ".join(filter(None, parts)))
        length = line.end.seconds - line.start.seconds if line.start and line.end else None
        end = None if seconds is None or length is None else round(seconds + length, 3)
        speech.append(
            RawUtterance(spellings.setdefault(line.label.casefold(), line.label), text, seconds, end, cut_off)
        )
    stated = read_stamp(_field(lines[:start], "started"))
    return Draft(
        "text",
        _field(lines[:start], "id"),
        speech,
        channel="text" if _field(lines[:start], "channel").lower() in ("text", "chat", "sms") else "voice",
        recorded_by="tester",
        started_at=began
        or (datetime.fromtimestamp(stated.seconds, UTC) if stated and stated.kind == "instant" else None),
        ended_by=ended_by("text", _field(lines, "ended")) or body.ended_by,
        notes=[note("lines_left_out")] if body.left_out else [],
    )


def _field(lines: list[TextLine], kind: str) -> str:
    return next((line.text for line in lines if line.sure and is_kind(kind, line.label)), "")


def _read_body(lines: list[TextLine], speakers: set[str]) -> _Body:
    body = _Body()
    last = max((number for number, line in enumerate(lines) if line.label.casefold() in speakers), default=0)
    speaking = in_remarks = False
    for number, line in enumerate(lines):
        after_gap = number > 0 and (not lines[number - 1].raw or lines[number - 1].is_rule)
        if line.label.casefold() in speakers and in_remarks and not line.start:
            body.left_out = True
        elif line.label.casefold() in speakers:
            body.turns.append((line, [line.text]))
            body.ended_by = None
            speaking = True
        elif not line.raw:
            # Past the last utterance, a new paragraph is the tester's. A bare label still awaits its words.
            speaking = speaking and (number < last or body.turns[-1][1] == [""])
        elif line.is_rule:
            speaking = False
        elif after_gap and _opens_remarks(line) and len(body.turns) > 1:
            speaking = False
            in_remarks = True
        elif _is_aside(line):
            speaking = _read_aside(line, body, speaking)
        elif speaking and not line.label and (line.end or (line.start and line.raw.startswith(("[", "(")))):
            body.turns.append((replace(line, label=body.turns[-1][0].label), [line.text]))
        elif speaking:
            body.turns[-1][1].append(line.raw)
        elif not line.sure and not in_remarks:
            body.left_out = True
    return body


def _opens_remarks(line: TextLine) -> bool:
    """A heading such as "Bugs found". What follows may be what the agent should have said."""
    title = line.raw.strip("#*=-: ")
    return bool(SECTION.fullmatch(title)) and is_kind("remark", title) and "transcri" not in title.lower()


def _is_aside(line: TextLine) -> bool:
    labelled = line.sure and (
        role_of(line.label) == "silent" or is_kind("remark", line.label) or is_kind("ended", line.label)
    )
    words = line.text if line.start and not line.label else line.raw
    return labelled or bool(STAGE_DIRECTION.fullmatch(words)) or bool(HEADING.match(line.raw))


def _read_aside(line: TextLine, body: _Body, speaking: bool) -> bool:
    """Takes what an event or a stage direction shows, and says whether the utterance above may go on."""
    body.ended_by = ended_by("text", line.raw) or body.ended_by
    inside = line.text.strip("[]()*<> ")
    belongs = pattern("transcript", "sound").search(inside) or pattern("transcript", "cut_off").match(inside)
    if speaking and not line.sure and belongs and len(inside.split()) <= 5:
        body.turns[-1][1].append(f"[{inside}]")
    return speaking and not line.sure
