"""Workers for `watch`, which are ready before they are needed."""

from collections.abc import Sequence

from gradlings.runner.launcher import Launcher, Process

_SPARES = 2  # A failure is confirmed in a second worker.


class EagerLauncher(Launcher):
    def __init__(self) -> None:
        super().__init__()
        self._spares: list[Process] = []
        self._spares_preload: Sequence[str] = ()

    def get_ready(self, preload: Sequence[str]) -> None:
        """Do the slow imports now. Where workers can't be forked, that means starting them."""
        self.warm(preload)
        if preload != self._spares_preload:
            self._drop_spares()
            self._spares_preload = preload
        while not self.forks and len(self._spares) < _SPARES:
            with self._lock:  # The save that interrupts is the very one that they wait for.
                self._spares.append(spare := super().start(preload, ""))
                self._sockets.discard(spare.channel)

    def start(self, preload: Sequence[str], workdir: str, confined: bool = False) -> Process:
        if not self._spares or preload != self._spares_preload:
            return super().start(preload, workdir, confined)
        with self._lock:
            self.raise_if_interrupted()
            self._sockets.add(self._spares[0].channel)
        return self._spares.pop(0)

    def close(self) -> None:
        self._drop_spares()
        super().close()

    def _drop_spares(self) -> None:
        while self._spares:
            spare = self._spares.pop()
            spare.end()
            spare.channel.close()
