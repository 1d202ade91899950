"""What the admin sets: the ladder, its contacts and the FHIR server."""

from uuid import uuid4

from django.utils import timezone

from clinic.auth.credentials import encrypt
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from staffdesk.actions.ladder import recheck_ladder
from staffdesk.actions.pager_messages import call_off, queue_page
from staffdesk.models import Contact, DeskSettings, PagerMessage, Step
from staffdesk.models.ladder import EMAIL
from staffdesk.paging.messages import trial_words
from staffdesk.paging.transport import service_of


def save_contact(*, contact: Contact, address: str, by: Person) -> Contact:
    """`address` is an email address or an Apprise URL. Left empty, the stored one is kept."""
    service = service_of(address) if "://" in address else EMAIL
    if not service or not (address or contact.address):
        raise Refused("Apprise cannot use that address. Check it against the form that its service takes.")
    with acting(by, Role.ADMIN):
        if address:
            contact.address = encrypt(address)
            contact.service = service[:60]
            contact.address_saved_at = timezone.now()
        contact.save()
        recheck_ladder()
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
        recheck_ladder()
    return step


def remove_step(*, step: Step, by: Person) -> None:
    with acting(by, Role.ADMIN):
        step.delete()
        recheck_ladder()


def send_trial(*, to: Contact | Person, by: Person) -> PagerMessage:
    with acting(by, Role.ADMIN):
        if isinstance(to, Person) and not to.email:
            raise Refused("You have no email address to send a test to. Add one under Set-up.")
        return queue_page(key=f"trial.{uuid4()}", to=to, words=trial_words())


def set_fhir_server(*, url: str, token: str = "", record_number_system: str = "", by: Person) -> None:
    """An empty `url` turns sending off."""
    with acting(by, Role.ADMIN):
        settings = DeskSettings.objects.select_for_update().get_or_create(id=1)[0]
        settings.fhir_url, settings.fhir_saved_at = (encrypt(url), timezone.now()) if url else ("", None)
        settings.fhir_token = token and encrypt(token)
        settings.record_number_system = record_number_system
        settings.save()
