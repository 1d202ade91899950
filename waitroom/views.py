from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from clinic.auth.roles import DESCRIPTIONS
from clinic.models import Person
from clinic.queries import current_clinic
from waitroom.context_processors import menu_for


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    if settings.DEMO:
        return render(request, "demo/welcome.html", {"roles": DESCRIPTIONS.items()})
    if not current_clinic():
        return render(request, "clinic/no_clinic.html")
    return first_page(request.user) if isinstance(request.user, Person) else redirect("sign_in")


def first_page(person: Person) -> HttpResponse:
    return redirect(menu_for(person)[0].url)
