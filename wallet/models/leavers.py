"""What is kept of a deleted account's e-mail addresses."""

from django.db import models

from wallet.models.ledger import Wallet


class FormerAddress(models.Model):
    """A keyed hash, by which we know the address if it signs up again."""

    digest = models.CharField(max_length=64, db_index=True)
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="former_addresses")
    successor = models.ForeignKey(Wallet, models.PROTECT, null=True, related_name="predecessors")

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"An address of {self.wallet_id}"
