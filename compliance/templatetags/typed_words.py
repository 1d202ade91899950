from django import template

from compliance.models import Incident, Signature

register = template.Library()
register.filter("words_for", Incident.words_for)
register.filter("statement_for", Signature.statement_for)
