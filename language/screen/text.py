"""A message as hurried people type it, made regular and cut into parts."""

import re
import unicodedata

from language.folding import SIGNS, UNSPACED, without_accents

_SILENT = re.compile(r"['’‘`´\u00ad\u200b-\u200f\u2060\ufeff]")
_STOPS = "。؟।۔።"
_TOKEN = re.compile(
    rf"\d+(?:[.,]\d(?!\d))?|[{UNSPACED}]|(?:[^\W\d_{UNSPACED}]|[{SIGNS}])+"
    rf"|[.!?;\n{_STOPS}]+|[,:()、،]| - |[–—]"
)
# For measuring length. In a script without spaces, two characters count as a word.
_WORD = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\s{UNSPACED}]+")
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_SENTENCE_END = re.compile(
    rf"(?<=[!?;\n！？；{_STOPS}])|(?<=\.)(?!\d)(?<!\b[dms]r\.)(?<!\b\w\.)", re.IGNORECASE
)
_CLAUSE_END = re.compile(
    r" - |[–—]|\b(?:but|also|btw|by the way|pero|adem[aá]s|por cierto)\b"
    r"|\b(?:and|y)\b(?= (?:i|im|i'm|my|now|he|she|can|me|no|se|ahora|tengo|estoy|siento|quiero)\b)",
    re.IGNORECASE,
)
_COMMA = re.compile(r",(?!\d)|[，،]")
# "No fever, chest pain or cough". Cut at its commas, it would say "chest pain".
_DENIED_LIST = re.compile(
    r"(?:\b(?:no|not|never|without|sin)|n['’]t)\b[^,]*(?:,[^,]{1,40}){1,8}?\b(?:or|nor|ni)\b[^,]*"
    r"|\b(?:denies|denied|negative for|niega)\b.*",
    re.IGNORECASE,
)
WINDOW_WORDS = 21
SENTENCE_WORDS = 40


def plain_words(text: str) -> list[str]:
    """Lower-case words without accents or apostrophes, with "." for a sentence's end and "," for a pause."""
    text = _SILENT.sub("", without_accents(_SILENT.sub("", text)))
    return [_plain(token) for token in _TOKEN.findall(_STRETCHED.sub(r"\1\1", text))]


def only_words(text: str) -> list[str]:
    return [word for word in plain_words(text) if word not in (".", ",")]


def as_written(text: str) -> str:
    """In lower case, with the accents and signs that tell another language's words apart."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def without_closing_stop(text: str) -> str:
    return text.rstrip(f" .,!?;…，、،{_STOPS}")


def word_count(text: str) -> int:
    return len(_WORD.findall(text))


def passages(text: str) -> list[str]:
    """The whole message, then its sentences, then their clauses."""
    text = text.strip()
    sentences = [part.strip() for part in _SENTENCE_END.split(text)]
    clauses = [clause.strip() for sentence in sentences for clause in _clauses(sentence)]
    parts = [sentence for sentence in sentences if word_count(sentence) <= SENTENCE_WORDS]
    parts += [window for clause in clauses for window in _windows(clause)]
    # A lone word cut from its sentence means too little to judge; the rules still see it.
    parts = [part for part in parts if word_count(part) > 1]
    distinct: dict[str, str] = {}
    for part in [text, *parts]:
        distinct.setdefault(part.strip(".!?; "), part)
    return list(distinct.values())


def around(part: str, text: str, most_words: int) -> str:
    """The stretch of `text` that has `part` in its middle."""
    words = list(_WORD.finditer(text))
    middle = word_count(text[: max(0, text.find(part))]) + word_count(part) // 2
    kept = words[max(0, min(middle - most_words // 2, len(words) - most_words)) :][:most_words]
    return text[kept[0].start() : kept[-1].end()]


def _plain(token: str) -> str:
    if token[0] in f".!?;\n{_STOPS}":
        return "."
    return "," if token[0] in ",:()、، –—" else token.replace(",", ".")


def _clauses(sentence: str) -> list[str]:
    stretches = _CLAUSE_END.split(sentence)
    protected = (_DENIED_LIST.sub(lambda denial: denial[0].replace(",", " "), one) for one in stretches)
    return [clause for stretch in protected for clause in _COMMA.split(stretch)]


def _windows(part: str) -> list[str]:
    """Overlapping stretches of a part that runs on without punctuation."""
    words = list(_WORD.finditer(part))
    step = WINDOW_WORDS // 3
    if len(words) <= WINDOW_WORDS:
        return [part]
    stretches = (words[start : start + 2 * step] for start in range(0, len(words) - step, step))
    return [part[stretch[0].start() : stretch[-1].end()] for stretch in stretches]
