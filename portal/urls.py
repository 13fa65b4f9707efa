from django.templatetags.static import static
from django.urls import include, path
from django.views.generic import RedirectView

from portal.account import merge_page, pages, profile_page
from portal.models import SitePage
from portal.pages import api_reference, front, guide, players, rules, site_pages

urlpatterns = [
    path("", front.front_page, name="front"),
    path("account", players.account_page, name="account"),
    path("account/profile", profile_page.edit_profile, name="account_profile"),
    path("account/export", pages.export_page, name="account_export"),
    path("account/delete", pages.delete_page, name="account_delete"),
    path("agents/<slug:agent_id>/delete", pages.delete_agent, name="delete_agent"),
    path("admin/merge/<slug:player_id>/", merge_page.merge_page, name="merge-accounts"),
    *(path(slug, site_pages.site_page, {"slug": slug}, name=slug) for slug in SitePage.Slug.values),
    path("players/<str:name>", players.profile_page, name="player"),
    path("", include("portal.friends.pages")),
    path("rules", rules.rules_index, name="rules_index"),
    path("rules/<slug:game>", rules.rules_page, name="rules"),
    path("rules/<slug:game>.md", rules.rules_text, name="rules_text"),
    path("rules/<slug:game>.txt", rules.plain_rules),
    path("rules/<slug:game>/<slug:key>.svg", rules.illustration, name="illustration"),
    path("", include("portal.learning.urls")),
    path("guide", guide.guide_page, name="guide"),
    path("llms.txt", guide.guide_text, name="guide_text"),
    path("examples/<slug:language>/<str:name>", guide.example),
    path("skills/gridlock-player.zip", guide.skill_download, name="skill"),
    path("api/v1/docs", api_reference.reference_page, name="api_docs"),
    path("favicon.ico", RedirectView.as_view(url=static("img/logo.svg"))),
]
