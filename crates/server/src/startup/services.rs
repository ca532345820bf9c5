//! Making each service, from the lowest layer up, and handing it those that it uses.

use std::sync::Arc;

use super::wiring::Listener;
use crate::accounts::Accounts;
use crate::analysis::Analyser;
use crate::boards::Boards;
use crate::cluster::Cluster;
use crate::config::{Config, Site};
use crate::edge::App;
use crate::erasure::Eraser;
use crate::game::{GameServices, Games, Writer, WriterTask};
use crate::health::Health;
use crate::ids;
use crate::limits::Limits;
use crate::live::Hub;
use crate::lobby::{Lobbies, LobbyServices};
use crate::metrics::Metrics;
use crate::presence::Presence;
use crate::results::Results;
use crate::search::SearchPool;
use crate::store::Store;
use crate::tasks::Tasks;

/// All that one node keeps in memory.
pub(super) struct Node {
    pub(super) app: Arc<App>,
    pub(super) health: Arc<Health>,
    pub(super) listener: Arc<Listener>,
    /// None on SQLite.
    pub(super) cluster: Option<Arc<Cluster>>,
}

pub(super) fn build(config: &Config, site: Site, store: Store) -> (Node, WriterTask) {
    let node: String = ids::id();
    let tasks = Tasks::default();
    let metrics = Arc::new(Metrics::new());
    let notices = store.is_shared().then(Arc::default);
    let listener = Arc::new(Listener { notices: notices.clone(), ..Listener::default() });
    let health = Arc::new(match store.is_shared() {
        true => Health::of_one_node_among_others(),
        false => Health::of_only_node(),
    });
    let limits = Arc::new(Limits::new(store.clone(), config.rate_limits));
    let presence = Arc::new(Presence::new(store.clone(), node.clone(), listener.clone()));
    let search = Arc::new(SearchPool::new());
    let accounts = Arc::new(Accounts::new(store.clone(), limits.clone()));
    let (writer, writer_task) =
        Writer::new(store.clone(), listener.clone(), health.clone(), metrics.clone());
    let games = Arc::new(Games::new(GameServices {
        store: store.clone(),
        writer: writer.clone(),
        health: health.clone(),
        presence: presence.clone(),
        search: search.clone(),
        metrics: metrics.clone(),
        tasks: tasks.clone(),
        listener: listener.clone(),
        sequel: listener.clone(),
    }));
    let lobbies = Arc::new(Lobbies::new(LobbyServices {
        store: store.clone(),
        games: games.clone(),
        presence: presence.clone(),
        limits: limits.clone(),
        tasks: tasks.clone(),
        site: site.clone(),
        listener: listener.clone(),
    }));
    let hub = Arc::new(Hub {
        seats: listener.seats.clone(),
        feeds: listener.feeds.clone(),
        accounts: accounts.clone(),
        games: games.clone(),
        lobbies: lobbies.clone(),
        presence: presence.clone(),
        limits: limits.clone(),
        metrics: metrics.clone(),
        tasks: tasks.clone(),
    });
    let cluster = notices.map(|notices| Cluster {
        node,
        store: store.clone(),
        notices,
        health: health.clone(),
        presence: presence.clone(),
        games: games.clone(),
        hub: hub.clone(),
    });
    let app = Arc::new(App {
        trusted_proxies: config.trusted_proxies.clone(),
        stakes: config.stakes.clone(),
        analyser: Analyser::new(search.clone(), limits.clone()),
        boards: Boards::new(store.clone()),
        results: Results::new(store.clone()),
        eraser: Eraser::new(store.clone()),
        site,
        tasks,
        metrics,
        store,
        limits,
        presence,
        search,
        accounts,
        writer,
        games,
        lobbies,
        hub,
    });
    (Node { app, health, listener, cluster: cluster.map(Arc::new) }, writer_task)
}
