"""Gauges of JavaScript libraries."""

from dataclasses import asdict
from pathlib import Path

from ..dials import random_dials
from ..panels import Panel
from .npm import package_text
from .page import Page

LIBRARIES = {
    "canvas": [("canvas-gauges", "gauge.min.js")],
    "echarts-needle": [("echarts", "dist/echarts.min.js")],
    "echarts-arc": [("echarts", "dist/echarts.min.js")],
    "gaugejs": [("gaugeJS", "dist/gauge.min.js")],
    "justgage": [("justgage", "raphael.min.js"), ("justgage", "dist/justgage.min.js")],
    "plotly": [("plotly.js-finance-dist-min", "plotly-finance.min.js")],
    "steelseries": [("steelseries", "dist/steelseries.bundled.js")],
    "g2plot": [("@antv/g2plot", "dist/g2plot.min.js")],
    "vchart": [("@visactor/vchart", "build/index.min.js")],
    "billboard": [("billboard.js", "dist/billboard.pkgd.min.js")],
    "toast": [("@toast-ui/chart", "dist/toastui-chart.min.js")],
    "gauge-chart": [("gauge-chart", "dist/bundle.js")],
    "jiaminghi": [("@jiaminghi/charts", "dist/charts.min.js")],
}
STYLESHEETS = {"billboard": [("billboard.js", "dist/billboard.min.css")]}
LAYOUT = """
:root { color-scheme: light dark; font: 17px sans-serif }
body { margin: 0; height: 100vh; display: grid; grid-template: 1fr 1fr / 1fr 1fr; place-items: center }
figure { margin: 0; text-align: center }
.dial { width: 360px; height: 256px; display: grid; place-items: center }
"""


def gauge_page(panel: Panel, cache: Path) -> Page:
    dials = random_dials(panel.dice())
    figures = "".join(
        f'<figure><div class="dial"></div><figcaption>{dial.caption}</figcaption></figure>' for dial in dials
    )
    dark = panel.number % 2 == 0 or panel.style == "echarts-arc"
    argument = {"style": panel.style, "dark": dark, "dials": [asdict(dial) for dial in dials]}
    libraries = [package_text(cache, *file) for file in LIBRARIES[panel.style]]
    css = "".join(package_text(cache, *file) for file in STYLESHEETS.get(panel.style, []))
    return Page(f"<style>{css}{LAYOUT}</style>{figures}", "gauges.js", argument, libraries, dark)
