"""What every signature shares: the password asked for again, a fixed meaning, and a line in the ledger."""

from typing import Any

from clinic.actions.ledger import append_to_ledger
from clinic.actions.passwords import confirm_password
from clinic.errors import Refused
from clinic.models import Clinic, Person
from compliance.datafiles import data_file
from compliance.models import Signature
from compliance.subjects import Subject, find_subject


def check_password(person: Person, password: str) -> None:
    # Called before the transaction, because hashing is slow and patients' turns would wait for the lock.
    confirm_password(person=person, password=password, otherwise="Nothing was signed.")


def lock_subject(seen: Subject) -> Subject:
    """The subject as it is now, which must be what the signer was shown."""
    Clinic.objects.select_for_update().get()
    subject = find_subject(seen.key)
    if not subject or subject.identity != seen.identity:
        raise Refused(f"{seen.name} has changed since you read it. Nothing was signed.")
    return subject


def meaning_of(kind: str, subject: Subject) -> str:
    return data_file("meanings")[kind].format(subject=subject)


def sign(
    subject: Subject, kind: str, by: Person, *, ending: str = "", digest: str = "", **more: Any
) -> Signature:
    """`ending` is added to the statement, and so goes into the ledger."""
    signature = Signature.objects.create(
        **subject.identity | {"fingerprint": digest or subject.fingerprint},
        kind=kind,
        signer=by,
        signer_name=by.name,
        meaning=f"{meaning_of(kind, subject)} {ending}".strip(),
        **more,
    )
    append_to_ledger(kind="signature", subject=signature.pk, facts=signature.facts)
    return signature
