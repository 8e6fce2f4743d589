"""Files of npm packages, fetched once into a cache."""

import subprocess
import tarfile
from pathlib import Path

# Pinned, since another version may draw another picture.
VERSIONS = {
    "@iconify-json/bi": "1.2.7",
    "@iconify-json/fa6-solid": "1.2.4",
    "@iconify-json/uil": "1.2.3",
    "@picocss/pico": "2.1.1",
    "bootstrap": "5.3.9",
    "bulma": "1.0.4",
    "canvas-gauges": "2.1.7",
    "echarts": "5.6.0",
    "gaugeJS": "1.3.9",
    "justgage": "1.7.0",
}


def package_text(cache: Path, package: str, path: str) -> str:
    version = VERSIONS[package]
    tarball = cache / f"{package.lstrip('@').replace('/', '-')}-{version}.tgz"
    if not tarball.exists():
        command = ["npm", "pack", "--loglevel=error", "--ignore-scripts", f"{package}@{version}"]
        subprocess.run(command, cwd=cache, check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(tarball) as archive:
        member = archive.extractfile(f"package/{path}")
        if member is None:
            raise OSError(f"{path} of {package} is not a file")
        return member.read().decode()
