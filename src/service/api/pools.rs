//! The pools that this bench serves.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;

use super::{Answer, Shared, blocking, problem};
use crate::service::pool::PoolStatus;
use crate::util::sync::lock;

pub(super) async fn list(State(service): Shared) -> Answer<Json<Vec<PoolStatus>>> {
    blocking(service, |service| {
        let queue_state = lock(&service.queue_state);
        let (pools, outage) = (queue_state.pool.pools.clone(), queue_state.pool.problem.clone());
        drop(queue_state);
        let statuses = pools.iter().map(|pool| pool.status().map_err(|error| error.to_string()));
        let statuses = outage.map_or_else(|| statuses.collect::<Result<Vec<_>, _>>(), Err);
        statuses.map(Json).map_err(problem(StatusCode::SERVICE_UNAVAILABLE))
    })
    .await
}
