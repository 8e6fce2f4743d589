"""Files of npm packages, fetched once into a cache."""

import subprocess
import tarfile
from pathlib import Path

# Pinned, since another version may draw another picture.
VERSIONS = {
    "@antv/g2plot": "2.4.35",
    "@iconify-json/bi": "1.2.7",
    "@iconify-json/fa6-solid": "1.2.4",
    "@iconify-json/ri": "1.2.10",
    "@iconify-json/uil": "1.2.3",
    "@patternfly/patternfly": "5.4.2",
    "@picocss/pico": "2.1.1",
    "@visactor/vchart": "1.13.28",
    "bootstrap": "5.3.9",
    "bulma": "1.0.4",
    "canvas-gauges": "2.1.7",
    "carbon-components": "10.59.2",
    "daisyui": "5.8.3",
    "echarts": "5.6.0",
    "fomantic-ui-css": "2.9.4",
    "foundation-sites": "6.9.0",
    "gaugeJS": "1.3.9",
    "justgage": "1.7.0",
    "materialize-css": "1.0.0",
    "onsenui": "2.12.9",
    "plotly.js-finance-dist-min": "2.35.2",
    "spectre.css": "0.5.9",
    "steelseries": "2.0.9",
    "uikit": "3.25.29",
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
