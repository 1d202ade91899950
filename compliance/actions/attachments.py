from collections.abc import Mapping
from hashlib import sha256

from django.db.models import Model

from clinic.actions.ledger import append_to_ledger
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.queries import lock_clinic
from compliance.models import Attachment


def as_attachments(files: Mapping[str, bytes], **owner: Model) -> list[Attachment]:
    return [
        Attachment(name=name, content=content, digest=sha256(content).hexdigest(), **owner)
        for name, content in files.items()
    ]


def attach(files: Mapping[str, bytes] | None, **owner: Model) -> list[str]:
    """Returns the digests of those that it did not have already."""
    added = []
    for file in as_attachments(files or {}, **owner):
        if not Attachment.objects.filter(name=file.name, digest=file.digest, **owner).exists():
            file.save()
            added.append(file.digest)
    return added


def remove_attachment(*, file: Attachment, by: Person) -> None:
    with acting(by, Role.COMPLIANCE):
        lock_clinic()
        for current in Attachment.objects.filter(pk=file.pk).defer("content"):
            if current.is_final:
                raise Refused("That file is part of something that was signed off, so it stays.")
            facts = {"sha256": current.digest, "by": by.name}
            append_to_ledger(kind="attachment_removed", subject=current.pk, facts=facts)
            current.delete()
