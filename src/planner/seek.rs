//! Bringing the built-in planner's target onto the screen, and choosing how to name it there.

use vision::layout::Element;
use vision::widget::{Kind, Widget};

use super::phrases::Target;
use crate::engine::{Bench, MatchMode};
use crate::route::Recorder;
use crate::step::{
    Action, ActionKind, Locator, Query, ReasonCode, Relation, Selector, StepError, WidgetKind, WidgetName, WidgetState,
};

const MAX_SCROLLS: usize = 40;

/// The one widget that a query finds now.
pub fn only_widget(bench: &mut Bench, query: &Query) -> Result<Option<Widget>, StepError> {
    let (frame, target) = (bench.look()?, bench.filled(&Locator::from(query.clone()))?);
    match bench.finder.find_target(&frame, bench.screen(), &target, &[MatchMode::Exact]) {
        Err(error) if error.code == ReasonCode::AmbiguousTarget => Ok(None),
        found => Ok(found?.and_then(|(found, _)| found.widget).map(|widget| *widget)),
    }
}

/// The plainest query that finds the target on the screen as it is.
pub fn shown(bench: &mut Bench, target: &Target) -> Result<Option<Query>, StepError> {
    let frame = bench.look()?;
    let count = bench.matches(&frame, &target.query)?.len();
    // A text that is still to come must not lose to an icon of the page that is going.
    if count == 0 && target.widget != target.query {
        bench.await_reaction()?;
        let frame = bench.look()?;
        if !bench.matches(&frame, &target.query)?.is_empty() {
            return Ok(Some(target.query.clone()));
        }
    }
    // Of a label and a button with the same words, a sentence that says "button" means that.
    let says_kind = target.widget.selector.widget().is_some_and(|name| name.kind != WidgetKind::Control);
    // So does any, where the others are mere texts, as a keypad's 5 beside the 5 on its display.
    let is_meant = |widget: Widget| count == 0 || says_kind || matches!(widget.kind, Kind::Button | Kind::Tab);
    if target.widget != target.query && count != 1 && only_widget(bench, &target.widget)?.is_some_and(is_meant) {
        return Ok(Some(target.widget.clone()));
    }
    // Of twins, one that is greyed out is not what a tester would touch.
    let mut usable = target.widget.clone();
    if let Selector::Widget(name @ WidgetName { only: None, .. }) = &mut usable.selector
        && count > 1
        && target.widget.index.is_none()
    {
        name.only = Some(WidgetState::Enabled);
        let twins = bench.matches(&frame, &target.widget)?;
        let greyed =
            twins.iter().filter(|found| found.widget.as_ref().is_some_and(|own| own.is_enabled == Some(false)));
        if greyed.count() + 1 == count
            && only_widget(bench, &target.widget)?.is_none()
            && only_widget(bench, &usable)?.is_some()
        {
            return Ok(Some(usable));
        }
    }
    match &target.short {
        Some(short) if count == 0 && !bench.matches(&frame, short)?.is_empty() => Ok(Some(short.clone())),
        _ => Ok((count > 0).then(|| target.query.clone())),
    }
}

/// Scrolls to the target, unless it shows.
pub fn reveal(recorder: &mut Recorder, target: &Target) -> Result<Query, StepError> {
    if let Some(query) = shown(recorder.bench, target)? {
        return Ok(query);
    } else if let Some(tab) = closed_tab(recorder.bench, &target.query)? {
        recorder.act(Action::tap(tab.into()))?;
        recorder.bench.await_reaction()?;
    }
    shown(recorder.bench, target)?.map_or_else(|| scroll_to(recorder, target), Ok)
}

/// "In Settings, tick Eco" may name a tab that is not open yet.
fn closed_tab(bench: &mut Bench, query: &Query) -> Result<Option<Query>, StepError> {
    let group = query.relations.get(&Relation::Inside).and_then(Locator::query).and_then(|own| own.selector.widget());
    let Some(name) = group.filter(|name| name.kind == WidgetKind::Group && !name.label.is_empty()) else {
        return Ok(None);
    };
    let tab = Query::widget(WidgetKind::Tab, &name.label);
    let Some(closed) = only_widget(bench, &tab)?.filter(|own| own.is_on == Some(false)) else { return Ok(None) };
    let frame = bench.look()?;
    // So may a button at the screen's edge, in a row or a column of which another is lit.
    let is_at_edge =
        closed.is_option && !frame.bounds().grown(-closed.rect.h / 2, -closed.rect.h / 2).encloses(closed.rect);
    Ok((closed.kind == Kind::Tab || is_at_edge || bench.finder.widgets(&frame)?.is_in_sidebar(closed.rect))
        .then_some(tab))
}

