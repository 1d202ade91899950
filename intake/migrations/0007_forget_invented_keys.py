"""An appointment with no id of the EHR's was given a random one, which would now read as a different id."""

from typing import Any

from django.db import migrations


def forget(apps: Any, schema_editor: Any) -> None:
    invented = r"^[0-9a-f]{12}4[0-9a-f]{3}[89ab][0-9a-f]{15}$"
    apps.get_model("intake", "Appointment").objects.filter(key__regex=invented).update(key="")


class Migration(migrations.Migration):
    dependencies = [("intake", "0006_schedule_imports")]
    operations = [migrations.RunPython(forget)]
