from django.urls import path
from django.views.generic import TemplateView

_frame = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("", _frame, name="front"),
    path("play", _frame, name="play"),
    path("watch", _frame, name="watch"),
    path("account", _frame, name="account"),
    path("players/<str:name>", _frame, name="player"),
    path("rules", _frame, name="rules_index"),
    path("rules/<slug:game>", _frame, name="rules"),
]
