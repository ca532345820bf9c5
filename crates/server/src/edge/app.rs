//! Every service, for the handlers. No module below the edge sees this.

use std::sync::Arc;

use axum::extract::State;

use super::exports::Exports;
use super::proxies::TrustedProxies;
use crate::accounts::Accounts;
use crate::admin::Administration;
use crate::analysis::Analyser;
use crate::boards::Boards;
use crate::config::Site;
use crate::erasure::Eraser;
use crate::game::{Games, WriteProbe, Writer};
use crate::health::Health;
use crate::league::Leagues;
use crate::limits::Limits;
use crate::live::Hub;
use crate::lobby::Lobbies;
use crate::metrics::Metrics;
use crate::packages::Packages;
use crate::personal_data::PersonalData;
use crate::presence::Presence;
use crate::results::Results;
use crate::scripts::Scripts;
use crate::sign_on::SignOn;
use crate::stakes::Stakes;
use crate::store::Store;
use crate::tasks::Tasks;
use crate::time::Timestamp;

pub(crate) type AppState = State<Arc<App>>;

pub(crate) struct App {
    pub(crate) site: Site,
    pub(crate) started_at: Timestamp,
    pub(crate) store: Store,
    pub(crate) trusted_proxies: TrustedProxies,
    pub(crate) stakes: Option<Stakes>,
    pub(crate) packages: Packages,
    pub(crate) tasks: Tasks,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) health: Arc<Health>,
    pub(crate) exports: Exports,
    pub(crate) limits: Arc<Limits>,
    pub(crate) presence: Arc<Presence>,
    pub(crate) analyser: Analyser,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) boards: Boards,
    pub(crate) writer: Writer,
    pub(crate) write_probe: WriteProbe,
    pub(crate) games: Arc<Games>,
    pub(crate) results: Arc<Results>,
    pub(crate) lobbies: Arc<Lobbies>,
    pub(crate) leagues: Arc<Leagues>,
    pub(crate) eraser: Eraser,
    pub(crate) hub: Arc<Hub>,
    pub(crate) scripts: Arc<Scripts>,
    pub(crate) sign_on: Option<SignOn>,
    pub(crate) administration: Administration,
    pub(crate) personal_data: PersonalData,
}
