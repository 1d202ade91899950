"""The live board's lists, and search. Each takes the same number of queries however long it is."""

import re
from datetime import timedelta

from django.db.models import Count, Exists, Expression, F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, Replace
from django.utils import timezone

from clinic.models import Person
from intake.models import Escalation, Flag, Visit
from intake.queries import visits_for
from language.folding import fold

# Nobody is still in the waiting room after this long, even if the desk never called them in.
LONGEST_WAIT = timedelta(hours=12)
UNDO_SHOWN_FOR = timedelta(minutes=10)


def listed_visits(person: Person) -> QuerySet[Visit]:
    flags = Flag.objects.filter(visit=OuterRef("pk")).order_by().values("visit")
    unsettled = flags.annotate(total=Count("pk", filter=Q(settled_at=None))).values("total")
    rows = visits_for(person).select_related("tablet", "location", "taken_over_by", "appointment", "handover")
    return rows.defer("state").annotate(open_flags=Coalesce(Subquery(unsettled), 0))


def rows_of(person: Person, visits: QuerySet[Visit]) -> list[Visit]:
    """Reads one slice of a list. The ids come first, so that nothing is joined to the rows that it skips."""
    ids = list(visits.values_list("pk", flat=True))
    found = listed_visits(person).in_bulk(ids)
    return [found[pk] for pk in ids]


def checking_in(person: Person) -> QuerySet[Visit]:
    at_a_tablet = Visit.objects.filter(on_screen_until__gt=timezone.now()).order_by().values("pk")
    unfinished = Q(end_reason="") | Q(taken_over_by__isnull=False)
    return visits_for(person).filter(unfinished, pk__in=at_a_tablet).order_by("started_at")


def waiting(person: Person) -> QuerySet[Visit]:
    """Everyone who finished or gave a name, and is not known to have gone in or gone home."""
    recent = visits_for(person).filter(ended_at__gt=timezone.now() - LONGEST_WAIT)
    here = recent.filter(handover__called_in_at=None, handover__left_at=None)
    went_home = Escalation.objects.filter(visit=OuterRef("pk"), outcome=Escalation.Outcome.LEFT)
    # Two people can share a name, so with no birth date only the same tablet's next try counts.
    later = Visit.objects.filter(
        started_at__gt=OuterRef("started_at"),
        location=OuterRef("location"),
        search_name=OuterRef("search_name"),
    )
    started_over = Exists(later.filter(date_of_birth=OuterRef("date_of_birth"))) | (
        Q(date_of_birth=None) & Exists(later.filter(tablet=OuterRef("tablet")))
    )
    unfinished = ~Q(search_name="") & ~started_over & ~Exists(went_home)
    return here.filter(Q(end_reason="completed") | unfinished).order_by("ended_at")


def just_gone(person: Person) -> QuerySet[Visit]:
    """Those lately marked as called in or gone, so that a slip can be undone."""
    lately = timezone.now() - UNDO_SHOWN_FOR
    recent = visits_for(person).filter(ended_at__gt=timezone.now() - LONGEST_WAIT)
    gone = recent.alias(gone_at=Coalesce("handover__called_in_at", "handover__left_at"))
    return gone.filter(gone_at__gt=lately).order_by("-gone_at")


def not_in_chart(person: Person) -> QuerySet[Visit]:
    """Newest first, so that today's work is never hidden behind a backlog."""
    ended = visits_for(person).filter(ended_at__isnull=False, in_chart=False)
    return ended.exclude(search_name="").order_by("-ended_at")


def search(person: Person, text: str) -> QuerySet[Visit]:
    """By Reference ID, with or without its dashes, or by parts of a name in any order and without accents."""
    code = re.sub(r"[\W_]", "", text).upper()
    if referred := Escalation.objects.filter(reference=f"{code[:2]}-{code[2:5]}-{code[5:]}").first():
        return visits_for(person).filter(pk=referred.visit_id)
    words = [Q(joined__contains=word) for word in re.findall(r"\w+", fold(text))]
    # So that "obrien" finds O'Brien, and "smithjones" Smith-Jones.
    joined: Expression | F = F("search_name")
    for mark in "'’-":
        joined = Replace(joined, Value(mark), Value(""))
    return visits_for(person).alias(joined=joined).filter(*words) if words else Visit.objects.none()
