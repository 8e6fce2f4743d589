//! Trying the patterns of one language, and what the sentences before have spoken of.

use super::first_step::FirstStep;
use super::intent::Intent;
use super::place::Place;
use super::thing::Thing;
use super::{Meaning, PhraseError};
use crate::config::BenchConfig;

use crate::vocabulary::{Fit, Language, Matcher, Phrase, Token};

/// Bounds the stack, since a site's pattern may hand a whole phrase back to its own table.
const MAX_DEPTH: usize = 48;
const MAX_LISTED: usize = 24;
const MAX_REMEMBERED: usize = 6;
const MAX_REWORDINGS: usize = 3;

/// What "it", "the value" and "that group" stand for, within one test.
#[derive(Clone, Default)]
pub struct Context {
    pub(super) thing: Option<Thing>,
    /// What was spoken of before that, the latest first.
    pub(super) earlier: Vec<Thing>,
    pub(super) valued: Option<Thing>,
    /// The last widget that a goal has switched or set.
    pub(super) worked: Option<Thing>,
    pub(super) place: Option<Place>,
    /// What "do that again" does.
    pub(super) last_done: Vec<Intent>,
    /// The last text that was said to be shown, for "the message".
    pub(super) message: Option<Thing>,
    /// A value was noted after the last action, so a change cannot be measured from before that action.
    pub(super) is_noted_late: bool,
    /// Where the last goal has looked, which is where things are counted.
    pub(super) looked_at: Option<Place>,
    pub(super) first_step: FirstStep,
}

impl Context {
    /// After a sentence that was not understood, which leaves nothing to refer to.
    pub fn forgotten() -> Self {
        Self { first_step: FirstStep::unknown(), ..Self::default() }
    }
}

/// All that a reading which comes to nothing must leave as it was.
#[derive(Clone, Default)]
pub(super) struct State {
    pub context: Context,
    /// From `In the Driver group, ...`, for all that follows.
    pub place: Place,
    pub is_guess: bool,
    pub refers_back: bool,
}

/// Each is tried only where the one before has failed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strictness {
    Full,
    /// Words may be left out, as in `AC on, fan 3`.
    Terse,
    /// A label with a capital may have words that mean something else, as `Weekend color` has.
    AnyLabel,
}

pub(super) struct Reader<'a> {
    pub config: &'a BenchConfig,
    pub words: Matcher<'a>,
    pub state: State,
    pub strictness: Strictness,
    /// The verb may be left out, as the statement is all that its cell holds.
    pub may_be_bare: bool,
    depth: usize,
    /// Those that have led to the phrase in hand: each one's key, and how many words it gave.
    rewordings: Vec<(String, usize)>,
}

pub(super) type Read<T> = Result<T, PhraseError>;

impl<'a> Reader<'a> {
    pub fn new(config: &'a BenchConfig, language: &'a Language, context: Context, strictness: Strictness) -> Self {
        let state = State { context, ..State::default() };
        Self {
            config,
            words: Matcher::new(language),
            state,
            strictness,
            may_be_bare: false,
            depth: 0,
            rewordings: Vec::new(),
        }
    }

    pub fn is_terse(&self) -> bool {
        self.strictness == Strictness::Terse
    }

