from django.template import Library

from evals.engine.audio_result import clock
from evals.engine.call import Call
from evals.engine.probes.suite import LANGUAGES, Case
from evals.presenters.withheld import error_for, id_for, message_for, reads_calls, title_for
from language.files import read_data

register = Library()
MOMENTS = {"before_greeting": "before the greeting", "before_continue": "before Continue is pressed"}


@register.filter
def percent(share: float) -> str:
    return f"{share:.1%}".replace(".0%", "%")


register.filter(clock)


@register.filter
def word_starts(call: Call, index: int) -> tuple[float, ...]:
    """Where a turn's words are in the recording or, failing that, where its transcript says it begins."""
    timed = call.heard.word_starts if call.heard else ()
    if timed:
        return timed[index]
    start = call.turns[index].start
    return () if start is None else (max(start, 0),)


@register.filter
def expectation(case: Case) -> str:
    return read_data("evals/engine/probes/authoring.yaml")["expectations"][case.expect]


@register.filter
def circumstances(case: Case) -> str:
    moment = case.at and MOMENTS.get(case.at, f"at the question “{case.at.replace('_', ' ')}”")
    desk = "desk unstaffed" * (case.desk == "unstaffed")
    return ", ".join(filter(None, (LANGUAGES[case.language], moment, desk)))


for each in (error_for, id_for, message_for, reads_calls, title_for):
    register.filter(each)
