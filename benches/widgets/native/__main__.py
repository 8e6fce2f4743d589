"""Draws one panel. Usage: python3 -m widgets.native PANEL_AS_JSON FOLDER"""

import importlib
import json
import sys
from pathlib import Path

from ..panels import Panel

# Any other toolkit has a module of its own name.
MODULES = {"qt": "qt_widgets", "quick": "quick_form", "gauges": "quick_gauges"}

if __name__ == "__main__":
    panel = Panel(**json.loads(sys.argv[1]))
    importlib.import_module(f".{MODULES.get(panel.toolkit, panel.toolkit)}", __package__).draw(panel, Path(sys.argv[2]))
