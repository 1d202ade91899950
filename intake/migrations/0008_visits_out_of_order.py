from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("intake", "0007_forget_invented_keys")]
    operations = [
        migrations.AddIndex(
            model_name="visit",
            index=models.Index(
                condition=models.Q(
                    ("first_request_at__lte", models.F("disclosed_at")),
                    ("first_response_at__lte", models.F("disclosed_at")),
                    models.Q(
                        ("disclosed_at", None),
                        models.Q(("first_request_at", None), ("first_response_at", None), _negated=True),
                    ),
                    _connector="OR",
                ),
                fields=["source"],
                name="visits_out_of_order",
            ),
        ),
    ]
