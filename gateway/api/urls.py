"""The long poll, agents/me/turns, is not here: the ASGI router hands it to gateway.polling."""

from django.urls import path

from gateway.api import views

urlpatterns = [
    path("agents/register", views.RegisterView.as_view()),
    path("agents/rotate-key", views.RotateKeyView.as_view()),
    path("agents/rotate-secret", views.RotateSecretView.as_view()),
    path("agents/me", views.OwnAgentView.as_view()),
    path("agents/me/deliveries", views.DeliveriesView.as_view()),
    path("agents/me/ping", views.PingView.as_view()),
    path("agents/<slug:agent_id>", views.AgentView.as_view()),
]
