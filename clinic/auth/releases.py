"""Who may read words that could name a patient, and which such words a compliance officer has released."""

from collections.abc import Iterable

from clinic.auth.credentials import keyed_digest
from clinic.auth.roles import Role
from clinic.models import Person, Release

WITHHELD = "(Not released by a compliance officer.)"
# They may see patients. Admins and auditors may not.
READERS = (Role.COMPLIANCE, Role.NURSE)
BATCH = 500


def digest_of_words(text: str) -> str:
    return keyed_digest("released " + " ".join(text.split()))


def released_among(texts: Iterable[str]) -> set[str]:
    digests = {text: digest_of_words(text) for text in texts}
    wanted = list(digests.values())
    found = set[str]()
    for start in range(0, len(wanted), BATCH):
        found.update(
            Release.objects.filter(digest__in=wanted[start : start + BATCH]).values_list("digest", flat=True)
        )
    return {text for text, digest in digests.items() if digest in found}


def may_read(text: str, reader: Person | None) -> bool:
    """With no reader, it is for a report or a package."""
    return not text or bool(reader and reader.holds(*READERS)) or bool(released_among([text]))


def shown_to(text: str, reader: Person | None = None) -> str:
    return text if may_read(text, reader) else WITHHELD
