"""Gathers the notices that the licences of everything inside the program ask to be shipped with it.

    python release/notices.py SYSTEM

It writes LICENSE-THIRD-PARTY.txt from the sources that Cargo has, and copies the notices of Rust's standard library
beside it. Luau's are in the crate luau0-src, and the fonts' in dejavu.
"""

import json
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
NOTICES = PROJECT / "LICENSE-THIRD-PARTY.txt"
RUST_NOTICES = PROJECT / "LICENSE-THIRD-PARTY-RUST.html"
NOTICE_NAME = re.compile(r"(.*[-_])?(licen[cs]e|copying|copyright|notice|unlicense)s?([-_.].*)?", re.IGNORECASE)
SOURCE_SUFFIXES = {".rs", ".py", ".c", ".h", ".toml", ".json", ".yml"}


def output(*command: str) -> str:
    return subprocess.check_output(command, cwd=PROJECT, encoding="utf-8")


def crates(system: str) -> list[dict]:
    """Those that the program is built from. Build dependencies count, since one of them holds Luau."""
    metadata = json.loads(output("cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", system))
    nodes = {node["id"]: node for node in metadata["resolve"]["nodes"]}
    used, waiting = set(), [metadata["resolve"]["root"]]
    while waiting:
        crate = waiting.pop()
        if crate not in used:
            used.add(crate)
            waiting += [dep["pkg"] for dep in nodes[crate]["deps"] if any(k["kind"] != "dev" for k in dep["dep_kinds"])]
    others = [package for package in metadata["packages"] if package["id"] in used and package["source"]]
    return sorted(others, key=lambda package: (package["name"], package["version"]))


def own_notices(crate: dict) -> list[str]:
    """At any depth, since a crate may carry fonts or another project's code."""
    files = sorted(Path(crate["manifest_path"]).parent.rglob("*"))
    files = [path for path in files if NOTICE_NAME.fullmatch(path.name) and path.suffix not in SOURCE_SUFFIXES]
    return [path.read_text(encoding="utf-8", errors="replace").strip() for path in files if path.is_file()]


def standard_notice(crate: dict, rust_docs: Path) -> str:
    """For a crate that is published without its licence."""
    name = "MIT" if "MIT" in re.split(r" OR |/", crate["license"]) else crate["license"]
    holders = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
    if name == "BSD-3-Clause":
        # Rust has only the first two clauses.
        terms = (rust_docs / "licenses/BSD-2-Clause.txt").read_text(encoding="utf-8")
        third = (
            "3. Neither the name of the copyright holder nor the names of its contributors may be used to endorse or "
            "promote products derived from this software without specific prior written permission.\n\n"
        )
        terms = terms.replace("THIS SOFTWARE IS PROVIDED", third + "THIS SOFTWARE IS PROVIDED")
    else:
        terms = (rust_docs / f"licenses/{name}.txt").read_text(encoding="utf-8")
    return f"Copyright (c) {holders}\n\n" + re.sub(r"(?m)^Copyright \(c\) <.*\n+", "", terms).strip()


def main(system: str) -> None:
    rust_docs = Path(output("rustc", "--print", "sysroot").strip(), "share/doc/rust")
    crates_of = defaultdict(list)
    for crate in crates(system):
        source = f"https://crates.io/crates/{crate['name']}/{crate['version']}"
        for notice in dict.fromkeys(own_notices(crate) or [standard_notice(crate, rust_docs)]):
            crates_of[notice].append(f"{crate['name']} {crate['version']} ({crate['license']}), {source}")
    parts = ["The lab is built from the work of others. Each notice follows the crates that it comes with."]
    parts += ["\n".join(names) + "\n\n" + notice for notice, names in crates_of.items()]
    text = f"\n\n{'=' * 80}\n\n".join(parts) + "\n"
    for holder in ["Roblox Corporation", "PUC-Rio", "Bitstream"]:
        assert holder in text, f"the notice of {holder} was not found"
    NOTICES.write_text(text, encoding="utf-8")
    shutil.copyfile(rust_docs / "COPYRIGHT-library.html", RUST_NOTICES)


if __name__ == "__main__":
    main(sys.argv[1])
