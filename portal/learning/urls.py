from django.urls import path

from portal.learning import pages

urlpatterns = [
    path("learn", pages.index_page, name="learn_index"),
    path("learn/<slug:game>", pages.lesson_page, name="learn"),
    path("learn/<slug:game>/<slug:slug>", pages.lesson_page, name="lesson"),
]
