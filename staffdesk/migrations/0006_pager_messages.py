from typing import Any

from django.db import migrations


def give_the_clinic_its_settings(apps: Any, schema_editor: Any) -> None:
    for settings in apps.get_model("staffdesk", "DeskSettings").objects.values(
        "logoff_minutes", "mail_url", "mail_saved_at"
    ):
        apps.get_model("clinic", "Clinic").objects.update(**settings)


class Migration(migrations.Migration):
    dependencies = [("clinic", "0005_mail_and_logoff"), ("staffdesk", "0005_nothing_to_enter")]
    operations = [
        migrations.RenameModel("Page", "PagerMessage"),
        migrations.RenameField("contact", "hears_faults", "receives_faults"),
        migrations.RunPython(give_the_clinic_its_settings),
        migrations.RemoveField(model_name="desksettings", name="logoff_minutes"),
        migrations.RemoveField(model_name="desksettings", name="mail_saved_at"),
        migrations.RemoveField(model_name="desksettings", name="mail_url"),
    ]
