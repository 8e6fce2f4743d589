//! Which stored route serves a step, and under which key a new one is kept.

use std::cell::RefCell;

use super::{Listener, PlannerEvent};
use crate::config::{BenchConfig, CacheMode, PlannerOptions, plain_name};
use crate::engine::Bench;
use crate::route::values::{self, Values};
use crate::route::{Key, Lookup, Route, RouteContext, Store};
use crate::step::{ReasonCode, StepError};

/// Where a step's route is, or is to go.
#[derive(Clone)]
pub(super) struct CacheSlot {
    own: Key,
    /// The parameters and variables that stand in its sentences, and the key for any values of them.
    values: Values,
    general: Key,
    pub context: RouteContext,
}

impl CacheSlot {
    /// `key` has its sentences, and the rest of it is filled in here.
    pub fn new(bench: &Bench, key: Key, options: &PlannerOptions, context: RouteContext) -> Self {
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
            display: config.screens[bench.screen()].name.clone(),
            names: names.map(|(name, meaning)| format!("{name}: {meaning}")).collect(),
            ..key
        };

        let mut values: Values = options.values.iter().cloned().chain(bench.variables()).collect();
        values.sort_by_key(|(_, value)| std::cmp::Reverse(value.len()));
        let open = |text: &Option<String>| text.as_deref().map(|text| values::opened(text, &values));
        let general = Key { goal: open(&own.goal), expect: open(&own.expect), ..own.clone() };
        let names = |key: &Key, name: &str| {
            key.goal.iter().chain(&key.expect).any(|text| text.contains(&format!("${{{name}}}")))
        };
        values.retain(|(name, _)| names(&general, name) && !names(&own, name));
        Self { own, values, general, context }
    }

    /// The goal with placeholders for its values, if it has any.
    pub fn general_goal(&self) -> Option<&str> {
        self.general.goal.as_deref().filter(|_| self.general.goal != self.own.goal)
    }

    /// It neither takes nor makes a route for other values.
    pub fn keep_to_own_values(&mut self) {
        self.general = self.own.clone();
        self.values.clear();
    }
}

/// The store, and the routes of the running test, which reach the store only if that test passes.
pub(super) struct RouteCache {
    store: Store,
    mode: CacheMode,
    pending: RefCell<Vec<(Key, Route)>>,
    listener: Listener,
}

impl RouteCache {
    pub fn new(config: &BenchConfig, mode: CacheMode, listener: Listener) -> Self {
        Self { store: Store::new(&config.state_dir), mode, pending: RefCell::default(), listener }
    }

    /// The route to follow, or `None` if a planner is to be called. The values that it needs become variables.
    pub fn stored(&self, bench: &mut Bench, slot: &CacheSlot) -> Result<Option<Route>, StepError> {
        let mut lack = "nothing is stored for this sentence".to_string();
        let keys = [Some(&slot.own), Some(&slot.general).filter(|general| **general != slot.own)];
        for key in keys.into_iter().flatten().filter(|_| self.mode != CacheMode::Off) {
            let pending = self.pending.borrow();
            let mut routes: Vec<Route> =
                pending.iter().rev().filter(|(own, _)| own == key).map(|(_, route)| route.clone()).collect();
            match self.store.load(key)? {
                Lookup::Found(entry) if self.mode != CacheMode::Record => {
                    routes.extend(entry.routes);
                    lack = "nothing is stored for this sentence on this `variant`".into();
                }
                Lookup::Damaged(why) => {
                    (self.listener)(PlannerEvent::Notice(why.clone()));
                    lack = why;
                }
                _ => {}
            }
            let of_variant = routes.into_iter().filter(|route| route.context.variant == slot.context.variant);
            if let Some(route) = of_variant.min_by_key(|route| route.context.remoteness(&slot.context)) {
                slot.values.iter().for_each(|(name, value)| bench.set_variable(name, value.clone()));
                return Ok(Some(route));
            }
        }
        match self.mode {
            CacheMode::Replay => {
                Err(ReasonCode::NotCached.because(format!("{lack}; run once with --cache auto to plan it")))
            }
            _ => Ok(None),
        }
    }

    /// For a route whose checks have held.
    pub fn keep(&self, slot: &CacheSlot, route: Route) {
        if matches!(self.mode, CacheMode::Off | CacheMode::Replay) || route.steps.is_empty() && !route.is_judged {
            return;
        }
        let route = Route { context: slot.context.clone(), ..route };
        let (key, route) = match values::generalised(&route, &slot.values).filter(|_| !route.is_judged) {
            Some(general) => (slot.general.clone(), general),
            None => (slot.own.clone(), route),
        };
        let mut pending = self.pending.borrow_mut();
        pending.retain(|(own, old)| *own != key || !old.context.is_like(&route.context));
        pending.push((key, route));
    }

    pub fn take_pending(&self) -> Vec<(Key, Route)> {
        self.pending.take()
    }

    pub fn save(&self, routes: Vec<(Key, Route)>) -> Result<(), StepError> {
        routes.iter().try_for_each(|(key, route)| self.store.save(key, route))
    }
}
