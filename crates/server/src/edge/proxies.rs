//! Whom a request is from, when it has come through reverse proxies.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::extract::ConnectInfo;
use axum::http::request::Parts;
use ipnet::IpNet;

use crate::config::Config;
use crate::error::Error;
use crate::limits::Address;

pub(crate) struct TrustedProxies(Vec<IpNet>);

impl TrustedProxies {
    pub(crate) fn new(config: &Config) -> Result<TrustedProxies, Error> {
        let single = config.trusted_proxies.iter().map(|address| address.to_canonical().into());
        let mut ranges: Vec<IpNet> = single.collect();
        for &(address, bits) in &config.trusted_proxy_ranges {
            let refused = |_| Error::Refused(format!("{address}/{bits} is no range of addresses"));
            ranges.push(IpNet::new(address, bits).map_err(refused)?);
        }
        Ok(TrustedProxies(ranges))
    }

    /// The peer, or if that is a trusted proxy, the last address that trusted proxies vouch for.
    pub(crate) fn client(&self, request: &Parts) -> Address {
        let peer = request.extensions.get::<ConnectInfo<SocketAddr>>();
        let mut address = peer.map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip());
        let lists = request.headers.get_all("x-forwarded-for").iter().rev();
        let hops = lists.flat_map(|list| list.to_str().unwrap_or_default().rsplit(','));
        let mut hops = hops.map_while(parse_hop);
        while self.0.iter().any(|range| range.contains(&address.to_canonical()))
            && let Some(hop) = hops.next()
        {
            address = hop;
        }
        address.into()
    }
}

/// Some gateways add the port, and some put an IPv6 address in brackets without one.
fn parse_hop(text: &str) -> Option<IpAddr> {
    let text = text.trim();
    match text.parse::<SocketAddr>() {
        Ok(with_port) => Some(with_port.ip()),
        Err(_) => text.trim_matches(['[', ']']).parse().ok(),
    }
}
