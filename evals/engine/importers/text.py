"""Plain-text transcripts, as testers keep them: which lines are the call, and whose they are."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from evals.engine.codes import note
from evals.engine.importers import limits
from evals.engine.importers.draft import EVENT, NOBODY, Draft, RawUtterance
from evals.engine.importers.fields import add_facts
from evals.engine.importers.lines import BLANK, TextLine, fields_in, parse_lines, without_notes
from evals.engine.importers.rows import read_rows
from evals.engine.importers.speakers import matching
from evals.engine.importers.vocabulary import is_kind, pattern, role_of

# A stamp that falls back this far and by half, after a gap in the text, belongs to the next call.
RESTART_SECONDS = 10
SHORTEST_WRAPPED = 40
PAIR = re.compile(r'(\w+)=(?:"((?:[^"\\]|\\.)*)"|(\S*))')


def read(content: str, agent: str | None) -> Iterator[tuple[str, Draft | ValueError]]:
    if len(content) > (most := limits.TRANSCRIPT_CHARS):
        raise ValueError(f"a text transcript may have {most // limits.MB} MB, which is the limit")
    if content.count("\n") > limits.TRANSCRIPT_LINES:
        raise ValueError(f"the file has more than {limits.TRANSCRIPT_LINES:,} lines, which is the limit")
    lines = parse_lines(content)
    # Each turn may be a record: a run of fields, or a line of `key=value`.
    blocks: list[dict[str, str]] = [{}]
    for line in lines:
        blocks += [{}] if not line.raw or line.key in blocks[-1] else []
        key = line.key if line.sure else next(reversed(blocks[-1]), "")
        blocks[-1][key] = f"{blocks[-1].get(key, '')} {line.text}".strip()
    pairs = [{key: a or b for key, a, b in PAIR.findall(line.raw)} for line in lines if "=" in line.raw]
    for rows in (blocks, pairs):
        if sum("speaker" in row or "role" in row for row in rows) > 1 and (draft := read_rows(rows)):
            yield "", add_facts(draft, fields_in(line.raw for line in lines[:8]))
            return
    calls = list(_split_calls(lines))
    for number, own in enumerate(calls, start=1):
        place = f"call {number}" if len(calls) > 1 else ""
        if draft := _read_call(own, agent):
            yield place, draft
        elif place and any(line.gives_id for line in own) and sum(bool(line.raw) for line in own) > 3:
            yield place, ValueError("no turns were recognised")


def _split_calls(lines: list[TextLine]) -> Iterator[list[TextLine]]:
    """Each call's lines. Read as one, a later call would inherit a disclosure.

    A section such as "Bugs found" quotes the call, or what should have been said, so only its fields stay.
    """
    stamps = [line.start.seconds for line in lines if line.start and line.may_speak]
    rises = sum((b > a) - (b < a) for a, b in pairwise(stamps)) > 0
    call: list[TextLine] = []
    turns: list[int] = []
    after_gap = in_remarks = False
    for before, line in pairwise([BLANK, *lines]):
        last = call[turns[-1]].start if turns else None
        falls = (
            last and line.start and line.start.seconds < min(last.seconds - RESTART_SECONDS, last.seconds / 2)
        )
        # With no stamps, the next call shows by its greeting, below the last one's end or a header.
        greets = turns[1:] and line.may_speak and pattern("sides", "serving").search(line.text)
        below = call[turns[-1] + 1 :] if greets else []
        has_ended = any(pattern("events", "end").search(x.raw) for x in below)
        is_apart = after_gap and ((falls and rises) or any(x.is_field for x in below))
        may_restart = (has_ended or is_apart) and not in_remarks
        restarts = may_restart and any(call[n].label == line.label for n in turns)
        title = line.raw if line.is_title and (before.is_gap or line.raw[0] in "#-=") else ""
        has_begun = len(turns) > 1 or any(call[n].role or call[n].start for n in turns)
        is_titled_again = line.is_transcript_title and turns and any(x.raw == line.raw for x in call)
        is_opened = line.opens_call and (after_gap or not line.indented)
        if has_begun and (restarts or is_titled_again or is_opened):
            cut = next((n for n in range(turns[-1], len(call)) if restarts and call[n].is_gap), len(call))
            yield call[:cut]
            call, turns = [BLANK, *call[cut:]], []
            in_remarks = False
        elif title and len(turns) > 1:
            in_remarks = is_kind("remarks", title) or (in_remarks and not line.is_transcript_title)
        if line.may_speak and not line.is_value and not in_remarks:
            turns.append(len(call))
        call.append(BLANK if in_remarks and not (line.is_field and not line.start) else line)
        after_gap = line.is_gap or (after_gap and not line.may_speak)
    yield call


def _speakers(lines: list[TextLine], agent: str | None) -> set[str]:
    """The labels, case-folded, that name a speaker and not a field or the first words of a sentence."""
    counts = Counter(line.key for line in lines if line.label)
    labelled = [line for line in lines if line.label and not line.is_field]
    speakers = {line.key for line in labelled if line.role and line.is_label(counts[line.key])}
    # Beside a label that recurs, a lone one of the same role opens a remark, as "Agent behaviour:" does.
    usual = {role_of(key) for key in speakers if counts[key] > 1}
    lone = [x for x in labelled if counts[x.key] == 1 and not x.start and "(" not in x.label and usual]
    speakers -= {
        x.key for x in lone if x.role in usual or (x.label.islower() and not labelled[-1].label.islower())
    }
    named = matching(list(counts), agent) if agent else []
    speakers |= {
        x.key for x in lines if x.key in named and (x.key == str(agent).casefold() or not x.is_field)
    }
    # "Tester" is a header's field, unless no other caller talks with the agent.
    if speakers and "person" not in map(role_of, speakers):
        speakers |= {x.key for x in lines if is_kind("tester", x.label) and not x.is_value}
    known = [line for line in labelled if line.key in speakers]
    needed = len(speakers) < 2
    # With both sides known, an unknown label above their first line is a header's field. In a stamped
    # transcript, one without a stamp is part of the utterance above it.
    stamped = _is_stamped(known or labelled)
    others = labelled[labelled.index(known[0]) :] if known and not needed else labelled
    return speakers | {x.key for x in others if (x.start or not stamped) and x.is_name(counts[x.key], needed)}


def _is_stamped(turns: list[TextLine]) -> bool:
    return 2 * sum(line.start is not None for line in turns) >= max(len(turns), 1)


def _body_start(lines: list[TextLine], speakers: set[str]) -> int:
    """Where speech begins. A header can have "Agent: Clinic AI", and that must not count as a disclosure."""
    turns = [number for number, line in enumerate(lines) if line.key in speakers]
    # Whatever stands above the heading "Transcript" is about the call.
    titles = [n for n in range([0, 0, *turns][-2]) if lines[n].is_title]
    headings = pairwise(n for n in titles if lines[n].raw[0] == "#")
    briefed = [below for n, below in headings if is_kind("briefing", lines[n].raw)]
    title = [*(n for n in titles if lines[n].is_transcript_title), *briefed, 0][0]
    turns = turns if sum(n < title for n in turns) > len(turns) / 2 else [n for n in turns if n > title]
    stamped = _is_stamped([lines[number] for number in turns])
    spoken = [n for n in turns if (lines[n].start if stamped else not lines[n].is_value)]
    is_value = spoken and not stamped and not lines[spoken[0]].is_spoken
    if is_value and all(x.is_field for x in lines[spoken[0] - 1 : spoken[0] + 2 : 2]):
        del spoken[0]
    first = [*spoken, *turns[len(speakers) + 1 :], len(lines)][0]
    start = 0
    for number, line in enumerate(lines[:first]):
        closes_values = line.is_rule and number > 1 and {number - 1, number - 2} <= set(turns)
        is_header = number not in turns and (line.sure or (line.is_title and not line.sound))
        if closes_values or is_kind("tester", line.label) or (is_header and not line.is_gap):
            # A header runs to the end of its paragraph, unless speech begins within that.
            start = next((n for n in range(number, first) if lines[n].is_gap), number + 1)
    is_apart = stamped and any(line.is_gap or line.is_field for line in lines[[*turns, 0][0] : first])
    return first if is_apart else next((number for number in turns if number >= start), len(lines))


def _read_call(lines: list[TextLine], agent: str | None) -> Draft | None:
    speakers = _speakers(lines, agent)
    start = _body_start(lines, speakers)
    last = max((number for number, line in enumerate(lines) if line.key in speakers), default=0)
    stamped = _is_stamped([line for line in lines if line.key in speakers])
    leads = {line.lead for line in lines if line.key in speakers} - {""}
    draft = Draft("text", [])
    doubts: set[str] = set()
    spellings: dict[str, str] = {}
    going_on: RawUtterance | None = None
    for number, line in enumerate(lines[start:], start):
        # A line that is set out as the turns are is no part of the one above it.
        is_timed = line.start and (line.raw[0] in "[(" or (line.label and stamped))
        stands_alone = line.end or is_timed or line.lead in leads
        is_open = going_on and not going_on.text.endswith((".", "?", "!"))
        if line.key in speakers:
            label = spellings.setdefault(line.key, line.label)
            draft.utterances.append(going_on := RawUtterance(label, line.text, line.start, line.end))
        elif line.is_gap:
            # Past the last utterance, a new paragraph is the tester's. A bare label still awaits its words.
            if line.is_rule or (number > last and going_on and going_on.text):
                going_on = None
        elif line.is_aside or (stands_alone and not line.end and not line.is_spoken):
            draft.utterances.append(RawUtterance(EVENT, line.raw, line.start))
            going_on = None if line.sure or (number > last and not line.sound) else going_on
            if going_on and line.sound:
                going_on.text += f" [{line.sound}]"
        elif stands_alone and not (is_open and line.end):
            draft.utterances.append(going_on := RawUtterance(NOBODY, line.text, line.start, line.end))
        elif going_on and (number < last or _goes_on(line, bool(is_open))):
            is_wrapped = line.end or line.indented or (is_open and len(going_on.text) > SHORTEST_WRAPPED)
            if going_on.text and (line.sure or not is_wrapped):
                doubts.add("lines_joined")
            going_on.text = f"{going_on.text} {line.text if line.end else line.raw.lstrip('> ')}".strip()
            going_on.end = line.end or going_on.end
        else:
            draft.utterances.append(RawUtterance(EVENT, line.raw))
            if not line.sure:
                doubts.add("lines_left_out")
    for said in draft.speech:
        said.text, said.interrupted = without_notes(said.text)
        if is_kind("layout", said.text):
            doubts.add("layout_unclear")
    draft.notes = list(map(note, sorted(doubts)))
    around = fields_in(line.raw for line in (*lines[:start], *lines[last + 1 :]))
    return add_facts(draft, around) if draft.speech else None


def _goes_on(line: TextLine, is_open: bool) -> bool:
    """Below the last speaker's line, where a script prints its own last words."""
    is_last_word = any(pattern("events", kind).search(line.raw) for kind in ("hang_up", "end"))
    return not is_last_word and (is_open or line.indented or line.is_spoken)
