"""What `host/` adds to a job before healbot starts: a cold install, and one unpacked as the Actions cache does it."""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import measure, report

ROOT = Path(__file__).parents[1]
INSTALL = (sys.executable, "-I", ROOT / "host/install.py")


def run(_contracts: Path | None = None) -> None:
    """It downloads from the package index, with pip's own cache turned off."""
    with tempfile.TemporaryDirectory() as name:
        temp, env = Path(name), ("env", f"RUNNER_TEMP={name}", "PIP_NO_CACHE_DIR=1")

        def seconds(*commands: tuple[str | Path, ...]) -> tuple[float, str]:
            runs = [measure((*env, *command), temp, statuses=(0,)) for command in commands]
            wall, cpu = sum(each.seconds for each in runs), sum(each.cpu_seconds for each in runs)
            return wall, f"{wall:.1f} s, {cpu:.1f} s of CPU"

        steps = (*INSTALL, "locate"), (*INSTALL, "install")
        cold, figures = seconds(*steps)
        report("host/, cold", figures, "10 s", cold < 10)

        [folder] = temp.glob("healbot-*")
        seconds(("tar", "--posix", "--zstd", "-cf", "cache", folder.name))
        shutil.rmtree(folder)
        warm, figures = seconds(("tar", "--zstd", "-xf", "cache"), *steps)
        size = (temp / "cache").stat().st_size / 1e6
        report("host/, from its cache", f"{figures}, after a download of {size:.0f} MB", "1 s", warm < 1)
        seconds((folder / "bin/python", "-I", "-m", "healbot", "--version"))

        peer, figures = seconds(
            (sys.executable, "-m", "venv", "peer"),
            ("peer/bin/pip", "install", "--require-hashes", "--only-binary=:all:", "-r", ROOT / "requirements.txt"),
        )
        report("peer: venv and pip", f"{figures}, {peer / cold:.1f} times the cold install")


if __name__ == "__main__":
    run()
