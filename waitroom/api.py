"""The API's routes, its OpenAPI description and its answer to a refused action."""

from typing import Any

from django.urls import path
from drf_spectacular.authentication import TokenScheme
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework import views
from rest_framework.response import Response

import compliance.api
import evals.api
import intake.api
import staffdesk.api
from clinic.exceptions import Refused

urlpatterns = [
    *intake.api.router.urls,
    *staffdesk.api.router.urls,
    *evals.api.router.urls,
    *compliance.api.router.urls,
    path("schema/", SpectacularAPIView.as_view(), name="api_schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api_schema"), name="api_docs"),
]


class BearerScheme(TokenScheme):
    target_class = "clinic.api.BearerAuthentication"
    name = "bearer"
    priority = 1


def explain_refusals(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refused):
        return Response({"detail": str(error)}, status=409)
    return views.exception_handler(error, context)
