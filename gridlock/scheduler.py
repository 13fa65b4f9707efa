from datetime import UTC, datetime
from typing import Any

from celery.beat import Scheduler


class SteadyScheduler(Scheduler):
    """Celery's own would send nothing until a clock that was set back had caught up again."""

    _ticked_at = datetime.min.replace(tzinfo=UTC)

    def adjust(self, n: Any, drift: float = 0) -> Any:
        """Celery's own wakes 10 ms before each task is due, and spins until it is."""
        return n

    def tick(self, *args: Any, **options: Any) -> Any:
        now = self.app.now()
        if now < self._ticked_at:
            for entry in self.schedule.values():
                entry.last_run_at = min(entry.last_run_at or now, now)
            self.populate_heap()
        self._ticked_at = now
        return super().tick(*args, **options)
