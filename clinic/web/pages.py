from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clinic.actions.rate_limits import TooMany
from clinic.exceptions import Refused


class FormRenderer(TemplatesSetting):
    form_template_name = "components/form.html"
    field_template_name = "components/field.html"


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Show a refused action as the form's error, so that what was typed is kept."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, ValidationError(str(refusal), type(refusal).__name__))


def form_page(
    request: HttpRequest, form: BaseForm, template: str = "components/form_page.html", **context: Any
) -> HttpResponse:
    status = 429 if form.has_error(NON_FIELD_ERRORS, TooMany.__name__) else 200
    return render(request, template, {"form": form, **context}, status=status)


def page_of(request: HttpRequest, rows: QuerySet) -> Page:
    return Paginator(rows, 50).get_page(request.GET.get("page"))
