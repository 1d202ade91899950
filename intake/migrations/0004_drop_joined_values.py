from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("intake", "0003_convert")]

    operations = [
        migrations.RemoveField(model_name="answer", name="choice"),
        migrations.RemoveField(model_name="answer", name="value"),
    ]
