"""Installs healbot for host/action.yml, in a folder that the next job can restore from the Actions cache.

    python install.py locate    prints the step's outputs: the folder, its cache key and its Python
    python install.py install   fills the folder, unless it is complete

It needs only the standard library and pip.
"""

import ast
import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
REQUIREMENTS = ROOT / "requirements.txt"
PIP_TO_UV = {
    "index-url": "UV_DEFAULT_INDEX",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "proxy": "ALL_PROXY",
}
FAILED = (
    "healbot could not be installed, for the cause above. If a package has no wheel for this runner, "
    "see 'Platforms' in healbot's docs/workflows.md."
)


def cache_key() -> str:
    """Changes with everything that the folder's content depends on. The folder links to this very interpreter."""
    system = (sysconfig.get_platform(), platform.libc_ver(), platform.mac_ver()[0].partition(".")[0])
    digest = hashlib.sha256(repr((sys.executable, sys.version, system)).encode())
    sources = (path for path in (ROOT / "healbot").rglob("*") if path.is_file() and path.suffix != ".pyc")
    for path in (Path(__file__).resolve(), REQUIREMENTS, *sorted(sources)):
        digest.update(os.fsencode(path.relative_to(ROOT)) + hashlib.sha256(path.read_bytes()).digest())
    return f"healbot-{digest.hexdigest()[:24]}"


def install(folder: Path) -> None:
    python, complete = folder / "bin/python", folder / "complete"
    if complete.exists():
        return
    venv.create(folder, clear=True, symlinks=True)
    _install_dependencies(python)
    [packages] = folder.glob("lib/python*/site-packages")
    shutil.copytree(ROOT / "healbot", packages / "healbot", ignore=shutil.ignore_patterns("__pycache__"))
    # The first run would compile these anyway, and this way the cache has them.
    _run(python, "-I", "-c", "import healbot.action.run, healbot.cli.main")
    complete.touch()


def _install_dependencies(python: Path) -> None:
    """With uv, which is so much faster than pip that it makes up for its own download."""
    pip = [sys.executable, "-I", "-m", "pip", "--disable-pip-version-check"]
    pinned = ["--quiet", "--no-deps", "--require-hashes", "--only-binary=:all:", "-r"]
    with (
        tempfile.TemporaryDirectory(dir=os.environ["RUNNER_TEMP"]) as tools,
        subprocess.Popen([*pip, "config", "list"], stdout=subprocess.PIPE, text=True) as listing,
    ):
        _run(*pip, "install", "--root-user-action=ignore", "--target", tools, *pinned, ROOT / "host/requirements.txt")
        uv = [Path(tools, "bin/uv"), "pip", "install", "--no-config", "--no-cache", "--python", python]
        _run(*uv, *pinned, REQUIREMENTS, variables=uv_variables(listing.communicate()[0]))


def uv_variables(pip_config: str) -> dict[str, str]:
    """A runner's mirror and certificates are set up for pip, whose settings uv does not read."""
    settings = {name: ast.literal_eval(value) for name, value in re.findall(r"(?m)^(\S+?)=(.+)$", pip_config)}
    keys = ((f"{section}.{name}", name) for section in ("global", "install", ":env:") for name in PIP_TO_UV)
    return {PIP_TO_UV[name]: " ".join(settings[key].split()) for key, name in keys if key in settings}


def _run(*command: str | Path, variables: dict[str, str] | None = None) -> None:
    if subprocess.run(command, env={**os.environ, **(variables or {})}, check=False).returncode:
        sys.exit(FAILED)


def main(command: str) -> None:
    key = cache_key()
    folder = Path(os.environ["RUNNER_TEMP"], key)
    if command == "install":
        install(folder)
    else:
        print(f"key={key}\nfolder={folder}\npython={folder / 'bin/python'}")


if __name__ == "__main__":
    main(sys.argv[1])
