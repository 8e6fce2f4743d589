//! Which readings are what a selector names, and which only may be.

use vision::frame::Frame;
use vision::geometry::Rect;
use vision::layout::{self, Element, Flaw};
use vision::switch::{self, SwitchState};
use vision::text::{Resemblance, TextMatcher, is_unit};
use vision::widget::{Kind, Widget};

use super::{Doubt, Match, MatchMode, wanted_text};
use crate::step::{ReasonCode, Selector, StepError};

pub(super) struct TextSearch<'a> {
    frame: &'a Frame,
    selector: &'a Selector,
    mode: MatchMode,
    wanted: TextMatcher,
    /// As they were read.
    lines: &'a [Element],
    /// With the lines of each wrapped text made one.
    texts: Vec<Element>,
}

impl<'a> TextSearch<'a> {
    /// No text is wrapped into or out of one of the `anchors`: the plan says that it is a text of its own.
    pub fn new(
        frame: &'a Frame,
        selector: &'a Selector,
        mode: MatchMode,
        lines: &'a [Element],
        anchors: &[Rect],
    ) -> Self {
        let wanted = TextMatcher::of_text(&wanted_text(selector));
        Self { frame, selector, mode, wanted, lines, texts: layout::paragraphs(lines, anchors) }
    }

    pub fn candidates(&self) -> Result<Vec<Match>, StepError> {
        let mut matches = match self.selector {
            Selector::Heading { .. } => self.headings(),
            Selector::Switch { .. } => self.switches(),
            _ => self.in_texts()?,
        };
        // What is found in an element is found again in each compound that holds it.
        matches.sort_by_key(|found| found.doubt.is_some());
        let mut distinct: Vec<Match> = Vec::new();
        for next in matches {
            if !distinct.iter().any(|known| next.rect.encloses(known.rect) || known.rect.encloses(next.rect)) {
                distinct.push(next);
            }
        }
        Ok(distinct)
    }

    fn in_texts(&self) -> Result<Vec<Match>, StepError> {
        let is_forbidden = self.mode == MatchMode::Possible;
        let is_regex = matches!(self.selector, Selector::Regex { .. });
        let compounds = if is_regex && !is_forbidden { Vec::new() } else { layout::compounds(&self.texts) };
        let lines = self.lines.iter().filter(|line| self.mode != MatchMode::Exact && !self.texts.contains(line));
        let mut matches = Vec::new();
        for text in lines.chain(&self.texts) {
            matches.extend(self.in_text(text)?);
        }
        for text in &compounds {
            // Across elements, a pattern with a wildcard would match nearly anything.
            let is_telling = !is_regex || text.is_quantity();
            matches.extend(self.in_text(text)?.into_iter().filter(|_| is_telling));
        }
        if is_forbidden {
            for joined in layout::loose_joins(self.lines) {
                let is_all = |found: &Match| match &found.captured {
                    Some(captured) => captured.len() + 1 >= joined.text.text.len(),
                    None => found.rect.grown(joined.text.size, 0).encloses(joined.text.rect),
                };
                matches.extend(
                    self.in_text(&joined.text)?.into_iter().filter(|found| !joined.is_whole_only || is_all(found)),
                );
            }
            matches.extend(self.values_without_unit(&compounds));
        }
        Ok(matches)
    }

    fn in_text(&self, text: &Element) -> Result<Vec<Match>, StepError> {
        let read = TextMatcher::of(text);
        let at = |rects: Vec<Rect>| -> Vec<Match> { rects.into_iter().map(|rect| self.found(text, rect)).collect() };
        let matches = match self.selector {
            Selector::Regex { regex } => {
                let captured = regex.extract(&text.text, 0);
                captured
                    .map(|captured| Match { captured: Some(captured.into()), ..self.found(text, text.rect) })
                    .into_iter()
                    .collect()
            }
            Selector::Number { number, tolerance, unit } => {
                let wanted = number
                    .number()
                    .ok_or_else(|| ReasonCode::InvalidStep.because(format!("\"{number}\" is not a number")))?;
                let lacks_part = matches!(text.flaw, Some(Flaw::LostMark | Flaw::SmallDigits));
                let is_it = |value: f64| {
                    (value - wanted).abs() <= tolerance + 1e-9 || lacks_part && shares_digits(value, wanted)
                };
                let numbers = read.numbers(unit.as_deref().map(TextMatcher::of_text).as_ref()).into_iter();
                at(numbers.filter(|(value, _)| is_it(*value)).map(|(_, rect)| rect).collect())
            }
            _ if self.mode == MatchMode::Possible => match self.resemblance(text, &read) {
                Some(Resemblance::Same(rects)) => at(rects),
                Some(Resemblance::Similar(rect)) => {
                    vec![Match { doubt: Some(Doubt::Similar), ..self.found(text, rect) }]
                }
                None => Vec::new(),
            },
            Selector::Text { .. } if self.mode != MatchMode::Part => {
                at(self.is_whole(text).then_some(text.rect).into_iter().collect())
            }
            _ => at(read.find(&self.wanted)),
        };
        let is_literal = matches!(self.selector, Selector::Text { .. } | Selector::Contains { .. });
        let is_verdict = matches!(self.mode, MatchMode::Exact | MatchMode::Possible);
        Ok(match Doubt::of(text) {
            Some(doubt) if matches.is_empty() && is_literal && is_verdict && self.may_be_misread(text, &read) => {
                vec![Match { doubt: Some(doubt), ..self.found(text, text.rect) }]
            }
            _ => matches,
        })
    }

