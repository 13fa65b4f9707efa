from tests.support.ledger import audited_ledger  # noqa: F401
