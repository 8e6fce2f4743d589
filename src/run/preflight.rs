//! Everything that can be said about plans before any hardware is touched.

use std::path::PathBuf;

use crate::config::{BenchConfig, Problem};
use crate::plan::{self, Expectation, Origin, Params, Question, StepKind, Test};
use crate::planner::{Context, Document, builtin};
use crate::step::{Check, StepError};
use crate::util::text;

/// The tests, and each problem once, in the order of the files.
pub fn preflight(paths: &[PathBuf], params: &Params, bench: Option<&BenchConfig>) -> (Vec<Test>, Vec<Problem>) {
    let (tests, mut problems) = read_plans(paths, params, bench);
    problems.extend(inspect(&tests, bench));
    problems.sort();
    problems.dedup();
    (tests, problems)
}

/// It takes nothing from the bench but its `encoding`.
pub fn read_plans(paths: &[PathBuf], params: &Params, bench: Option<&BenchConfig>) -> (Vec<Test>, Vec<Problem>) {
    let given = bench.and_then(|bench| bench.encoding);
    let ((tests, mut problems), encodings) =
        text::noting_encodings(|| text::assuming(given, || plan::load(paths, params)));
    // A text that is misread is absent from every screen.
    for (path, name) in encodings.iter().filter(|(_, name)| given.is_none() && !name.starts_with("UTF")) {
        let guess =
            format!("its encoding is guessed to be {name}; save it as UTF-8, or set `encoding` in the bench file");
        problems.push(Problem { is_warning: true, ..Problem::new(path, None, guess) });
    }
    (tests, problems)
}

pub fn inspect(tests: &[Test], bench: Option<&BenchConfig>) -> Vec<Problem> {
    let mut problems = plan::lint(tests, bench);
    for test in tests {
        test.walk(&mut |step, _| {
            if let StepKind::Get(Question { file: Some(file), .. }) = &step.kind {
                problems.extend(Document::read(file).err().map(|why| step.origin.error(why)));
            }
            let is_sentence = matches!(step.kind, StepKind::Goal { .. } | StepKind::Expect { .. });
            if !is_sentence && step.kind.may_use_model() && bench.is_some_and(|bench| bench.models.is_empty()) {
                problems
                    .push(step.origin.warning(format!("this step needs a model, but {}", BenchConfig::lacks("model"))));
            }
        });
        // Only warnings: a stored route may serve, and if none does it costs this one test.
        for sentence in bench.filter(|bench| bench.models.is_empty()).map_or(Vec::new(), |bench| sentences(test, bench))
        {
            problems.extend(sentence.meaning.err().map(|why| sentence.origin.warning(why)));
        }
    }
    problems
}

pub struct Sentence<'a> {
    pub text: &'a str,
    pub origin: &'a Origin,
    /// How the built-in planner understands it, or why it does not.
    pub meaning: Result<String, String>,
}

/// The goals and the expectations in words, in their order.
pub fn sentences<'a>(test: &'a Test, bench: &BenchConfig) -> Vec<Sentence<'a>> {
    let (mut context, mut found) = (Context::default(), Vec::new());
    test.walk(&mut |step, _| {
        let mut add = |text, meaning: Result<String, StepError>| {
            found.push(Sentence { text, origin: &step.origin, meaning: meaning.map_err(|error| error.message) });
        };
        if let StepKind::Goal { goal, .. } = &step.kind {
            add(goal, builtin::understand(goal, bench, &mut context).map(|meaning| builtin::in_words(&meaning.parts)));
        }
        if let Some(Expectation::Sentence(sentence)) = step.kind.expectation() {
            let is_until = matches!(step.kind, StepKind::Goal { .. });
            let checks = match builtin::label_to_await(sentence, bench, &context).filter(|_| is_until) {
                Some(label) => Ok(vec![label]),
                None => builtin::interpret(sentence, bench, &mut context).map(|meaning| meaning.parts),
            };
            add(sentence, checks.map(|checks| checks.iter().map(Check::to_string).collect::<Vec<_>>().join(", and ")));
        }
    });
    found
}
