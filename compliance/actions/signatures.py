"""What every signature shares: the password asked for again, a fixed meaning, and a line in the ledger."""

from typing import Any

from clinic.actions.ledger import append_to_ledger
from clinic.actions.passwords import confirm_password
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.queries import lock_clinic
from compliance.gate.agent_versions import AgentVersion, find_agent_version
from compliance.models import Signature
from language.files import read_data


def check_password(person: Person, password: str) -> None:
    # Called before the transaction, because hashing is slow and patients' turns would wait for the lock.
    confirm_password(person=person, password=password, otherwise="Nothing was signed.")


def lock_subject(seen: AgentVersion) -> AgentVersion:
    """The subject as it is now, which must be what the signer was shown."""
    lock_clinic()
    agent_version = find_agent_version(seen.key)
    if not agent_version or agent_version.identity != seen.identity:
        raise Refused(f"{seen.name} has changed since you read it. Nothing was signed.")
    return agent_version


def refuse_unnamed(agent_version: AgentVersion) -> None:
    if not agent_version.label:
        raise Refused("A signature names a version. Give this agent's version under Edit first.")


def meaning_of(kind: str, agent_version: AgentVersion) -> str:
    return read_data("compliance/data/meanings.yaml")[kind].format(agent_version=agent_version)


def sign(
    agent_version: AgentVersion, kind: str, by: Person, *, ending: str = "", digest: str = "", **more: Any
) -> Signature:
    """`ending` is added to the statement, and so goes into the ledger."""
    signature = Signature.objects.create(
        **agent_version.identity | {"fingerprint": digest or agent_version.fingerprint},
        kind=kind,
        signer=by,
        signer_name=by.name,
        meaning=f"{meaning_of(kind, agent_version)} {ending}".strip(),
        **more,
    )
    append_to_ledger(kind="signature", subject=signature.pk, facts=signature.facts)
    return signature
