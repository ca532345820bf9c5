//! The routes that a player needs.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use parlor_api::{
    Credentials, ErrorBody, ErrorCode, Game, GameId, Join, Kind, Lobby, LobbyId, Me, NewForfeit,
    NewGuest, QuickMatch, SeatHolder,
};
use reqwest::{Method, StatusCode, Url};
use serde::Serialize;
use serde_json::Value;

use crate::Seat;
use crate::newer::{self, Answer};
use crate::obstacle;
use crate::patience::Patience;

/// So that a server with endless new words fills neither the memory nor the screen.
const MOST_REPORTED_ONCE: usize = 100;

/// Why a call failed, or a seat was lost. A server that is merely away is no error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// This text is no HTTP or HTTPS address.
    #[error("{0:?} is no server address; write it as http://host:3141")]
    Address(String),
    /// Something other than Parlor's API answered.
    #[error("{url} does not answer as Parlor does ({cause}); check the server's address")]
    NotParlor {
        /// The server's address.
        url: String,
        /// What was wrong with the answer.
        cause: String,
    },
    /// The server refused the request.
    #[error(transparent)]
    Refused(#[from] parlor_api::Error),
    /// The server did as asked, but its answer is of a ruleset that this version does not know.
    #[error("this version does not know the ruleset {ruleset:?}; upgrade Parlor to play it")]
    #[non_exhaustive]
    UnknownRuleset {
        /// The ruleset's name.
        ruleset: String,
        /// The lobby in question. Once it is joined, [`Client::sit`] gives its games' results.
        lobby: LobbyId,
    },
    /// A view of a game lacked even what an [`UnknownGame`](crate::UnknownGame) has. It may have
    /// held a result, so the seat ends rather than wait for one.
    #[error("the server sent a game that this version cannot read ({0}); upgrade Parlor")]
    UnreadableGame(String),
    /// The server sends its clients to another scheme, host or port, as from HTTP to HTTPS.
    #[error("{url} redirects to {to}; give that as the server's address")]
    #[non_exhaustive]
    Redirected {
        /// The server's address, as it was given.
        url: String,
        /// The scheme, host and port to which it redirects.
        to: String,
    },
    /// The server's certificate is expired, for another name, or otherwise not to be trusted.
    #[error("the certificate of {url} cannot be trusted: {cause}")]
    #[non_exhaustive]
    Certificate {
        /// The server's address.
        url: String,
        /// What is wrong with the certificate.
        cause: String,
    },
}

impl Error {
    /// Why the server refused, if it did.
    pub fn code(&self) -> Option<ErrorCode> {
        if let Error::Refused(error) = self { Some(error.code) } else { None }
    }
}

/// One server, and perhaps one player's token. Every call waits for a server that is away.
#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    pub(crate) url: String,
    pub(crate) token: Option<String>,
    pub(crate) report: Arc<dyn Fn(&str) + Send + Sync>,
    reported_once: Arc<Mutex<HashSet<String>>>,
}

/// What came back for one request.
enum Reply {
    Body(StatusCode, Vec<u8>),
    Redirect(Error),
}

/// The innermost cause, which is the one that says what happened.
pub(crate) fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| error.source())
        .last()
        .map(ToString::to_string)
        .unwrap_or_default()
}

impl Client {
    /// `server` is a URL, or a host and a port.
    pub fn new(server: &str) -> Result<Client, Error> {
        let address = || Error::Address(server.to_owned());
        let url = Url::parse(&if server.contains("://") {
            server.to_owned()
        } else {
            format!("http://{server}")
        })
        .map_err(|_| address())?;
        if !["http", "https"].contains(&url.scheme()) {
            return Err(address());
        }
        #[allow(
            deprecated,
            reason = "the database driver uses ring too, and the other provider is a long C build"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        // The socket goes by no proxy, so neither may the rest.
        let mut builder = reqwest::Client::builder()
            .no_proxy()
            .redirect(obstacle::redirect_policy())
            .connect_timeout(Duration::from_secs(5))
            .timeout(Duration::from_secs(20));
        if url.scheme() == "http" {
            builder = builder.tls_certs_only([]);
        }
        let http = builder.build().map_err(|cause| Error::NotParlor {
            url: url.to_string(),
            cause: root_cause(&cause),
        })?;
        Ok(Client {
            http,
            url: url.origin().ascii_serialization(),
            token: None,
            report: Arc::new(|_| {}),
            reported_once: Arc::default(),
        })
    }

    /// The server's scheme, host and port, with no slash at the end.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// A client of the same server that acts as the token's holder.
    #[must_use]
    pub fn with_token(&self, token: String) -> Client {
        Client { token: Some(token), ..self.clone() }
    }

    /// `report` is given a sentence whenever the server is lost or found again, and once for each
    /// word of the server's that this version does not know.
    #[must_use]
    pub fn reporting(self, report: impl Fn(&str) + Send + Sync + 'static) -> Client {
        Client { report: Arc::new(report), reported_once: Arc::default(), ..self }
    }

    /// Makes a player who has no account. Pass their token to [`Client::with_token`].
    pub async fn new_guest(&self, name: &str, kind: Kind) -> Result<Credentials, Error> {
        self.call(Method::POST, &["guests"], Some(NewGuest::new(name.into(), kind))).await
    }

    /// The player whose token this client holds.
    pub async fn me(&self) -> Result<Me, Error> {
        self.call(Method::GET, &["me"], None::<()>).await
    }

