//! The OpenID Connect provider: the authorization code flow, with PKCE.

use openidconnect::core::{
    CoreAuthenticationFlow, CoreClient, CoreClientAuthMethod, CoreProviderMetadata,
    CoreUserInfoClaims,
};
use openidconnect::url::{Host, Url};
use openidconnect::{
    AuthType, AuthorizationCode, ClaimsVerificationError, ClientId, ClientSecret, CsrfToken,
    EndpointMaybeSet, EndpointNotSet, EndpointSet, IssuerUrl, Nonce, OAuth2TokenResponse,
    PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, Scope, TokenResponse,
};

use super::failure::Failures;
use super::transport::Transport;
use crate::accounts::ProvidedUser;
use crate::accounts::queries::Identity;
use crate::config::{SignOnConfig, Site};
use crate::error::Error;
use crate::problem::{Result, refuse};

type Client = CoreClient<
    EndpointSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointMaybeSet,
    EndpointMaybeSet,
>;

/// The secrets of one sign-on, which tie the provider's answers to it.
pub(super) struct Challenge {
    pub(super) state: String,
    pub(super) nonce: String,
    pub(super) verifier: String,
}

pub(super) struct Provider {
    pub(super) name: String,
    issuer: IssuerUrl,
    client_id: ClientId,
    client_secret: Option<ClientSecret>,
    redirect_url: RedirectUrl,
    /// In lower case.
    domains: Vec<String>,
    transport: Transport,
}

impl Provider {
    /// Asks the provider nothing, so the server starts even while it is down.
    pub(super) fn new(config: &SignOnConfig, site: &Site) -> Result<Provider, Error> {
        let refused = |cause: &dyn std::fmt::Display| {
            Error::Refused(format!("cannot sign on with {}: {cause}", config.issuer))
        };
        let issuer = IssuerUrl::new(config.issuer.clone()).map_err(|cause| refused(&cause))?;
        let is_on_loopback = is_on_loopback(issuer.url());
        if issuer.url().scheme() != "https" && !(issuer.url().scheme() == "http" && is_on_loopback)
        {
            return Err(refused(
                &"an issuer must begin with https://, unless it is on this machine",
            ));
        }
        let host = issuer.url().host_str().unwrap_or_default().to_owned();
        let tidy = |domain: &String| domain.trim().trim_start_matches('@').to_ascii_lowercase();
        Ok(Provider {
            name: config.name.clone().unwrap_or(host),
            client_id: ClientId::new(config.client_id.clone()),
            client_secret: config.client_secret.clone().map(ClientSecret::new),
            redirect_url: RedirectUrl::new(format!("{}/sign-on", site.url))
                .map_err(|cause| refused(&cause))?,
            domains: config.domains.iter().map(tidy).collect(),
            transport: Transport::new(is_on_loopback).map_err(|cause| refused(&cause))?,
            issuer,
        })
    }

    pub(super) fn failures(&self) -> Failures<'_> {
        Failures(&self.name)
    }

    /// Nothing is kept from one step to the next. So the keys are always the present ones, and no
    /// browser is sent to a provider that is down.
    pub(super) async fn discover(&self) -> Result<Client> {
        let discovery = CoreProviderMetadata::discover_async(self.issuer.clone(), &self.transport);
        let metadata = discovery.await.map_err(|error| self.failures().of_discovery(error))?;
        let methods = metadata.token_endpoint_auth_methods_supported();
        let auth_type = match methods
            .is_none_or(|all| all.contains(&CoreClientAuthMethod::ClientSecretBasic))
        {
            true => AuthType::BasicAuth,
            false => AuthType::RequestBody,
        };
        let client = CoreClient::from_provider_metadata(
            metadata,
            self.client_id.clone(),
            self.client_secret.clone(),
        );
        Ok(client.set_auth_type(auth_type).set_redirect_uri(self.redirect_url.clone()))
    }

    /// Returns the page to send the browser to.
    pub(super) async fn begin(&self) -> Result<(Url, Challenge)> {
        let client = self.discover().await?;
        let (pkce_challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        let flow = CoreAuthenticationFlow::AuthorizationCode;
        let (url, state, nonce) = client
            .authorize_url(flow, CsrfToken::new_random, Nonce::new_random)
            .add_scopes(["email", "profile"].map(|scope| Scope::new(scope.into())))
            .set_pkce_challenge(pkce_challenge)
            .url();
        // The page goes there unasked, so it must not be a script.
        if !["http", "https"].contains(&url.scheme()) {
            refuse!(Unavailable, "{} names no web page to sign on at.", self.name);
        }
        let challenge = Challenge {
            state: state.into_secret(),
            nonce: nonce.secret().clone(),
            verifier: verifier.into_secret(),
        };
        Ok((url, challenge))
    }

    /// Trades the code that the browser has brought back for the provider's word on who it is.
    pub(super) async fn identify(
        &self,
        code: String,
        challenge: Challenge,
    ) -> Result<ProvidedUser> {
        let failures = self.failures();
        let client = self.discover().await?;
        let tokens = client
            .exchange_code(AuthorizationCode::new(code))
            .map_err(|error| failures.misconfigured(&error))?
            .set_pkce_verifier(PkceCodeVerifier::new(challenge.verifier))
            .request_async(&self.transport)
            .await
            .map_err(|error| failures.of_exchange(error))?;
        let missing = || failures.of_token(ClaimsVerificationError::Other("no ID token".into()));
        let claims = tokens
            .id_token()
            .ok_or_else(missing)?
            .claims(&client.id_token_verifier(), &Nonce::new(challenge.nonce))
            .map_err(|error| failures.of_token(error))?;

        let mut email = claims.email().map(|email| email.to_string());
        let mut is_verified = claims.email_verified();
        let mut name = claims.name().cloned();
        // The standard lets a provider keep these out of the token.
        if email.is_none()
            && let Ok(request) =
                client.user_info(tokens.access_token().clone(), Some(claims.subject().clone()))
        {
            let answer = request.request_async(&self.transport).await;
            let info: CoreUserInfoClaims = answer.map_err(|error| failures.of_user_info(error))?;
            email = info.email().map(|email| email.to_string());
            is_verified = info.email_verified();
            name = name.or(info.name().cloned());
        }
        self.check_domain(email.as_deref().filter(|_| is_verified == Some(true)))?;

        let identity =
            Identity { issuer: self.issuer.to_string(), subject: claims.subject().to_string() };
        let name = name.and_then(|name| Some(name.get(None)?.to_string()));
        Ok(ProvidedUser { identity, name, email })
    }

    fn check_domain(&self, verified_email: Option<&str>) -> Result<()> {
        if self.domains.is_empty() {
            return Ok(());
        }
        let wanted = self.domains.join(" or ");
        let Some((_, domain)) = verified_email.and_then(|email| email.rsplit_once('@')) else {
            refuse!(
                Forbidden,
                "This site needs a verified email address at {wanted}, and {} has not verified yours.",
                self.name
            );
        };
        if !self.domains.contains(&domain.to_ascii_lowercase()) {
            refuse!(
                Forbidden,
                "This site is only for email addresses at {wanted}. Sign on with one of those."
            );
        }
        Ok(())
    }
}

fn is_on_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}
