//! Routes for a league's members.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use parlor_api::{MemberChange, MergeMember, SplitMember, Team};
use utoipa_axum::routes;

use crate::edge::{AppState, Body, Id};
use crate::http::Routes;
use crate::league::{Insider, Staff};
use crate::problem::Result;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(change_member, remove_member))
        .routes(routes!(merge_member))
        .routes(routes!(split_member))
}

/// Corrects a member's student id, or moves them. It answers with the team that they are then in.
#[utoipa::path(patch, path = "/leagues/{code}/members/{id}", request_body = Option<MemberChange>, responses((status = 200, body = Team)))]
async fn change_member(
    State(app): AppState,
    staff: Staff,
    Id(id): Id<String>,
    Body(change): Body<MemberChange>,
) -> Result<Json<Team>> {
    app.leagues.change_member(&staff, &id, change).await.map(Json)
}

/// Gives a member's account the row of a student who has not joined. It answers with their team.
#[utoipa::path(post, path = "/leagues/{code}/members/{id}/merge", request_body = MergeMember, responses((status = 200, body = Team)))]
async fn merge_member(
    State(app): AppState,
    staff: Staff,
    Id(id): Id<String>,
    Body(wish): Body<MergeMember>,
) -> Result<Json<Team>> {
    app.leagues.merge_member(&staff, &id, wish).await.map(Json)
}

/// Takes a row of the roster from a member's account. It answers with the account's team.
#[utoipa::path(post, path = "/leagues/{code}/members/{id}/split", request_body = SplitMember, responses((status = 200, body = Team)))]
async fn split_member(
    State(app): AppState,
    staff: Staff,
    Id(id): Id<String>,
    Body(wish): Body<SplitMember>,
) -> Result<Json<Team>> {
    app.leagues.split_member(&staff, &id, wish).await.map(Json)
}

/// Takes a member out of the league: oneself, or for the staff anyone. Their entries stay with their team.
#[utoipa::path(delete, path = "/leagues/{code}/members/{id}", responses((status = 204)))]
async fn remove_member(
    State(app): AppState,
    insider: Insider,
    Id(id): Id<String>,
) -> Result<StatusCode> {
    app.leagues.remove_member(&insider, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}
