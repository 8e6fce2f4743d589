//! A run's CAN trace as Vector ASC.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use crate::dbc::candump::Line;
use crate::dbc::{BusEvent, CanFrame, CanId, Origin};

/// Channels are numbered from 1 in the order of `interfaces`.
pub fn convert(trace: &Path, interfaces: &[String], out: &mut dyn Write) -> io::Result<()> {
    let mut start = None;
    for text in BufReader::new(File::open(trace)?).lines() {
        let Ok(line) = text?.parse::<Line>() else { continue };
        if start.is_none() {
            let date = chrono::DateTime::from_timestamp_millis(line.time.as_millis() as i64).unwrap_or_default();
            let date = date.with_timezone(&chrono::Local).format("%a %b %d %H:%M:%S%.3f %Y");
            writeln!(
                out,
                "date {date}\nbase hex  timestamps absolute\ninternal events logged\nBegin Triggerblock {date}"
            )?;
            writeln!(out, "   0.000000 Start of measurement")?;
        }
        let time = line
            .time
            .saturating_sub(*start.get_or_insert(std::time::Duration::from_millis(line.time.as_millis() as u64)));
        let channel = 1 + interfaces.iter().position(|interface| *interface == line.interface).unwrap_or(0);
        writeln!(out, "{:11.6} {}", time.as_secs_f64(), event_text(channel, &line.event))?;
    }
    writeln!(out, "End TriggerBlock")
}

fn event_text(channel: usize, event: &BusEvent) -> String {
    let name = |id: &CanId| format!("{:X}{}", id.number(), if matches!(id, CanId::Extended(_)) { "x" } else { "" });
    match event {
        BusEvent::Error(..) => format!("{channel}  ErrorFrame"),
        BusEvent::Remote(id) => format!("{channel}  {:15} Rx   r 0", name(id)),
        BusEvent::Data(CanFrame { id, data, is_fd, switches_bit_rate }, origin) => {
            let (direction, length) = (if *origin == Origin::Tx { "Tx" } else { "Rx" }, data.len());
            let bytes: String = data.iter().map(|byte| format!(" {byte:02X}")).collect();
            if !is_fd {
                return format!("{channel}  {:15} {direction}   d {length}{bytes}", name(id));
            }
            let code = CanFrame::FD_LENGTHS.iter().position(|known| *known == length).map_or(length, |index| 9 + index);
            let (switch, flags) = if *switches_bit_rate == Some(true) { (1, 3000) } else { (0, 1000) };
            let id = name(id);
            format!(
                "CANFD {channel:3} {direction:4} {id:>9} {switch} 0 {code:x} {length:2}{bytes} 0 0 {flags} 0 0 0 0 0"
            )
        }
    }
}
