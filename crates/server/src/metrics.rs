//! Figures for Prometheus. A name, once released, stays.

use prometheus_client::encoding::prometheus_text;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

pub(crate) const MEDIA_TYPE: &str = "text/plain; version=0.0.4";

pub(crate) struct Metrics {
    pub(crate) moves: Counter,
    pub(crate) games_finished: Counter,
    pub(crate) flags: Counter,
    pub(crate) commits: Counter,
    pub(crate) held_answers: Counter,
    pub(crate) http_requests: Counter,
    pub(crate) http_rate_limited: Counter,
    pub(crate) http_failures: Counter,
    pub(crate) move_seconds: Histogram,
    pub(crate) commit_seconds: Histogram,
    pub(crate) write_queue_depth: Gauge,
    pub(crate) sockets: Gauge,
    pub(crate) games_in_memory: Gauge,
    pub(crate) feeds: Gauge,
    registry: Registry,
}

impl Metrics {
    pub(crate) fn new() -> Metrics {
        let mut registry = Registry::with_prefix("parlor");
        let all = &mut registry;
        Metrics {
            moves: plain(all, "moves", "Moves committed"),
            games_finished: plain(all, "games_finished", "Games ended"),
            flags: plain(all, "flags", "Seats forfeited for time or absence"),
            commits: plain(all, "commits", "Transactions of game events"),
            held_answers: plain(all, "held_answers", "Answers to moves that waited for the reply"),
            http_requests: plain(all, "http_requests", "HTTP requests answered"),
            http_rate_limited: plain(all, "http_rate_limited", "HTTP requests answered with 429"),
            http_failures: plain(all, "http_failures", "HTTP requests answered with 5xx"),
            move_seconds: seconds(all, "move_seconds", "From a move's arrival to its commit"),
            commit_seconds: seconds(all, "commit_seconds", "One transaction of game events"),
            write_queue_depth: plain(all, "write_queue_depth", "Events that wait for the writer"),
            sockets: plain(all, "sockets", "Open sockets"),
            games_in_memory: plain(all, "games_in_memory", "Games cached on this node"),
            feeds: plain(all, "feeds", "Games and lobbies that are being watched"),
            registry,
        }
    }

    pub(crate) fn render(&self) -> Result<String, std::fmt::Error> {
        let mut page = String::new();
        prometheus_text::encode(&mut page, &self.registry)?;
        Ok(page)
    }
}

fn plain<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}

fn seconds(registry: &mut Registry, name: &str, help: &str) -> Histogram {
    // From a fast disk's sync to past the longest that a database call may take.
    let histogram = Histogram::new(exponential_buckets(0.000_5, 2.0, 15));
    registry.register(name, help, histogram.clone());
    histogram
}
