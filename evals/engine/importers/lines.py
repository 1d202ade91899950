"""Takes one line of a text transcript apart: its stamp, its label and its words."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from evals.engine.importers.fields import plain_key
from evals.engine.importers.stamps import STAMP, Stamp, read_stamp
from evals.engine.importers.vocabulary import is_kind, is_named, pattern, role_of

COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
PLAIN_MARKS = str.maketrans("\xa0：│║▸", " :||>")
RULE = re.compile(r"[-=_*~#─━═—+`|: ]{3,}")
# List marks, quotation marks, headings, emoji, turn numbers and a container's name.
LEAD = re.compile(
    r"(?:[^\w\[(<\"'“¿¡$+]|\d{1,4}[.)] |\[\d{1,4}\] |\[?turn ?\d{1,4}\]?|[t#]\d{1,3} "
    r"|<[<-]{0,2} |\d{1,8}\t|(?-i:[a-z][\w-]{1,30}-\d +\| )){0,12}",
    re.IGNORECASE,
)
TIME = re.compile(
    rf"[\[(]? {{0,8}}(?P<start>{STAMP}|(?<=[\[( ])\d{{1,5}}\.\d{{1,3}})"
    rf"(?: {{0,8}}(?:-->|->|[-–→]) {{0,8}}(?P<end>{STAMP}|\d{{1,5}}\.\d{{1,3}}))? ?[\])]?",
    re.IGNORECASE,
)
# A name, a surname and a first name, or a phone number.
NAME = (
    r"(?:[^\W\d_][\w.'’/&#+-]{0,24}(?:(?-i:, (?=[A-Z][a-z]+ ?[:>\]]))\w+|(?: [\w.'’/&#-]{1,24}){0,3}?)"
    r"|\+?\(?\d[\d ()-]{8,16}\d)"
)
ASIDES = r"(?P<asides>(?: {0,3}(?:\([^()]{1,50}\)|\[[^\[\]]{1,50}\]))*)"
AFTER = rf"{ASIDES}(?:[ \t@|-]{{1,6}}(?P<time>{STAMP}|(?<=@ )\d+\.\d+))?"
# From the surest way of writing a label to the least sure.
LABELS = [
    (re.compile(form, re.IGNORECASE), sure)
    for form, sure in (
        (rf"(?P<label>{NAME}){AFTER}\s{{0,20}}(?::+(?!//|(?<=\d:)\d)|>+|->|=>|→)", True),
        (r"<v(?:\.\w+)* (?P<label>[^<>]{1,80})>(?P<asides>)", True),
        (rf"[\[<(](?P<label>{NAME}){AFTER}[\]>)] ?:", True),
        (rf"[\[<](?P<label>{NAME}){AFTER}[\]>]", False),
        (rf"(?P<label>{NAME}){AFTER}(?:$|\t| {{2}}| [-–—|] |(?<=\d\]) )", False),
    )
]
LOG_LEVEL = re.compile(
    r"\W{0,3}(?:\S{1,30} +[-|] [\d :.,TZ-]{0,30})?(?:INFO|DEBUG|WARNING|WARN|ERROR|TRACE)\b"
)
PREFIX_PART = re.compile(r"\[[^\[\]]{1,40}\]|\([^()]{1,40}\)|(?P<word>[^\W\d_]+[,.]?(?=[\s:]))|[^\s:|\[(]+")
EMPHASIS = re.compile(
    r"\*\*|__|`|</?(v|br|b|p|li|div|span|strong)( ?/| class=[^<>]{1,60})?>|(?<=\w) (->|→) \w+(?=\])"
    r"|:final(?=\])|(?<!\w)[*_](?=[\w( ][^*_]{0,30}[*_]:)|(?<=[\w)])[*_](?=:)"
    r"|(?<= )[*_](?=[(\[]\d)|(?<=\d[)\]])[*_]"
)
COMMENT = re.compile(r"\W{0,9}<--? .*")
SAYS = re.compile(
    r"[ _](said|says|replied|replies|reply|response|transcript|speech|text|heard)$", re.IGNORECASE
)
FIRST_WORD = re.compile(r"(?P<label>[A-Z][A-Za-z_]{1,19}) (?!=)")
QUOTED = re.compile(r'"[^"]+"|“[^“”]+”')
NOTE = re.compile(r"\s?(?:\[([^\[\]]{1,200})\]|\(([^()]{1,200})\))")
INLINE_LABEL = re.compile(
    r"(?<=[\w.?!:])(?: \|)? +(?=(?:agent|assistant|ai|bot|user|patient|caller): )", re.I
)
FIELD = re.compile(r"([^\W\d][\w /]{0,30}?)\s*[:=|]\s*([^|]+?)\s*(?=$|\||\s{2,}\w[\w ]*:|[,·]? \w+=)")


@dataclass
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
    # The call's id, in a log that gives one on each line.
    call: str = ""

    def __post_init__(self) -> None:
        self.key = self.label.casefold()
        self.role = role_of(self.label)
        self.is_rule = bool(RULE.fullmatch(self.raw))
        self.is_gap = self.is_rule or not self.raw
        self.is_field = _is_field(self.label)
        is_numbered = is_kind("next_call", self.raw)
        self.may_speak = bool(self.sure or self.role) and not self.is_field and not is_numbered
        self.gives_id = (
            self.sure and not self.start and (is_named("call_id", plain_key(self.key)) or self.key == "id")
        )
        self.opens_call = self.gives_id or is_numbered
        is_bare = not (self.may_speak or self.start or (self.sure and self.text))
        self.is_title = (is_bare and is_kind("title", self.raw)) or is_kind("numbered_remark", self.label)
        self.is_transcript_title = self.is_title and is_kind("transcript_title", self.raw)
        self.is_sentence = self.text[:1].isalpha() and self.text.endswith((".", "?", "!"))
        self.is_spoken = self.text.endswith(("?", "!")) or is_kind("spoken", self.text)
        is_said = self.start or self.is_spoken or self.text.endswith(".") or is_kind("lower_case", self.text)
        # As in a header's "Agent: Clinic AI".
        self.is_value = 0 < len(self.text.split()) <= 8 and not is_said

    @property
    def lead(self) -> str:
        """The shape of what stands before its label, such as "0. **". Empty for a quotation mark alone."""
        before = self.raw.partition(self.label.partition(" (")[0])[0] if self.label else ""
        return re.sub(r"\d+", "0", before).strip("> ")

    @property
    def is_aside(self) -> bool:
        is_note = self.sure and (is_kind("remark", self.label) or is_named("ended", plain_key(self.label)))
        words = self.text if self.start and not self.label else self.raw
        return self.role == "silent" or is_note or is_kind("direction", words) or is_kind("output", self.raw)

    @property
    def sound(self) -> str:
        """A stage direction that belongs to the utterance above."""
        inside = self.text.strip("[]()*<> ")
        is_heard = is_kind("sound", inside) or is_kind("cut_off", inside)
        return inside if is_heard and len(inside.split()) <= 5 else ""

    def is_label(self, count: int) -> bool:
        """Whether a role's word is used as a label here. `count` is how many lines begin so."""
        words = len(self.label.split())
        if self.sure:
            return words <= 2 or count > 1 or not self.label.islower()
        return words == 1 or bool(self.start) or (count > 1 and words <= 3)

    def is_name(self, count: int, needed: bool) -> bool:
        """Whether a label that gives no role is a speaker's. `needed` says that a side is still missing."""
        is_capitalised = not self.label.split()[-1].islower() and (not self.indented or bool(self.start))
        if self.start:
            return (needed and (self.sure or count > 1 or not self.text)) or (
                self.is_spoken if is_capitalised else count > 1 and self.is_sentence
            )
        says = self.is_sentence or (needed and not self.is_value)
        is_marked = self.sure or (count > 1 and (not self.text or (needed and self.raw[0] in "[<")))
        return is_marked and len(self.label.split()) <= 3 and (count > 1 or (is_capitalised and says))


