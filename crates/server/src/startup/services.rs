//! Making each service, from the lowest layer up, and handing it those that it uses.

use std::sync::Arc;

use super::wiring::Listener;
use crate::accounts::Accounts;
use crate::admin::Administration;
use crate::analysis::Analyser;
use crate::boards::Boards;
use crate::cluster::Cluster;
use crate::config::{Config, Site};
use crate::edge::{App, Exports, TrustedProxies};
use crate::erasure::Eraser;
use crate::error::Error;
use crate::game::{GameServices, Games, WriteProbe, Writer, WriterTask};
use crate::health::Health;
use crate::ids;
use crate::league::{LeagueServices, Leagues};
use crate::limits::Limits;
use crate::live::Hub;
use crate::lobby::{Lobbies, LobbyServices};
use crate::metrics::Metrics;
use crate::packages::Packages;
use crate::personal_data::PersonalData;
use crate::presence::Presence;
use crate::results::Results;
use crate::scripts::Scripts;
use crate::search::SearchPool;
use crate::sign_on::SignOn;
use crate::store::Store;
use crate::tasks::Tasks;
use crate::time::Timestamp;

/// All that one node keeps in memory.
pub(super) struct Node {
    pub(super) app: Arc<App>,
    pub(super) listener: Arc<Listener>,
    /// None on SQLite.
    pub(super) cluster: Option<Arc<Cluster>>,
}

pub(super) fn build(
    config: &Config,
    site: Site,
    store: Store,
) -> Result<(Node, WriterTask), Error> {
    let node: String = ids::id();
    let tasks = Tasks::default();
    let metrics = Arc::new(Metrics::new());
    let notices = store.is_shared().then(Arc::default);
    let listener = Arc::new(Listener { notices: notices.clone(), ..Listener::default() });
    let health = Arc::new(match store.is_shared() {
        true => Health::of_one_node_among_others(),
        false => Health::of_only_node(),
    });
    let limits = Arc::new(Limits::new(store.clone(), health.clone(), config.rate_limits));
    let presence = Arc::new(Presence::new(store.clone(), node.clone(), listener.clone()));
    let search = Arc::new(SearchPool::new());
    let scripts = Arc::new(Scripts::new(store.clone(), config.games.clone()));
    let accounts = Arc::new(Accounts::new(store.clone(), limits.clone(), config));
    let sign_on =
        config.sign_on.as_ref().map(|it| SignOn::new(store.clone(), accounts.clone(), it, &site));
    let results = Arc::new(Results::new(store.clone()));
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
        health: health.clone(),
        limits: limits.clone(),
        tasks: tasks.clone(),
        site: site.clone(),
        scripts: scripts.clone(),
        listener: listener.clone(),
    }));
    let leagues = Arc::new(Leagues::new(LeagueServices {
        store: store.clone(),
        lobbies: lobbies.clone(),
        limits: limits.clone(),
        tasks: tasks.clone(),
        site: site.clone(),
    }));
    let hub = Arc::new(Hub {
        seats: listener.seats.clone(),
        speakers: Default::default(),
        health: health.clone(),
        feeds: listener.feeds.clone(),
        accounts: accounts.clone(),
        games: games.clone(),
        lobbies: lobbies.clone(),
        presence: presence.clone(),
        limits: limits.clone(),
        metrics: metrics.clone(),
        tasks: tasks.clone(),
        audiences_elsewhere: Default::default(),
    });
    let cluster = notices.map(|notices| Cluster {
        node,
        store: store.clone(),
        notices,
        health: health.clone(),
        presence: presence.clone(),
        games: games.clone(),
        hub: hub.clone(),
        is_deaf: Default::default(),
    });
    let administration = Administration {
        store: store.clone(),
        site: site.clone(),
        scripts: scripts.clone(),
        lobbies: lobbies.clone(),
        hub: hub.clone(),
        last_read: Default::default(),
    };
    let personal_data =
        PersonalData { store: store.clone(), accounts: accounts.clone(), results: results.clone() };
    let app = Arc::new(App {
        started_at: Timestamp::now(),
        sign_on: sign_on.transpose()?,
        trusted_proxies: TrustedProxies::new(config)?,
        write_probe: WriteProbe::new(store.clone(), writer.clone()),
        exports: Exports::new(),
        health,
        stakes: config.stakes.clone(),
        packages: Packages { folder: config.packages.clone() },
        analyser: Analyser::new(search, limits.clone()),
        boards: Boards::new(store.clone()),
        eraser: Eraser::new(store.clone(), lobbies.clone(), leagues.clone()),
        site,
        tasks,
        metrics,
        limits,
        presence,
        accounts,
        writer,
        games,
        lobbies,
        hub,
        scripts,
        leagues,
        results,
        administration,
        personal_data,
        store,
    });
    Ok((Node { app, listener, cluster: cluster.map(Arc::new) }, writer_task))
}
