"""Stands in for a translator, by respelling a PO file's English in another script."""

import re
from io import BytesIO
from string import ascii_lowercase

from babel.messages.pofile import read_po, write_po

from intake.actions.scripts import save_draft, start_draft
from intake.dialogue.translation import export_po, import_po

ARABIC = str.maketrans(ascii_lowercase, "ابتثجحخدذرزسشصضطظعغفقكلمنه")
REVIEWER = "Samira Haddad, CMI"


def respelt(english):
    return "".join(
        part if part.startswith("{") else part.lower().translate(ARABIC)
        for part in re.split(r"(\{\w+\})", english)
    )


def translated(exported, **by_context):
    """A keyword gives one line's translation, by its context with "_" for the first "-"."""
    catalog = read_po(BytesIO(exported))
    for message in catalog:
        if message.id:
            message.string = by_context.get(message.context.replace("-", "_", 1), respelt(message.id))
            message.flags.discard("fuzzy")
    write_po(written := BytesIO(), catalog)
    return written.getvalue()


def with_arabic(script):
    return import_po(script, "ar", translated(export_po(script, "ar")), REVIEWER)


def arabic_draft(admin):
    draft = start_draft(by=admin)
    save_draft(version=draft, script=with_arabic(draft.script), note="", by=admin)
    draft.refresh_from_db()
    return draft
