//! How a server is set up, and how others reach it.

use std::ffi::OsString;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::path::PathBuf;

use parlor_api::SignUpMode;

use crate::stakes::Stakes;

/// How to run a server. Start from its `Default`.
#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    /// The address to bind. Port 0 lets the system choose.
    pub listen: SocketAddr,
    /// A SQLite file or a `postgres://` URL.
    pub database: String,
    /// The address at which others reach the server, for invitations.
    pub public_url: Option<String>,
    /// Whether each address and player is limited in how much it may ask for.
    pub rate_limits: bool,
    /// Only these may say, by `X-Forwarded-For`, whom a request is from.
    pub trusted_proxies: Vec<IpAddr>,
    /// Whole ranges of such proxies, each an address and the number of its leading bits that count.
    pub trusted_proxy_ranges: Vec<(IpAddr, u8)>,
    /// The pages to serve.
    pub web_app: WebApp,
    /// Where the web app plays for ether, if anywhere.
    pub stakes: Option<Stakes>,
    /// A folder of scripts to offer besides the bundled ones. It is watched for changes.
    pub games: Option<PathBuf>,
    /// A folder of wheels and archives of Parlor, for visitors to install from.
    pub packages: Option<PathBuf>,
    /// Who may make an account with a password.
    pub sign_up: SignUpMode,
    /// Whether someone with no account may play.
    pub guests: bool,
    /// The OpenID Connect provider to sign on with, if any.
    pub sign_on: Option<SignOnConfig>,
    /// What plays leagues' games on this machine, if anything is to.
    pub runner: Option<RunnerCommand>,
}

/// A program that does what `parlor runner` does. It is started once there is a league, with
/// `PARLOR_SERVER` and `PARLOR_RUNNER_TOKEN` set, and must end when its standard input closes.
#[derive(Clone)]
#[non_exhaustive]
pub struct RunnerCommand {
    /// Its path.
    pub program: PathBuf,
    /// Its arguments.
    pub arguments: Vec<OsString>,
}

impl RunnerCommand {
    /// This program with these arguments.
    pub fn new(program: PathBuf, arguments: Vec<OsString>) -> RunnerCommand {
        RunnerCommand { program, arguments }
    }
}

/// An OpenID Connect provider, and this server's registration there.
#[derive(Clone)]
#[non_exhaustive]
pub struct SignOnConfig {
    /// The provider's URL, exactly as its discovery document gives it.
    pub issuer: String,
    /// What the provider calls this server.
    pub client_id: String,
    /// None for a public client.
    pub client_secret: Option<String>,
    /// What users call the provider; by default, its host.
    pub name: Option<String>,
    /// If there are any, a user's email address must be verified and at one of these domains.
    pub domains: Vec<String>,
    /// Who may make an account through the provider; by default, as with a password.
    pub sign_up: Option<SignUpMode>,
}

impl SignOnConfig {
    /// With no secret, and no rule on addresses.
    pub fn new(issuer: String, client_id: String) -> SignOnConfig {
        SignOnConfig {
            issuer,
            client_id,
            client_secret: None,
            name: None,
            domains: Vec::new(),
            sign_up: None,
        }
    }
}

/// Where the web app's files are.
#[derive(Clone)]
#[non_exhaustive]
pub enum WebApp {
    /// Paths such as `index.html` and `index.html.br`, with their contents.
    Embedded(&'static [(&'static str, &'static [u8])]),
    /// Read once, at the start.
    Folder(PathBuf),
}

impl Default for Config {
    fn default() -> Config {
        Config {
            listen: (Ipv4Addr::LOCALHOST, 3141).into(),
            database: "parlor.db".into(),
            public_url: None,
            rate_limits: true,
            trusted_proxies: Vec::new(),
            trusted_proxy_ranges: Vec::new(),
            web_app: WebApp::Embedded(&[]),
            stakes: None,
            games: None,
            packages: None,
            sign_up: SignUpMode::Open,
            guests: true,
            sign_on: None,
            runner: None,
        }
    }
}

/// How others reach the server.
#[derive(Clone)]
pub(crate) struct Site {
    /// The address that invitations use, with no slash at its end.
    pub(crate) url: String,
    pub(crate) is_local_only: bool,
}

impl Site {
    pub(crate) fn new(public_url: Option<&str>, bound: SocketAddr) -> Site {
        if let Some(url) = public_url {
            return Site { url: url.trim_end_matches('/').to_owned(), is_local_only: false };
        }
        let address = reachable(bound);
        Site { url: format!("http://{address}"), is_local_only: address.ip().is_loopback() }
    }
}

/// The address at which this machine reaches a server that is bound to `bound`.
pub(crate) fn own_url(mut bound: SocketAddr) -> String {
    match bound.ip() {
        IpAddr::V4(address) if address.is_unspecified() => bound.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(address) if address.is_unspecified() => bound.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    format!("http://{bound}")
}

/// The address at which other machines would reach a server that is bound to `bound`.
fn reachable(bound: SocketAddr) -> SocketAddr {
    if !bound.ip().is_unspecified() {
        return bound;
    }
    // Connecting a datagram socket sends nothing; it only asks which interface the route uses.
    // The address is one reserved for documentation.
    let route = UdpSocket::bind("0.0.0.0:0")
        .and_then(|socket| socket.connect("192.0.2.1:9").and_then(|()| socket.local_addr()));
    (route.map_or(Ipv4Addr::LOCALHOST.into(), |local| local.ip()), bound.port()).into()
}
