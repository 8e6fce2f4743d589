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
            .unwrap_or(format!("Screen {}", number + 1))
    };
    let screen = |(number, screen): (usize, &crate::route::map::Screen)| {
        let link = |link: &Link| {
            let place = link
                .label
                .as_ref()
                .filter(|(label, _)| screen.further.is_empty() || !screen.further.contains(label))
                .map(|(_, place)| place);
            json!({ "to": link.to, "name": name(link.to), "action": link.action.to_string(), "box": place })
        };
        let picture = files::read(&map.picture_of(number), 16 * MIB)
            .map(|bytes| html::data_url("jpeg", &bytes))
            .unwrap_or_default();
        json!({ "name": name(number), "size": screen.size, "picture": picture, "links": screen.links.iter().map(link).collect::<Vec<_>>() })
    };
    html::page(
        include_str!("map.html"),
        &json!({ "bench": bench, "screens": map.screens.iter().enumerate().map(screen).collect::<Vec<_>>() }),
    )
}
