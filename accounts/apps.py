from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("People")

    def ready(self) -> None:
        from allauth.account import signals
        from allauth.mfa.signals import authenticator_added

        from accounts import guests
        from accounts.players import make_house_bots
        from accounts.signing_in import addresses, lockout, recent_sign_in
        from accounts.signing_in.second_factor import note_setting_up

        signals.user_signed_up.connect(guests.claim_guest)
        signals.user_signed_up.connect(recent_sign_in.count_sign_up)
        user_logged_in.connect(guests.adopt_guests)
        signals.password_reset.connect(guests.drop_claims)
        signals.password_reset.connect(lockout.end_lockout)
        signals.email_added.connect(addresses.tell_of_addition)
        signals.email_removed.connect(addresses.tell_of_removal)
        authenticator_added.connect(note_setting_up)
        post_migrate.connect(make_house_bots, sender=self)
