from tournaments.record import Record
from tournaments.sheets.writing import as_csv

HEADER = (
    *("rank", "name", "points", "strength of schedule", "head to head", "opponents buchholz"),
    *("status", "seed", "final place"),
)


def standings_csv(record: Record) -> bytes:
    rows = (
        (
            row.rank,
            (entry := record.entries[row.key]).player.name,
            row.points,
            row.strength_of_schedule,
            None if row.head_to_head is None else round(float(row.head_to_head), 4),
            round(float(row.opponents_buchholz), 4),
            entry.status,
            entry.seed,
            entry.place,
        )
        for row in record.table
    )
    return as_csv([HEADER, *rows])
