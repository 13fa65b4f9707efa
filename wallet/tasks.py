from celery import shared_task

from wallet.ledger import audit, expiry


@shared_task
def expire_lots() -> None:
    expiry.expire_lots()


@shared_task
def audit_wallets() -> None:
    """A broken ledger fails the task, and the worker logs each fault as an error."""
    audit.audit_wallets()
