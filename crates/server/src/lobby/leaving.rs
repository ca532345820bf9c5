//! Going from a lobby: by leaving, or by being removed, revoked, expelled or deleted.

use std::collections::BTreeSet;

use parlor_api::{ContestState, Leaving, LobbyId, PlayerId};

use super::advance::contest_in_play;
use super::rows::LobbyRow;
use super::{Lobbies, queries, stake};
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;

/// Every view of the lobby lists them.
const MOST_BANNED: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Removal {
    /// They may join again.
    Remove,
    /// They and their name are kept out.
    Ban,
}

impl Lobbies {
    /// The player is out of the contest under way for good.
    pub(crate) async fn remove(
        &self,
        id: &LobbyId,
        caller: &PlayerId,
        player: &PlayerId,
        removal: Removal,
    ) -> Result<()> {
        let (mut tx, mut lobby) = self.begin(id).await?;
        let leaving = match removal {
            Removal::Ban => Leaving::Banned,
            Removal::Remove if caller == player => Leaving::Left,
            Removal::Remove => Leaving::Removed,
        };
        if leaving != Leaving::Left {
            lobby.ensure_host(caller)?;
        }
        let members = queries::members(&mut tx, id).await?;
        let Some(member) = members.get(player) else {
            return Err(Problem::not_found("player in this lobby"));
        };
        // Someone who is banned stays so.
        if member.is_banned {
            return Ok(());
        }
        if leaving == Leaving::Banned
            && (*player == lobby.host || members.banned().count() >= MOST_BANNED)
        {
            refuse!(
                Conflict,
                "The host cannot be banned, and no more than {MOST_BANNED} others can."
            );
        }
        if leaving != Leaving::Left {
            ensure_host_may_remove(&mut tx, &lobby, player).await?;
        }
        depart(&mut tx, &mut lobby, player, leaving).await?;
        self.commit_and_advance(tx, id).await?;
        if leaving != Leaving::Left {
            self.services.listener.news_for(id, player);
        }
        Ok(())
    }

    pub(crate) async fn lift_ban(
        &self,
        id: &LobbyId,
        caller: &PlayerId,
        player: &PlayerId,
    ) -> Result<()> {
        let (mut tx, mut lobby) = self.begin_as_host(id, caller).await?;
        if queries::is_banned(&mut tx, id, player).await? == Some(true) {
            queries::delete_member(&mut tx, id, player).await?;
            lobby.note_departure(player, Leaving::Removed);
            queries::save_lobby(&mut tx, &lobby).await?;
        }
        self.commit(tx, id).await
    }

    /// Takes a bot that has no token out of the lobbies in which it only waits, so that no start
    /// seats it. In a contest under way it is merely away, and a new token brings it back.
    pub(crate) async fn unseat_revoked(&self, bot: &PlayerId) -> Result<()> {
        let lobbies = queries::open_lobbies_of(&mut self.services.store.read().await?, bot).await?;
        for id in lobbies {
            let (mut tx, mut lobby) = self.begin(&id).await?;
            let contest = contest_in_play(&mut tx, &id).await?;
            let is_playing = contest.is_some_and(|contest| contest.index_in_play(bot).is_some());
            if !is_playing && queries::is_banned(&mut tx, &id, bot).await? == Some(false) {
                depart(&mut tx, &mut lobby, bot, Leaving::Revoked).await?;
                self.commit_and_advance(tx, &id).await?;
            }
        }
        Ok(())
    }

    /// Ends all that deleted players have in any lobby. Doing it again is harmless.
    pub(crate) async fn forget(&self, players: &[PlayerId]) -> Result<()> {
        self.leave_everywhere(players, Leaving::Deleted).await?;
        for player in players {
            queries::delete_from_finished_lobbies(&mut self.services.store.write().await?, player)
                .await?;
        }
        Ok(())
    }

    /// Ends the players' seats and hosting in every open lobby. They go from each together, so that
    /// none wins by another's going. Doing it again is harmless.
    pub(crate) async fn leave_everywhere(
        &self,
        players: &[PlayerId],
        leaving: Leaving,
    ) -> Result<()> {
        let store = &self.services.store;
        let mut lobbies = BTreeSet::new();
        for player in players {
            lobbies.extend(queries::open_lobbies_of(&mut store.read().await?, player).await?);
        }
        // The newest are the likeliest to have someone waiting.
        for id in lobbies.iter().rev() {
            let (mut tx, mut lobby) = self.begin(id).await?;
            let members = queries::members(&mut tx, id).await?;
            // A host's own ban must outlast a pardon.
            let goes = |player: &&PlayerId| match leaving {
                Leaving::Expelled => members.has_player(player),
                _ => members.get(player).is_some(),
            };
            for player in players.iter().filter(goes) {
                depart(&mut tx, &mut lobby, player, leaving).await?;
            }
            if players.contains(&lobby.host) {
                if leaving == Leaving::Expelled {
                    // Or they would come back by the host link, as a new guest.
                    lobby.host_key_hashes.clear();
                    lobby.is_listed = false;
                }
                orphan(&mut tx, &mut lobby).await?;
            }
            self.commit_and_advance(tx, id).await?;
        }
        Ok(())
    }
}

async fn ensure_host_may_remove(db: &mut Db, lobby: &LobbyRow, player: &PlayerId) -> Result<()> {
    lobby.ensure_no_strangers()?;
    if let Some(contest) = contest_in_play(db, &lobby.id).await?
        && let Some(index) = contest.index_in_play(player)
    {
        // For one's own bot, it is the same as leaving.
        let is_own = contest.account_of(index).is_some_and(|account| account.id == lobby.host);
        if !is_own {
            stake::ensure_impartial(db, lobby, &contest).await?;
        }
    }
    Ok(())
}

/// The caller holds the lobby's lock, and advances it afterwards, which ends the player's game.
async fn depart(
    db: &mut Db,
    lobby: &mut LobbyRow,
    player: &PlayerId,
    leaving: Leaving,
) -> Result<()> {
    match leaving {
        Leaving::Banned => queries::ban_member(db, &lobby.id, player).await?,
        _ => queries::delete_member(db, &lobby.id, player).await?,
    }
    lobby.note_departure(player, leaving);
    lobby.waiting_at = None;
    lobby.has_strangers = false;
    queries::save_lobby(db, lobby).await?;

    if let Some(mut contest) = contest_in_play(db, &lobby.id).await?
        && let Some(index) = contest.index_in_play(player)
    {
        contest.withdraw(index, leaving);
        queries::save_contest(db, &contest).await?;
    }
    if let Some(mut contest) = queries::latest_contest(db, &lobby.id).await?
        && contest.index_of(player).is_some()
        && !contest.rematch.is_empty()
    {
        contest.rematch.clear();
        queries::save_rematch(db, &contest).await?;
    }
    Ok(())
}

/// Every player has a stake, so none is made the host. What is in play runs to its end by itself.
async fn orphan(db: &mut Db, lobby: &mut LobbyRow) -> Result<()> {
    lobby.is_orphaned = true;
    lobby.waiting_at = None;
    queries::save_lobby(db, lobby).await?;
    if let Some(mut contest) = queries::latest_contest(db, &lobby.id).await?
        && contest.is_live()
    {
        contest.state = ContestState::Playing;
        contest.released_round = u32::MAX;
        queries::save_contest(db, &contest).await?;
    }
    Ok(())
}
