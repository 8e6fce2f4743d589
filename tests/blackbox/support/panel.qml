// A panel to tap, type into and scroll, with a warning that can be made to flash.
import QtQuick 2.15
import QtQuick.Window 2.15

Window {
    visible: true
    width: 480
    height: 400
    color: "white"

    Text {
        x: 20; y: 30
        font.pixelSize: 22
        text: pump.isOn ? "Running" : "Start"
        MouseArea { id: pump; property bool isOn; anchors.fill: parent; onClicked: { isOn = true; entry.forceActiveFocus() } }
    }
    Text {
        x: 20; y: 100
        font.pixelSize: 22
        text: "Flash"
        MouseArea { anchors.fill: parent; onClicked: flash.start() }
    }
    TextInput { id: entry; x: 20; y: 170; width: 200; font.pixelSize: 22; cursorDelegate: Item {} }
    Timer { id: flash; interval: 600 }
    Text { x: 20; y: 240; font.pixelSize: 22; text: "Sensor fault"; visible: flash.running }
    ListView {
        x: 280; width: 200; height: 400
        clip: true
        model: 60
        delegate: Text { height: 56; font.pixelSize: 22; verticalAlignment: Text.AlignVCenter; text: "Station " + (index + 1) }
    }
}
