from django.db.models import QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import renderers, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from clinic.api import person_of
from clinic.auth.permissions import record_opening
from clinic.auth.roles import FRONT_DESK
from intake.models import Visit
from intake.queries import visits_for
from staffdesk.actions.handover import mark_entered, send_to_chart
from staffdesk.chart.bundle import FHIR_JSON, bundle_of
from staffdesk.models import Delivery, Handover


class FhirRenderer(renderers.JSONRenderer):
    media_type = FHIR_JSON
    format = "fhir"


class DeliverySerializer(serializers.ModelSerializer):
    status = serializers.CharField()

    class Meta:
        model = Delivery
        fields = ["visit", "status", "attempts", "requested_at"]


class HandoverSerializer(serializers.ModelSerializer):
    entered_by = serializers.CharField(source="entered_by.username")

    class Meta:
        model = Handover
        fields = ["visit", "entered_by", "entered_at"]


class ChartViewSet(viewsets.GenericViewSet):
    roles = {"fhir": FRONT_DESK, "send": FRONT_DESK, "entered": FRONT_DESK}
    queryset = Visit.objects.none()

    def get_queryset(self) -> QuerySet[Visit]:
        return visits_for(person_of(self.request))

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True, renderer_classes=[FhirRenderer, renderers.JSONRenderer])
    def fhir(self, request: Request, pk: str) -> Response:
        """The visit as a FHIR R4 transaction bundle. Reading it is audited."""
        visit = self.get_object()
        record_opening(visit, by=person_of(request))
        return Response(bundle_of(visit))

    @extend_schema(request=None, responses={202: DeliverySerializer})
    @action(detail=True, methods=["post"])
    def send(self, request: Request, pk: str) -> Response:
        """Queues the bundle for the clinic's FHIR server."""
        delivery = send_to_chart(visit=self.get_object(), by=person_of(request))
        return Response(DeliverySerializer(delivery).data, status=202)

    @extend_schema(request=None, responses=HandoverSerializer)
    @action(detail=True, methods=["post"])
    def entered(self, request: Request, pk: str) -> Response:
        """Marks the visit as entered in the chart."""
        return Response(HandoverSerializer(mark_entered(visit=self.get_object(), by=person_of(request))).data)


router = SimpleRouter()
router.register("visits", ChartViewSet, "api-chart")
