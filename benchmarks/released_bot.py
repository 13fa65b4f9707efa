"""An earlier commit's `strong` as a contestant. Its engine runs in a process of its own."""

import json
import subprocess
import sys
from pathlib import Path

from benchmarks.bot_games import with_cpu_noted
from engine.values import Json, Move
from toolkit.duel.contestant import CannotPlay, Contestant

RELEASED = "eb788e6"

# It stops at 85% of a second, and at only half of a short limit. Its clock is sped up, so that it
# thinks for the whole of the time that it is given.
_HOST = """
import json, sys, time
sys.path.insert(0, sys.argv[1])
import engine
pace = 0.85 / float(sys.argv[2])
for line in sys.stdin:
    seed, turn = json.loads(line)
    began = time.process_time()
    move = engine.bot("strong", seed, 1, clock=lambda: pace * time.process_time())(turn)
    print(json.dumps([move, time.process_time() - began]), flush=True)
"""


def unpack(commit: str, folder: Path) -> None:
    try:
        archive = subprocess.check_output(["git", "archive", commit, "engine"])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"Can't take the engine of {commit} from git. Give --released a folder with it.")


class ReleasedContestant(Contestant):
    """`folder` holds that commit's `engine` package."""

    is_timed = False
    process: subprocess.Popen[str] | None = None

    def __init__(self, name: str, folder: Path, seconds: float) -> None:
        super().__init__(f"strong of {name} at {seconds} s")
        self.folder = folder
        self.seconds = seconds

    def begin(self, seed: str) -> None:
        self.seed = seed
        self.process = self.process or subprocess.Popen(
            [sys.executable, "-I", "-c", _HOST, str(self.folder), str(self.seconds)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    async def choose(self, turn: Json) -> Move:
        assert self.process
        assert self.process.stdout
        print(json.dumps([self.seed, turn]), file=self.process.stdin, flush=True)
        if not (answer := self.process.stdout.readline()):
            raise CannotPlay(f"The {self.name} has failed.")
        return with_cpu_noted(*json.loads(answer))

    async def close(self) -> None:
        if self.process:
            self.process.communicate()
            self.process = None
