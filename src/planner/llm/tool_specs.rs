//! The tools that a model has for a goal. Their schemas keep to what every provider takes.

use serde_json::{Value, json};

use crate::config::BenchConfig;
use crate::device::tool::ToolSpec;
use crate::engine::Permit;
use crate::step::ActionKind;
use crate::util::schema::{object, typed};

fn text(about: &str) -> Value {
    typed("string", about)
}

fn choice(words: &[&str]) -> Value {
    json!({ "type": "string", "enum": words })
}

pub fn box_schema() -> Value {
    let number = json!({ "type": "number" });
    object(
        json!({ "left": number, "top": number, "right": number, "bottom": number }),
        &["left", "top", "right", "bottom"],
    )
}

/// It is open, since every other key of a plan's checks is taken too.
pub fn check_schema() -> Value {
    json!({ "type": "object", "description": "One of text, heading, contains, switch, checkbox, radio, tab, button, slider, readout, icon, image, color, signal or console, with what narrows it", "properties": {
        "text": text("A whole element says exactly this"),
        "heading": text("The page's title"),
        "contains": text("Words within an element"),
        "switch": text("The label of a switch; give its state"),
        "checkbox": text("A label; give its state"),
        "radio": text("A label; give its state"),
        "tab": text("A label; give its state"),
        "button": text("A label"),
        "slider": text("A label, or a space for the only one; give its percent, or min and max"),
        "readout": text("The label of a gauge, a field, a drop-down or any value; give its number or value"),
        "icon": text("Its meaning, as the list has it"),
        "state": choice(&["on", "off", "selected", "unselected", "enabled", "disabled", "focused"]),
        "value": text("The text that a widget holds"),
        "number": { "type": "number" },
        "percent": { "type": "number" },
        "tolerance": { "type": "number" },
        "image": text("A named image"),
        "color": text("Of the text or image, or of a region or area: red, amber, yellow, green, blue, white, grey or black"),
        "right_of": text("A label that it is right of"),
        "below": text("A label that it is below"),
        "region": text("A named region"),
        "area": box_schema(),
        "absent": typed("boolean", "It is not shown"),
        "signal": text("A signal that the device sends; give equals, or min and max"),
        "equals": text("A value or its name"),
        "min": { "type": "number" },
        "max": { "type": "number" },
        "console": text("A regular expression for a line since the last action"),
        "within": text("It became true that soon after the last action, like 200ms"),
        "for": text("It stays true that long"),
    } })
}

/// Models fill the arguments that they have no use for with blanks.
pub fn without_blanks(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_blanks).collect(),
        Value::Object(table) => {
            let is_blank = |key: &str, value: &Value| {
                value.is_null() || *value == "" || *value == json!({}) || key == "element" && *value == 0
            };
            table
                .into_iter()
                .map(|(key, value)| (key, without_blanks(value)))
                .filter(|(key, value)| !is_blank(key, value))
                .collect()
        }
        other => other,
    }
}

/// The tool that stands for a deed, so that `step` is no way around an exclusion.
pub fn tool_of(kind: &ActionKind) -> &str {
    match kind {
        ActionKind::Tap { .. } | ActionKind::PointerDown { .. } | ActionKind::Adjust { .. } => "tap",
        ActionKind::LongPress { .. } => "long_press",
        ActionKind::Swipe { .. } => "swipe",
        ActionKind::Drag { .. } => "drag",
        ActionKind::Scroll { .. } => "scroll",
        ActionKind::ScrollTo { .. } => "scroll_to",
        ActionKind::Type { .. } => "type_text",
        ActionKind::Key { .. } | ActionKind::KeyDown { .. } | ActionKind::Focus { .. } => "press_key",
        ActionKind::Set { .. } | ActionKind::Bus(crate::step::BusAction::Ramp { .. }) => "set_signal",
        ActionKind::SendLine { .. } => "send_console",
        ActionKind::Power { .. } | ActionKind::Dut { .. } => "power",
        ActionKind::Wait { .. } => "wait",
        ActionKind::Screenshot { .. } => "save_screenshot",
        ActionKind::Tool { tool, .. } => tool,
        ActionKind::Pinch { .. }
        | ActionKind::PointerMove { .. }
        | ActionKind::PointerUp { .. }
        | ActionKind::KeyUp { .. }
        | ActionKind::StartApp { .. }
        | ActionKind::StopApp { .. }
        | ActionKind::Bus(_) => "step",
    }
}

