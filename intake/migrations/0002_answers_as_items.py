import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("intake", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="answer",
            name="doubt",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="answer",
            name="items",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="answer",
            name="private_words",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="answer",
            name="released_by",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="answer",
            name="revision",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="answer",
            name="role",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="flag",
            name="private",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="scriptversion",
            name="signed_content",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="answer",
            name="status",
            field=models.CharField(
                choices=[
                    ("given", "Given"),
                    ("none", "None"),
                    ("not_sure", "Not sure"),
                    ("skipped", "Skipped"),
                    ("not_understood", "Not understood"),
                    ("not_asked", "Not asked"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("question", models.CharField(max_length=60)),
                ("made_at", models.DateTimeField()),
                (
                    "before",
                    models.JSONField(
                        default=dict,
                    ),
                ),
                ("after", models.JSONField(default=dict)),
                (
                    "consent",
                    models.JSONField(null=True),
                ),
                ("undone_at", models.DateTimeField(null=True)),
                (
                    "made_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "undone_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "visit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to="intake.visit",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddField(
            model_name="flag",
            name="correction",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="flags",
                to="intake.correction",
            ),
        ),
    ]
