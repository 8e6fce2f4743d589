//! A run as it happens: a live line on a terminal, plain lines in a pipe.

use std::io::Write;

use console::{Style, Term};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::{Summary, duration};
use crate::engine::ObservationKind;
use crate::run::{Event, Record};
use crate::step::Verdict;
use crate::util::clock::millis;

pub struct Progress {
    term: Term,
    /// Hidden unless the output is a terminal.
    live: ProgressBar,
    is_verbose: bool,
    /// Of the current test alone.
    summary: Summary,
}

impl Progress {
    /// When verbose, each step and what it does is a line too.
    pub fn new(term: Term, is_verbose: bool) -> Self {
        let live = ProgressBar::with_draw_target(None, ProgressDrawTarget::term(term.clone(), 15));
        if let Ok(style) = ProgressStyle::with_template("{spinner} {pos}/{len} {prefix:.bold} {wide_msg}") {
            live.set_style(style);
        }
        live.enable_steady_tick(millis(120));
        Self { term, live, is_verbose, summary: Summary::default() }
    }

    pub fn show(&mut self, record: &Record) {
        self.summary.add(record.clone());
        match &record.event {
            Event::RunStarted { tests, .. } => self.live.set_length(*tests as u64),
            Event::Notice { text } => self.line(&format!("note: {}", printable(text))),
            Event::TestStarted { id, is_retry, .. } => {
                self.live.inc(u64::from(!is_retry));
                self.live.set_prefix(printable(id));
            }
            Event::StepStarted { text, .. } => {
                self.live.set_message(printable(text));
                self.detail(text);
            }
            Event::Observed { kind: ObservationKind::Saw, text, actual: Some(actual), .. } => {
                self.detail(&format!("  {text}: {actual}"))
            }
            Event::Observed { kind: ObservationKind::Decided | ObservationKind::Did, text, .. } => {
                self.detail(&format!("  {text}"))
            }
            Event::Observed { kind: ObservationKind::Dismissed, text, .. } => {
                self.line(&format!("note: dismissed {}", printable(text)))
            }
            Event::TestEnded { .. } => self.verdict(),
            Event::RunEnded { .. } => self.live.finish_and_clear(),
            _ => {}
        }
    }

    fn verdict(&mut self) {
        self.summary.tests.drain(..self.summary.tests.len().saturating_sub(1));
        let Some(test) = self.summary.tests.last() else { return };
        let style = Style::new().force_styling(self.term.features().colors_supported());
        let style = match test.verdict {
            Verdict::Passed => style.green(),
            Verdict::Failed => style.red().bold(),
            Verdict::Error => style.yellow().bold(),
            Verdict::Skipped => style.dim(),
        };
        let name = if test.name == test.id { String::new() } else { format!("  {}", test.name) };
        let bench = test.bench.as_ref().map(|bench| format!(" on {}", printable(bench)));
        let healed = bench.unwrap_or_default() + &test.caveats();
        let verdict = style.apply_to(format!("{:7}", test.verdict));
        self.line(&format!(
            "{verdict} {} ({}{healed})",
            printable(&(test.id.clone() + &name)),
            duration(test.duration_ms)
        ));
        if let Some(reason) = &test.reason {
            let place = test.broken_step().map_or(String::new(), |step| printable(&step.place()) + ": ");
            self.line(&format!("        {place}{}", printable(&reason.message)));
        }
    }

    fn detail(&self, text: &str) {
        if self.is_verbose {
            self.line(&format!("        {}", printable(text)));
        }
    }

    fn line(&self, text: &str) {
        // A closed pipe must not end the run: the reports are still due.
        let _ = self.live.suspend(|| writeln!(&self.term, "{text}"));
    }
}

/// Text from a plan or a screen must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
