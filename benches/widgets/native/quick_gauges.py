"""Needle gauges in Qt Quick Extras."""

import json
from dataclasses import asdict
from pathlib import Path

from ..dials import random_dials
from ..panels import HEIGHT, WIDTH, Panel
from .quick_scene import draw_scene

SCENE = """
import QtQuick 2.15
import QtQuick.Controls.Styles 1.4
import QtQuick.Extras 1.4

Rectangle {
    width: %d; height: %d; color: "#1b1b1d"
    Grid {
        anchors.centerIn: parent; columns: 2; columnSpacing: 150; rowSpacing: 14
        Repeater {
            model: %s
            Column {
                CircularGauge {
                    width: 256; height: 256
                    minimumValue: modelData.low; maximumValue: modelData.high; value: modelData.value
                    property var truth: ({
                        kind: "gauge", label: caption.text, value: value, full_scale: maximumValue - minimumValue
                    })
                    style: CircularGaugeStyle {
                        tickmarkStepSize: modelData.step; labelStepSize: modelData.step
                        minimumValueAngle: -modelData.sweep / 2; maximumValueAngle: modelData.sweep / 2
                    }
                }
                Text {
                    id: caption; text: modelData.caption; color: "#e5e5e5"; font.pixelSize: 17
                    anchors.horizontalCenter: parent.horizontalCenter
                }
            }
        }
    }
}
"""


def draw(panel: Panel, out: Path) -> None:
    dials = json.dumps([asdict(dial) for dial in random_dials(panel.dice())])
    draw_scene(SCENE % (WIDTH, HEIGHT, dials), panel, out)
