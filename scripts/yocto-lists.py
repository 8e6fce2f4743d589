#!/usr/bin/env python3
"""Writes the Yocto layer's lists of crates, sources and OCR weights, from Cargo's files and the code."""

import argparse
import difflib
import hashlib
import re
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RECIPES = ROOT / "yocto/meta-benchpilot/recipes-benchpilot"
CRATES_IO = "registry+https://github.com/rust-lang/crates.io-index"
WEIGHTS = "src/cli/models/fetch.rs"
WEIGHT_NAMES = "crates/vision/src/ocr/weights.rs"
# config/ is not taken whole, because runs leave their state in it.
SOURCES = ("Cargo.lock", "Cargo.toml", "LICENSE-APACHE", "LICENSE-MIT", "NOTICE", "assets", "crates", "src", "systemd")
TARGET_FOLDERS = {"bench": "benches", "example": "examples", "test": "tests"}


class Mismatch(Exception):
    """The layer cannot describe the checkout as it is."""


def read(name: str | Path) -> str:
    return (ROOT / name).read_text(encoding="utf-8")


def include_file(origin: str, urls: list[str], checksums: dict[str, str]) -> str:
    lines = [f"# Written by scripts/yocto-lists.py from {origin}.", "", 'SRC_URI += "\\']
    lines += [f"    {url} \\" for url in urls]
    lines += ['"', ""]
    lines += [f'SRC_URI[{name}.sha256sum] = "{checksum}"' for name, checksum in checksums.items()]
    return "\n".join(lines).rstrip() + "\n"


def crates() -> str:
    urls, checksums = [], {}
    for package in tomllib.loads(read("Cargo.lock"))["package"]:
        name, version = package["name"], package["version"]
        if "source" not in package:  # A crate of this workspace.
            continue
        if package.get("source") != CRATES_IO:
            raise Mismatch(f"Cargo.lock: {name} is not from crates.io, so the recipe cannot fetch it")
        urls.append(f"crate://crates.io/{name}/{version}")
        checksums[f"{name}-{version}"] = package["checksum"]
    return include_file("Cargo.lock", urls, checksums)


def sources() -> str:
    needed = {ROOT / name for name in SOURCES}
    code = [*ROOT.glob("src/**/*.rs"), *ROOT.glob("build.rs")]
    needed.update(code)
    for file in code:
        names = re.findall(r'include_(?:str|bytes)!\(\s*"([^"]+)"', read(file))
        needed.update((file.parent / name).resolve() for name in names)
    # Cargo wants the file of each target that the manifest names, even if it does not build it.
    manifest = tomllib.loads(read("Cargo.toml"))
    for kind, folder in TARGET_FOLDERS.items():
        for target in manifest.get(kind, []):
            single, main = ROOT / folder / f"{target['name']}.rs", ROOT / folder / target["name"] / "main.rs"
            needed.add(ROOT / target.get("path", main if main.exists() else single))
    for path in needed:
        if not path.exists() or not path.is_relative_to(ROOT):
            raise Mismatch(f"the build needs {path}, which is not in the checkout")
    outermost = sorted(path.relative_to(ROOT) for path in needed if needed.isdisjoint(path.parents))
    urls = [f"file://{path};subdir=${{BP}}" for path in outermost]
    return include_file("Cargo.toml and the files that the code embeds", urls, {})


def weights() -> str:
    code = read(WEIGHTS) + read(WEIGHT_NAMES)
    names = dict(re.findall(r'const (\w+): &str = "([^"]*)";', code))
    table = re.search(r"const PINS: \[Pin<'static>; (\d+)\] = \[(.*?)\];", code, re.DOTALL)
    pin = r'file: (\w+),\s*source: "([^"]+)",\s*bytes: [\d_]+,\s*sha256: "([0-9a-f]{64})"'
    pins = re.findall(pin, table[2]) if table else []
    if not table or len(pins) != int(table[1]):
        raise Mismatch(f"{WEIGHTS}: cannot read PINS")
    urls, checksums = [], {}
    for constant, source, checksum in pins:
        file = names[constant]
        name = file.replace(".", "-")
        urls.append(f"{names['HUB']}/{source};name={name};downloadfilename={checksum[:16]}-{file};subdir=${{BP}}")
        checksums[name] = checksum
    return include_file(WEIGHTS, urls, checksums)


def check_recipe() -> None:
    """The version and the licences' checksums are left to a person, who should look at what changed."""
    version = tomllib.loads(read("Cargo.toml"))["package"]["version"]
    recipe = RECIPES / f"benchpilot/benchpilot_{version}.bb"
    if not recipe.exists():
        raise Mismatch(f"Cargo.toml has version {version}: rename the recipe to {recipe.name}")
    for name, checksum in re.findall(r"file://(\S+);md5=(\w+)", read(recipe)):
        actual = hashlib.md5((ROOT / name).read_bytes(), usedforsecurity=False).hexdigest()
        if actual != checksum:
            raise Mismatch(f"{name} has changed: check LICENSE in {recipe.name}, and give it md5={actual}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a list is out of date")
    only_check = parser.parse_args().check
    try:
        check_recipe()
        lists = {
            RECIPES / "benchpilot/benchpilot-crates.inc": crates(),
            RECIPES / "benchpilot/benchpilot-sources.inc": sources(),
            RECIPES / "benchpilot-models/benchpilot-models-pins.inc": weights(),
        }
    except (Mismatch, OSError, tomllib.TOMLDecodeError) as error:
        print(error, file=sys.stderr)
        return 1

    status = 0
    for path, wanted in lists.items():
        found = read(path) if path.exists() else ""
        if found == wanted:
            continue
        if only_check:
            sys.stderr.writelines(difflib.unified_diff(found.splitlines(True), wanted.splitlines(True), n=0))
            print(f"{path.relative_to(ROOT)} is out of date: run scripts/yocto-lists.py", file=sys.stderr)
            status = 1
        else:
            path.write_text(wanted, encoding="utf-8")
    return status


if __name__ == "__main__":
    sys.exit(main())
