"""Tries a wheel as a designer would, and makes the archive for those who have no Python.

    python release/pack.py WHEEL SYSTEM

Beside the wheel it leaves the archive, and the hashes of the tables that the program wrote.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

from notices import NOTICES, RUST_NOTICES

PROJECT = Path(__file__).resolve().parent.parent
# Only Linux's link merges functions that are the same. Without that the program packs to 24 MB, not 22.
MAX_WHEEL_BYTES = 25_000_000 if sys.platform == "linux" else 35_000_000
# The manual's pages link to all of these.
SHIPPED = ["README*", "LICENSE*", "docs", "experiments", "examples", "plots", "results"]
ON_WINDOWS = os.name == "nt"


def install(wheel: Path, environment: Path) -> Path:
    """Gives the program."""
    venv.create(environment, with_pip=True)
    programs = environment / ("Scripts" if ON_WINDOWS else "bin")
    subprocess.run([programs / "pip", "install", "--quiet", "--no-index", wheel], check=True)
    return programs / ("lab.exe" if ON_WINDOWS else "lab")


def rehearse(program: Path, hashes: Path) -> None:
    """With nothing else on the PATH, so that it cannot lean on Rust or a compiler."""
    environment = os.environ | {"PATH": str(program.parent)}
    with open(hashes, "wb") as out:
        command = [sys.executable, PROJECT / "release/rehearse.py", program]
        subprocess.run(command, env=environment, stdout=out, check=True)


def archive(program: Path, folder: Path, destination: Path) -> None:
    listed = subprocess.check_output(["git", "ls-files", "-z", *SHIPPED], cwd=PROJECT, encoding="utf-8")
    for name in listed.split("\0")[:-1]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PROJECT / name, folder / name)
    for file in [program, NOTICES, RUST_NOTICES]:
        shutil.copy(file, folder)
    shutil.make_archive(str(destination / folder.name), "zip" if ON_WINDOWS else "gztar", folder.parent, folder.name)


def main(wheel: Path, system: str) -> None:
    size = wheel.stat().st_size
    assert size < MAX_WHEEL_BYTES, f"the wheel has grown to {size:,} bytes"
    with zipfile.ZipFile(wheel) as packed:
        assert {NOTICES.name, RUST_NOTICES.name} <= {Path(name).name for name in packed.namelist()}, "it lacks the notices"
    version = wheel.name.split("-")[1]
    with tempfile.TemporaryDirectory() as temporary:
        program = install(wheel, Path(temporary, "environment"))
        rehearse(program, wheel.parent / f"{system}.hashes")
        archive(program, Path(temporary, f"lab-{version}-{system}"), wheel.parent)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2])
