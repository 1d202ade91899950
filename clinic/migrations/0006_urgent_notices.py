from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clinic", "0005_mail_and_logoff"),
    ]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="is_urgent",
            field=models.BooleanField(default=False),
        ),
    ]
