//! Routes for reports.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use parlor_api::{NewReport, Report};
use utoipa_axum::routes;

use crate::accounts::Caller;
use crate::admin::Admin;
use crate::edge::{AppState, Body, Id};
use crate::http::Routes;
use crate::limits::{Address, Limit};
use crate::problem::Result;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(report)).routes(routes!(reports)).routes(routes!(dismiss_report))
}

/// Reports a name or a title to the administrators. It needs no token.
#[utoipa::path(post, path = "/reports", request_body = NewReport, responses((status = 204)))]
async fn report(
    State(app): AppState,
    address: Address,
    caller: Option<Caller>,
    Body(report): Body<NewReport>,
) -> Result<StatusCode> {
    app.limits.spend(Limit::Reports, address)?;
    app.administration.report(caller.as_ref().map(Caller::id), address, report).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The reports that wait, oldest first.
#[utoipa::path(get, path = "/admin/reports", responses((status = 200, body = Vec<Report>)))]
async fn reports(State(app): AppState, admin: Admin) -> Result<Json<Vec<Report>>> {
    app.administration.reports(&admin).await.map(Json)
}

/// Dismisses a report, and does nothing about it.
#[utoipa::path(delete, path = "/admin/reports/{id}", responses((status = 204)))]
async fn dismiss_report(
    State(app): AppState,
    admin: Admin,
    Id(id): Id<String>,
) -> Result<StatusCode> {
    app.administration.dismiss(&admin, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}
