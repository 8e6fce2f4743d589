//! The signals of all of a bench's buses, by name.

use crate::dbc::{Database, Message, Signal};
use crate::suggest;

#[derive(Debug)]
pub struct Bus {
    pub name: String,
    pub interface: String,
    pub database: Database,
    /// Names of messages or signals, in which `*` stands for any text.
    pub writable: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Catalog {
    pub buses: Vec<Bus>,
}

#[derive(Clone, Copy)]
pub struct SignalRef<'a> {
    pub bus: usize,
    pub message: &'a Message,
    pub signal: &'a Signal,
}

impl Catalog {
    fn all(&self) -> impl Iterator<Item = SignalRef<'_>> {
        let buses = self.buses.iter().enumerate();
        buses.flat_map(|(bus, entry)| {
            entry.database.signals().map(move |(message, signal)| SignalRef { bus, message, signal })
        })
    }

    fn path(&self, found: &SignalRef) -> String {
        format!("{}.{}.{}", self.buses[found.bus].name, found.message.name, found.signal.name)
    }

    /// `name` is `Signal`, `Message.Signal`, `bus.Signal` or `bus.Message.Signal`.
    pub fn find(&self, name: &str) -> Result<SignalRef<'_>, String> {
        if self.buses.is_empty() {
            return Err(format!("the signal `{name}` needs a bus; add a [[can]] table to the bench file"));
        }
        let (scope, short) = name.rsplit_once('.').unwrap_or(("", name));
        let is_in_scope = |found: &SignalRef| {
            let (bus, message) = (&self.buses[found.bus].name, &found.message.name);
            scope.is_empty() || scope == bus || scope == message || scope.split_once('.') == Some((bus, message))
        };
        let found: Vec<SignalRef> =
            self.all().filter(|found| found.signal.name == short && is_in_scope(found)).collect();
        match found[..] {
            [] => Err(suggest::unknown("signal", name, self.all().map(|found| found.signal.name.as_str()))),
            [only] => {
                only.signal.unusable.map_or(Ok(only), |why| Err(format!("the signal `{name}` cannot be used: {why}")))
            }
            _ => {
                let paths: Vec<String> = found.iter().map(|found| self.path(found)).collect();
                Err(format!("the signal `{name}` is ambiguous; write one of: {}", paths.join(", ")))
            }
        }
    }

    /// The one signal whose name is these words, whatever their case and spacing.
    pub fn spelt_like(&self, words: &str) -> Option<&str> {
        let plain = |name: &str| name.to_lowercase().replace([' ', '_'], "");
        let mut names = self.all().map(|found| found.signal.name.as_str()).filter(|name| plain(name) == plain(words));
        names.next().filter(|_| names.next().is_none())
    }

    pub fn find_writable(&self, name: &str) -> Result<SignalRef<'_>, String> {
        let found = self.find(name)?;
        let bus = &self.buses[found.bus];
        let allows =
            |pattern: &String| [&found.message.name, &found.signal.name].iter().any(|name| matches(pattern, name));
        if !bus.writable.iter().any(allows) {
            return Err(format!(
                "the signal `{name}` may not be sent; list it under `writable` of the bus `{}`",
                bus.name
            ));
        }
        Ok(found)
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split('*');
    let Some(rest) = name.strip_prefix(pieces.next().unwrap_or_default()) else { return false };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1)).is_some_and(|rest| rest.ends_with(last))
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn only_a_star_is_wild() {
        assert!(matches("HVAC_*", "HVAC_Temp") && matches("*", "A") && matches("A*B*C", "AxBxC") && matches("A", "A"));
        assert!(!matches("HVAC", "HVAC_Temp") && !matches("AB*BA", "ABA") && !matches("*Temp", "TempOut"));
    }
}
