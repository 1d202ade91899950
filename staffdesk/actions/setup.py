"""What the admin sets: the ladder, its contacts, the mail and FHIR servers, and automatic logoff."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import uuid4

from django.utils import timezone

from clinic.access import acting
from clinic.credentials import encrypt
from clinic.errors import Refused
from clinic.models import Person
from clinic.roles import Role
from staffdesk.actions.climbing import look_at_ladder_again
from staffdesk.actions.pages import call_off, queue_page
from staffdesk.models import Contact, DeskSettings, Page, Step
from staffdesk.models.ladder import EMAIL
from staffdesk.paging.transport import service_of
from staffdesk.paging.wording import trial_words


def save_contact(*, contact: Contact, address: str, by: Person) -> Contact:
    """`address` is an email address or an Apprise URL. Left empty, the stored one is kept."""
    service = service_of(address) if "://" in address else EMAIL
    if not service or not (address or contact.address):
        raise Refused("Apprise cannot use that address. Check it against the form that its service takes.")
    with acting(by, Role.ADMIN):
        if address:
            contact.address, contact.service = encrypt(address), service[:60]
            contact.address_saved_at = timezone.now()
        contact.save()
        look_at_ladder_again()
    return contact


def remove_contact(*, contact: Contact, by: Person) -> None:
    with acting(by, Role.ADMIN):
        if contact.steps.exists():
            raise Refused(f"{contact} is on the ladder. Remove that step first.")
        call_off(contact.pages.all())
        contact.delete()


def save_step(*, step: Step, by: Person) -> Step:
    with acting(by, Role.ADMIN):
        step.save()
        look_at_ladder_again()
    return step


def remove_step(*, step: Step, by: Person) -> None:
    with acting(by, Role.ADMIN):
        step.delete()
        look_at_ladder_again()


def send_trial(*, to: Contact | Person, by: Person) -> Page:
    with acting(by, Role.ADMIN):
        if isinstance(to, Person) and not to.email:
            raise Refused("You have no email address to send a test to. Add one under Set-up.")
        return queue_page(key=f"trial.{uuid4()}", to=to, words=trial_words())


def set_mail_server(*, url: str, by: Person) -> None:
    """An empty `url` turns email off."""
    with _changing(by) as settings:
        settings.mail_url, settings.mail_saved_at = (encrypt(url), timezone.now()) if url else ("", None)


def set_fhir_server(*, url: str, token: str = "", record_number_system: str = "", by: Person) -> None:
    """An empty `url` turns sending off."""
    with _changing(by) as settings:
        settings.fhir_url, settings.fhir_saved_at = (encrypt(url), timezone.now()) if url else ("", None)
        settings.fhir_token, settings.record_number_system = token and encrypt(token), record_number_system


def set_logoff(*, minutes: int, by: Person) -> None:
    with _changing(by) as settings:
        settings.logoff_minutes = minutes


@contextmanager
def _changing(by: Person) -> Iterator[DeskSettings]:
    with acting(by, Role.ADMIN):
        settings = DeskSettings.objects.select_for_update().get_or_create(id=1)[0]
        yield settings
        settings.save()
