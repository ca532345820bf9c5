//! Routes for single sign-on.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use parlor_api::{Credentials, ErrorCode, NewSignOn, SignOnReturn, SignOnStart};
use utoipa_axum::routes;

use super::Routes;
use super::accounts::{Created, enter};
use crate::accounts::{Caller, UserAgent};
use crate::edge::{App, AppState, BearerToken, Body};
use crate::limits::{Address, Limit};
use crate::problem::{Problem, Result};
use crate::sign_on::{SignOn, SignedOn};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(begin_sign_on))
        .routes(routes!(finish_sign_on))
        .routes(routes!(unlink_sign_on))
}

fn service(app: &App) -> Result<&SignOn> {
    let missing = || Problem::new(ErrorCode::NotFound, "This site has no single sign-on.");
    app.sign_on.as_ref().ok_or_else(missing)
}

/// Begins a single sign-on, or the linking of one to the caller's account.
#[utoipa::path(post, path = "/sign-on", request_body = Option<NewSignOn>, responses((status = 201, body = SignOnStart)))]
async fn begin_sign_on(
    State(app): AppState,
    address: Address,
    token: BearerToken,
    Body(wish): Body<NewSignOn>,
) -> Result<(StatusCode, Json<SignOnStart>)> {
    let sign_on = service(&app)?;
    app.limits.spend(Limit::Players, address)?;
    let mut account_to_link = None;
    if let Some(password) = wish.link_with_password {
        let caller = token.caller(&app).await?;
        app.accounts.confirm_password(address, &caller, password).await?;
        account_to_link = Some(caller.player.id);
    }
    let start = sign_on.begin(wish.invite.as_deref(), account_to_link).await?;
    Ok((StatusCode::CREATED, Json(start)))
}

/// Finishes it, once. Sent with a guest's token, a new account is made of that guest, and an old one is given their seats. After linking, the token is the caller's own.
#[utoipa::path(post, path = "/sign-on/finish", request_body = SignOnReturn, responses((status = 201, body = Credentials)))]
async fn finish_sign_on(
    State(app): AppState,
    token: BearerToken,
    agent: UserAgent,
    Body(back): Body<SignOnReturn>,
) -> Result<Created> {
    let holder = token.holder(&app).await?;
    match service(&app)?.finish(back, holder.caller()).await? {
        SignedOn::As(account) => enter(&app, &account, &holder, &agent).await,
        SignedOn::Linked(player) => {
            Ok((StatusCode::CREATED, Json(Credentials { token: token.into_text(), player })))
        }
    }
}

/// Leaves the account only its password to be entered by.
#[utoipa::path(delete, path = "/me/sign-on", responses((status = 204)))]
async fn unlink_sign_on(State(app): AppState, caller: Caller) -> Result<StatusCode> {
    app.accounts.unlink(&caller).await?;
    Ok(StatusCode::NO_CONTENT)
}
