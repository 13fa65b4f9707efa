"""/agents: a person's agents, and how to get another by registering or claiming it."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.credentials.identity import signed_in
from accounts.models import Agent, Player
from accounts.signing_in import turnstile
from common.errors import Refusal
from gateway import agents
from gateway.pages.forms import RegistrationForm


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def agents_page(request: HttpRequest) -> HttpResponse:
    person = request.user if isinstance(request.user, Player) else None
    status = 200
    form = RegistrationForm(request.POST if request.method == "POST" else None, picked={})
    if form.is_bound:
        status = 400
        try:
            if form.is_valid():
                return _register(request, form, person)
        except ValidationError as error:
            form.add_error(None, error)
        except Refusal as refusal:
            form.add_error("name" if "suggestion" in refusal.details else None, refusal.message)
            status = refusal.status
    owned = Agent.objects.filter(player__owner=person, player__is_active=True) if person else None
    context = {
        "form": form,
        "person": person,
        "agents": owned.select_related("player").order_by("player__date_joined") if owned else [],
        "site_url": settings.GRIDLOCK_URL,
    }
    return render(request, "gateway/agents.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def claim_page(request: HttpRequest, agent_id: str, token: str) -> HttpResponse:
    person, agent = signed_in(request), agents.agent_to_claim(agent_id, token)
    if request.method == "POST" and agent.player.owner_id != person.pk:
        try:
            turnstile.check_visitor(request, "register-agent")
        except ValidationError as error:
            messages.error(request, error.messages[0])
        else:
            agent = agents.claim_agent(person, agent_id, token)
            messages.success(request, _("%(name)s is yours.") % {"name": agent.player.name})
    if agent.player.owner_id == person.pk:
        return redirect("agent", agent.pk)
    return render(request, "gateway/claim.html", {"agent": agent})


def _register(request: HttpRequest, form: RegistrationForm, person: Player | None) -> HttpResponse:
    turnstile.check_visitor(request, "register-agent")
    registered = agents.register_agent(
        form.cleaned_data["name"],
        form.given(),
        remote_address=request.META.get("REMOTE_ADDR", ""),
        owner=person,
    )
    # No redirect: the key would have to be stored in clear to outlive this request.
    context = {
        "agent": registered.agent,
        "api_key": registered.api_key,
        "webhook_secret": registered.agent.webhook_secret,
        "claim_url": agents.claim_url(registered.agent),
        "site_url": settings.GRIDLOCK_URL,
    }
    return render(request, "gateway/secrets.html", context)