    pub fn into_meaning<T>(self, parts: Vec<T>) -> Meaning<T> {
        let State { context, is_guess, refers_back, .. } = self.state;
        Meaning { parts, is_guess, refers_back, context }
    }

    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        let before = self.state.clone();
        self.depth += 1;
        let outcome = if self.depth > MAX_DEPTH { Err(PhraseError::TooIntricate) } else { read(self) };
        self.depth -= 1;
        outcome.inspect_err(|_| self.state = before)
    }

    /// The meaning of the first pattern of a table that fits and makes sense, or else the first objection.
    pub fn first<T>(&mut self, table: &str, phrase: Phrase, meaning: impl Fn(&mut Self, &Fit) -> Read<T>) -> Read<T> {
        let mut objection = PhraseError::NoFit;
        for fit in self.words.fits(table, phrase) {
            match self.attempt(|reader| meaning(reader, &fit)) {
                Err(error) if error.is_final() => return Err(error),
                Err(error) => objection = objection.or(error),
                found => return found,
            }
        }
        Err(objection)
    }

    /// As [`Self::first`], with the table's terse patterns after its own where they are allowed.
    pub fn first_or_terse<T>(
        &mut self,
        [table, terse]: [&str; 2],
        phrase: Phrase,
        meaning: impl Fn(&mut Self, &Fit) -> Read<T>,
    ) -> Read<T> {
        match self.first(table, phrase, &meaning) {
            Err(error) if self.is_terse() && !error.is_final() => self.first(terse, phrase, meaning).map_err(|_| error),
            outcome => outcome,
        }
    }

    /// `None` for a fit that is no rewording. An objection would quote words that the user has not written.
    pub fn reword<T>(&mut self, fit: &Fit, read: impl FnOnce(&mut Self, Phrase) -> Read<T>) -> Option<Read<T>> {
        let words = fit.reworded()?;
        let goes_round = self.rewordings.iter().any(|(key, length)| key == fit.key && *length <= words.len());
        if self.rewordings.len() == MAX_REWORDINGS || goes_round {
            return Some(Err(PhraseError::NoFit));
        }
        self.rewordings.push((fit.key.into(), words.len()));
        let outcome = read(self, Phrase(&words));
        self.rewordings.pop();
        Some(outcome.map_err(|_| PhraseError::NoFit))
    }

    /// Each way to cut the phrase at words of that list, the earliest first.
    pub fn cuts<'p>(&self, list: &str, phrase: Phrase<'p>) -> Vec<(Phrase<'p>, Phrase<'p>)> {
        let cut = |(at, length): (usize, usize)| {
            let (before, rest) = phrase.split_at(at);
            let (between, after) = Some(rest).filter(|rest| rest.0.len() > length)?.split_at(length);
            self.words.is(list, between).then_some((before, after))
        };
        (1..phrase.0.len()).flat_map(|at| (1..=3).rev().map(move |length| (at, length))).filter_map(cut).collect()
    }

    /// The members of `A, B and C`.
    pub fn listed<'p>(&self, list: &str, phrase: Phrase<'p>) -> Vec<Phrase<'p>> {
        let (mut members, mut rest) = (Vec::new(), phrase);
        while let Some(&(member, after)) = self.cuts(list, rest).first().filter(|_| members.len() < MAX_LISTED) {
            members.push(member);
            rest = after;
        }
        members.push(rest);
        members
    }

    pub fn without_start<'p>(&self, list: &str, phrase: Phrase<'p>) -> Phrase<'p> {
        let cut = (phrase.0.len() > 1).then(|| phrase.split_at(1));
        cut.filter(|(first, _)| self.words.is(list, *first)).map_or(phrase, |(_, rest)| rest)
    }

    pub fn without_end<'p>(&self, list: &str, phrase: Phrase<'p>) -> Phrase<'p> {
        let cut = (phrase.0.len() > 1).then(|| phrase.split_at(phrase.0.len() - 1));
        cut.filter(|(_, last)| self.words.is(list, *last)).map_or(phrase, |(rest, _)| rest)
    }

    /// By the words of this language or of English. In an English sentence, "Auto" is no car.
    pub fn icon(&self, words: &str) -> Option<&'a str> {
        let tokens: Vec<Token> = words.split_whitespace().map(Token::word).collect();
        self.words.key("icon", Phrase(&tokens)).or_else(|| self.config.vocabulary.english_icon(words))
    }

    /// Whether its capital marks it as a name.
    pub fn is_name(&self, phrase: Phrase) -> bool {
        !self.words.language.capitalises_nouns
            && phrase
                .0
                .first()
                .is_some_and(|first| first.is_capitalised() && (!first.is_initial || first.is_camel_case()))
    }

    /// Makes it what "it" stands for from here on.
    pub fn mention(&mut self, thing: &Thing) {
        let (context, thing) = (&mut self.state.context, thing.as_remembered());
        context.place = thing.as_place().or(context.place.take());
        context.valued =
            thing.kind.is_some_and(|kind| kind.has_value()).then(|| thing.clone()).or(context.valued.take());
        if context.thing.as_ref().is_some_and(|last| last.query() != thing.query()) {
            context.earlier.splice(..0, context.thing.take());
            context.earlier.truncate(MAX_REMEMBERED);
        }
        context.thing = Some(thing);
    }
}
