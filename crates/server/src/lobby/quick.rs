//! Quick match: a lobby whose host waits for a stranger.

use std::time::Duration;

use parlor_api::{
    LobbyChange, LobbyId, Player, PlayerId, QuickMatch, SettingsChange, Start, Waiting,
};
use rand::seq::SliceRandom;

use super::locked::lock;
use super::rows::{LobbyRow, Members};
use super::{Lobbies, hosting, members, queries, start};
use crate::ids;
use crate::limits::Limit;
use crate::problem::{Problem, Result, refuse};
use crate::store::{AdvisoryLock, Db};
use crate::time::Timestamp;

/// Someone who has not asked again for this long has gone.
const LONGEST_SILENCE: Duration = Duration::from_secs(8);
/// Strangers have a clock, so that neither can keep the other waiting for ever.
const MOVE_TIME_MS: u64 = 120_000;
const BOT_MOVE_TIME_MS: u64 = 5_000;

impl Lobbies {
    pub(crate) async fn waiting(
        &self,
        caller: Option<&PlayerId>,
        scripts: bool,
    ) -> Result<Vec<Waiting>> {
        let mut db = self.services.store.read().await?;
        let hosts = queries::waiting_hosts(&mut db, Timestamp::now() - LONGEST_SILENCE).await?;
        let waiting = |host: queries::WaitingHost| Waiting {
            ruleset: host.ruleset.ruleset(),
            script: host.ruleset.script_ref(),
            name: host.player.name,
            kind: host.player.kind,
            guest: host.player.guest,
            rated: host.settings.0.rated,
            you: caller == Some(&host.player.id),
            player: Some(host.player.id),
            began_at: host.began_at.millis(),
        };
        let is_wanted = |waiting: &Waiting| scripts || waiting.script.is_none();
        Ok(hosts.into_iter().map(waiting).filter(is_wanted).collect())
    }

    /// The lobby in which the caller now plays or waits.
    pub(crate) async fn quick_match(&self, caller: &Player, wish: QuickMatch) -> Result<LobbyId> {
        if wish.lobby.as_ref().is_some_and(|id| !ids::is_id(id.as_str())) {
            return Err(Problem::not_found("lobby"));
        }
        let mut tx = self.services.store.begin().await?;
        if wish.rated {
            start::ensure_ratable(&mut tx, std::slice::from_ref(caller)).await?;
        }
        // Nothing else locks two lobbies, so with one of these at a time none can deadlock.
        AdvisoryLock::QuickMatch.take(&mut tx).await?;
        let own = lock_own_lobby(&mut tx, &caller.id, &wish).await?;
        if let Some(own) = &own
            && (own.waiting_at.is_none() || own.host != caller.id)
        {
            return Ok(own.id.clone());
        }
        if let Some(id) = self.join_a_stranger(&mut tx, caller, &wish).await? {
            if let Some(own) = &own {
                queries::close_lobby(&mut tx, &own.id).await?;
            }
            self.services.presence.note_request(&id, &caller.id);
            self.commit_and_advance(tx, &id).await?;
            return Ok(id);
        }
        let mut lobby = match own {
            Some(own) => own,
            None => self.open_lobby(&mut tx, caller, wish).await?,
        };
        lobby.waiting_at = Some(Timestamp::now());
        queries::save_lobby(&mut tx, &lobby).await?;
        self.services.presence.note_request(&lobby.id, &caller.id);
        self.commit(tx, &lobby.id).await?;
        Ok(lobby.id)
    }

    /// Seats the caller opposite whoever has waited longest, and starts that lobby.
    async fn join_a_stranger(
        &self,
        db: &mut Db,
        caller: &Player,
        wish: &QuickMatch,
    ) -> Result<Option<LobbyId>> {
        let since = Timestamp::now() - LONGEST_SILENCE;
        for id in queries::others_waiting_lobbies(db, since, wish, &caller.id).await? {
            let mut lobby = lock(db, &id).await?;
            let members = queries::members(db, &id).await?;
            if lobby.waiting_at.is_none() || members.0.len() != 1 {
                continue;
            }
            let name = members.unused_name(&caller.name);
            members::insert_member(db, &id, &members, &caller.id, &name).await?;
            lobby.has_strangers = true;
            let mut players = vec![members.0[0].player.id.clone(), caller.id.clone()];
            // Whoever waited gains nothing by it, unless the other has asked for the very same start.
            if wish.opening.is_empty() || wish.opening != lobby.settings.opening {
                lobby.settings.opening.clear();
                players.shuffle(&mut rand::rng());
            }
            let start = Start { players: Some(players), ..Start::default() };
            let settings = lobby.settings.clone();
            self.insert_contest(db, lobby, settings, start).await?;
            return Ok(Some(id));
        }
        Ok(None)
    }

    async fn open_lobby(&self, db: &mut Db, host: &Player, wish: QuickMatch) -> Result<LobbyRow> {
        self.services.limits.spend(Limit::Creations, &host.id)?;
        let rules = self.services.scripts.on_offer(wish.ruleset, wish.script.as_ref())?;
        if !rules.seats().contains(&2) {
            refuse!(Invalid, "A quick match is for two, and {} is not.", rules.title());
        }
        let settings = SettingsChange {
            move_time_ms: Some(Some(MOVE_TIME_MS)),
            bot_move_time_ms: Some(BOT_MOVE_TIME_MS),
            opening: Some(wish.opening),
            rated: Some(wish.rated),
            ..SettingsChange::default()
        };
        let change = LobbyChange { locked: Some(true), settings, ..LobbyChange::default() };
        let lobby = hosting::insert_lobby(db, &host.id, rules, change).await?;
        members::insert_member(db, &lobby.id, &Members::default(), &host.id, &host.name).await?;
        Ok(lobby)
    }
}

/// The lobby that the caller names, or else one in which they wait already.
async fn lock_own_lobby(
    db: &mut Db,
    caller: &PlayerId,
    wish: &QuickMatch,
) -> Result<Option<LobbyRow>> {
    let since = Timestamp::now() - LONGEST_SILENCE;
    let id = match &wish.lobby {
        Some(id) => Some(id.clone()),
        None => queries::own_waiting_lobby(db, since, wish, caller).await?,
    };
    match id {
        Some(id) => lock(db, &id).await.map(Some),
        None => Ok(None),
    }
}
