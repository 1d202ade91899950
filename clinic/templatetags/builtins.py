"""Built in, so that no template has to load them."""

from django import template
from django.forms import BoundField
from django.utils.html import format_html

from clinic.auth.releases import may_read, shown_to
from clinic.web.revisions import GUARD, guard_for
from clinic.web.uploads import FileField, FilesField, keep

register = template.Library()


@register.simple_tag(takes_context=True)
def guard(context: template.Context) -> str:
    """Goes in every form that changes shared data, in place of `{% csrf_token %}`."""
    hidden = '<input type="hidden" name="{}" value="{}">'
    return format_html(
        hidden * 2, "csrfmiddlewaretoken", context["csrf_token"], GUARD, guard_for(context["request"])
    )


@register.filter
def kept_files(field: BoundField) -> list[tuple[str, str]]:
    """The name and ticket of each usable file that came with a form which is now being shown again."""
    if not isinstance(field.field, FileField) or not field.form.files:
        return []
    files = field.data if isinstance(field.field, FilesField) else [field.data]
    return [(file.name, keep(file)) for file in files if field.field.accepts(file)]


register.filter(may_read)


register.filter(shown_to)
