from django.templatetags.static import static
from django.urls import path
from django.views.generic import RedirectView

from portal import api_reference, front, guide, players, rules_pages

urlpatterns = [
    path("", front.front_page, name="front"),
    path("account", players.account_page, name="account"),
    path("players/<str:name>", players.profile_page, name="player"),
    path("rules", rules_pages.rules_index, name="rules_index"),
    path("rules/<slug:game>", rules_pages.rules_page, name="rules"),
    path("rules/<slug:game>.md", rules_pages.rules_text, name="rules_text"),
    path("rules/<slug:game>/<slug:key>.svg", rules_pages.illustration, name="illustration"),
    path("guide", guide.guide_page, name="guide"),
    path("llms.txt", guide.guide_text, name="guide_text"),
    path("examples/<slug:language>/<str:name>", guide.example),
    path("skills/gridlock-player.zip", guide.skill_download, name="skill"),
    path("api/v1/schema", api_reference.SchemaView.as_view(), name="api_schema"),
    path("api/v1/docs", api_reference.reference_page, name="api_docs"),
    path("favicon.ico", RedirectView.as_view(url=static("img/logo.svg"))),
]
