from toolkit.spreadsheets import as_csv
from tournaments.record import Record


def standings_csv(record: Record) -> bytes:
    figures = record.tournament.system.figures
    header = ("rank", "name", "points", *(each.heading for each in figures))
    rows = (
        (
            row.rank,
            (entry := record.entries[row.key]).player.name,
            row.points,
            *(None if (value := each.value(row)) is None else round(value, 4) for each in figures),
            entry.status,
            entry.seed,
            entry.place,
        )
        for row in record.table
    )
    return as_csv([(*header, "status", "seed", "final place"), *rows])
