from django.template.loader import render_to_string

from clinic.models import Clinic
from clinic.web.pdf import render_pdf
from intake.models import Visit
from staffdesk.chart.record import ChartRecord
from staffdesk.presenters.answers import shown_to_staff

# These are never shortened to fit the page.
IN_FULL = ("allergies", "allergy_reactions", "medications")
LONGEST = 240
SHORTENED = "… (shortened: the rest is in Waitroom)"


def summary_of(visit: Visit) -> bytes:
    record = ChartRecord(visit)
    rows = [
        {
            "label": answer.label,
            "text": _fitted(answer.role, shown_to_staff(visit, answer)),
            "note": answer.note,
            "important": answer.role in IN_FULL,
            "unchecked": answer.question in record.unchecked,
            "corrected_by": answer.corrected_by,
        }
        for answer in record.answers
        # The name is the page's heading, and needs a row only to carry a mark.
        if answer.role != "name" or answer.question in record.unchecked or answer.corrected_by or answer.note
    ]
    length = sum(len(f"{row['text']}{row['note']}") + 100 for row in rows)
    context = {
        "visit": visit,
        "clinic": Clinic.objects.get(),
        "rows": rows,
        "allergies_asked": "allergies" in record.by_role,
        "alerts": visit.escalations.filter(kind="emergency", silent=False),
        "size": "roomy" if length < 3200 else "tight" if length < 5500 else "tightest",
    }
    return render_pdf(render_to_string("staffdesk/summary.html", context))


def _fitted(role: str, text: str) -> str:
    return text if role in IN_FULL or len(text) <= LONGEST else text[:LONGEST] + SHORTENED
