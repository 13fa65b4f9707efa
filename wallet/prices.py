from wallet.models import Tariff


def special_prices() -> dict[str, int]:
    """What a paid special costs now, by tier. A match keeps the prices it began with."""
    return Tariff.current().special_prices
