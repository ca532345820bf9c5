//! Any of a lobby's contests, and the list of them.

use parlor_api::{Contest, ContestPage, ContestSummary, LobbyId};

use super::contest::ContestRow;
use super::rows::LobbyRow;
use super::view::MOST_MATCHES;
use super::{Lobbies, contest_view, queries, stake};
use crate::problem::{Result, refuse};
use crate::store::Db;

const CONTESTS_A_PAGE: usize = 20;
/// Winners are worked out from the matches, so a page ends early once it has read this many.
const MATCHES_A_PAGE: usize = 10_000;

/// The contest of this number, or with none, the latest.
pub(super) async fn chosen_contest(
    db: &mut Db,
    lobby: &LobbyId,
    number: Option<u32>,
) -> Result<Option<ContestRow>> {
    match number {
        Some(number) => numbered_contest(db, lobby, number).await.map(Some),
        None => Ok(queries::latest_contest(db, lobby).await?),
    }
}

pub(super) async fn numbered_contest(
    db: &mut Db,
    lobby: &LobbyId,
    number: u32,
) -> Result<ContestRow> {
    match queries::contest_up_to(db, lobby, number).await? {
        Some(contest) if contest.number == number => Ok(contest),
        _ => refuse!(NotFound, "This lobby has no contest {number}. They are numbered from 1."),
    }
}

impl Lobbies {
    pub(crate) async fn contest(&self, lobby: &LobbyRow, number: u32) -> Result<Contest> {
        let mut db = self.services.store.read_for_export().await?;
        let row = numbered_contest(&mut db, &lobby.id, number).await?;
        self.view_of_contest(&mut db, lobby, &row, MOST_MATCHES).await
    }

    pub(super) async fn view_of_contest(
        &self,
        db: &mut Db,
        lobby: &LobbyRow,
        row: &ContestRow,
        most_matches: u32,
    ) -> Result<Contest> {
        let host_has_stake = stake::host_has_stake(db, lobby, row).await?;
        let matches = self.match_cache.matches(db, row).await?;
        Ok(Contest { host_has_stake, ..contest_view::of(row, &matches, most_matches) })
    }

    /// Newest first.
    pub(crate) async fn contests(
        &self,
        lobby: &LobbyId,
        before: Option<u32>,
    ) -> Result<ContestPage> {
        let mut db = self.services.store.read_for_export().await?;
        let mut before = before.unwrap_or(u32::MAX);
        let mut contests = Vec::new();
        let mut matches_read = 0;
        while contests.len() < CONTESTS_A_PAGE && matches_read < MATCHES_A_PAGE {
            let Some(row) =
                queries::contest_up_to(&mut db, lobby, before.saturating_sub(1)).await?
            else {
                return Ok(ContestPage { contests, next: None });
            };
            let matches = self.match_cache.matches(&mut db, &row).await?;
            contests.push(summary(contest_view::of(&row, &matches, 1)));
            matches_read += matches.len();
            before = row.number;
        }
        Ok(ContestPage { contests, next: (before > 1).then_some(before) })
    }
}

fn summary(contest: Contest) -> ContestSummary {
    let single_match = contest.matches.first().filter(|_| contest.settings.format.is_none());
    ContestSummary {
        number: contest.number,
        state: contest.state,
        format: contest.settings.format,
        rated: contest.settings.rated,
        players: contest.players.len() as u32,
        winners: contest.winners.iter().map(|&index| contest.players[index].clone()).collect(),
        decision: single_match.and_then(|of_match| of_match.decision),
        started_at: contest.started_at,
        ended_at: contest.ended_at,
    }
}
