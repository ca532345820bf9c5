//! Making a lobby, changing it and closing it.

use parlor_api::{LobbyChange, LobbyId, PlayerId, Settings};
use parlor_rules::Rules;

use super::rows::LobbyRow;
use super::{Lobbies, queries, settings, steering};
use crate::problem::{Result, refuse};
use crate::store::Db;
use crate::time::Timestamp;
use crate::{ids, text};

const LONGEST_TITLE: usize = 80;

pub(super) async fn insert_lobby(
    db: &mut Db,
    host: &PlayerId,
    ruleset: Rules,
    change: LobbyChange,
) -> Result<LobbyRow> {
    let mut lobby = LobbyRow {
        id: ids::id(),
        code: ids::code(),
        ruleset,
        host: host.clone(),
        host_key_hashes: Vec::new(),
        title: String::new(),
        settings: Settings::default(),
        is_locked: false,
        is_listed: false,
        is_finished: false,
        waiting_at: None,
        starts: 0,
        has_strangers: false,
        is_orphaned: false,
        departures: Vec::new(),
        sanction: None,
    };
    apply(&mut lobby, change)?;
    while !queries::insert_lobby(db, &lobby).await? {
        lobby.code = ids::code();
    }
    Ok(lobby)
}

fn apply(lobby: &mut LobbyRow, change: LobbyChange) -> Result<()> {
    if let Some(title) = &change.title {
        lobby.title = text::line("title", title, LONGEST_TITLE)?;
    }
    if change.listed == Some(true) && lobby.sanction.is_some() {
        refuse!(Forbidden, "An administrator has taken this lobby off the public list.");
    }
    lobby.settings = lobby.settings.clone().with(change.settings);
    lobby.is_locked = change.locked.unwrap_or(lobby.is_locked);
    lobby.is_listed = change.listed.unwrap_or(lobby.is_listed);
    settings::check(lobby.ruleset, &lobby.settings)
}

impl Lobbies {
    pub(crate) async fn create(
        &self,
        host: &PlayerId,
        ruleset: Rules,
        change: LobbyChange,
    ) -> Result<LobbyId> {
        let mut db = self.services.store.write().await?;
        Ok(insert_lobby(&mut db, host, ruleset, change).await?.id)
    }

    pub(crate) async fn change(
        &self,
        id: &LobbyId,
        caller: &PlayerId,
        change: LobbyChange,
    ) -> Result<()> {
        let (mut tx, mut lobby) = self.begin_as_host(id, caller).await?;
        lobby.ensure_no_strangers()?;
        apply(&mut lobby, change)?;
        // A stranger agreed only to a quick match's own settings.
        lobby.waiting_at = None;
        queries::save_lobby(&mut tx, &lobby).await?;
        self.commit(tx, id).await
    }

    /// Stops whatever is in play, and closes the lobby for good.
    pub(crate) async fn finish(&self, id: &LobbyId, caller: &PlayerId) -> Result<()> {
        let (mut tx, lobby) = self.begin(id).await?;
        lobby.ensure_host(caller)?;
        steering::stop_contest(&mut tx, &lobby).await?;
        queries::close_lobby(&mut tx, id).await?;
        self.commit_and_advance(tx, id).await
    }

    pub(crate) async fn expire_the_idle(&self) -> Result<()> {
        let now = Timestamp::now();
        let expired = queries::expired_lobbies(&mut self.services.store.read().await?, now).await?;
        for lobby in expired {
            self.expire(&lobby, now).await?;
        }
        Ok(())
    }

    /// Forgets a lobby in which nothing was played, and closes any other unless a game waits there.
    #[tracing::instrument(level = "error", skip_all, fields(lobby = %id))]
    async fn expire(&self, id: &LobbyId, now: Timestamp) -> Result<()> {
        let mut tx = self.services.store.begin().await?;
        if !queries::lock_if_expired(&mut tx, id, now).await? {
            return Ok(());
        }
        match queries::latest_contest(&mut tx, id).await? {
            Some(contest) if contest.is_live() => {}
            Some(_) => queries::close_lobby(&mut tx, id).await?,
            None => queries::delete_lobby(&mut tx, id).await?,
        }
        self.commit(tx, id).await
    }
}
