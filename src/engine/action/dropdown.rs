//! Picking an option from a drop-down.

use vision::change::{Change, NOISE};
use vision::frame::Frame;
use vision::geometry::{Point, Rect, merge_overlapping};
use vision::layout::Element;
use vision::widget::{Handle, Widget};

use super::adjust::{Adjustment, says};
use super::scroll;
use crate::device::input::gesture::Gesture;
use crate::engine::{Bench, MatchMode};
use crate::step::{Direction, Key, Query, StepError};

const MAX_SCROLLS: usize = 30;

/// Of several drop-downs that the plan does not tell apart, the one that has the option is meant.
pub(super) fn pick(work: &mut Adjustment, others: Vec<Widget>, option: &str) -> Result<(), StepError> {
    let shows_it = |widget: &Widget| widget.text.as_ref().is_some_and(|text| says(text, option));
    let all = [vec![work.widget.clone()], others].concat();
    if let Some(done) = all.iter().find(|widget| shows_it(widget)) {
        work.widget = done.clone();
        return work.note_reached();
    }
    for dropdown in all {
        (work.frame, work.widget) = (work.bench.look()?, dropdown);
        let opener =
            if let Some(Handle::Arrow(arrow)) = work.widget.handle { arrow } else { work.widget.rect.centre() };
        work.tap(opener, 1)?;
        let Some(list) = await_list(work)? else { return Err(work.failed("no list opened")) };
        if let Some(place) = seek(work, list, option)? {
            work.tap(place, 1)?;
            // The list may open over the drop-down, and then shows the option at its place while it closes.
            work.bench.await_reaction()?;
            return if work.await_change(|_, now| shows_it(now), true)? {
                work.note_reached()
            } else {
                Err(work.failed("it does not show the option that was tapped"))
            };
        }
        work.play("close the list", &Gesture::default().chord(&[Key::Escape]))?;
        work.bench.await_reaction()?;
    }
    Err(work.failed(&format!("its list has no \"{option}\"")))
}

/// The area that the list takes: where texts have come.
fn await_list(work: &mut Adjustment) -> Result<Option<Rect>, StepError> {
    let (closed, own) = (work.frame.clone(), work.widget.rect);
    let old = work.bench.elements(&closed)?;
    work.bench.await_reaction()?;
    work.bench.watch(work.bench.timeline.timeout(work.action.timeout), |bench, frame| {
        let mut new = bench.elements(frame)?;
        new.retain(|text| !old.iter().any(|old| old.text == text.text && old.rect.coincides(text.rect)));
        let changed = Change::between(&closed, frame, frame.bounds(), &[], NOISE).areas;
        let changed = merge_overlapping(changed.into_iter().map(|area| area.grown(12, 12)));
        let with_texts = changed
            .into_iter()
            .map(|area| area.grown(-12, -12))
            .filter(|area| new.iter().any(|text| area.overlaps(text.rect)));
        // A list that has the colour of its page changes nothing between its options.
        let with_texts: Vec<Rect> = with_texts.collect();
        let in_column = with_texts.iter().copied().filter(|area| area.gap_x(own) < 0);
        Ok(in_column.reduce(Rect::union).or(with_texts.iter().copied().max_by_key(|area| area.area())))
    })
}

/// Scrolls the list to its end, and then to its start.
fn seek(work: &mut Adjustment, list: Rect, option: &str) -> Result<Option<Point>, StepError> {
    let (closed, query) = (work.frame.clone(), Query::text(&option.replace("${", "$${")));
    let left = work.widget.rect.x;
    let find = |bench: &mut Bench, frame: &Frame| {
        let mut matches = bench.finder.find(frame, bench.screen, &query, MatchMode::Exact)?.matches;
        if matches.is_empty() {
            matches = bench.finder.find(frame, bench.screen, &query, MatchMode::Misread)?.matches;
        }
        let is_new =
            |rect: &Rect| list.contains(rect.centre()) && Change::is_visible_between(&closed, frame, *rect, &[]);
        // A text that runs under the list is read in one with the option beside it.
        let own_part = |text: Element| {
            let words = text.words.iter().map(|word| word.rect).filter(|word| word.centre().x >= left);
            let own = text.part(words.reduce(Rect::union)?);
            says(&own, option).then_some(own.rect)
        };
        let parts = bench.elements(frame)?.into_iter().filter_map(own_part);
        Ok::<_, StepError>(matches.iter().map(|found| found.rect).chain(parts).find(is_new).map(Rect::centre))
    };
    let mut frame = work.bench.look()?;
    for direction in [Direction::Down, Direction::Up] {
        for _ in 0..MAX_SCROLLS {
            if let Some(place) = find(work.bench, &frame)? {
                return Ok(Some(place));
            }
            let labels = scroll::texts_in(work.bench, &frame, list)?;
            work.play(
                "scroll",
                &scroll::gesture(work.bench, frame.bounds(), list.centre(), direction, Some(list.h / 2)),
            )?;
            frame = work.bench.look()?;
            if scroll::texts_in(work.bench, &frame, list)? == labels {
                break;
            }
        }
    }
    find(work.bench, &frame)
}
