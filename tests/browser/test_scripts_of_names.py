"""Names in any script are legible and in order, on pages and in PDFs."""

import pytest

from clinic.models import Location
from clinic.web import pdf
from intake.actions.staff_entry import enter_visit
from staffdesk.chart.summary import summary_of
from tests.support.browser import pdf_text
from tests.support.patient import entries

# Where each of these is first drawn, in the cell that holds the number. It may wrap at its hyphen.
LEFT_EDGES = """(groups) => {
  const cell = [...document.querySelectorAll("td")].find((one) => one.textContent.includes("555-0133"));
  return groups.map((group) => {
    const walker = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !walker.currentNode.data.includes(group));
    const range = new Range(), at = walker.currentNode.data.indexOf(group);
    range.setStart(walker.currentNode, at);
    range.setEnd(walker.currentNode, at + 1);
    const { top, left } = range.getBoundingClientRect();
    return [top, left];
  });
}"""


def entered(people, **typed):
    return enter_visit(
        location=Location.objects.get(), version=None, entries=entries(**typed), by=people.desk
    )


@pytest.mark.parametrize("name", ["محمد علي", "דוד כהן"])
def test_a_number_after_a_right_to_left_name_keeps_its_order(server, people, new_page, name):
    visit = entered(people, name=name, emergency_contact={"name": name, "phone": "202 555 0133"})
    page = new_page(server, person=people.desk)
    page.goto(f"/desk/visits/{visit.pk}/")
    edges = page.evaluate(LEFT_EDGES, ["202", "555", "0133"])
    assert edges == sorted(edges)
    # The text extractor reorders the bracket, though the page does not.
    assert "202) 555-0133" in pdf_text(summary_of(visit))


def test_a_sentence_runs_from_the_right_past_a_number_in_its_middle(server, people, new_page):
    visit = entered(people, reason="لا 555-0133 هو")
    page = new_page(server, person=people.desk)
    page.goto(f"/desk/visits/{visit.pk}/")
    first, second, start, end = page.evaluate(LEFT_EDGES, ["555", "0133", "لا", "هو"])
    assert end < first < second < start


def test_every_script_has_glyphs_and_a_character_with_none_is_said_to_be_missing(people, monkeypatch):
    rendered, render = [], pdf.render
    monkeypatch.setattr(pdf, "render", lambda html: rendered.append(render(html)) or rendered[-1])
    summary_of(entered(people, name="林美华 김민수", allergies="青霉素", reason="सिरदर्द ปวดหัว ራስ"))
    assert [missing for _, missing in rendered] == [set()]
    text = pdf_text(summary_of(entered(people, name="Ann \U0010fffd Lee")))
    assert "[U+10FFFD]" in text
    assert "no font for some characters" in text
