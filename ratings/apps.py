from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RatingsConfig(AppConfig):
    name = "ratings"
    verbose_name = _("Ratings")

    def ready(self) -> None:
        from matches.endings import Listener, listeners
        from matches.models import Series
        from matches.series import seating
        from ratings.judging import rate_match
        from ratings.reading import note_ratings

        listeners["ratings"] = Listener(list(Series.Kind), rate_match, only_if_rated=True)
        seating.connect(note_ratings)
