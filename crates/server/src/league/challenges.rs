//! Games between two entries that count for nothing.

use parlor_api::JobKind;

use super::rows::{EntryRow, JobRow, LeagueRow, MOST_STORED_GAMES, TeamRow, fill_table};
use super::{Insider, Leagues, access, queries};
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;
use crate::text;
use crate::time::{DAY, Timestamp};

/// An entry that someone may play against, with its team: one in play, or any good one of their own.
pub(super) async fn opponent(
    db: &mut Db,
    insider: &Insider,
    league: &LeagueRow,
    id: &str,
) -> Result<(EntryRow, TeamRow)> {
    if league.is_solo() {
        refuse!(Conflict, "In this league every entry plays alone.");
    }
    let entry = access::entry(db, league, id).await?;
    let team = access::team(db, league, &entry.team).await?;
    let is_in_play = [&team.entry, &team.final_entry].into_iter().flatten().any(|it| it == id)
        && team.is_competing();
    let is_open_to_all = is_in_play || league.settings.against.contains(&entry.id);
    let is_suspended = queries::suspended_entries(db, &league.id).await?.contains(&entry.id);
    if !entry.is_ready() || is_suspended || !(is_open_to_all || insider.is_inside(&team.id)) {
        return Err(Problem::not_found("entry in play"));
    }
    Ok((entry, team))
}

impl Leagues {
    /// One game from each seat. While that waits, asking for it again is harmless.
    pub(crate) async fn challenge(&self, insider: &Insider, id: &str) -> Result<()> {
        let (mut tx, league) = self.begin(&insider.league.id).await?;
        let team = insider.own_team(&mut tx).await?;
        team.ensure_qualified()?;
        let (other, _) = opponent(&mut tx, insider, &league, id).await?;
        let Some(own) = team.entry.as_ref().filter(|own| *own != id) else {
            refuse!(
                Conflict,
                "Submit an entry that passes its check, and challenge another with it."
            );
        };
        let own = access::entry(&mut tx, &league, own).await?;
        let job = JobRow::new(
            &league,
            JobKind::Challenge,
            &fill_table(&own, &[&other], league.seats()),
            league.seats(),
        );
        let waiting = queries::jobs_of_kind(&mut tx, &league.id, JobKind::Challenge).await?;
        if waiting.iter().any(|earlier| earlier.entries == job.entries && !earlier.is_stuck) {
            return Ok(());
        }

        if league.stored_games >= MOST_STORED_GAMES {
            refuse!(
                Conflict,
                "This league has all the {MOST_STORED_GAMES} games that it may keep."
            );
        }
        let since = Timestamp::now() - DAY;
        let mut used = queries::challenges_since(&mut tx, &league.id, since).await?;
        // Changing teams gives no new quota.
        used.retain(|(by_team, by_player)| *by_team == team.id || *by_player == insider.player);
        let quota = league.settings.challenges_a_day as usize;
        if used.len() >= quota {
            refuse!(
                RateLimited,
                "A team may make {} in 24 hours.",
                text::count(quota, "challenge")
            );
        }
        queries::insert_challenge(&mut tx, &team.id, &insider.player, since).await?;
        queries::insert_jobs(&mut tx, &[job]).await?;
        self.commit(tx).await
    }
}
