"""A single-elimination bracket. Seeds count from 1."""


def bracket_rounds(qualifiers: int) -> int:
    return max(qualifiers - 1, 0).bit_length()


def opening_seeds(qualifiers: int) -> list[tuple[int, int | None]]:
    """From the top of the bracket. Where it isn't full, the best seeds have no opponent."""
    order = [1]
    for _round in range(bracket_rounds(qualifiers)):
        order = [seed for best in order for seed in (best, 2 * len(order) + 1 - best)]
    return [
        (high, low if low <= qualifiers else None)
        for high, low in zip(order[::2], order[1::2], strict=False)
    ]
