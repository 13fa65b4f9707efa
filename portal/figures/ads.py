"""What became of each ad slot."""

from portal.figures.lines import Line, Measure, Sums, replace_shares
from wallet.models import AdSlot

GRANTED = "granted"
RELEASED = "released:"
# A slot lapses with no write, so the page tells those from the few that are live.
UNUSED = "unused"


def sum_slots(ids: set[int]) -> None:
    replace_shares(
        {
            f"slot:{slot.pk}": Sums([Line(Measure.ADS, slot.day, _fate(slot), slot.is_test)])
            for slot in AdSlot.objects.filter(pk__in=ids)
        }
    )


def _fate(slot: AdSlot) -> str:
    if slot.transfer_id:
        return GRANTED
    return f"{RELEASED}{slot.release_reason}" if slot.is_released else UNUSED
