//! Routes for a league and its teams.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use parlor_api::{JoinLeague, League, LeagueChange, LeagueSummary, NewLeague, Team, TeamChange};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::accounts::Caller;
use crate::edge::{App, AppState, Body, Id, Organiser, Params};
use crate::http::Routes;
use crate::league::{Insider, LeagueRow, Staff};
use crate::limits::Limit;
use crate::problem::Result;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(own_leagues, create_league))
        .routes(routes!(league, change_league))
        .routes(routes!(league_summary))
        .routes(routes!(join_league))
        .routes(routes!(team, change_team))
}

/// As it is after a change.
async fn show(app: &App, league: &LeagueRow, caller: &Caller) -> Result<Json<League>> {
    let insider = app.leagues.insider(league, caller.id()).await?;
    app.leagues.view(&insider, false).await.map(Json)
}

/// The leagues that the caller is a member of or runs, newest first.
#[utoipa::path(get, path = "/leagues", responses((status = 200, body = Vec<LeagueSummary>)))]
async fn own_leagues(State(app): AppState, caller: Caller) -> Result<Json<Vec<LeagueSummary>>> {
    app.leagues.own(caller.id()).await.map(Json)
}

/// Makes a league, which keeps today's version of a script. The caller is its staff.
#[utoipa::path(post, path = "/leagues", request_body = NewLeague, responses((status = 201, body = League)))]
async fn create_league(
    State(app): AppState,
    Organiser(caller): Organiser,
    Body(new): Body<NewLeague>,
) -> Result<(StatusCode, Json<League>)> {
    app.limits.spend(Limit::Creations, caller.id())?;
    let rules = app.scripts.on_offer(new.ruleset, new.script.as_ref())?;
    let league = app.leagues.create(caller.id(), rules, new.settings).await?;
    Ok((StatusCode::CREATED, show(&app, &league, &caller).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Choice {
    /// Whether to give the ladder's standings even after the deadline.
    #[serde(default)]
    ladder: bool,
}

/// A league and its standings.
#[utoipa::path(get, path = "/leagues/{code}", params(Choice), responses((status = 200, body = League)))]
async fn league(
    State(app): AppState,
    insider: Insider,
    Params(choice): Params<Choice>,
) -> Result<Json<League>> {
    app.leagues.view(&insider, choice.ladder).await.map(Json)
}

/// Changes a league's settings.
#[utoipa::path(patch, path = "/leagues/{code}", request_body = Option<LeagueChange>, responses((status = 200, body = League)))]
async fn change_league(
    State(app): AppState,
    staff: Staff,
    caller: Caller,
    league: LeagueRow,
    Body(change): Body<LeagueChange>,
) -> Result<Json<League>> {
    app.leagues.change(&staff, change).await?;
    show(&app, &league, &caller).await
}

/// What someone needs to know before joining.
#[utoipa::path(get, path = "/leagues/{code}/summary", responses((status = 200, body = LeagueSummary)))]
async fn league_summary(
    State(app): AppState,
    caller: Option<Caller>,
    league: LeagueRow,
) -> Result<Json<LeagueSummary>> {
    app.leagues.summary(league, caller.as_ref().map(Caller::id)).await.map(Json)
}

/// Makes the caller's account a member, alone or in a team.
#[utoipa::path(post, path = "/leagues/{code}/join", request_body = Option<JoinLeague>, responses((status = 200, body = League)))]
async fn join_league(
    State(app): AppState,
    caller: Caller,
    league: LeagueRow,
    Body(wish): Body<JoinLeague>,
) -> Result<Json<League>> {
    app.limits.spend(Limit::Creations, caller.id())?;
    app.leagues.join(&league, &caller, wish).await?;
    show(&app, &league, &caller).await
}

/// A team with its entries, for its own members and the staff.
#[utoipa::path(get, path = "/leagues/{code}/teams/{id}", responses((status = 200, body = Team)))]
async fn team(State(app): AppState, insider: Insider, Id(id): Id<String>) -> Result<Json<Team>> {
    app.leagues.team(&insider, &id).await.map(Json)
}

/// Renames a team, chooses its entry, gives it an extension, or disqualifies or reinstates it.
#[utoipa::path(patch, path = "/leagues/{code}/teams/{id}", request_body = Option<TeamChange>, responses((status = 200, body = Team)))]
async fn change_team(
    State(app): AppState,
    insider: Insider,
    league: LeagueRow,
    caller: Caller,
    Id(id): Id<String>,
    Body(change): Body<TeamChange>,
) -> Result<Json<Team>> {
    app.leagues.change_team(&insider, &id, change).await?;
    let insider = app.leagues.insider(&league, caller.id()).await?;
    app.leagues.team(&insider, &id).await.map(Json)
}
