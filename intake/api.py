from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field, extend_schema_view
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from clinic.api import person_of
from clinic.auth.permissions import record_opening
from clinic.auth.roles import EVERYONE, FRONT_DESK
from intake.actions.escalations import acknowledge_escalation, resolve_escalation
from intake.models import Answer, Escalation, Flag, Visit
from intake.queries import escalations_for, visits_for


class EscalationSerializer(serializers.ModelSerializer):
    location = serializers.CharField(source="visit.location.name")
    tablet = serializers.CharField(source="visit.tablet.name", allow_null=True)
    acknowledged_by = serializers.CharField(source="acknowledged_by.username", allow_null=True)

    class Meta:
        model = Escalation
        fields = [
            *["reference", "kind", "status", "visit", "location", "tablet", "callback", "raised_at"],
            *["acknowledged_by", "acknowledged_at", "resolved_at", "outcome"],
        ]


class ResolutionSerializer(serializers.Serializer):
    outcome = serializers.ChoiceField(Escalation.Outcome.choices)


class AnswerSerializer(serializers.ModelSerializer):
    """Private words are in no field until a nurse releases them. They are then `released_words`."""

    value = serializers.CharField()
    items = serializers.ListField(child=serializers.DictField(child=serializers.CharField()), source="rows")
    withheld = serializers.BooleanField()
    released_words = serializers.CharField()

    class Meta:
        model = Answer
        fields = ["question", "status", "value", "words", "items", "withheld", "released_words"]


class FlagSerializer(serializers.ModelSerializer):
    class Meta:
        model = Flag
        fields = ["question", "reason"]


class VisitSerializer(serializers.ModelSerializer):
    location = serializers.CharField(source="location.name")
    script_version = serializers.IntegerField(source="version.number", allow_null=True)
    tier1 = serializers.DictField(child=serializers.CharField(allow_null=True))

    class Meta:
        model = Visit
        fields = ["id", "source", "location", "language", "script_version", "started_at", "ended_at", "tier1"]


class VisitDetailSerializer(VisitSerializer):
    answers = AnswerSerializer(many=True)
    flags = serializers.SerializerMethodField()

    class Meta(VisitSerializer.Meta):
        fields = [*VisitSerializer.Meta.fields, "answers", "flags"]

    @extend_schema_field(FlagSerializer(many=True))
    def get_flags(self, visit: Visit) -> Any:
        return FlagSerializer(visit.flags.filter(settled_at=None), many=True).data


@extend_schema_view(
    list=extend_schema(parameters=[OpenApiParameter("status", enum=Escalation.Status.values)])
)
class EscalationViewSet(viewsets.ReadOnlyModelViewSet):
    """Emergencies and requests for a person at your locations, newest first. No patient's words are given."""

    roles = {"list": EVERYONE, "retrieve": EVERYONE, "acknowledge": FRONT_DESK, "resolve": FRONT_DESK}
    queryset = Escalation.objects.none()
    serializer_class = EscalationSerializer
    lookup_field = "reference"
    ordering = ("-id",)

    def get_queryset(self) -> QuerySet[Escalation]:
        rows = escalations_for(person_of(self.request))
        if status := self.request.query_params.get("status"):
            rows = rows.filter(
                status=serializers.ChoiceField(Escalation.Status.values).run_validation(status)
            )
        return rows.select_related("visit__location", "visit__tablet", "acknowledged_by")

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def acknowledge(self, request: Request, reference: str) -> Response:
        escalation = acknowledge_escalation(escalation=self.get_object(), by=person_of(request))
        return Response(EscalationSerializer(escalation).data)

    @extend_schema(request=ResolutionSerializer)
    @action(detail=True, methods=["post"])
    def resolve(self, request: Request, reference: str) -> Response:
        escalation = self.get_object()
        resolution = ResolutionSerializer(data=request.data)
        resolution.is_valid(raise_exception=True)
        escalation = resolve_escalation(escalation=escalation, **resolution.data, by=person_of(request))
        return Response(EscalationSerializer(escalation).data)


class VisitViewSet(viewsets.ReadOnlyModelViewSet):
    """Visits at your locations with their Tier 1 records. Opening one gives its answers, and is audited."""

    roles = {"list": EVERYONE, "retrieve": FRONT_DESK}
    queryset = Visit.objects.none()
    serializer_class = VisitSerializer
    ordering = ("-started_at",)

    def get_queryset(self) -> QuerySet[Visit]:
        return (
            visits_for(person_of(self.request))
            .select_related("location", "version")
            .defer("version__content")
        )

    @extend_schema(responses=VisitDetailSerializer)
    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        visit = self.get_object()
        record_opening(visit, by=person_of(request))
        return Response(VisitDetailSerializer(visit).data)


router = SimpleRouter()
router.register("escalations", EscalationViewSet, "api-escalation")
router.register("visits", VisitViewSet, "api-visit")
