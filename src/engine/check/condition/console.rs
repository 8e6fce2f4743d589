//! The console has printed a line since the stimulus.

use super::{Checker, Moment, Probe, Sample, Sources, Subject};
use crate::device::console::Line;
use crate::step::{Pattern, Polarity, StepError};

pub struct ConsoleLine<'a>(pub &'a Pattern);

impl Probe for ConsoleLine<'_> {
    fn subject(&self) -> Subject {
        Subject::Event
    }

    fn sources(&self) -> Sources {
        Sources { console: true, ..Sources::default() }
    }

    fn sample(&mut self, checker: &mut Checker, moment: Moment) -> Result<Sample, StepError> {
        let mut lines =
            checker.timeline.recordings().console()?.printed().between(moment.reference.began, moment.instant);
        checker.timeline.console.sent().for_each(|sent| skip_echo(&mut lines, sent));
        lines.retain(|line| line.old < line.text.len() || line.text.is_empty());
        let counts = |line: &&Line| moment.polarity == Polarity::Forbidden || !is_denied(self.0, line);
        let found = lines
            .iter()
            .rev()
            .filter(counts)
            .find_map(|line| Some((&line.text, self.0.extract(&line.text, line.old)?)));
        Ok(match (found, lines.last()) {
            (Some((line, value)), _) => {
                Sample { value: Some(value.into()), ..Sample::new(true, format!("it printed \"{line}\"")) }
            }
            (None, Some(last)) => Sample::new(false, format!("its last line was \"{}\"", last.text)),
            (None, None) => Sample::new(false, "it printed nothing"),
        })
    }
}

/// Whether "not" stands right before the match, as "connected" is in "not connected".
fn is_denied(pattern: &Pattern, line: &Line) -> bool {
    pattern.regex().find_at(&line.text, line.old).is_some_and(|found| {
        let word = line.text[found.start()..].trim_start();
        let before = line.text[..line.text.len() - word.len()].to_lowercase();
        before.ends_with(' ') && before.split_whitespace().last().is_some_and(|last| matches!(last, "not" | "no"))
    })
}

/// Marks as old the device's echo of a line that was sent. A terminal may wrap it, and a shell repeat it after a prompt.
fn skip_echo(lines: &mut [Line], sent: &str) {
    let squeezed = |text: &str| text.replace(char::is_whitespace, "");
    let (sent, mut is_first) = (squeezed(sent), true);
    for last in (0..lines.len()).filter(|_| !sent.is_empty()) {
        let mut joined = String::new();
        let first = (0..=last).rev().find(|index| {
            joined.insert_str(0, &squeezed(&lines[*index].text));
            joined.len() >= sent.len() || !sent.ends_with(&joined)
        });
        let (Some(first), Some(prompt)) = (first, joined.strip_suffix(&sent)) else { continue };
        let is_new_part = squeezed(&lines[first].text[..lines[first].old]).len() >= prompt.len();
        if prompt.ends_with(['#', '$', '>']) || is_new_part && is_first {
            is_first = false;
            lines[first..=last].iter_mut().for_each(|line| line.old = line.text.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn left(sent: &str, printed: &[&str]) -> Vec<String> {
        let line = |text: &&str| Line { at: Default::default(), text: text.to_string(), old: 0 };
        let mut lines: Vec<Line> = printed.iter().map(line).collect();
        skip_echo(&mut lines, sent);
        lines.into_iter().filter(|line| line.old == 0).map(|line| line.text).collect()
    }

    #[test]
    fn an_echo_is_no_answer_however_it_is_wrapped_or_repeated() {
        assert_eq!(left("test -e x && echo OK", &["test -e x && echo OK", "OK"]), ["OK"]);
        assert_eq!(left("test -e x && echo OK", &["test -e x && ec", "ho OK", "# "]), ["# "]);
        assert_eq!(left("echo OK", &["echo OK", "root@dut:~# echo OK", "OK"]), ["OK"]);
    }

    #[test]
    fn an_answer_may_repeat_the_request() {
        assert_eq!(left("version", &["version 1.2"]), ["version 1.2"]);
        assert_eq!(left("hello", &["hello", "hello"]), ["hello"]);
        assert_eq!(left("ping", &["got ping"]), ["got ping"]);
    }
}
