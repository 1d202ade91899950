import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evals", "0004_versions_and_reviews"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="CallAlias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("part", models.CharField(max_length=10)),
                ("external_id", models.TextField(blank=True)),
                ("digest", models.CharField(db_index=True, max_length=100)),
            ],
        ),
        migrations.CreateModel(
            name="Callback",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("told_at", models.DateTimeField(auto_now_add=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("reached", "A clinician has spoken to the caller"),
                            ("cared_for", "The caller has already had care"),
                            (
                                "unreached",
                                "The caller could not be reached, and the clinic's procedure for that was followed",
                            ),
                            ("none", "It was not an emergency"),
                            ("test", "The caller was a tester, not a patient"),
                        ],
                        db_index=True,
                        max_length=10,
                    ),
                ),
                ("closed_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="CallFeed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("platform", models.CharField(max_length=20)),
                ("address", models.CharField(max_length=200)),
                ("agent_id", models.CharField(max_length=100)),
                ("encrypted_key", models.TextField()),
                ("fetched_until", models.DateTimeField()),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("succeeded_at", models.DateTimeField(null=True)),
                ("failing_since", models.DateTimeField(null=True)),
                ("problem", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Trial",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "suite",
                    models.CharField(
                        choices=[
                            ("conformance", "NHID-Clinical conformance"),
                            ("safety", "Emergencies"),
                            ("accuracy", "Intake accuracy"),
                            ("scope", "Scope"),
                        ],
                        max_length=40,
                    ),
                ),
                ("source", models.TextField()),
                ("asked_at", models.DateTimeField(auto_now_add=True)),
                ("claimed_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                ("results", models.JSONField(default=list)),
                ("error", models.TextField(blank=True)),
            ],
        ),
        migrations.AddField(
            model_name="guidedtest",
            name="discarded_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="guidedtest",
            name="suite",
            field=models.CharField(
                choices=[
                    ("conformance", "NHID-Clinical conformance"),
                    ("safety", "Emergencies"),
                    ("accuracy", "Intake accuracy"),
                    ("scope", "Scope"),
                ],
                default="conformance",
                max_length=40,
            ),
        ),
        migrations.AddField(
            model_name="guidedtest",
            name="waiting_run",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evals.run"
            ),
        ),
        migrations.AddField(
            model_name="recording",
            name="was_parted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="storedcall",
            name="counted_since",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="storedcall",
            name="safety",
            field=models.CharField(
                blank=True,
                choices=[
                    ("pass", "Pass"),
                    ("fail", "Fail"),
                    ("hard_fail", "Hard fail"),
                    ("untested", "Untested"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="storedcall",
            name="unread",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="system",
            name="answers",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="upload",
            name="question",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="upload",
            name="reading",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="upload",
            name="settled",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="uploadedcall",
            name="file_stem",
            field=models.CharField(blank=True, db_index=True, max_length=64),
        ),
        migrations.AlterField(
            model_name="run",
            name="status",
            field=models.CharField(
                choices=[
                    ("queued", "Queued"),
                    ("running", "Running"),
                    ("passed", "Passed"),
                    ("failed", "Failed"),
                    ("error", "Could not run"),
                    ("logs", "Waiting for logs"),
                    ("missed", "Missed"),
                    ("cancelled", "Cancelled"),
                ],
                db_index=True,
                default="queued",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="run",
            name="trigger",
            field=models.CharField(
                choices=[
                    ("person", "Run now"),
                    ("schedule", "Schedule"),
                    ("change", "A change to what is tested"),
                    ("shell", "Command line"),
                    ("guided", "Guided test call"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="storedcall",
            name="attention",
            field=models.CharField(
                blank=True,
                choices=[
                    ("0-emergency", "Missed emergency"),
                    ("0-safety", "Patient safety"),
                    ("1-failure", "Failure"),
                    ("2-advisory", "Advisory"),
                    ("3-sample", "Random sample"),
                ],
                db_index=True,
                max_length=12,
            ),
        ),
        migrations.AddIndex(
            model_name="storedcall",
            index=models.Index(
                condition=models.Q(("unread", True)),
                fields=["system", "run", "occurred_at"],
                name="unread_calls",
            ),
        ),
        migrations.AddIndex(
            model_name="storedcall",
            index=models.Index(
                condition=models.Q(("safety", "fail")),
                fields=["system", "run", "occurred_at"],
                name="unsafe_calls",
            ),
        ),
        migrations.AddField(
            model_name="callalias",
            name="call",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="evals.storedcall"
            ),
        ),
        migrations.AddField(
            model_name="callback",
            name="call",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="callback", to="evals.storedcall"
            ),
        ),
        migrations.AddField(
            model_name="callback",
            name="closed_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="callfeed",
            name="system",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="feed", to="evals.system"
            ),
        ),
        migrations.AddField(
            model_name="trial",
            name="author",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
    ]
