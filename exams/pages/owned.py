"""An owner starts and stops an exam from their agent's page."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.credentials.identity import signed_in
from common.db.ids import could_be_id
from common.errors import Refusal, malformed
from exams.running import controls
from gateway.agents import owned_agent
from ratings.pools import POOLS
from toolkit.exam import FEWEST_GAMES, MOST_GAMES, USUAL_GAMES


class ExamForm(forms.Form):
    prefix = "exam"

    game = forms.ChoiceField(
        label=gettext_lazy("Game"),
        choices=lambda: [(key, pool.title) for key, pool in POOLS.items()],
    )
    games = forms.IntegerField(
        label=gettext_lazy("How many games"),
        min_value=FEWEST_GAMES,
        max_value=MOST_GAMES,
        step_size=2,
        initial=USUAL_GAMES,
    )


@require_POST
@login_required
def start_or_stop(request: HttpRequest, agent_id: str) -> HttpResponse:
    owner = signed_in(request)
    agent, form = owned_agent(owner, agent_id), ExamForm(request.POST)
    try:
        if could_be_id(exam_id := request.POST.get("stop", "")):
            controls.stop_exam(exam_id, owner)
            return redirect("exam", exam_id)
        if not form.is_valid():
            message = _("Choose a game, and an even number of games from %(fewest)d to %(most)d.")
            raise malformed(message % {"fewest": FEWEST_GAMES, "most": MOST_GAMES})
        chosen = form.cleaned_data
        return redirect(controls.start_exam(agent.pk, chosen["game"], chosen["games"], by=owner))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("agent", agent.pk)
