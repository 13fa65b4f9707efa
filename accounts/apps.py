from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("People")

    def ready(self) -> None:
        from accounts.guests import adopt_guest
        from accounts.players import make_house_bots

        user_logged_in.connect(adopt_guest)
        post_migrate.connect(make_house_bots, sender=self)
