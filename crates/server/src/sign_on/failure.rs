//! What went wrong with the provider, in words for the user. The log has the cause, for the operator.

use std::error::Error;

use openidconnect::core::CoreErrorResponseType;
use openidconnect::{
    ClaimsVerificationError, DiscoveryError, RequestTokenError, StandardErrorResponse,
    UserInfoError,
};
use parlor_api::ErrorCode;

use super::transport::TransportError;
use crate::problem::Problem;
use crate::text;

const LONGEST_QUOTE: usize = 200;
const TELL_THE_OPERATOR: &str = "Tell whoever runs this site; its log says more.";

type TokenError = RequestTokenError<TransportError, StandardErrorResponse<CoreErrorResponseType>>;

/// Has the provider's name.
pub(super) struct Failures<'a>(pub(super) &'a str);

impl Failures<'_> {
    pub(super) fn of_discovery(&self, error: DiscoveryError<TransportError>) -> Problem {
        match error {
            DiscoveryError::Request(error) => self.of_transport(&error),
            other => self.misconfigured(&other),
        }
    }

    /// From the query with which the browser came back.
    pub(super) fn of_authorization(&self, error: &str, description: Option<&str>) -> Problem {
        let quote = text::excerpt(description.unwrap_or(error), LONGEST_QUOTE);
        let message = match error {
            "access_denied" => {
                format!("{} refused the sign-on, or you cancelled it there.", self.0)
            }
            _ => format!("{} could not sign you on.", self.0),
        };
        Problem::new(ErrorCode::Forbidden, format!("{message} It said: {quote}"))
    }

    pub(super) fn of_exchange(&self, error: TokenError) -> Problem {
        match &error {
            RequestTokenError::Request(error) => self.of_transport(error),
            RequestTokenError::ServerResponse(answer) => match answer.error() {
                CoreErrorResponseType::InvalidGrant => {
                    log(&error);
                    let what = "refused this sign-on's code, which is used, expired or another's";
                    Problem::new(ErrorCode::Forbidden, format!("{} {what}. Try again.", self.0))
                }
                CoreErrorResponseType::InvalidClient => {
                    log(&error);
                    self.unavailable(
                        "does not accept this site's client id or secret",
                        TELL_THE_OPERATOR,
                    )
                }
                _ => self.misconfigured(&error),
            },
            _ => self.misconfigured(&error),
        }
    }

    pub(super) fn of_token(&self, error: ClaimsVerificationError) -> Problem {
        log(&error);
        let fault = match error {
            ClaimsVerificationError::Expired(_) => {
                "has expired (if this happens again, a clock is wrong)"
            }
            ClaimsVerificationError::InvalidAudience(_) => "is meant for another site",
            ClaimsVerificationError::InvalidIssuer(_) => "is from another provider",
            ClaimsVerificationError::InvalidNonce(_) => "belongs to another sign-on",
            ClaimsVerificationError::SignatureVerification(_) => {
                "is not signed with the provider's key"
            }
            _ => "cannot be trusted",
        };
        let message =
            format!("{} sent a token that {fault}, so you are not signed on. Try again.", self.0);
        Problem::new(ErrorCode::Forbidden, message)
    }

    pub(super) fn of_user_info(&self, error: UserInfoError<TransportError>) -> Problem {
        match error {
            UserInfoError::Request(error) => self.of_transport(&error),
            UserInfoError::ClaimsVerification(error) => self.of_token(error),
            other => self.misconfigured(&other),
        }
    }

    pub(super) fn misconfigured(&self, error: &dyn Error) -> Problem {
        log(error);
        self.unavailable("does not answer as this site is set up to expect", TELL_THE_OPERATOR)
    }

    fn of_transport(&self, error: &TransportError) -> Problem {
        log(error);
        self.unavailable(&error.to_string(), "Try again in a few minutes.")
    }

    fn unavailable(&self, what: &str, advice: &str) -> Problem {
        Problem::new(ErrorCode::Unavailable, format!("{} {what}. {advice}", self.0))
    }
}

/// Never by `Debug`, which would write out the provider's answer, tokens and all.
fn log(error: &dyn Error) {
    let causes = std::iter::successors(Some(error), |&error| error.source());
    let cause = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
    tracing::warn!(cause, "single sign-on failed");
}
