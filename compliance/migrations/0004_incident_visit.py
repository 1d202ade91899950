import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("compliance", "0003_hold_back_masked_reports"), ("intake", "0008_visits_out_of_order")]
    operations = [
        migrations.AddField(
            model_name="incident",
            name="visit",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="intake.visit"
            ),
        ),
    ]
