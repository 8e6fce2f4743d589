//! Which stored route serves a step, and under which key a new one is kept.

use super::{GoalRunner, PlannerEvent};
use crate::config::{CacheMode, PlannerOptions, plain_name};
use crate::engine::Bench;
use crate::route::values::{self, Values};
use crate::route::{Key, Lookup, Route, RouteContext};
use crate::step::{ReasonCode, StepError};

/// Where a step's route is, or is to go.
#[derive(Clone)]
pub(super) struct CacheSlot {
    own: Key,
    /// The parameters and variables that stand in its sentences, and the key for any values of them.
    values: Values,
    general: Key,
    pub setting: RouteContext,
}

impl CacheSlot {
    /// `key` has its sentences, and the rest of it is filled in here.
    pub fn new(bench: &Bench, key: Key, guidance: &PlannerOptions, setting: RouteContext) -> Self {
        let config = bench.config();
        let text = plain_name(&format!("{} {}", key.sentence(), key.expect.as_deref().unwrap_or_default()));
        let aliases = config.aliases.iter().map(|(name, alias)| {
            (name, format!("signal {} in {}", alias.signal, alias.region.as_deref().unwrap_or("any region")))
        });
        let regions = config
            .regions
            .iter()
            .map(|(name, region)| (name, format!("region of {}", region.display.as_deref().unwrap_or("any display"))));
        let images = config.images.keys().map(|name| (name, "image".into()));
        let names = aliases.chain(regions).chain(images).filter(|(name, _)| text.contains(&plain_name(name)));
        let own = Key {
            display: bench.display_name().into(),
            names: names.map(|(name, meaning)| format!("{name}: {meaning}")).collect(),
            ..key
        };

        let mut values: Values = guidance.values.iter().cloned().chain(bench.variables()).collect();
        values.sort_by_key(|(_, value)| std::cmp::Reverse(value.len()));
        let open = |text: &Option<String>| text.as_deref().map(|text| values::opened(text, &values));
        let general = Key { goal: open(&own.goal), expect: open(&own.expect), ..own.clone() };
        let names = |key: &Key, name: &str| {
            key.goal.iter().chain(&key.expect).any(|text| text.contains(&format!("${{{name}}}")))
        };
        values.retain(|(name, _)| names(&general, name) && !names(&own, name));
        Self { own, values, general, setting }
    }
}

impl GoalRunner {
    /// The route to follow, or `None` if a planner is to be called. The values that it needs become variables.
    pub(super) fn stored(&self, bench: &mut Bench, slot: &CacheSlot) -> Result<Option<Route>, StepError> {
        let mut lack = "nothing is stored for this sentence".to_string();
        let keys = [Some(&slot.own), Some(&slot.general).filter(|general| **general != slot.own)];
        for key in keys.into_iter().flatten().filter(|_| self.cache != CacheMode::Off) {
            match self.store.load(key)? {
                Lookup::Found(entry) if self.cache != CacheMode::Record => {
                    let of_variant =
                        entry.routes.into_iter().filter(|route| route.setting.variant == slot.setting.variant);
                    if let Some(route) = of_variant.min_by_key(|route| route.setting.remoteness(&slot.setting)) {
                        slot.values.iter().for_each(|(name, value)| bench.set_variable(name, value.clone()));
                        return Ok(Some(route));
                    }
                    lack = "nothing is stored for this sentence on this `variant`".into();
                }
                Lookup::Damaged(why) => {
                    (self.listener)(PlannerEvent::Notice(why.clone()));
                    lack = why;
                }
                _ => {}
            }
        }
        match self.cache {
            CacheMode::Replay => {
                Err(ReasonCode::NotCached.because(format!("{lack}; run once with --cache auto to plan it")))
            }
            _ => Ok(None),
        }
    }

    /// For a route whose checks have held.
    pub(super) fn keep(&self, slot: &CacheSlot, route: Route) -> Result<(), StepError> {
        if matches!(self.cache, CacheMode::Off | CacheMode::Replay) || route.steps.is_empty() && !route.is_judged {
            return Ok(());
        }
        let route = Route { setting: slot.setting.clone(), ..route };
        match values::generalised(&route, &slot.values).filter(|_| !route.is_judged) {
            Some(general) => self.store.save(&slot.general, &general),
            None => self.store.save(&slot.own, &route),
        }
    }
}
