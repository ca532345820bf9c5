//! Counts for Prometheus.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::app::App;

#[derive(Default)]
pub(crate) struct Counter(AtomicU64);

impl Counter {
    pub(crate) fn add(&self, count: u64) {
        self.0.fetch_add(count, Relaxed);
    }
}

#[derive(Default)]
pub(crate) struct Metrics {
    pub(crate) moves: Counter,
    pub(crate) games: Counter,
    pub(crate) commits: Counter,
    pub(crate) held_answers: Counter,
    pub(crate) requests: Counter,
    pub(crate) refusals: Counter,
    pub(crate) failures: Counter,
}

pub(crate) fn render(app: &App) -> String {
    let Metrics { moves, games, commits, held_answers, requests, refusals, failures } =
        &app.metrics;
    let figures = [
        ("moves_total", "Moves committed.", moves.0.load(Relaxed)),
        ("games_finished_total", "Games ended.", games.0.load(Relaxed)),
        ("commits_total", "Transactions of game events.", commits.0.load(Relaxed)),
        (
            "held_answers_total",
            "Answers to moves that waited for the reply.",
            held_answers.0.load(Relaxed),
        ),
        ("http_requests_total", "HTTP requests answered.", requests.0.load(Relaxed)),
        ("http_rate_limited_total", "HTTP requests answered with 429.", refusals.0.load(Relaxed)),
        ("http_failures_total", "HTTP requests answered with 5xx.", failures.0.load(Relaxed)),
        ("sockets", "Open sockets.", app.limits.open_sockets() as u64),
        ("games_in_memory", "Games cached on this node.", app.table.len() as u64),
        ("feeds", "Games and lobbies that are being watched.", app.feeds.topics().len() as u64),
    ];
    let lines = figures.map(|(name, help, value)| {
        let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
        format!("# HELP parlor_{name} {help}\n# TYPE parlor_{name} {kind}\nparlor_{name} {value}\n")
    });
    lines.concat()
}
