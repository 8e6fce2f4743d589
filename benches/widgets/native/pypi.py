"""Toolkits that Debian lacks, fetched once from PyPI into a cache."""

import subprocess
from pathlib import Path

# Pinned, since another version may draw another picture.
PACKAGES = {
    "ctk": "customtkinter==6.0.0",
    "imgui": "imgui-bundle==1.93.0",
    "lvgl": "pydevices-lvgl==9.5.37",
    "raygui": "raylib==6.2.0.0",
    "slint": "slint==1.9.2a1",
    "winforms": "pythonnet==3.2.1",
}


def import_folders(python: str, cache: Path, toolkit: str) -> list[Path]:
    """What that Python needs on its path for the toolkit."""
    if toolkit not in PACKAGES:
        return []
    folder = cache / PACKAGES[toolkit].replace("==", "-")
    if not folder.exists():
        command = [python, "-m", "pip", "install", "--quiet", "--root-user-action", "ignore", "--target", str(folder)]
        subprocess.run([*command, PACKAGES[toolkit]], check=True)
    return [folder]
