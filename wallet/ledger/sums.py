from typing import Any

from django.db.models import BigIntegerField, Func, QuerySet, Subquery
from django.db.models.functions import Coalesce


def sum_of(rows: QuerySet[Any], field: str) -> Coalesce:
    """A subquery for the sum of `field` over `rows`, which is 0 when there are none."""
    # Django's Sum would add a GROUP BY.
    total = Func(field, function="SUM", output_field=BigIntegerField())
    return Coalesce(Subquery(rows.order_by().values_list(total)), 0, output_field=BigIntegerField())
