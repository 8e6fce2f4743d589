//! The map of screens, as a page of linked screenshots.

use serde_json::json;

use super::{ReportError, html};
use crate::route::map::{Link, Map};
use crate::util::files::{self, MIB};

pub fn map_page(bench: &str, map: &Map) -> Result<String, ReportError> {
    let name = |number: usize| {
        let opener = map
            .screens
            .iter()
            // A link from a later screen leads back, as "Cancel" does, and names nothing.
            .take(number)
            .flat_map(|screen| &screen.links)
            .find(|link| link.to == number)
            .and_then(|link| Some(link.label.clone()?.0));
        let is_unique =
            |heading: &String| map.screens[..number].iter().all(|other| other.look.heading.as_ref() != Some(heading));
        map.screens[number]
            .look
            .heading
            .clone()
            .filter(is_unique)
            .or(opener)
            .or(map.screens[number].look.heading.clone())
            .unwrap_or(format!("Screen {}", number + 1))
    };
    let screen = |(number, screen): (usize, &crate::route::map::Screen)| {
        let mut ways: Vec<&Link> = Vec::new();
        for link in map.ways_from(number).into_iter().filter(|link| link.to != number) {
            let label = |link: &Link| link.label.as_ref().map(|(text, _)| text.clone());
            let is_listed = |own: &&Link| own.to == link.to && label(own).is_some() && label(own) == label(link);
            ways.extend((!ways.iter().any(is_listed)).then_some(link));
        }
        let link = |link: &Link| {
            let action =
                link.label.as_ref().map_or_else(|| link.action.to_string(), |(text, _)| format!("tap \"{text}\""));
            json!({ "to": link.to, "name": name(link.to), "action": action, "box": screen.place_of(link) })
        };
        let picture = files::read(&map.picture_of(number), 16 * MIB)
            .map(|bytes| html::data_url("jpeg", &bytes))
            .unwrap_or_default();
        json!({ "name": name(number), "size": screen.size, "picture": picture, "links": ways.into_iter().map(link).collect::<Vec<_>>() })
    };
    html::page(
        include_str!("map.html"),
        &json!({ "bench": bench, "screens": map.screens.iter().enumerate().map(screen).collect::<Vec<_>>() }),
    )
}
