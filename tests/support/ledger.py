import pytest

from wallet.ledger.audit import audit_wallets
from wallet.models import Transfer


@pytest.fixture(autouse=True)
def audited_ledger(db):
    """Import it into a conftest or a test module, and each test there ends with the audit."""
    yield
    audit_wallets()


def history(player):
    """The player's lines as (kind, amount), oldest first."""
    lines = Transfer.objects.filter(wallet=player.pk).order_by("id")
    return list(lines.values_list("kind", "amount"))
