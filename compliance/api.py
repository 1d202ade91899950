"""Read-only on purpose: a signature takes a password at a page, so no token can launch anything."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from clinic.auth.roles import OVERSIGHT
from compliance.gate.agent_versions import find_agent_version
from compliance.gate.criteria import examine_gate
from compliance.gate.levels import examine_levels, highest
from compliance.models import Incident, Review


class CriterionSerializer(serializers.Serializer):
    name = serializers.CharField()
    state = serializers.CharField(help_text="`met`, `not_met`, or `no_data`, which does not block.")
    evidence = serializers.CharField()
    owner = serializers.CharField()
    at = serializers.DateTimeField(allow_null=True)


class GateSerializer(serializers.Serializer):
    fingerprint = serializers.CharField()
    go = serializers.BooleanField()
    approved = serializers.BooleanField(help_text="Whether an approval is in force, failing or not.")
    standing = serializers.CharField(help_text='Such as "Approved", "Approved, now failing" or "Refused".')
    level = serializers.CharField(allow_null=True)
    criteria = CriterionSerializer(many=True)


class GateViewSet(viewsets.ViewSet):
    roles = {"retrieve": OVERSIGHT}
    lookup_field = "key"

    @extend_schema(
        parameters=[OpenApiParameter("key", str, "path", description="As in its gate's address.")],
        responses=GateSerializer,
    )
    def retrieve(self, request: Request, key: str) -> Response:
        if not (agent_version := find_agent_version(key)):
            raise Http404
        gate = examine_gate(agent_version)
        level = highest(examine_levels(agent_version, gate)) or None
        answer = {
            "go": not gate.blockers,
            "approved": gate.standing.is_approved,
            "standing": str(gate.standing),
            "level": level,
            "criteria": gate.criteria,
        }
        return Response(GateSerializer({"fingerprint": agent_version.fingerprint, **answer}).data)


class IncidentSerializer(serializers.ModelSerializer):
    agent = serializers.CharField(source="system.slug")

    class Meta:
        model = Incident
        fields = ["id", "agent", "title", "serious", "opened_at", "due_on"]
        fields += ["cause", "fix", "fixed_in", "closed_at"]

    def to_representation(self, incident: Incident) -> dict[str, Any]:
        fields = super().to_representation(incident)
        words = incident.words_for(self.context["request"].user)
        return {name: words.get(name, value) for name, value in fields.items()}


class IncidentViewSet(mixins.ListModelMixin, viewsets.GenericViewSet):
    roles = {"list": OVERSIGHT}
    ordering = ("-id",)
    queryset = Incident.objects.select_related("system")
    serializer_class = IncidentSerializer


class RecurringReviewSerializer(serializers.ModelSerializer):
    name = serializers.CharField(source="cadence.name")
    owner = serializers.CharField(source="owner_name")

    class Meta:
        model = Review
        fields = ["id", "name", "owner", "due_on", "done_on"]


class ReviewViewSet(mixins.ListModelMixin, viewsets.GenericViewSet):
    roles = {"list": OVERSIGHT}
    ordering = ("-id",)
    queryset = Review.objects.select_related("cadence__person", "handed_to")
    serializer_class = RecurringReviewSerializer


router = SimpleRouter()
router.register("gates", GateViewSet, "api-gate")
router.register("incidents", IncidentViewSet, "api-incident")
router.register("reviews", ReviewViewSet, "api-review")
