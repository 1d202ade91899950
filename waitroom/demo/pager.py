"""The sample clinic's on-call contact is a webhook on the demo itself, so that its pages are really sent."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from clinic.credentials import decrypt
from staffdesk.actions.setup import save_contact
from staffdesk.models import Contact
from waitroom.demo.sample import person

NAME = "On call (a sample pager)"
PATH = "/demo/pager/"


@login_not_required
@csrf_exempt
@require_POST
def sample_pager(request: HttpRequest) -> HttpResponse:
    if not settings.DEMO:
        raise Http404
    return HttpResponse(status=204)


def point_pager_here() -> None:
    """The port may differ from the last start's. An address that a visitor has given is left alone."""
    contact = Contact.objects.filter(name=NAME).first() or Contact(name=NAME, hears_faults=False)
    if not contact.address or decrypt(contact.address).endswith(PATH):
        address = settings.ADDRESS_FILE.read_text().replace("http://", "json://") + PATH
        save_contact(contact=contact, address=address, by=person("admin"))