def _is_field(label: str) -> bool:
    is_fact = any(is_named(kind, plain_key(label)) for kind in ("ended", "call_id", "started", "date"))
    return is_fact or role_of(label) == "silent" or is_kind("detail", label) or is_kind("remark", label)


BLANK = TextLine("")


def parse_lines(content: str) -> list[TextLine]:
    lines = [BLANK]
    for whole in content.split("\n"):
        # A cell or a JSON string may run its turns together.
        for line in map(parse_line, parts if len(parts := INLINE_LABEL.split(whole)) > 2 else [whole]):
            above = lines[-1]
            # Subtitles put the time on a line of its own above the words, and a cue's number above that.
            if above.start and not above.text and not above.label and line.raw and not line.start:
                lines[-1] = replace(line, start=above.start, end=above.end)
                if above.end and " " not in lines[-2].raw and not lines[-2].start:
                    lines[-2] = BLANK
            else:
                lines.append(line)
    # A server's log interleaves the calls that were going on at once.
    by_call: dict[str, list[TextLine]] = {"": []}
    call = ""
    for line in lines:
        if (call := line.call or call) not in by_call:
            by_call[call] = [BLANK, parse_line(f"Call ID: {call}"), BLANK]
        by_call[call].append(line)
    return lines if len(by_call) < 3 else [line for own in by_call.values() for line in own]


