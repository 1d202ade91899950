from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from clinic.actions.rate_limits import BAD_WEBHOOKS, WEBHOOKS, TooMany
from clinic.auth.credentials import decrypt
from clinic.auth.known_browsers import network_of
from clinic.web.body_limits import takes_up_to
from evals.actions.calls import store_call
from evals.engine.importers.webhooks import BadSignature, read_webhook, verify_signature
from evals.models import System


@takes_up_to(megabytes=20, signed_in=False)
@login_not_required
@csrf_exempt
@require_POST
def webhook(request: HttpRequest, slug: str) -> JsonResponse:
    system = System.objects.filter(slug=slug).exclude(platform="").first()
    if not system:
        return JsonResponse({"detail": "No agent takes webhooks at this address."}, status=404)
    try:
        _admit(request, system)
        call = read_webhook(system.platform, request.body)
    except TooMany as limit:
        return JsonResponse({"detail": str(limit)}, status=429, headers={"Retry-After": str(limit.seconds)})
    except ValueError as error:
        return JsonResponse({"detail": str(error)}, status=401 if isinstance(error, BadSignature) else 400)
    if call:
        store_call(system=system, call=call)
    # ElevenLabs counts anything but 200 as a failure.
    return JsonResponse({"stored": call is not None})


def _admit(request: HttpRequest, system: System) -> None:
    """Forgeries are counted against their own network, so that they cannot use up the vendor's allowance."""
    forgeries = BAD_WEBHOOKS.on(system.pk, network_of(request))
    forgeries.check()
    secret = decrypt(system.encrypted_secret)
    try:
        verify_signature(
            system.platform, headers=request.headers, body=request.body, secret=secret, now=timezone.now()
        )
    except BadSignature:
        forgeries.count()
        raise
    WEBHOOKS.on(system.pk).count()
