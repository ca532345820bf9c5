//! Signing up and in. The accounts are Parlor's own, but these tokens open only these routes.

use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use parlor_api::{ErrorCode, PlayerId};
use serde_json::{Value, json};

use super::form::{Fields, text};
use super::{Refusal, Result, iso_time};
use crate::accounts::{Caller, Scope, UserAgent, check_email};
use crate::edge::{App, AppState};
use crate::ids;
use crate::limits::{Address, Limit};
use crate::problem::{Problem, refuse};

pub(super) struct User(pub(super) Caller);

impl FromRequestParts<Arc<App>> for User {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<User> {
        let given = parts
            .headers
            .get(header::AUTHORIZATION)
            .and_then(|value| value.to_str().ok())
            .unwrap_or_default()
            .trim();
        let (scheme, rest) = given.split_once(' ').unwrap_or((given, ""));
        let token = match scheme.to_ascii_lowercase().as_str() {
            "bearer" if rest.is_empty() => refuse!(BadRequest, "Put the token after Bearer."),
            "bearer" => Some(rest.trim().into()),
            "token" => Some(rest.trim().trim_start_matches("token=").trim_matches('"').into()),
            // An event stream cannot send a header.
            _ => form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes()).find_map(
                |(name, token)| (name == "access_token" || name == "token").then_some(token),
            ),
        };
        let token = token.ok_or(Refusal::Unauthorized { had_token: false })?;
        let holder = app.accounts.authenticate(&token, Scope::Boards).await;
        holder.map(User).map_err(refusing(
            &[ErrorCode::Unauthorized],
            Refusal::Unauthorized { had_token: true },
        ))
    }
}

fn refusing(codes: &[ErrorCode], refusal: Refusal) -> impl FnOnce(Problem) -> Refusal {
    move |problem| if codes.contains(&problem.code()) { refusal } else { problem.into() }
}

/// A player's id in the form that these clients know.
pub(super) fn hex_id(player: &PlayerId) -> String {
    ids::hash(player.as_str()).chars().take(24).collect()
}

async fn describe(app: &App, player: &PlayerId) -> Result<Value> {
    let account = app.accounts.player(player).await?;
    let id = hex_id(player);
    Ok(json!({
        "id": id, "_id": id, "email": account.email, "__v": 0,
        "createdAt": iso_time(account.created_at), "updatedAt": iso_time(account.updated_at),
    }))
}

pub(super) async fn sign_up(
    State(app): AppState,
    address: Address,
    Fields(fields): Fields,
) -> Result<(StatusCode, Json<Value>)> {
    app.limits.spend(Limit::Players, address)?;
    let credentials = &fields["credentials"];
    let password = text(&credentials["password"]).ok_or(Refusal::BadParams)?;
    if credentials
        .get("password_confirmation")
        .is_some_and(|again| text(again).as_ref() != Some(&password))
    {
        return Err(Refusal::BadParams);
    }
    let email = check_email(&text(&credentials["email"]).unwrap_or_default())
        .map_err(|_| Refusal::Validation)?;
    let invite = text(&credentials["invite"]);
    let player =
        app.accounts.sign_up(None, &ids::nickname(), &email, password, invite.as_deref()).await;
    let player = player
        .map_err(refusing(&[ErrorCode::EmailTaken, ErrorCode::Invalid], Refusal::Validation))?;
    Ok((StatusCode::CREATED, Json(json!({"user": describe(&app, &player.id).await?}))))
}

pub(super) async fn sign_in(
    State(app): AppState,
    address: Address,
    agent: UserAgent,
    Fields(fields): Fields,
) -> Result<(StatusCode, Json<Value>)> {
    let credentials = fields.get("credentials").ok_or(Refusal::BadParams)?;
    let [email, password] =
        ["email", "password"].map(|name| text(&credentials[name]).unwrap_or_default());
    let player = app
        .accounts
        .verify_password(address, &email, password)
        .await
        .map_err(refusing(&[ErrorCode::WrongPassword], Refusal::BadCredentials))?;
    let mut user = describe(&app, &player).await?;
    user["token"] = app.accounts.open_session(&player, Scope::Boards, &agent).await?.token.into();
    Ok((StatusCode::CREATED, Json(json!({"user": user}))))
}

pub(super) async fn change_password(
    State(app): AppState,
    address: Address,
    User(caller): User,
    Fields(fields): Fields,
) -> Result<StatusCode> {
    let [Some(old), Some(new)] = ["old", "new"].map(|name| text(&fields["passwords"][name])) else {
        return Err(Refusal::BadParams);
    };
    let changed = app.accounts.change_password(address, &caller, old, new).await;
    changed.map_err(refusing(&[ErrorCode::Forbidden, ErrorCode::Invalid], Refusal::BadParams))?;
    Ok(StatusCode::NO_CONTENT)
}

pub(super) async fn sign_out(State(app): AppState, User(caller): User) -> Result<StatusCode> {
    app.accounts.close_session(&caller).await?;
    Ok(StatusCode::NO_CONTENT)
}
