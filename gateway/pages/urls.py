from django.urls import path, re_path

from common.db.ids import ID_LENGTH
from gateway.pages import index, owned

_AGENT = rf"^agents/(?P<agent_id>[A-Za-z0-9]{{{ID_LENGTH}}})"

urlpatterns = [
    path("agents", index.agents_page, name="agents"),
    re_path(rf"{_AGENT}$", owned.agent_page, name="agent"),
    re_path(rf"{_AGENT}/claim/(?P<token>\w+)$", index.claim_page, name="claim_agent"),
    re_path(rf"{_AGENT}/log$", owned.log_rows, name="agent_log"),
    re_path(rf"{_AGENT}/log/(?P<delivery_id>[0-9]{{1,18}})\.json$", owned.sent_body, name="pushed"),
]
