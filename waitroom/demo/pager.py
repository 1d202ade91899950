"""The sample clinic's on-call contact is a webhook on the demo itself, so that its pages are really sent."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from clinic.credentials import decrypt
from staffdesk.actions.setup import save_contact
from staffdesk.models import Contact
from waitroom.demo.sample import person

NAME = "On call (a sample pager)"
PATH = "/demo/pager/"


def point_pager_here() -> None:
    """The port may differ from the last start's. An address that a visitor has given is left alone."""
    contact = Contact.objects.filter(name=NAME).first() or Contact(name=NAME, hears_faults=False)
    if not contact.address or decrypt(contact.address).endswith(PATH):
        address = settings.ADDRESS_FILE.read_text().replace("http://", "json://") + PATH
        save_contact(contact=contact, address=address, by=person("admin"))


def take_pages(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable:
    def middleware(request: HttpRequest) -> HttpResponse:
        return HttpResponse(status=204) if settings.DEMO and request.path == PATH else get_response(request)

    return middleware