fn scroll_to(recorder: &mut Recorder, target: &Target) -> Result<Query, StepError> {
    match recorder.act(ActionKind::ScrollTo { scroll_to: target.query.clone().into(), at: None }.into()) {
        // "The latest message" is a description and no label, so its absence says nothing about the device.
        Err(error) if error.code == ReasonCode::TargetNotFound && !target.is_name => Err(ReasonCode::PlannerGaveUp
            .because(format!("{error}. If that is a label, put it in quotes; a description needs a model"))),
        Err(error) if error.code == ReasonCode::NotLocated => Err(ReasonCode::PlannerGaveUp.because(error)),
        outcome => outcome.map(|_| target.query.clone()),
    }
}

pub fn scroll_to_end(recorder: &mut Recorder, scroll: &Action) -> Result<(), StepError> {
    let labels = |bench: &mut Bench| {
        bench.await_reaction()?;
        let frame = bench.look()?;
        let texts = bench.elements(&frame)?.into_iter().filter(Element::is_label);
        Ok::<_, StepError>(Vec::from_iter(texts.map(|text| (text.text, text.rect.y / 4))))
    };
    let mut before = labels(recorder.bench)?;
    for _ in 0..MAX_SCROLLS {
        recorder.act(scroll.clone())?;
        let now = labels(recorder.bench)?;
        if std::mem::replace(&mut before, now) == before {
            return Ok(());
        }
    }
    Err(ReasonCode::PlannerGaveUp
        .because(format!("the list has not ended after {MAX_SCROLLS} scrolls; scroll to a label")))
}

/// As [`reveal`], for a page, which may be listed in the menu behind the hamburger icon.
pub fn reveal_page(recorder: &mut Recorder, target: &Target) -> Result<Query, StepError> {
    if let Some(query) = shown(recorder.bench, target)? {
        return Ok(query);
    }
    let (menu, frame) = (Query::widget(WidgetKind::Icon, "menu"), recorder.bench.look()?);
    let has_list = vision::layout::list(&recorder.bench.elements(&frame)?).is_some();
    if only_widget(recorder.bench, &menu)?.is_none() {
        return scroll_to(recorder, target);
    } else if has_list {
        match scroll_to(recorder, target) {
            Err(error) if matches!(error.code, ReasonCode::TargetNotFound | ReasonCode::PlannerGaveUp) => {}
            outcome => return outcome,
        }
    }
    recorder.act(Action::tap(menu.into()))?;
    reveal(recorder, target)
}

/// The arrow in the top left corner, where an application puts its way back.
pub fn back_arrow(bench: &mut Bench) -> Result<Option<Query>, StepError> {
    let (arrow, screen) = (Query { index: Some(0), ..Query::widget(WidgetKind::Icon, "back") }, bench.look()?.bounds());
    let is_in_corner =
        |icon: &Widget| 6 * icon.rect.x < screen.w && 6 * icon.rect.y < screen.h && icon.is_on != Some(true);
    Ok(only_widget(bench, &arrow)?.filter(is_in_corner).map(|_| arrow))
}

/// The open dialog's button for an `answer` of the vocabulary, or else its cross.
pub fn answer(bench: &mut Bench, answer: &str) -> Result<Query, StepError> {
    let dialog = Query::widget(WidgetKind::Dialog, "");
    let inside = |query: Query| Query { relations: [(Relation::Inside, dialog.clone().into())].into(), ..query };
    let open = bench.watch(bench.timeline.timeout(None), |bench, frame| {
        Ok(bench.matches(frame, &dialog)?.pop().map(|found| (frame.clone(), found.rect)))
    })?;
    let gave_up = |why: &str| {
        ReasonCode::PlannerGaveUp.because(format!("cannot {answer} the dialog: {why}; name the button to tap"))
    };
    let (frame, place) = open.ok_or_else(|| gave_up("none can be seen"))?;
    let (widgets, config) = (bench.finder.widgets(&frame)?, bench.config().clone());
    let own = || widgets.all.iter().filter(|widget| place.contains(widget.rect.centre()) && !widget.kind.is_toggle());
    let is_answer = |name: &&str| config.vocabulary.meaning("answer", name) == Some(answer);
    // Of Cancel and one other button, the other confirms.
    let buttons: Vec<&str> = own().filter(|widget| widget.kind == Kind::Button).filter_map(Widget::name).collect();
    let dismisses = |name: &str| config.vocabulary.meaning("answer", name) == Some("dismiss");
    let other = match buttons[..] {
        [a, b] if answer == "confirm" && dismisses(a) != dismisses(b) => Some(if dismisses(a) { b } else { a }),
        _ => None,
    };
    match own()
        .filter(|widget| matches!(widget.kind, Kind::Button | Kind::Label | Kind::Tab))
        .filter_map(Widget::name)
        .find(is_answer)
        .or(other)
    {
        Some(label) => Ok(inside(Query::text(label))),
        None if answer == "dismiss" && own().any(|widget| widget.icon == Some("close")) => {
            Ok(inside(Query::new(WidgetName::new(WidgetKind::Icon, "close").into())))
        }
        None => Err(gave_up("no button of it is known to do that")),
    }
}