    /// `lobby` is a code or an id.
    pub async fn lobby(&self, lobby: &str) -> Result<Lobby, Error> {
        self.call(Method::GET, &["lobbies", lobby], None::<()>).await
    }

    /// Joins a lobby, under `name` or else the player's nickname. Joining again is harmless.
    pub async fn join(&self, code: &str, name: Option<String>) -> Result<Lobby, Error> {
        self.join_with(code, &Join::new(name)).await
    }

    /// As [`Client::join`], with all that a player can say on joining.
    pub async fn join_with(&self, code: &str, join: &Join) -> Result<Lobby, Error> {
        self.call(Method::POST, &["lobbies", code, "join"], Some(join)).await
    }

    /// Closes a lobby for good. Only its host may.
    pub async fn finish(&self, lobby: &LobbyId) -> Result<Lobby, Error> {
        self.call(Method::POST, &["lobbies", lobby.as_str(), "finish"], None::<()>).await
    }

    /// Asks for a game against a stranger. While the lobby is `waiting`, ask again with its id.
    pub async fn quick_match(&self, wish: &QuickMatch) -> Result<Lobby, Error> {
        self.call(Method::POST, &["quick-match"], Some(wish)).await
    }

    /// Gives up a game, and returns its view after that.
    pub async fn forfeit(&self, game: &GameId, forfeit: &NewForfeit) -> Result<Game, Error> {
        self.call(Method::POST, &["games", game.as_str(), "forfeit"], Some(forfeit)).await
    }

    /// Begins to play in a lobby that has been joined. Call it inside a Tokio runtime.
    pub fn sit(&self, lobby: LobbyId) -> Seat {
        Seat::new(self.clone(), lobby, None)
    }

    /// As [`Client::sit`], but it stands by for as long as another copy of this player has the seat.
    pub fn sit_alone(&self, lobby: LobbyId, holder: SeatHolder) -> Seat {
        Seat::new(self.clone(), lobby, Some(holder))
    }

    /// One version of a script, with its text.
    pub async fn script(&self, sha256: &str) -> Result<parlor_api::ScriptInfo, Error> {
        self.call(Method::GET, &["scripts", sha256], None::<()>).await
    }

    pub(crate) async fn hold_seat(
        &self,
        lobby: &LobbyId,
        holder: &SeatHolder,
    ) -> Result<SeatHolder, Error> {
        self.call(Method::PUT, &["lobbies", lobby.as_str(), "seat-holder"], Some(holder)).await
    }

    pub(crate) fn report_once(&self, sentence: String) {
        let mut reported = self.reported_once.lock().unwrap_or_else(PoisonError::into_inner);
        let is_new = reported.len() < MOST_REPORTED_ONCE && reported.insert(sentence.clone());
        drop(reported);
        if is_new {
            (self.report)(&sentence);
        }
    }

    fn read<T: Answer>(&self, body: &[u8]) -> Result<T, Error> {
        if let Ok(answer) = serde_json::from_slice(body) {
            return Ok(answer);
        }
        let not_parlor = |cause: serde_json::Error| Error::NotParlor {
            url: self.url.clone(),
            cause: cause.to_string(),
        };
        let sent: Value = serde_json::from_slice(body).map_err(not_parlor)?;
        match newer::unknown_ruleset(&sent) {
            Some(error) => Err(error),
            None => newer::read(self, &sent).map_err(not_parlor),
        }
    }

    async fn call<T: Answer>(
        &self,
        method: Method,
        path: &[&str],
        body: Option<impl Serialize>,
    ) -> Result<T, Error> {
        let not_parlor = |cause: String| Error::NotParlor { url: self.url.clone(), cause };
        let mut url = Url::parse(&self.url).map_err(|cause| not_parlor(cause.to_string()))?;
        url.path_segments_mut()
            .map_err(|()| Error::Address(self.url.clone()))?
            .extend(["api", "v1"])
            .extend(path);
        let mut patience = Patience::default();
        loop {
            let mut request = self.http.request(method.clone(), url.clone());
            if let Some(token) = &self.token {
                request = request.bearer_auth(token);
            }
            if let Some(body) = &body {
                request = request.json(body);
            }
            let answer = async {
                let response = request.send().await?;
                let status = response.status();
                if let Some(error) = obstacle::redirect(&self.url, status, response.headers()) {
                    return Ok(Reply::Redirect(error));
                }
                Ok::<_, reqwest::Error>(Reply::Body(status, response.bytes().await?.into()))
            };
            let trouble = match answer.await {
                Ok(Reply::Redirect(error)) => return Err(error),
                Ok(Reply::Body(status, body)) if status.is_success() => return self.read(&body),
                Ok(Reply::Body(status, _)) if matches!(status.as_u16(), 429 | 502..=504) => {
                    status.to_string()
                }
                Ok(Reply::Body(status, body)) => {
                    return Err(serde_json::from_slice(&body).map_or_else(
                        |_| not_parlor(status.to_string()),
                        |body: ErrorBody| body.error.into(),
                    ));
                }
                Err(cause) if cause.is_builder() => return Err(not_parlor(root_cause(&cause))),
                Err(cause) => match obstacle::bad_certificate(&self.url, &cause) {
                    Some(error) => return Err(error),
                    None => root_cause(&cause),
                },
            };
            if patience.is_first_failure() {
                (self.report)(&format!("Waiting for the server at {} ({trouble}).", self.url));
            }
            patience.pause().await;
        }
    }
}
