"""What the forms say. No label occurs twice, so a label names one widget."""


def _split(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


_OPTIONS = _split(
    """Auto start, Night mode, Lane assist, Heated seats, Key tones, Show grid, Cooling, Remote access, Logging,
    Daylight saving, Child lock, Rain sensor, Alarms, Bypass valve, Keep alive, Echo, Hill hold, Vibration, Traffic,
    Updates, Backlight, Encryption, Watchdog, Purge cycle, Subtitles, Roaming, Defrost, Interlock, Tow mode, Hotspot"""
)
_RANGES = _split(
    """Brightness, Contrast, Fan speed, Balance, Pressure, Flow rate, Zoom, Opacity, Feed rate, Damping, Torque,
    Sharpness, Humidity, Threshold"""
)
LABELS = {
    "checkbox": _OPTIONS,
    "switch": _OPTIONS,
    "slider": _RANGES,
    "upright": _split("Bass, Treble, Gain, Mix, Lift, Trim, Fader, Tilt"),
    "progress": _split("Download, Battery, Tank level, Storage, Transfer, Memory, Charging, Batch, Filter life"),
    "button": _split("Apply, Cancel, Save, Reset, Connect, Export, Delete, Start, Stop, Calibrate, Log out, Add user"),
    "tab": _split("General, Network, Display, Sound, Advanced, Security, Devices, History, Service, Overview"),
    "spinbox": _split("Retries, Timeout, Copies, Channel, Interval, Node ID, Set point, Max load"),
    "title": _split("Options, Behaviour, Setup, Details, Limits, Status, Features, Controls, Levels, Extras, Output"),
}
RADIOS = [
    _split(group)
    for group in (
        "Eco, Comfort, Sport, Off road",
        "Metric, Imperial, Nautical, Custom",
        "Slow, Normal, Fast, Turbo",
        "Daily, Weekly, Monthly, Never",
        "Manual, Automatic, Scheduled, On demand",
    )
]
ITEMS = [
    _split(group)
    for group in (
        "Boiler room, Warehouse, Office, Loading dock, Workshop, Roof",
        "Berlin, Lisbon, Oslo, New York, Tokyo, Nairobi",
        "Main pump, Mixer, Conveyor, Compressor, Dryer, Chiller",
        "Jazz, Classical, Talk radio, Rock, Podcasts, News",
    )
]
VALUES = {
    "dropdown": {
        "Language": _split("English, Deutsch, Italiano, Svenska"),
        "Baud rate": _split("9600, 19200, 57600, 115200"),
        "Parity": _split("None, Even, Odd"),
        "Source": _split("FM radio, Bluetooth, USB, Line in"),
        "Region": _split("Europe, Asia, Africa, Americas"),
        "Priority": _split("Low, Medium, High, Urgent"),
        "Protocol": _split("Modbus, CAN bus, MQTT, Serial"),
    },
    "field": {
        "Host name": _split("panel-7, gateway, press-12"),
        "Operator": _split("Maria Lopez, J. Smith, Chen Wei"),
        "Address": _split("192.0.2.14, 192.0.2.201, 198.51.100.7"),
        "Serial number": _split("SN-48213, A7734, KX-2259"),
        "Comment": _split("Second shift, Needs oil, Checked"),
        "Recipe": _split("Rye bread, Blend 4, Pale ale"),
    },
}
CAPTIONS = _split(
    """Speed, Engine, Oil pressure, Coolant, Boost, Voltage, Current, Steam, Airflow, Load, Spindle, Vacuum, Power,
    Inlet, Exhaust"""
)
