from django import template

from compliance.models import Incident

register = template.Library()
register.filter("words_for", Incident.words_for)
