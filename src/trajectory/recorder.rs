//! The bench as a planner gets it: whatever it does and proves becomes the route.

use super::RouteStep;
use crate::bench::{Bench, Located};
use crate::step::{Action, Check, Fault, template};

pub struct Recorder<'a> {
    pub bench: &'a mut Bench,
    steps: Vec<RouteStep>,
    has_acted: bool,
}

impl<'a> Recorder<'a> {
    pub fn new(bench: &'a mut Bench) -> Self {
        Self { bench, steps: Vec::new(), has_acted: false }
    }

    pub fn act(&mut self, action: Action) -> Result<Vec<Located>, Fault> {
        let targets = self.bench.perform(&action)?;
        // The patch of one value of a variable must not be tapped for another.
        let varies = !template::placeholders_in(&action.deed.targets()).is_empty();
        let anchors = targets.iter().filter(|_| !varies).map(|target| target.anchor.clone()).collect();
        self.steps.push(RouteStep::Do { action, anchors, unless: None });
        self.has_acted = true;
        Ok(targets)
    }

    /// Stores an action that was not needed this time, for a replay that starts elsewhere.
    pub fn keep(&mut self, action: Action) {
        self.steps.push(RouteStep::Do { action, anchors: Vec::new(), unless: None });
    }

    pub fn position(&self) -> usize {
        self.steps.len()
    }

    /// Makes a replay leave out the actions from `position` on wherever `reached` holds.
    pub fn guard_from(&mut self, position: usize, reached: &Check) {
        for step in &mut self.steps[position..] {
            if let RouteStep::Do { unless, .. } = step {
                *unless = Some(reached.clone());
            }
        }
    }

    pub fn prove(&mut self, check: Check) -> Result<(), Fault> {
        self.bench.verify(&check)?;
        self.steps.push(RouteStep::Expect(check));
        Ok(())
    }

    /// The steps, and whether any action was carried out.
    pub fn finish(self) -> (Vec<RouteStep>, bool) {
        (self.steps, self.has_acted)
    }
}
