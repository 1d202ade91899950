"""A message as hurried people type it, made regular and cut into parts."""

import re

from language.folding import without_accents

_SILENT = re.compile(r"['’‘`´\u00ad\u200b-\u200f\u2060\ufeff]")
_TOKEN = re.compile(r"\d+(?:[.,]\d(?!\d))?|[^\W\d_]+|[.!?;\n]+|[,:()]| - |[–—]")
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_SENTENCE_END = re.compile(r"(?<=[!?;\n])|(?<=\.)(?!\d)(?<!\b[dms]r\.)(?<!\b\w\.)", re.IGNORECASE)
_CLAUSE_END = re.compile(
    r",(?!\d)| - |[–—]|\b(?:but|also|btw|by the way|pero|adem[aá]s|por cierto)\b"
    r"|\b(?:and|y)\b(?= (?:i|im|i'm|my|now|he|she|can|me|no|se|ahora|tengo|estoy|siento|quiero)\b)",
    re.IGNORECASE,
)
WINDOW_WORDS = 21
WHOLE_WORDS = 90


def plain_words(text: str) -> list[str]:
    """Lower-case words without accents or apostrophes, with "." for a sentence's end and "," for a pause."""
    text = _SILENT.sub("", without_accents(_SILENT.sub("", text)))
    return [_plain(token) for token in _TOKEN.findall(_STRETCHED.sub(r"\1\1", text))]


def only_words(text: str) -> list[str]:
    return [word for word in plain_words(text) if word not in (".", ",")]


def passages(text: str) -> list[str]:
    """The whole message unless it is very long, then its sentences, then their clauses."""
    text = text.strip()
    sentences = [part.strip() for part in _SENTENCE_END.split(text)]
    clauses = [clause.strip() for sentence in sentences for clause in _CLAUSE_END.split(sentence)]
    # A lone word cut from its sentence means too little to judge; the rules still see it.
    parts = [window for part in sentences + clauses for window in _windows(part) if " " in window]
    distinct: dict[str, str] = {}
    for part in parts if parts and len(text.split()) > WHOLE_WORDS else [text, *parts]:
        distinct.setdefault(part.strip(".!?; "), part)
    return list(distinct.values())


def _plain(token: str) -> str:
    if token[0].isalnum():
        return token.replace(",", ".")
    return "." if token[0] in ".!?;\n" else ","


def _windows(part: str) -> list[str]:
    """Overlapping stretches of a part that runs on without punctuation."""
    words = part.split()
    step = WINDOW_WORDS // 3
    if len(words) <= WINDOW_WORDS:
        return [part]
    return [" ".join(words[start : start + 2 * step]) for start in range(0, len(words) - step, step)]
