"""What the demo answers by itself: its progress page, and the webhook that is its on-call contact."""

from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clinic.auth.credentials import decrypt
from staffdesk.actions.setup import save_contact
from staffdesk.models import Contact
from waitroom.demo.sample import person

NAME = "On call (a sample pager)"
PATH = "/demo/pager/"


@dataclass
class Progress:
    step: str = "Starting"
    share: float = 0.0
    done: bool = False
    problem: str = ""


PROGRESS = Progress()


def show_progress(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable:
    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.DEMO and not PROGRESS.done and request.path != "/healthz":
            status = 200 if request.path == "/" else 503
            return render(request, "demo/progress.html", {"progress": PROGRESS}, status=status)
        return get_response(request)

    return middleware


def point_pager_here() -> None:
    """The port may differ from the last start's. An address that a visitor has given is left alone."""
    contact = Contact.objects.filter(name=NAME).first() or Contact(name=NAME, receives_faults=False)
    if not contact.address or decrypt(contact.address).endswith(PATH):
        address = settings.ADDRESS_FILE.read_text().replace("http://", "json://") + PATH
        save_contact(contact=contact, address=address, by=person("admin"))


def take_pages(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable:
    def middleware(request: HttpRequest) -> HttpResponse:
        return HttpResponse(status=204) if settings.DEMO and request.path == PATH else get_response(request)

    return middleware
