//! Routes for the server, guests, profiles and rankings.

use std::num::NonZeroU32;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use parlor_api::{
    Credentials, GamePage, Me, NewGuest, OwnLobby, PlayerChange, PlayerId, Profile, RankingSize,
    Rankings, RulesetInfo, ServerInfo, SiteInfo,
};
use parlor_rules::Ruleset;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use super::scripts::WithScripts;
use crate::accounts::Caller;
use crate::edge::{App, AppState, Body, Id, Params};
use crate::limits::{Address, Limit};
use crate::problem::{Problem, Result};
use crate::results::HistoryFilter;
use crate::scripts;
use crate::sign_on::SignOn;
use crate::store::RulesetName;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(server))
        .routes(routes!(create_guest))
        .routes(routes!(me, rename))
        .routes(routes!(own_lobbies))
        .routes(routes!(ranking_sizes))
        .routes(routes!(profile))
        .routes(routes!(player_games))
        .routes(routes!(rankings))
}

/// The version, the public address, the rulesets, and who may come in.
#[utoipa::path(get, path = "/server", responses((status = 200, body = ServerInfo)))]
async fn server(State(app): AppState) -> Json<ServerInfo> {
    let info = |&name: &Ruleset| RulesetInfo {
        name,
        title: name.title().into(),
        fewest_seats: *name.seats().start(),
        most_seats: *name.seats().end(),
        ratable: name.is_ratable(),
    };
    Json(ServerInfo {
        version: env!("CARGO_PKG_VERSION").into(),
        url: app.site.url.clone(),
        local_only: app.site.is_local_only,
        rulesets: Ruleset::ALL.iter().map(info).collect(),
        scripts: app.scripts.offered().into_iter().map(scripts::info).collect(),
        site: site_info(&app).await,
    })
}

pub(super) async fn site_info(app: &App) -> SiteInfo {
    let (details, moderated) = app.administration.details().await;
    SiteInfo {
        details,
        sign_up: app.accounts.sign_up_mode,
        no_guests: !app.accounts.admits_guests,
        moderated,
        sign_on: app.sign_on.as_ref().map(SignOn::info),
    }
}

/// Makes a player and their token.
#[utoipa::path(post, path = "/guests", request_body = NewGuest, responses((status = 201, body = Credentials)))]
async fn create_guest(
    State(app): AppState,
    address: Address,
    Body(guest): Body<NewGuest>,
) -> Result<(StatusCode, Json<Credentials>)> {
    app.limits.spend(Limit::Players, address)?;
    Ok((StatusCode::CREATED, Json(app.accounts.new_guest(&guest.name, guest.kind).await?)))
}

/// Who the token belongs to.
#[utoipa::path(get, path = "/me", responses((status = 200, body = Me)))]
async fn me(State(app): AppState, caller: Caller) -> Result<Json<Me>> {
    app.accounts.me(caller.id()).await.map(Json)
}

/// Changes the caller's nickname.
#[utoipa::path(patch, path = "/me", request_body = PlayerChange, responses((status = 200, body = Me)))]
async fn rename(
    State(app): AppState,
    caller: Caller,
    Body(change): Body<PlayerChange>,
) -> Result<Json<Me>> {
    app.accounts.rename(&caller.player, &change.name).await?;
    app.accounts.me(caller.id()).await.map(Json)
}

/// The latest 50 open lobbies that the caller hosts or sits in, but for games against the house alone.
#[utoipa::path(get, path = "/me/lobbies", responses((status = 200, body = Vec<OwnLobby>)))]
async fn own_lobbies(State(app): AppState, caller: Caller) -> Result<Json<Vec<OwnLobby>>> {
    app.lobbies.own(caller.id()).await.map(Json)
}

/// The rulesets that have rankings, the longest first.
#[utoipa::path(get, path = "/rankings", responses((status = 200, body = Vec<RankingSize>)))]
async fn ranking_sizes(State(app): AppState) -> Result<Json<Vec<RankingSize>>> {
    app.results.ranking_sizes().await.map(Json)
}

/// A player's record and ratings.
#[utoipa::path(get, path = "/players/{id}", params(WithScripts), responses((status = 200, body = Profile)))]
async fn profile(
    State(app): AppState,
    Id(id): Id<PlayerId>,
    Params(with): Params<WithScripts>,
) -> Result<Json<Profile>> {
    app.results.profile(&id, with.scripts).await.map(Json)
}

/// A player's games: all of them for that player or their owner, and the rated ones for anyone else.
#[utoipa::path(get, path = "/players/{id}/games", params(HistoryFilter), responses((status = 200, body = GamePage)))]
async fn player_games(
    State(app): AppState,
    caller: Option<Caller>,
    Id(id): Id<PlayerId>,
    Params(filter): Params<HistoryFilter>,
) -> Result<Json<GamePage>> {
    app.results.history(&id, caller.as_ref().map(Caller::id), filter).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Page {
    #[param(value_type = Option<u32>, minimum = 1)]
    page: Option<NonZeroU32>,
}

/// A ruleset's ratings and solo scores, best first, 100 at a time.
#[utoipa::path(get, path = "/rankings/{ruleset}", params(Page), responses((status = 200, body = Rankings)))]
async fn rankings(
    State(app): AppState,
    Id(name): Id<String>,
    Params(Page { page }): Params<Page>,
) -> Result<Json<Rankings>> {
    let ruleset = RulesetName::find(&name).ok_or_else(|| Problem::not_found("ruleset"))?;
    Ok(Json(app.results.rankings(ruleset, page.unwrap_or(NonZeroU32::MIN)).await?))
}
