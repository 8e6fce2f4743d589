//! A console has printed a line since the stimulus.

use super::{Checker, Moment, Probe, Sample, Sources, Subject};
use crate::device::console::Line;
use crate::engine::check::sample::Gap;
use crate::engine::timeline::LineWatch;
use crate::step::{Pattern, Polarity, ReasonCode, StepError};

pub struct ConsoleLine<'a> {
    pub pattern: &'a Pattern,
    pub consoles: Vec<usize>,
}

impl Probe for ConsoleLine<'_> {
    fn subject(&self) -> Subject {
        Subject::Event
    }

    fn sources(&self) -> Sources {
        let watch = |&console: &usize| LineWatch { console, pattern: self.pattern.clone() };
        Sources { lines: self.consoles.iter().map(watch).collect(), ..Sources::default() }
    }

    fn sample(&mut self, checker: &mut Checker, moment: Moment) -> Result<Sample, StepError> {
        let (began, mut lines, mut loss) = (moment.reference.began, Vec::new(), None);
        for &index in &self.consoles {
            let printed = checker.timeline.recordings().console(index)?.printed();
            let mut own = printed.between(began, moment.instant);
            if !checker.config.consoles[index].is_log() {
                checker.timeline.console.sent().for_each(|sent| skip_echo(&mut own, sent));
            }
            lines.extend(own.into_iter().filter(|line| line.old < line.text.len() || line.text.is_empty()));
            loss = loss.or(printed.loss(began, moment.instant));
        }
        lines.sort_by_key(|line| line.at);
        let counts = |line: &&Line| moment.polarity == Polarity::Forbidden || !is_denied(self.pattern, line);
        let mut matches = lines
            .iter()
            .rev()
            .filter(counts)
            .filter_map(|line| Some((line, self.pattern.extract(&line.text, line.old)?)));
        let fresh = matches.clone().find(|(line, _)| line.at - line.delay > began);
        Ok(match (fresh, matches.next(), loss, lines.last()) {
            (Some((line, value)), ..) => {
                Sample { value: Some(value.into()), ..Sample::new(true, format!("it printed \"{}\"", line.text)) }
            }
            (_, Some((line, _)), ..) => {
                Sample::unknown(Gap::Doubt, format!("\"{}\" had waited in a buffer, and may be older", line.text))
            }
            (.., Some(why), _) => {
                Sample::unknown(Gap::Doubt, format!("lines were lost: {why}")).with_code(ReasonCode::FramesDropped)
            }
            (.., Some(last)) => Sample::new(false, format!("its last line was \"{}\"", last.text)),
            (.., None) => Sample::new(false, "it printed nothing"),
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
        let line = |text: &&str| Line { text: text.to_string(), ..Line::default() };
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
