from dataclasses import asdict
from io import BytesIO
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from clinic.api import person_of
from clinic.auth.roles import EVERYONE, OVERSIGHT
from clinic.web.body_limits import takes_up_to
from evals.actions.runs import cancel_run, probe_vendor_now, run_now
from evals.actions.systems import MANAGERS, refuse_ours
from evals.actions.uploads import receive_calls
from evals.models import Run, StoredCall, System
from evals.presenters.withheld import error_for, id_for, rows_for
from evals.queries import production_calls


class RunSerializer(serializers.ModelSerializer):
    system = serializers.CharField(source="system.slug")
    started_by = serializers.CharField(source="started_by.username", allow_null=True)
    tests = serializers.SerializerMethodField()
    error = serializers.SerializerMethodField()

    class Meta:
        model = Run
        fields = [
            *["id", "system", "suite", "suite_hash", "script_version", "system_version", "fingerprint"],
            *["engine", "trigger", "started_by", "status"],
            *["progress", "error", "queued_at", "finished_at", "tests"],
        ]

    def get_tests(self, run: Run) -> dict[str, Any]:
        return {key: row.model_dump() for key, row in rows_for(run, self.context["request"].user).items()}

    def get_error(self, run: Run) -> str:
        return error_for(run, self.context["request"].user)


class RunRequestSerializer(serializers.Serializer):
    system = serializers.SlugRelatedField(
        slug_field="slug", queryset=System.objects.all(), default=None, help_text="By default, our assistant."
    )
    script_version = serializers.IntegerField(default=None, help_text="By default, the live version.")


class CallSerializer(serializers.ModelSerializer):
    id = serializers.SerializerMethodField(
        help_text=(
            "The vendor's id. One that could name a patient is given only to compliance officers, "
            "and others get `#NUMBER`."
        )
    )

    class Meta:
        model = StoredCall
        fields = ["id", "occurred_at", "judged_at", "verdicts", "safety", "unread", "overruled"]

    def get_id(self, call: StoredCall) -> str:
        return id_for(call, self.context["request"].user)


class ReceiptSerializer(serializers.Serializer):
    calls = serializers.IntegerField()
    new_calls = serializers.IntegerField()
    recordings = serializers.IntegerField()
    problems = serializers.ListField(child=serializers.CharField())


class RunViewSet(viewsets.ReadOnlyModelViewSet):
    """Test runs, newest first. POST queues an agent's suites."""

    roles = {"list": EVERYONE, "retrieve": EVERYONE, "create": OVERSIGHT, "cancel": OVERSIGHT}
    queryset = Run.objects.select_related("system", "started_by")
    serializer_class = RunSerializer
    ordering = ("-id",)

    @extend_schema(request=RunRequestSerializer, responses={202: RunSerializer(many=True)})
    def create(self, request: Request) -> Response:
        wanted = RunRequestSerializer(data=request.data)
        wanted.is_valid(raise_exception=True)
        system = wanted.validated_data["system"]
        by = person_of(request)
        if system and not system.is_ours:
            runs = probe_vendor_now(system=system, by=by)
        else:
            runs = run_now(number=wanted.validated_data["script_version"], by=by)
        return Response(self.get_serializer(runs, many=True).data, status=202)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        cancel_run(run=self.get_object(), by=person_of(request))
        return Response(self.get_serializer(self.get_object()).data)


@takes_up_to(megabytes=20, signed_in=False)
class CallViewSet(mixins.ListModelMixin, viewsets.GenericViewSet):
    """An agent's production calls. POST takes one call, a list or JSON Lines, and judges them later."""

    roles = {"list": OVERSIGHT, "create": MANAGERS}
    queryset = StoredCall.objects.none()
    serializer_class = CallSerializer
    ordering = ("-id",)

    def get_queryset(self) -> QuerySet[StoredCall]:
        return production_calls(get_object_or_404(System, slug=self.kwargs["system"])).defer(
            "content", "result"
        )

    @extend_schema(request=OpenApiTypes.OBJECT, responses={202: ReceiptSerializer, 400: ReceiptSerializer})
    def create(self, request: Request, system: str) -> Response:
        agent = get_object_or_404(System, slug=system)
        refuse_ours(agent)
        receipt = receive_calls(agent, BytesIO(request.body), "request")
        return Response(asdict(receipt), status=202 if receipt.calls or receipt.recordings else 400)


router = SimpleRouter()
router.register("runs", RunViewSet, "api-run")
router.register(r"systems/(?P<system>[\w-]+)/calls", CallViewSet, "api-call")
