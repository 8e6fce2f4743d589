//! The web page's files.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};

use super::{Answer, Problem};
use crate::report;

macro_rules! scripts {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("page/", $name)))),*] };
}

pub(super) async fn index() -> Html<String> {
    Html(include_str!("page/index.html").replace("/*style*/", &[report::STYLE, include_str!("page/page.css")].concat()))
}

pub(super) async fn file(Path(name): Path<String>) -> Answer<impl IntoResponse> {
    let scripts = scripts!(
        "common.js",
        "control.js",
        "offers.js",
        "panels.js",
        "pools.js",
        "recorder.js",
        "screen.js",
        "tests.js",
        "trends.js"
    );
    let script = scripts.into_iter().find(|(own, _)| *own == name);
    let (_, script) = script.ok_or_else(|| Problem(StatusCode::NOT_FOUND, "the page has no such script".into()))?;
    Ok(([(header::CONTENT_TYPE, "text/javascript; charset=utf-8")], script))
}

/// `next` is the address to go on to.
pub(super) fn sign_in_form(next: &str, was_wrong: bool) -> Response {
    let context = serde_json::json!({ "next": next, "was_wrong": was_wrong });
    let form = report::page(include_str!("page/login.html"), &context);
    (StatusCode::UNAUTHORIZED, Html(form.unwrap_or_else(|error| error.to_string()))).into_response()
}