    /// Only the words that are not clearly read may differ from a forbidden text.
    fn resemblance(&self, text: &Element, read: &TextMatcher) -> Option<Resemblance> {
        let is_unclear =
            |found: &Resemblance| matches!(found, Resemblance::Similar(rect) if !text.part(*rect).is_clear());
        let loosely = || (!text.is_clear()).then(|| read.resemblance(&self.wanted, false)).flatten().filter(is_unclear);
        read.resemblance(&self.wanted, true).or_else(loosely)
    }

    /// Of a reading that is in doubt.
    fn may_be_misread(&self, text: &Element, read: &TextMatcher) -> bool {
        let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
        let (ours, theirs) = (digits(&text.text), digits(&wanted_text(self.selector)));
        match text.flaw {
            Some(Flaw::LostMark | Flaw::SmallDigits) if !ours.is_empty() => theirs.starts_with(&ours),
            _ => self.mode == MatchMode::Exact && read.nearly_contains(&self.wanted, false),
        }
    }

    /// A value whose unit cannot be read may well be the one that is to be absent.
    fn values_without_unit(&self, compounds: &[Element]) -> Vec<Match> {
        let wanted = wanted_text(self.selector);
        let (value, unit) =
            wanted.split_at(wanted.find(|c: char| !c.is_ascii_digit() && !"-.,".contains(c)).unwrap_or(0));
        if !is_unit(unit.trim()) {
            return Vec::new();
        }
        let value = TextMatcher::of_text(value);
        let has_unit = |text: &Element| compounds.iter().any(|other| other.words.first() == text.words.first());
        let bare = self.texts.iter().filter(|text| TextMatcher::of(text).equals(&value) && !has_unit(text));
        bare.map(|text| Match { doubt: Some(Doubt::NoUnit), ..self.found(text, text.rect) }).collect()
    }

    fn headings(&self) -> Vec<Match> {
        let Some(heading) = layout::heading(&self.texts, self.frame.bounds()) else {
            let texts = self.texts.iter().filter(|text| self.is_whole(text));
            return texts.map(|text| Match { doubt: Some(Doubt::NoHeading), ..self.found(text, text.rect) }).collect();
        };
        let is_cut_short = || {
            self.mode == MatchMode::Possible
                && heading.text.ends_with("...")
                && TextMatcher::of(heading).resemblance(&self.wanted, true).is_some()
        };
        // A larger text elsewhere, such as that of a crash, may be the title that a person reads.
        let is_larger =
            |text: &&Element| self.mode == MatchMode::Possible && text.size >= heading.size && self.is_whole(text);
        if self.is_whole(heading) || is_cut_short() {
            return vec![self.found(heading, heading.rect)];
        }
        let larger = self.texts.iter().filter(is_larger);
        larger.map(|text| Match { doubt: Some(Doubt::NoHeading), ..self.found(text, text.rect) }).collect()
    }

    fn switches(&self) -> Vec<Match> {
        let compounds = layout::compounds(&self.texts);
        let labels = self.texts.iter().chain(&compounds).filter(|text| self.is_whole(text));
        let with_switch = |label: &Element| match switch::beside(self.frame, label, &self.texts) {
            Some((rect, state)) => {
                let is_on = Some(state == SwitchState::On);
                let widget =
                    Widget { kind: Kind::Switch, rect, is_on, label: Some(label.clone()), ..Widget::default() };
                let is_worded = self.texts.iter().any(|text| text.rect == rect);
                Match { rect, widget: Some(Box::new(widget)), is_worded, ..self.found(label, label.rect) }
            }
            None => Match { doubt: Some(Doubt::NoSwitch), ..self.found(label, label.rect) },
        };
        let mut matches: Vec<Match> = labels.map(with_switch).collect();
        // The page's title may have the words of its switch.
        if matches.iter().any(|found| found.widget.is_some()) {
            let title = layout::heading(&self.texts, self.frame.bounds()).map(|title| title.rect);
            matches.retain(|found| found.widget.is_some() || Some(found.rect) != title);
        }
        matches
    }

    fn is_whole(&self, text: &Element) -> bool {
        let read = TextMatcher::of(text);
        let may_differ = matches!(self.mode, MatchMode::Misread | MatchMode::Possible) || !text.is_sure();
        read.equals(&self.wanted) || may_differ && read.looks_like(&self.wanted)
    }

    fn found(&self, text: &Element, rect: Rect) -> Match {
        let part = text.part(rect);
        let flaw = if part.words.is_empty() { text.flaw } else { part.flaw };
        let doubt = match self.mode {
            // A touch on the wrong place shows in what follows it.
            MatchMode::Part | MatchMode::Misread => None,
            MatchMode::Possible if flaw == Some(Flaw::Rotated) => None,
            _ => flaw.map(Doubt::Flaw).or(Doubt::of(text).filter(|doubt| *doubt == Doubt::Unsure)),
        };
        Match { rect, text: Some(text.text.clone()), context: vec![text.rect], doubt, ..Match::default() }
    }
}

/// Whether a lost sign, point or decimal would make `read` of `wanted`.
fn shares_digits(read: f64, wanted: f64) -> bool {
    let digits = |value: f64| value.to_string().replace(['-', '.'], "");
    digits(wanted).starts_with(&digits(read))
}