def fields_in(lines: Iterable[str]) -> dict[str, str]:
    """A header's fields, and any date in its title."""
    fields: dict[str, str] = {}
    days = []
    for line in (EMPHASIS.sub("", line[:300]) for line in lines):
        for name, value in FIELD.findall(line):
            fields.setdefault(plain_key(name), value.strip("*_ "))
        if (day := pattern("transcript", "day").search(line)) and not is_kind("other_day", line):
            days.append(day[0])
    return fields | {"when": fields.get("when", days[0] if days else "")}


def parse_line(line: str) -> TextLine:
    line = unicodedata.normalize("NFC", COLOUR.sub("", line)).translate(PLAIN_MARKS).replace(" · ", " | ")
    raw = line.strip(" \t\r\ufeff")
    indented = line.startswith((" ", "\t"))
    # Markdown may set a stamp off as code, and a label as bold, with nothing else to mark them.
    marked = re.sub(r"`(\d+:[\d:.]+)`", r"[\1]", re.sub(r"(?<=\w)\*\* (?=[A-Z])", "  ", raw, count=1))
    rest = _after(LEAD, EMPHASIS.sub("", marked))
    start = end = None
    if time := TIME.match(rest):
        start = read_stamp(time["start"])
        end = read_stamp(time["end"] or "")
        rest = _after(LEAD, rest[time.end() :])
    elif (last := re.search(r"\s?\[([^\[\]]+)\]$", rest[-14:])) and TIME.fullmatch(last[0].strip()):
        start = read_stamp(last[1])
        rest = rest if rest.istitle() and rest.count(":") == 1 else rest.removesuffix(last[0])
    prefix = _log_prefix(rest)
    start = start or ((time := TIME.search(prefix)) and read_stamp(time["start"]))
    rest = COMMENT.sub("", rest[len(prefix) :] if prefix or not LOG_LEVEL.match(rest) else f"log: {rest}")
    call = found[1] if (found := pattern("transcript", "call").search(prefix)) else ""
    for form, sure in LABELS:
        if found := form.match(rest):
            label, asides, stamp = _label(found)
            text = f"{asides} {rest[found.end() :].lstrip('| ').strip()}".strip()
            time = None if start or stamp else TIME.match(text)
            if time and (text[0] in "[(" or (time[0] == text and not sure)):
                stamp = read_stamp(time["start"])
                text = text[time.end() :].lstrip(" :")
            is_name = label.isupper() or label.startswith("Speaker ") or role_of(label.split()[-1])
            if sure or stamp or text or (is_name and not label.endswith(".")):
                label = "event" if is_kind("unspoken", raw) else label
                return TextLine(raw, text, label, sure, start or stamp, end, indented, call)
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

    text = NOTE.sub(keep, text).strip()
    return text[1:-1] if QUOTED.fullmatch(text) else text, cut_off


def _after(prefix: re.Pattern[str], text: str) -> str:
    found = prefix.match(text)
    return text[found.end() :] if found else text


def _log_prefix(text: str) -> str:
    """What stands before a speaker: stamps, counters and arrows, and after a log's level any words."""
    level = LOG_LEVEL.match(text)
    for part in PREFIX_PART.finditer(text, level.end() if level else 0, 150):
        if part["word"] and not part.start():
            break
        found = next(filter(None, (form.match(text, part.start()) for form, _ in LABELS[:-1])), None)
        label = SAYS.sub("", found["label"]) + found["asides"] if found else ""
        # A module or a function can be named after a role, as "patient_bot" and "run_bot" are.
        if role_of(label) not in (None, "silent") and not is_kind("code", text[part.start() :]):
            return "" if " " in label and is_kind("spoken", label) else text[: part.start()]
        if part["word"] and not level:
            break
    return ""


def _label(found: re.Match[str]) -> tuple[str, str, Stamp | None]:
    """Sorts what stands in brackets after a name: a time, part of the label, or a note on the words."""
    label = SAYS.sub("", found["label"])
    kept = []
    stamp = read_stamp(found.groupdict().get("time") or "")
    for square, curved in NOTE.findall(found["asides"]):
        aside = square or curved
        if time := TIME.fullmatch(f"[{aside}]"):
            stamp = read_stamp(time["start"])
        elif is_kind("sound", aside) or is_kind("cut_off", aside):
            kept.append(f"[{aside}]")
        elif role_of(aside) and len(aside.split()) <= 2 and not aside.lower().startswith("to "):
            label += f" ({aside})"
    return label, " ".join(kept), stamp
