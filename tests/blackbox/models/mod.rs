//! Language models, each played by a local mock. A mock proves a protocol and a guard, and no model's skill.

mod dishonest;
mod guards;
mod healing;
pub mod mock;
mod providers;
mod sentences;
mod tools;
mod wire;

use mock::{Mock, Move};

use crate::support::{Rig, contents, test};

/// The cockpit with a model that makes these moves. `sim` goes under `[sim]`, and more tables may follow it.
fn rig(sim: &str, moves: Vec<Move>) -> (Rig, Mock) {
    let mock = Mock::start("openai-chat", moves);
    (Rig::sim(&format!("{sim}\n[timing]\ntimeout = '1s'\n{}", mock.table("model"))), mock)
}

fn goal(text: &str) -> String {
    test("a", &format!("{{ goal = '{text}' }}"))
}
