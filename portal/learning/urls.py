from django.urls import path

from portal.learning import api, pages

urlpatterns = [
    path("learn", pages.index_page, name="learn_index"),
    path("learn/<slug:game>", pages.lesson_page, name="learn"),
    path("learn/<slug:game>/<slug:slug>", pages.lesson_page, name="lesson"),
    path("api/v1/lessons/<slug:game>/<slug:slug>/move", api.MoveView.as_view()),
    path("api/v1/lessons/<slug:game>/<slug:slug>/preview", api.PreviewView.as_view()),
]
