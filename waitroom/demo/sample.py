"""The demo's invented people and stories."""

from clinic.models import Person
from language.files import read_data

SAMPLE = read_data("waitroom/demo/sample.yaml")
STORY = read_data("waitroom/demo/history.yaml")
HISTORY_TABLET = "Front counter"
PASSWORD = SAMPLE["password"]


def person(username: str) -> Person:
    return Person.objects.get(username=username)
