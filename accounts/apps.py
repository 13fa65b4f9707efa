from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("People")

    def ready(self) -> None:
        from allauth.mfa.signals import authenticator_added

        from accounts.guests import adopt_guest
        from accounts.players import make_house_bots
        from accounts.second_factor import note_setting_up

        user_logged_in.connect(adopt_guest)
        authenticator_added.connect(note_setting_up)
        post_migrate.connect(make_house_bots, sender=self)
