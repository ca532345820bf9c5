use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::path::PathBuf;

use crate::Stakes;

/// How to run a server. Start from its `Default`.
#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    pub listen: SocketAddr,
    /// A SQLite file or a `postgres://` URL.
    pub database: String,
    /// The address at which others reach the server, for invitations.
    pub public_url: Option<String>,
    pub rate_limits: bool,
    /// Only these may say, by `X-Forwarded-For`, whom a request is from.
    pub trusted_proxies: Vec<IpAddr>,
    pub web_app: WebApp,
    /// Where the web app plays for ether, if anywhere.
    pub stakes: Option<Stakes>,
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
            web_app: WebApp::Embedded(&[]),
            stakes: None,
        }
    }
}

/// The address at which other machines would reach a server that is bound to `bound`.
pub(crate) fn reachable(bound: SocketAddr) -> SocketAddr {
    if !bound.ip().is_unspecified() {
        return bound;
    }
    // Connecting a datagram socket sends nothing; it only asks which interface the route uses.
    // The address is one reserved for documentation.
    let route = UdpSocket::bind("0.0.0.0:0")
        .and_then(|socket| socket.connect("192.0.2.1:9").and_then(|()| socket.local_addr()));
    (route.map_or(Ipv4Addr::LOCALHOST.into(), |local| local.ip()), bound.port()).into()
}
