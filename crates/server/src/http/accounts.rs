//! Routes for accounts and their bots.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use parlor_api::{
    Confirmation, Credentials, Me, NewBot, OwnBot, PasswordChange, PasswordReset, PlayerId,
    ResetKey, SignIn, SignUp,
};
use utoipa_axum::routes;

use super::Routes;
use crate::accounts::{Caller, Scope, UserAgent, check_email, check_password_length};
use crate::edge::{App, AppState, BearerToken, Body, Holder, Id};
use crate::limits::{Address, Limit};
use crate::problem::{Result, refuse};
use crate::text;

pub(super) type Created = (StatusCode, Json<Credentials>);

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(sign_up))
        .routes(routes!(sign_in, sign_out))
        .routes(routes!(change_password))
        .routes(routes!(check_invite))
        .routes(routes!(check_reset))
        .routes(routes!(reset_password))
        .routes(routes!(delete_account))
        .routes(routes!(bots, create_bot))
        .routes(routes!(delete_bot))
        .routes(routes!(renew_bot_token, revoke_bot_token))
}

/// Makes an account. Sent with a guest's token, it is made of that guest, who keeps their games.
#[utoipa::path(post, path = "/accounts", request_body = SignUp, responses((status = 201, body = Credentials)))]
async fn sign_up(
    State(app): AppState,
    address: Address,
    token: BearerToken,
    agent: UserAgent,
    Body(form): Body<SignUp>,
) -> Result<Created> {
    app.limits.spend(Limit::Players, address)?;
    let name = text::name(&form.name)?;
    let email = check_email(&form.email)?;
    if email.contains(' ')
        || email.split_once('@').is_none_or(|(user, host)| user.is_empty() || host.is_empty())
    {
        refuse!(Invalid, "That is no email address. Write it as name@example.org.");
    }
    check_password_length(&form.password)?;
    let account = match token.holder(&app).await? {
        // Signing up ends the guest's token, so this is how the same request looks when sent again.
        Holder::Ended(refusal) => {
            let account = app.accounts.verify_password(address, &email, form.password).await;
            account.map_err(|_| refusal)?
        }
        holder => {
            let guest = holder.caller().map(Caller::id);
            app.accounts
                .sign_up(guest, &name, &email, form.password, form.invite.as_deref())
                .await?
                .id
        }
    };
    enter(&app, &account, &Holder::Nobody, &agent).await
}

/// Signs in. Sent with a guest's token, it gives the account that guest's seats and open lobbies.
#[utoipa::path(post, path = "/session", request_body = SignIn, responses((status = 201, body = Credentials)))]
async fn sign_in(
    State(app): AppState,
    address: Address,
    token: BearerToken,
    agent: UserAgent,
    Body(form): Body<SignIn>,
) -> Result<Created> {
    let account = app.accounts.verify_password(address, &form.email, form.password).await?;
    enter(&app, &account, &token.holder(&app).await?, &agent).await
}

/// Gives a token to someone who has shown that the account is theirs, and who may have been a guest.
pub(super) async fn enter(
    app: &App,
    account: &PlayerId,
    holder: &Holder,
    agent: &UserAgent,
) -> Result<Created> {
    let credentials = app.accounts.open_session(account, Scope::Full, agent).await?;
    if let Some(guest) = holder.caller().filter(|it| it.is_a_guest_person() && it.id() != account) {
        app.lobbies.carry_over(guest.id(), account).await?;
    }
    Ok((StatusCode::CREATED, Json(credentials)))
}

