from django.apps import AppConfig
from django.db.models.signals import post_migrate


class CommonConfig(AppConfig):
    name = "common"

    def ready(self) -> None:
        from common.db.append_only import install_triggers
        from common.staff.groups import make_groups

        post_migrate.connect(install_triggers, sender=self)
        post_migrate.connect(make_groups, sender=self)
