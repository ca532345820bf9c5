//! The same person under another id: by the host link, or as a guest who has signed in.

use parlor_api::{Claim, GameId, HostKey, Kind, Leaving, LobbyId, NewHostKey, Player, PlayerId};

use super::advance::contest_in_play;
use super::contest::{ContestRow, MatchStage};
use super::rows::LobbyRow;
use super::{Lobbies, queries};
use crate::accounts::queries as accounts;
use crate::game::queries as games;
use crate::problem::{Problem, Result, refuse};
use crate::store::{Db, Tx};
use crate::{ids, results};

const MOST_HOST_KEYS: usize = 32;
/// A try fails only if the game has another event at that very moment.
const MOST_TRIES: usize = 10;

impl Lobbies {
    pub(crate) async fn new_host_key(
        &self,
        id: &LobbyId,
        caller: &PlayerId,
        wish: NewHostKey,
    ) -> Result<HostKey> {
        let (mut tx, mut lobby) = self.begin_as_host(id, caller).await?;
        if !wish.keep_earlier {
            lobby.host_key_hashes.clear();
        }
        if lobby.host_key_hashes.len() >= MOST_HOST_KEYS {
            refuse!(
                Conflict,
                "This lobby has {MOST_HOST_KEYS} host links. Cancel the earlier ones."
            );
        }
        let key = ids::secret::<16>();
        lobby.host_key_hashes.push(ids::hash(&key));
        queries::save_lobby(&mut tx, &lobby).await?;
        tx.commit().await?;
        Ok(HostKey { key })
    }

    /// Makes the holder of a host key the host, and gives them the host's seat.
    pub(crate) async fn claim(&self, id: &LobbyId, caller: &Player, claim: Claim) -> Result<()> {
        let (mut tx, mut lobby) = self.begin(id).await?;
        if !lobby.host_key_hashes.contains(&ids::hash(&claim.key)) {
            refuse!(Forbidden, "This host link is wrong, or a newer one has replaced it.");
        }
        if lobby.host == caller.id {
            return Ok(());
        }
        let former = lobby.host.clone();
        let mut games = Vec::new();
        if !claim.leave_seat && may_take_the_hosts_seat(&mut tx, &lobby, caller).await? {
            games = pass_seat(&mut tx, &mut lobby, &former, &caller.id).await?;
        }
        pass_hosting(&mut tx, &mut lobby, &caller.id).await?;
        self.commit_handover(tx, &lobby, &caller.id, games).await
    }

    /// Gives an account all that a guest has in open lobbies. Doing it again is harmless.
    pub(crate) async fn carry_over(&self, guest: &PlayerId, account: &PlayerId) -> Result<()> {
        let lobbies =
            queries::open_lobbies_of(&mut self.services.store.read().await?, guest).await?;
        for id in lobbies {
            let (mut tx, mut lobby) = self.begin(&id).await?;
            let games = pass_seat(&mut tx, &mut lobby, guest, account).await?;
            if lobby.host == *guest {
                pass_hosting(&mut tx, &mut lobby, account).await?;
            }
            self.commit_handover(tx, &lobby, account, games).await?;
        }
        Ok(())
    }

    async fn commit_handover(
        &self,
        mut tx: Tx,
        lobby: &LobbyRow,
        heir: &PlayerId,
        games: Vec<GameId>,
    ) -> Result<()> {
        queries::save_lobby(&mut tx, lobby).await?;
        if !games.is_empty() {
            // Before any game can find that its new player has never been seen.
            self.services.presence.note_request(&lobby.id, heir);
        }
        self.commit(tx, &lobby.id).await?;
        for game in games {
            self.services.games.read_own_news(&game).await?;
        }
        self.services.listener.lobby_advanced(&lobby.id);
        Ok(())
    }
}

/// A rating is an account's own, and its holder gets back to it by signing in.
async fn may_take_the_hosts_seat(db: &mut Db, lobby: &LobbyRow, caller: &Player) -> Result<bool> {
    let Some(host) = accounts::living_player(db, &lobby.host).await? else {
        return Ok(false);
    };
    let contest = queries::latest_contest(db, &lobby.id).await?;
    let is_rated =
        lobby.settings.rated || contest.is_some_and(|it| it.is_live() && it.config.settings.rated);
    let are_people = host.player.kind == Kind::Human && caller.kind == Kind::Human;
    Ok(are_people && !lobby.is_finished && !(is_rated && host.email.is_some()))
}

async fn pass_hosting(db: &mut Db, lobby: &mut LobbyRow, to: &PlayerId) -> Result<()> {
    queries::insert_former_host(db, &lobby.id, &lobby.host).await?;
    lobby.host = to.clone();
    lobby.is_orphaned = false;
    Ok(())
}

/// Does nothing if `to` has a place of their own. Returns the games in play that have changed hands.
async fn pass_seat(
    db: &mut Db,
    lobby: &mut LobbyRow,
    from: &PlayerId,
    to: &PlayerId,
) -> Result<Vec<GameId>> {
    let members = queries::members(db, &lobby.id).await?;
    let contest = contest_in_play(db, &lobby.id).await?;
    let has_entered = contest.as_ref().is_some_and(|contest| contest.index_of(to).is_some());
    if !members.has_player(from) || members.get(to).is_some() || has_entered {
        return Ok(Vec::new());
    }
    queries::hand_over_member(db, &lobby.id, from, to).await?;
    lobby.note_departure(from, Leaving::Moved);
    lobby.note_arrival(to);

    let Some((index, mut contest)) = contest.and_then(|it| Some((it.index_of(from)?, it))) else {
        return Ok(Vec::new());
    };
    // Events are locked before their contest, here as when a game ends.
    let games = pass_games(db, &contest, index, to).await?;
    let config = &mut contest.config;
    let ids = config.players.iter_mut().map(|player| &mut player.id);
    for id in ids.chain([&mut config.host]).filter(|id| *id == from) {
        *id = to.clone();
    }
    config.accounts.get_or_insert_default().extend(accounts::accounts_of(db, &[to]).await?);
    queries::save_config(db, &contest).await?;
    let matches = queries::hand_over_matches(db, &contest, from, to).await?;
    results::hand_over(db, &matches, from, to).await?;
    Ok(games)
}

async fn pass_games(
    db: &mut Db,
    contest: &ContestRow,
    index: usize,
    to: &PlayerId,
) -> Result<Vec<GameId>> {
    let mut passed = Vec::new();
    for _ in 0..MOST_TRIES {
        let mut has_missed_one = false;
        for row in queries::open_matches(db, contest).await? {
            let side = row.sides.iter().position(|&other| other == index);
            let (MatchStage::Playing, Some(side), Some(game)) = (row.stage, side, row.game) else {
                continue;
            };
            match passed.contains(&game) || games::hand_over(db, &game, side, to).await? {
                true => passed.push(game),
                false => has_missed_one = true,
            }
        }
        if !has_missed_one {
            return Ok(passed);
        }
    }
    Err(Problem::unavailable())
}
