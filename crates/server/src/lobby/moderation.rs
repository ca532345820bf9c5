//! What an administrator can do to a lobby, and to the names in it.

use parlor_api::{LobbyId, Player, PlayerId, Sanction};

use super::advance::contest_in_play;
use super::contest::ContestRow;
use super::{Lobbies, locked, queries, steering};
use crate::accounts::queries as accounts;
use crate::problem::{Problem, Result, refuse};
use crate::store::{Db, Tx};
use crate::text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    /// For good: its host cannot list it again.
    Unlist,
    ClearTitle,
    /// Calls off what is in play, and unlists it too.
    Close,
}

/// Returns the title that the lobby had, unless the measure had been taken already. The transaction
/// is to be ended by [`Lobbies::commit_measure`].
pub(crate) async fn take_measure(
    db: &mut Db,
    id: &LobbyId,
    admin: &PlayerId,
    measure: Measure,
) -> Result<Option<String>> {
    let mut lobby = locked::lock(db, id).await?;
    let title = lobby.title.clone();
    match measure {
        Measure::Unlist if lobby.sanction.is_none() => {
            lobby.sanction = Some(Sanction::Unlisted);
            lobby.is_listed = false;
        }
        Measure::ClearTitle if !title.is_empty() => lobby.title.clear(),
        Measure::Close if lobby.sanction != Some(Sanction::Closed) => {
            if let Some(contest) = contest_in_play(db, id).await? {
                ensure_no_stake(&contest, admin)?;
                steering::stop(db, contest).await?;
            }
            lobby.sanction = Some(Sanction::Closed);
        }
        _ => return Ok(None),
    }
    queries::save_lobby(db, &lobby).await?;
    if measure == Measure::Close {
        queries::close_lobby(db, id).await?;
    }
    Ok(Some(title))
}

/// An administrator gets no rated win by banning an opponent.
pub(crate) async fn ensure_no_stake_against(
    db: &mut Db,
    admin: &PlayerId,
    players: &[PlayerId],
) -> Result<()> {
    for player in players {
        for lobby in queries::open_lobbies_of(db, player).await? {
            if let Some(contest) = contest_in_play(db, &lobby).await?
                && contest.index_in_play(player).is_some()
            {
                ensure_no_stake(&contest, admin)?;
            }
        }
    }
    Ok(())
}

fn ensure_no_stake(contest: &ContestRow, admin: &PlayerId) -> Result<()> {
    let in_play =
        (0..contest.config.players.len()).filter(|index| !contest.withdrawn.contains(index));
    let mut accounts = in_play.filter_map(|index| contest.account_of(index));
    if contest.config.settings.rated && accounts.any(|account| account.id == *admin) {
        refuse!(
            Conflict,
            "This would decide rated games that you or a bot of yours are playing. Finish or leave them first, or ask another administrator."
        );
    }
    Ok(())
}

/// A lobby's title, and its host.
pub(crate) async fn title_and_host(db: &mut Db, id: &LobbyId) -> Result<(String, PlayerId)> {
    let lobby = queries::lobby(db, id.as_str()).await?.filter(|lobby| lobby.id == *id);
    lobby.map(|lobby| (lobby.title, lobby.host)).ok_or_else(|| Problem::not_found("lobby"))
}

/// What the player is called there, or was in its latest contest.
pub(crate) async fn name_in(
    db: &mut Db,
    id: &LobbyId,
    player: &PlayerId,
) -> Result<Option<String>> {
    if let Some(member) = queries::members(db, id).await?.get(player) {
        return Ok(Some(member.player.name.clone()));
    }
    let contest = queries::latest_contest(db, id).await?;
    Ok(contest.and_then(|contest| Some(contest.name_of(contest.index_of(player)?).to_owned())))
}

impl Lobbies {
    pub(crate) async fn commit_measure(
        &self,
        mut tx: Tx,
        id: &LobbyId,
        measure: Measure,
    ) -> Result<()> {
        let (_, host) = title_and_host(&mut tx, id).await?;
        let members = queries::members(&mut tx, id).await?;
        self.commit_and_advance(tx, id).await?;
        let others = members.players().map(|player| &player.id).filter(|&player| *player != host);
        let concerned = match measure {
            Measure::ClearTitle => Vec::new(),
            Measure::Unlist => vec![&host],
            Measure::Close => others.chain([&host]).collect(),
        };
        for player in concerned {
            self.services.listener.news_for(id, player);
        }
        Ok(())
    }

    /// Puts a player's name in place of whatever they are called in any lobby or past game. Doing it
    /// again is harmless.
    pub(crate) async fn rename_everywhere(&self, player: &Player) -> Result<()> {
        let mut db = self.services.store.read_for_export().await?;
        let mut lobbies = Vec::new();
        // A bot's contests name its owner.
        for id in accounts::with_bots(&mut db, &player.id).await? {
            lobbies.extend(queries::all_lobbies_of(&mut db, &id).await?);
        }
        drop(db);
        lobbies.sort();
        lobbies.dedup();
        // The newest are the likeliest to be looked at.
        for id in lobbies.iter().rev() {
            let mut tx = self.services.store.begin().await?;
            if queries::lock_lobby(&mut tx, id).await?.is_some() {
                rename_in_lobby(&mut tx, id, player).await?;
                self.commit(tx, id).await?;
            }
        }
        Ok(())
    }
}

async fn rename_in_lobby(db: &mut Db, id: &LobbyId, player: &Player) -> Result<()> {
    let members = queries::members(db, id).await?;
    let name = name_among(members.0.iter().map(|member| &member.player).collect(), player);
    queries::rename_member(db, id, &player.id, &name).await?;
    let mut number = u32::MAX;
    while let Some(contest) = queries::contest_up_to(db, id, number).await? {
        number = contest.number.saturating_sub(1);
        rename_in_contest(db, contest, player).await?;
    }
    Ok(())
}

async fn rename_in_contest(db: &mut Db, mut contest: ContestRow, player: &Player) -> Result<()> {
    let name = name_among(contest.config.players.iter().collect(), player);
    let mut before = Vec::new();
    for entrant in contest.config.players.iter_mut().filter(|entrant| entrant.id == player.id) {
        before.push(entrant.clone());
        entrant.name.clone_from(&name);
    }
    let accounts = contest.config.accounts.iter_mut().flat_map(|all| all.values_mut());
    for account in accounts.filter(|account| account.id == player.id) {
        account.name.clone_from(&player.name);
    }
    // A contest is locked before its matches, here as when a game ends.
    queries::save_config(db, &contest).await?;
    for entrant in before {
        queries::rename_in_matches(db, &contest, &entrant, &name).await?;
    }
    Ok(())
}

/// The player's name, with a number if another of the company has it.
fn name_among(company: Vec<&Player>, player: &Player) -> String {
    let others = company.iter().filter(|other| other.id != player.id);
    let taken: Vec<String> = others.map(|other| text::key(&other.name)).collect();
    text::unused(&player.name, |key| taken.iter().any(|other| other == key))
}
