"""How probes reach a vendor's agent, and what a person has checked for them."""

from cryptography.fernet import InvalidToken
from django.utils import timezone
from django.utils.formats import date_format

from clinic.actions.ledger import append_to_ledger
from clinic.auth.credentials import encrypt
from clinic.auth.permissions import acting
from clinic.auth.roles import OVERSIGHT, Role
from clinic.exceptions import Refused
from clinic.models import Clinic, Person
from evals.engine.probes.target import CouldNotRun
from evals.engine.probes.targets.remote import check_secret
from evals.engine.probes.targets.template import Template, read_template
from evals.engine.probes.targets.transport import host_of
from evals.engine.probes.yaml_files import BadFile
from evals.models import System


def set_target(*, system: System, target: str, secret: str | None, by: Person) -> System:
    """An empty `target` removes the address. With None for `secret`, the stored one is kept."""
    with acting(by, Role.ADMIN):
        system = _locked_vendor(system)
        if not target.strip():
            system.target = system.encrypted_target_secret = ""
        else:
            secret = _kept_secret(system, target) if secret is None else secret
            _refuse_misuse(target, secret)
            system.target = target
            system.encrypted_target_secret = encrypt(secret) if secret else ""
        system.save()
    return system


def confirm_context(*, system: System, fingerprint: str, by: Person) -> None:
    """`fingerprint` is that of the agent as the page showed it."""
    with acting(by, *OVERSIGHT):
        system = _locked_vendor(system)
        if fingerprint != system.fingerprint:
            raise Refused("The agent's version or address has changed since you opened this page.")
        today = timezone.localdate(timezone=Clinic.objects.get().zone)
        system.confirmed = {fingerprint: f"{by.name} on {date_format(today)}"}
        system.save()
        facts = {"system": system.slug, "fingerprint": fingerprint, "by": by.username}
        append_to_ledger(kind="context_confirmed", subject=system.pk, facts=facts)


def _locked_vendor(system: System) -> System:
    if system.is_ours:
        raise Refused(
            "Our own assistant is reached through the tablet's socket, and checked from the inside."
        )
    return System.objects.select_for_update().get(pk=system.pk)


def _read(target: str) -> Template:
    try:
        return read_template(target)
    except BadFile as bad:
        raise Refused(str(bad)) from None


def _kept_secret(system: System, target: str) -> str:
    # Otherwise an admin who never knew the secret could have it sent to a host of their own.
    if system.encrypted_target_secret and not _hosts(_read(target)) <= _hosts(system.template):
        raise Refused("The stored secret is never sent to a new host. Enter it again, or remove it.")
    try:
        return system.target_secret
    except InvalidToken:
        raise Refused("The stored secret cannot be decrypted. Enter it again, or remove it.") from None


def _refuse_misuse(target: str, secret: str) -> None:
    try:
        check_secret(_read(target), secret)
    except CouldNotRun as problem:
        raise Refused(str(problem)) from None
    if secret and secret in target:
        raise Refused("The template holds the secret. Write {secret} in its place.")


def _hosts(template: Template | None) -> set[str]:
    if not template:
        return set()
    urls = [template.url, *([template.logs.url] if template.logs else [])]
    return {host_of(url).lower() for url in urls} | {template.socket_host.lower()} - {""}
