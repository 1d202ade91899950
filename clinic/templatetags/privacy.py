"""Built in, so that no template has to load them."""

from django import template

from clinic.releases import may_read, shown_to

register = template.Library()
register.filter(may_read)
register.filter(shown_to)
