"""Local mode's queues. Kombu's own in-memory ones are polled, which costs CPU or else time."""

from kombu.transport import memory


class Channel(memory.Channel):
    def _get_many(self, queues: list[str], timeout: float | None = None) -> None:
        """Waits for a task. Each of the embedded workers has one queue."""
        (queue,) = queues
        self.connection._deliver(self._queue_for(queue).get(timeout=timeout), queue)


class Transport(memory.Transport):
    Channel = Channel
