"""The scan benchmark's repository: the TypeScript sources of two npm packages, many times over."""

import shutil
import subprocess
import tarfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.measure import commit_all

_PACKAGES = ("effect@3.10.0", "rxjs@7.8.1")


def download_packages(folder: Path) -> list[Path]:
    subprocess.run(["npm", "pack", "--silent", *_PACKAGES], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return sorted(folder.glob("*.tgz"))


def build_tree(root: Path, packages: Sequence[Path], contracts: Path, copies: int) -> Path:
    """Sixteen copies are about 9,900 files and 105 MB."""
    for package in packages:
        with tarfile.open(package) as archive:
            for member in archive:
                if member.name.startswith("package/src/") and (file := archive.extractfile(member)):
                    _write_copies(root, Path(package.stem, member.name.split("/", 2)[2]), file.read(), copies)
    shutil.copytree(contracts, root / "docs/contracts", copy_function=shutil.copyfile)
    commit_all(root)
    return root


def _write_copies(root: Path, name: Path, content: bytes, copies: int) -> None:
    for copy in range(1, copies + 1):
        path = root / f"src/copy{copy}" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        # No two source files are the same, so a cache keyed on content would gain nothing.
        path.write_bytes(b"// copy %d\n" % copy + content if name.suffix == ".ts" else content)
