from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out


class NotificationsConfig(AppConfig):
    name = "notifications"

    def ready(self) -> None:
        from allauth.account import signals

        from accounts.guests import cleared_with_guests
        from accounts.lifecycle import deleting_players, exporters, merging_players
        from common.background.host_clock import time_skipped
        from notifications import devices, lifecycle, preferences

        for new_key in (user_logged_in, signals.password_changed, signals.password_set):
            new_key.connect(devices.follow_session)
        user_logged_in.connect(preferences.note_language)
        user_logged_out.connect(devices.end_with_session)
        signals.email_confirmed.connect(lifecycle.catch_up_with_address)
        merging_players.connect(lifecycle.merge_notifications)
        deleting_players.connect(lifecycle.erase_notifications)
        exporters["notifications"] = lifecycle.export_notifications
        cleared_with_guests.update(lifecycle.PERSONAL)
        time_skipped.connect(lifecycle.follow_clock_back)
