//! A league's teams, and the entries that they have in use.

use std::collections::HashMap;

use parlor_api::LeagueStage;

use super::queries;
use super::rows::{EntryRow, LeagueRow, TeamRow};
use crate::problem::Result;
use crate::store::Db;

pub(super) struct Field {
    /// By number.
    pub(super) teams: Vec<TeamRow>,
    pub(super) entries: HashMap<String, EntryRow>,
}

impl Field {
    pub(super) async fn read(db: &mut Db, league: &LeagueRow) -> Result<Field> {
        let teams = queries::teams(db, &league.id).await?;
        let entries = queries::entries_in_use(db, &league.id).await?;
        Ok(Field { teams, entries: entries.into_iter().map(|it| (it.id.clone(), it)).collect() })
    }

    pub(super) fn entry_of(&self, team: &TeamRow, stage: LeagueStage) -> Option<&EntryRow> {
        let id = if stage == LeagueStage::Final { &team.final_entry } else { &team.entry };
        self.entries.get(id.as_ref()?)
    }

    /// The teams that compete and have an entry there.
    pub(super) fn competitors(
        &self,
        stage: LeagueStage,
    ) -> impl Iterator<Item = (&TeamRow, &EntryRow)> {
        let teams = self.teams.iter().filter(|team| team.is_competing());
        teams.filter_map(move |team| Some((team, self.entry_of(team, stage)?)))
    }

    pub(super) fn fixed(&self, league: &LeagueRow) -> Vec<&EntryRow> {
        league.settings.against.iter().filter_map(|id| self.entries.get(id)).collect()
    }
}
