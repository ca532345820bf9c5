//! Whom a request is from, by its token.

use std::sync::Arc;

use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::header;
use axum::http::request::Parts;
use parlor_api::ErrorCode;

use super::app::App;
use crate::accounts::{Caller, Scope};
use crate::admin::Admin;
use crate::league::{Insider, LeagueRow, Runner, Staff};
use crate::problem::{Problem, Result, refuse};

/// The request's token, if it has one, not yet looked up. Most handlers take a [`Caller`] instead.
pub(crate) struct BearerToken(Option<String>);

impl BearerToken {
    fn of(parts: &Parts) -> BearerToken {
        let header = parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
        BearerToken(match header.and_then(|header| header.split_once(' ')) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => {
                Some(token.trim().into())
            }
            // A proxy's own sign-in, perhaps.
            _ => None,
        })
    }

    pub(crate) fn is_absent(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) async fn caller_if_any(&self, app: &App) -> Result<Option<Caller>> {
        match &self.0 {
            Some(token) => app.accounts.authenticate(token, Scope::Full).await.map(Some),
            None => Ok(None),
        }
    }

    /// For signing up or in, for which a token that has ended is the usual reason. A guest is found
    /// even on a site that no longer takes them.
    pub(crate) async fn holder(&self, app: &App) -> Result<Holder> {
        let Some(token) = &self.0 else { return Ok(Holder::Nobody) };
        match app.accounts.token_holder(token, Scope::Full).await {
            Ok(caller) => Ok(Holder::Known(caller)),
            Err(problem) if problem.code() == ErrorCode::Unauthorized => Ok(Holder::Ended(problem)),
            Err(problem) => Err(problem),
        }
    }

    pub(crate) fn into_text(self) -> String {
        self.0.unwrap_or_default()
    }

    pub(crate) async fn caller(&self, app: &App) -> Result<Caller> {
        let Some(caller) = self.caller_if_any(app).await? else {
            refuse!(
                Unauthorized,
                "Send the header `Authorization: Bearer TOKEN`. POST /guests gives a token."
            );
        };
        Ok(caller)
    }
}

pub(crate) enum Holder {
    Nobody,
    Known(Caller),
    /// With the refusal that any other route would give.
    Ended(Problem),
}

impl Holder {
    pub(crate) fn caller(&self) -> Option<&Caller> {
        match self {
            Holder::Known(caller) => Some(caller),
            _ => None,
        }
    }
}

impl<S: Sync> FromRequestParts<S> for BearerToken {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<BearerToken> {
        Ok(BearerToken::of(parts))
    }
}

impl OptionalFromRequestParts<Arc<App>> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Option<Caller>> {
        BearerToken::of(parts).caller_if_any(app).await
    }
}

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Caller> {
        BearerToken::of(parts).caller(app).await
    }
}

impl FromRequestParts<Arc<App>> for Admin {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Admin> {
        Admin::new(BearerToken::of(parts).caller(app).await?)
    }
}

/// The caller, in the league that the path's `{code}` names.
impl FromRequestParts<Arc<App>> for Insider {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Insider> {
        let caller = BearerToken::of(parts).caller(app).await?;
        let league = LeagueRow::from_request_parts(parts, app).await?;
        app.leagues.insider(&league, caller.id()).await
    }
}

impl FromRequestParts<Arc<App>> for Staff {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Staff> {
        Insider::from_request_parts(parts, app).await?.into_staff()
    }
}

impl FromRequestParts<Arc<App>> for Runner {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Runner> {
        app.leagues.authenticate_runner(&BearerToken::of(parts).into_text()).await
    }
}

/// A caller who may make a league.
pub(crate) struct Organiser(pub(crate) Caller);

impl FromRequestParts<Arc<App>> for Organiser {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Organiser> {
        let caller = BearerToken::of(parts).caller(app).await?;
        caller.ensure_organiser().map(|()| Organiser(caller))
    }
}