/// Those that this bench and this goal allow.
pub fn own(config: &BenchConfig, screen: usize, permit: &Permit, has_vision: bool) -> Vec<ToolSpec> {
    let spot = json!({
        "element": typed("integer", "Its number in the list"),
        "x": { "type": "number" },
        "y": { "type": "number" },
        "about": text("With x and y: what is there, in a few words"),
    });
    let with = |key: &str, property: Value| {
        let mut properties = spot.clone();
        properties[key] = property;
        properties
    };
    let (place, direction, count) =
        (object(spot.clone(), &[]), choice(&["up", "down", "left", "right"]), json!({ "type": "integer" }));
    let (touches, has_bus) = (config.screens[screen].input.is_some(), !config.catalog.buses.is_empty());
    let sets = permit.signals.iter().any(|name| {
        config.catalog.buses.iter().any(|bus| {
            bus.database.signals().any(|(message, signal)| signal.name == *name && bus.allows(message, Some(name)))
        })
    });
    let tools: [(bool, &str, &str, Value, &[&str]); 24] = [
        (
            touches,
            "dismiss_popup",
            "Taps the button that closes a pop-up which has nothing to do with the goal.",
            spot.clone(),
            &[],
        ),
        (touches, "tap", "Taps an element, or the point x, y.", with("repeat", count.clone()), &[]),
        (
            touches,
            "long_press",
            "Holds an element, or the point x, y.",
            with("seconds", json!({ "type": "number" })),
            &[],
        ),
        (
            touches,
            "swipe",
            "Flicks a finger that way.",
            json!({ "direction": direction, "from": place }),
            &["direction"],
        ),
        (touches, "drag", "Drags, such as a slider.", json!({ "from": place, "to": place }), &["from", "to"]),
        (
            touches,
            "scroll",
            "Brings into view what lies that way.",
            json!({ "direction": direction, "at": place }),
            &["direction"],
        ),
        (
            touches,
            "scroll_to",
            "Scrolls the list until this text shows.",
            json!({ "text": { "type": "string" } }),
            &["text"],
        ),
        (
            touches,
            "type_text",
            "Types on a keyboard.",
            json!({ "text": { "type": "string" }, "into": place, "clear": { "type": "boolean" } }),
            &["text"],
        ),
        (
            touches,
            "press_key",
            "Presses a key, such as enter, escape, back, volume_up or ctrl+a.",
            json!({ "key": { "type": "string" }, "repeat": count }),
            &["key"],
        ),
        (
            true,
            "step",
            "Any other action: {adjust: {slider|checkbox|dropdown|readout: LABEL}, to: \"on\"|NUMBER|\"80%\"|OPTION}, {pinch: PLACE, scale}, {pointer_down: PLACE}, {pointer_move: PLACE}, {pointer_up: true}, {key_down}, {key_up}, \
            {ramp: {SIGNAL: value}, duration}, {diag: \"22 F1 90\"}, {restbus: \"stop\"}, {fault: \"stop\", message} or {send_frame: \"123#00\"}. A PLACE is {element} or {x, y}.",
            json!({ "step": { "type": "object" } }),
            &["step"],
        ),
        (
            true,
            "check",
            "Tells whether a check, as for finish, holds now.",
            json!({ "check": { "type": "object" } }),
            &["check"],
        ),
        (
            true,
            "wait_until",
            "Waits for a check, as for finish, to hold.",
            json!({ "check": { "type": "object" }, "seconds": { "type": "number" } }),
            &["check"],
        ),
        (true, "wait", "Waits. Prefer wait_until.", json!({ "seconds": { "type": "number" } }), &["seconds"]),
        (
            has_bus,
            "search_signals",
            "Finds CAN signals by words.",
            json!({ "words": { "type": "string" } }),
            &["words"],
        ),
        (
            has_bus,
            "read_signal",
            "The value that the device sends.",
            json!({ "name": { "type": "string" } }),
            &["name"],
        ),
        (
            sets,
            "set_signal",
            &format!("Sends one of: {}.", permit.signals.join(", ")),
            json!({ "name": { "type": "string" }, "value": text("A number or a value's name") }),
            &["name", "value"],
        ),
        (
            config.terminal().is_ok() && permit.console,
            "send_console",
            "Sends a line to the device's console.",
            json!({ "line": { "type": "string" } }),
            &["line"],
        ),
        (!config.consoles.is_empty(), "read_console", "What the console has printed since the start.", json!({}), &[]),
        (
            config.power.is_some() && permit.power,
            "power",
            "Switches the device.",
            json!({ "change": choice(&["on", "off", "cycle"]) }),
            &["change"],
        ),
        (
            config.planning.folder.is_some() && has_vision,
            "load_image",
            "Shows you a picture from the granted folder.",
            json!({ "path": { "type": "string" } }),
            &["path"],
        ),
        (
            true,
            "save_screenshot",
            "Puts the screen into the report.",
            json!({ "name": { "type": "string" } }),
            &["name"],
        ),
        (true, "note", "Keeps a note for yourself and the report.", json!({ "text": { "type": "string" } }), &["text"]),
        (
            true,
            "give_up",
            "Ends, because the goal cannot be reached.",
            json!({ "reason": { "type": "string" } }),
            &["reason"],
        ),
        (
            true,
            "finish",
            "Ends, because the goal is reached.",
            json!({ "evidence": { "type": "array", "items": check_schema() } }),
            &["evidence"],
        ),
    ];
    let spec = |(_, name, description, properties, required): (bool, &str, &str, Value, &[&str])| ToolSpec {
        name: name.into(),
        description: description.into(),
        parameters: object(properties, required),
    };
    tools.into_iter().filter(|tool| tool.0).map(spec).collect()
}
