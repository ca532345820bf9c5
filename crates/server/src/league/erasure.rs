//! Taking a deleted account out of its leagues. Its games stay in the others' results.

use parlor_api::{JobKind, PlayerId};

use super::rows::{EntryRow, JobRow, LeagueRow};
use super::{Leagues, access, queries, team_rows};
use crate::problem::Result;
use crate::store::Db;

/// Returns the visits that must end with it.
async fn erase_entry(db: &mut Db, league: &LeagueRow, entry: &EntryRow) -> Result<Vec<JobRow>> {
    queries::erase_entry(db, &entry.id, "it was deleted with its author's account").await?;
    let mut team = access::team(db, league, &entry.team).await?;
    if team.entry.as_ref() == Some(&entry.id) {
        team.entry = queries::entries_of(db, &team.id)
            .await?
            .into_iter()
            .find(EntryRow::is_ready)
            .map(|it| it.id);
        queries::save_team(db, &league.id, &team).await?;
    }
    let mut jobs = queries::jobs_with(db, &league.id, &entry.id).await?;
    for job in &jobs {
        queries::delete_job(db, &job.id).await?;
    }
    jobs.retain(|job| job.kind == JobKind::Visit);
    Ok(jobs)
}

impl Leagues {
    /// Doing it again is harmless.
    pub(crate) async fn forget(&self, player: &PlayerId) -> Result<()> {
        let leagues = queries::leagues_of(&mut self.services.store.read().await?, player).await?;
        for league in leagues {
            let (mut tx, league) = self.begin(&league.id).await?;
            queries::delete_staff(&mut tx, &league.id, player).await?;
            let mut entries = queries::entries_by(&mut tx, &league.id, player).await?;
            if let Some(member) = queries::member_who_is(&mut tx, &league.id, player).await? {
                team_rows::delete_member(&mut tx, &league, &member).await?;
                // What was imported for them alone is theirs too.
                if queries::members_of(&mut tx, &member.team).await?.is_empty() {
                    entries.extend(queries::entries_of(&mut tx, &member.team).await?);
                }
            }
            let mut visits = Vec::new();
            for entry in &entries {
                visits.extend(erase_entry(&mut tx, &league, entry).await?);
            }
            self.commit(tx).await?;
            for visit in &visits {
                self.end_visit(visit).await?;
            }
        }
        Ok(())
    }
}
