from django import template

from evals.presenters.withheld import error_for, id_for, message_for, reads_calls, title_for

register = template.Library()
for each in (error_for, id_for, message_for, reads_calls, title_for):
    register.filter(each)
