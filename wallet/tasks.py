import logging
from contextlib import suppress

from celery import shared_task

from wallet.ledger import audit, expiry
from wallet.registry import providers
from wallet.store import errands
from wallet.store.calls import ProviderError
from wallet.store.incoming import reconciling
from wallet.store.passes import price_changes

logger = logging.getLogger(__name__)


@shared_task
def expire_lots() -> None:
    expiry.expire_lots()


@shared_task
def audit_wallets() -> None:
    """A broken ledger fails the task, and the worker logs each fault as an error."""
    audit.audit_wallets()


@shared_task
def run_errands() -> None:
    errands.run_errands()


@shared_task
def reconcile_payments() -> None:
    for fault in reconciling.reconcile_payments().faults:
        logger.warning("Could not reconcile %s", fault)


@shared_task
def keep_providers_ready() -> None:
    for provider in providers().values():
        if provider.is_on():
            with suppress(ProviderError):
                provider.keep_ready()


@shared_task
def tell_of_prices() -> None:
    price_changes.tell_of_list_prices()
