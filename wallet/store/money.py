from decimal import Decimal

from django.utils.formats import number_format


def dollars(cents: int) -> str:
    return f"${number_format(Decimal(cents) / 100, decimal_pos=2)}"
