//! Tests and measurements over time.

use axum::Json;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Answer, Problem, Shared, blocking, problem};
use crate::service::comparison::{Comparison, compare};
use crate::service::history::{History, HistoryError, TestHistory, Trend};
use crate::service::state::ServiceState;

#[derive(Deserialize, JsonSchema)]
pub(super) struct TestQuery {
    plan: String,
    test: String,
}

pub(super) fn ask<T>(service: &ServiceState, query: impl Fn(&History) -> Result<T, HistoryError>) -> Answer<T> {
    service.archive.ask(|history| query(history)).map_err(problem(StatusCode::INTERNAL_SERVER_ERROR))
}

pub(super) async fn tests(State(service): Shared) -> Answer<Json<Vec<TestHistory>>> {
    blocking(service, |service| ask(service, History::tests).map(Json)).await
}

pub(super) async fn trends(State(service): Shared) -> Answer<Json<Vec<Trend>>> {
    blocking(service, |service| ask(service, History::trends).map(Json)).await
}

pub(super) async fn comparison(State(service): Shared, Query(wanted): Query<TestQuery>) -> Answer<Json<Comparison>> {
    blocking(service, move |service| {
        let mut tests = ask(service, History::tests)?.into_iter();
        let test = tests.find(|test| (&test.plan, &test.id) == (&wanted.plan, &wanted.test));
        let test = test.ok_or_else(|| Problem(StatusCode::NOT_FOUND, "the history has no such test".into()))?;
        Ok(Json(compare(&service.runs_folder(), &test).unwrap_or_default()))
    })
    .await
}
