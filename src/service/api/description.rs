//! `openapi.json`, made from the types that the handlers take and give.

use aide::axum::ApiRouter;
use aide::generate::GenContext;
use aide::openapi::{self, OpenApi, Operation, SecurityScheme};
use aide::transform::TransformOperation;
use aide::{OperationInput, OperationOutput};
use axum::body::Bytes;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json, Router};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

use super::{JsonBody, Problem, Refusal};

#[derive(Clone)]
pub(super) struct Description(Bytes);

/// JSON with a status of the handler's choice, which is usually `STATUS`.
pub(super) struct WithStatus<const STATUS: u16, T>(pub StatusCode, pub T);

impl<const STATUS: u16, T: serde::Serialize> IntoResponse for WithStatus<STATUS, T> {
    fn into_response(self) -> Response {
        (self.0, Json(self.1)).into_response()
    }
}

impl<const STATUS: u16, T: JsonSchema> OperationOutput for WithStatus<STATUS, T> {
    type Inner = T;

    fn inferred_responses(
        context: &mut GenContext,
        operation: &mut Operation,
    ) -> Vec<(Option<openapi::StatusCode>, openapi::Response)> {
        let response = Json::<T>::operation_response(context, operation);
        response.map(|response| (Some(openapi::StatusCode::Code(STATUS)), response)).into_iter().collect()
    }
}

impl OperationOutput for Problem {
    type Inner = Refusal;
}

impl<T: JsonSchema> OperationInput for JsonBody<T> {
    fn operation_input(context: &mut GenContext, operation: &mut Operation) {
        Json::<T>::operation_input(context, operation);
    }
}

pub(super) fn about(id: &'static str, summary: &'static str) -> impl FnOnce(TransformOperation) -> TransformOperation {
    move |operation| operation.id(id).summary(summary).default_response::<Json<Refusal>>()
}

/// For an answer that is a file or a stream, of one of these types.
pub(super) fn about_media(
    id: &'static str,
    summary: &'static str,
    types: &'static [&str],
) -> impl FnOnce(TransformOperation) -> TransformOperation {
    move |operation| {
        about(id, summary)(operation).response_with::<200, (), _>(|mut response| {
            response.inner().content = types.iter().map(|kind| (kind.to_string(), Default::default())).collect();
            response.description(summary)
        })
    }
}

pub(super) fn describe<S: Clone + Send + Sync + 'static>(
    routes: impl FnOnce() -> ApiRouter<S>,
) -> (Router<S>, Description) {
    let (mut api, extensions) = (OpenApi::default(), Default::default());
    let token = SecurityScheme::Http { scheme: "bearer".into(), bearer_format: None, description: None, extensions };
    // OpenAPI 3.1 has the schemas of draft 2020-12, in which a pair is written otherwise than in aide's draft 7.
    let settings = SchemaSettings::draft2020_12().with(|own| own.definitions_path = "#/components/schemas/".into());
    aide::generate::in_context(|context| context.schema = settings.into_generator());
    let router = routes().finish_api_with(&mut api, |api| {
        let api = api.title("benchpilot").version("1").security_scheme("token", token).security_requirement("token");
        api.description("The API of `benchpilot serve`. On its Unix socket no token is needed.")
    });
    api.security.push(Default::default());
    // The rest of a path is a wildcard to the router, and a plain parameter to OpenAPI.
    for paths in api.paths.iter_mut().map(|paths| &mut paths.paths) {
        *paths = paths.drain(..).map(|(path, item)| (path.replace("{*", "{"), item)).collect();
    }
    (router, Description(serde_json::to_vec(&api).unwrap_or_default().into()))
}

pub(super) async fn serve(Extension(Description(json)): Extension<Description>) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json).into_response()
}