/// Revokes the token that it is sent with.
#[utoipa::path(delete, path = "/session", responses((status = 204)))]
async fn sign_out(State(app): AppState, caller: Caller) -> Result<StatusCode> {
    app.accounts.close_session(&caller).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Changes the password, and revokes the account's other tokens.
#[utoipa::path(put, path = "/me/password", request_body = PasswordChange, responses((status = 204)))]
async fn change_password(
    State(app): AppState,
    address: Address,
    caller: Caller,
    Body(form): Body<PasswordChange>,
) -> Result<StatusCode> {
    check_password_length(&form.new)?;
    app.accounts.change_password(address, &caller, form.old, form.new).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Whether an invitation would make an account. The refusal says why not.
#[utoipa::path(get, path = "/invites/{key}", responses((status = 204)))]
async fn check_invite(State(app): AppState, Id(key): Id<String>) -> Result<StatusCode> {
    app.accounts.check_invite(&key).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The account that a password-reset link is for.
#[utoipa::path(post, path = "/password-reset/check", request_body = ResetKey, responses((status = 200, body = Me)))]
async fn check_reset(State(app): AppState, Body(link): Body<ResetKey>) -> Result<Json<Me>> {
    app.accounts.account_to_reset(&link.key).await.map(Json)
}

/// Sets a password by a reset link, revokes the account's tokens, and signs in.
#[utoipa::path(post, path = "/password-reset", request_body = PasswordReset, responses((status = 201, body = Credentials)))]
async fn reset_password(
    State(app): AppState,
    token: BearerToken,
    agent: UserAgent,
    Body(reset): Body<PasswordReset>,
) -> Result<Created> {
    check_password_length(&reset.password)?;
    let account = app.accounts.reset_by_link(reset).await?;
    enter(&app, &account, &token.holder(&app).await?, &agent).await
}

/// Deletes the account and its bots, who lose the games that they have in play. Games already played keep the names that they were played under.
#[utoipa::path(post, path = "/me/delete", request_body = Confirmation, responses((status = 204)))]
async fn delete_account(
    State(app): AppState,
    address: Address,
    caller: Caller,
    Body(form): Body<Confirmation>,
) -> Result<StatusCode> {
    app.accounts.confirm_identity(address, &caller, form.password).await?;
    app.eraser.erase(caller.id()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The account's bots.
#[utoipa::path(get, path = "/me/bots", responses((status = 200, body = Vec<OwnBot>)))]
async fn bots(State(app): AppState, caller: Caller) -> Result<Json<Vec<OwnBot>>> {
    Ok(Json(app.accounts.bots(&caller).await?))
}

/// Makes a bot and its token.
#[utoipa::path(post, path = "/me/bots", request_body = NewBot, responses((status = 201, body = Credentials)))]
async fn create_bot(
    State(app): AppState,
    caller: Caller,
    Body(bot): Body<NewBot>,
) -> Result<Created> {
    app.limits.spend(Limit::Creations, caller.id())?;
    Ok((StatusCode::CREATED, Json(app.accounts.new_bot(&caller, &bot.name).await?)))
}

/// Deletes a bot and its ratings.
#[utoipa::path(delete, path = "/me/bots/{id}", responses((status = 204)))]
async fn delete_bot(
    State(app): AppState,
    caller: Caller,
    Id(id): Id<PlayerId>,
) -> Result<StatusCode> {
    app.accounts.bot(&caller, &id).await?;
    app.eraser.erase(&id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Gives a bot a new token in place of its last.
#[utoipa::path(post, path = "/me/bots/{id}/token", responses((status = 201, body = Credentials)))]
async fn renew_bot_token(
    State(app): AppState,
    caller: Caller,
    Id(id): Id<PlayerId>,
) -> Result<Created> {
    Ok((StatusCode::CREATED, Json(app.accounts.renew_bot_token(&caller, &id).await?)))
}

/// Revokes a bot's token.
#[utoipa::path(delete, path = "/me/bots/{id}/token", responses((status = 204)))]
async fn revoke_bot_token(
    State(app): AppState,
    caller: Caller,
    Id(id): Id<PlayerId>,
) -> Result<StatusCode> {
    app.accounts.revoke_bot_token(&caller, &id).await?;
    app.lobbies.unseat_revoked(&id).await?;
    Ok(StatusCode::NO_CONTENT)
}
