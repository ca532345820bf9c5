//! Entries in ordinary lobbies: against a person, or in a bracket.
//!
//! Each entry's seat is a job, called a visit, whose runner plays there as any bot would.

use std::sync::Arc;
use std::time::Duration;

use parlor_api::{Exhibition, JobKind, LobbyChange, Player, SettingsChange, Start, Visit};
use parlor_contest::Format;
use parlor_engine::Level;

use super::field::Field;
use super::fits::Freshness;
use super::rows::{EntryRow, JobRow, LeagueRow};
use super::standings::deciding_stage;
use super::{Insider, Leagues, Staff, challenges, queries, runners};
use crate::accounts::{insert_stand_in, issue_lasting, queries as accounts};
use crate::lobby::insert_exhibition;
use crate::problem::{Result, refuse};
use crate::store::Db;
use crate::{text, time};

pub(super) const LONGEST_VISIT: Duration = Duration::from_hours(4);
/// A person who does not move for this long has gone.
const PATIENCE_WITH_A_PERSON: Duration = Duration::from_mins(10);
/// The runner keeps the league's own clock. This one only has to outlast a change of runners.
const LOBBYS_CLOCK: Duration = Duration::from_mins(10);
const LARGEST_BRACKET: u32 = 16;
const LONGEST_NAME: usize = 36;

/// For a runner that has leased a visit. Any earlier runner's token ends.
pub(super) async fn seat_for(db: &mut Db, job: &JobRow) -> Result<Option<Visit>> {
    let Some((lobby, player)) = job.lobby.clone().zip(job.player.clone()) else { return Ok(None) };
    let idle = if job.person.is_some() { PATIENCE_WITH_A_PERSON } else { LONGEST_VISIT };
    Ok(Some(Visit {
        token: issue_lasting(db, &player).await?,
        lobby,
        player,
        idle_ms: time::millis(idle),
    }))
}

fn lobby_settings(league: &LeagueRow) -> LobbyChange {
    let settings = SettingsChange {
        bot_move_time_ms: Some(time::millis(LOBBYS_CLOCK)),
        ..SettingsChange::default()
    };
    LobbyChange {
        title: Some(league.settings.title.clone()),
        locked: Some(true),
        listed: None,
        settings,
    }
}

/// The entry's player, and its job but for the lobby.
async fn visit(
    db: &mut Db,
    league: &LeagueRow,
    entry: &EntryRow,
    name: &str,
) -> Result<((Player, bool), JobRow)> {
    runners::ensure_one_is_at_work(db, league, entry.needs()).await?;
    let player = insert_stand_in(db, text::excerpt(name, LONGEST_NAME).trim().to_owned()).await?;
    let job = JobRow {
        player: Some(player.id.clone()),
        ..JobRow::new(league, JobKind::Visit, &[entry], 0)
    };
    Ok(((player, entry.takes_openings), job))
}

impl Leagues {
    /// Begins a game between the caller and an entry, in place of any earlier one of theirs.
    pub(crate) async fn play_against(
        &self,
        insider: &Insider,
        person: &Player,
        id: &str,
    ) -> Result<Exhibition> {
        let (mut tx, league) = self.begin(&insider.league.id).await?;
        let (entry, team) = challenges::opponent(&mut tx, insider, &league, id).await?;
        let mut earlier = queries::jobs_of_kind(&mut tx, &league.id, JobKind::Visit).await?;
        earlier.retain(|job| job.person.as_ref() == Some(&person.id));
        let (bot, job) =
            visit(&mut tx, &league, &entry, &insider.name_of_entry(&entry, &team)).await?;
        let players = [(person.clone(), false), bot];
        let lobby = insert_exhibition(
            &mut tx,
            &person.id,
            league.ruleset,
            lobby_settings(&league),
            &players,
        )
        .await?;
        queries::insert_jobs(
            &mut tx,
            &[JobRow { lobby: Some(lobby.clone()), person: Some(person.id.clone()), ..job }],
        )
        .await?;
        self.commit(tx).await?;

        for job in &earlier {
            self.end_visit(job).await?;
        }
        let lobbies = &self.services.lobbies;
        for _ in players.len()..league.seats() {
            lobbies.add_house_player(&lobby, &person.id, Level::Easy).await?;
        }
        lobbies.start(&lobby, &person.id, Start::default()).await?;
        Ok(Exhibition { game: lobbies.games_of(&lobby, &person.id).await?.pop(), lobby })
    }

    /// Seats the best entries in a lobby, in the order of their seeding, in place of any earlier bracket.
    pub(crate) async fn bracket(
        self: &Arc<Self>,
        Staff(staff): &Staff,
        size: u32,
    ) -> Result<Exhibition> {
        if !(2..=LARGEST_BRACKET).contains(&size) {
            refuse!(Invalid, "size must be from 2 to {LARGEST_BRACKET}.");
        }
        if staff.league.seats() != 2 {
            refuse!(Conflict, "Only a league of games for two can have a bracket.");
        }
        let stage = deciding_stage(&staff.league);
        let ratings = self.ratings(&staff.league, stage, Freshness::Exact).await?;
        let (mut tx, league) = self.begin(&staff.league.id).await?;
        let field = Field::read(&mut tx, &league).await?;
        let mut earlier = queries::jobs_of_kind(&mut tx, &league.id, JobKind::Visit).await?;
        earlier.retain(|job| job.person.is_none());

        // The whole room sees it, so names are as any member sees another's.
        let audience = Insider {
            league: league.clone(),
            player: staff.player.clone(),
            member: None,
            is_staff: false,
        };
        let standings = field.standings(&audience, stage, &ratings);
        let best =
            standings.iter().filter_map(|line| Some((field.entries.get(&line.entry)?, &line.name)));
        let best: Vec<_> = best.filter(|(entry, _)| entry.is_ready()).take(size as usize).collect();
        if best.len() < 2 {
            refuse!(Conflict, "A bracket needs two teams that have entries.");
        }
        let mut players = Vec::new();
        let mut jobs = Vec::new();
        for (entry, name) in best {
            let (player, job) = visit(&mut tx, &league, entry, name).await?;
            players.push(player);
            jobs.push(job);
        }
        let mut change = lobby_settings(&league);
        change.settings.format = Some(Some(Format::DoubleElimination));
        change.settings.games = Some(2);
        change.settings.paced = Some(true);
        change.settings.opening_plies = Some(Some(league.opening_plies().into()));
        let lobby =
            insert_exhibition(&mut tx, &staff.player, league.ruleset, change, &players).await?;
        jobs.iter_mut().for_each(|job| job.lobby = Some(lobby.clone()));
        queries::insert_jobs(&mut tx, &jobs).await?;
        self.commit(tx).await?;

        for job in &earlier {
            self.end_visit(job).await?;
        }
        Ok(Exhibition { lobby, game: None })
    }

    /// Nobody wins a game by the entry's going: it is called off. Doing it again is harmless.
    pub(super) async fn end_visit(&self, job: &JobRow) -> Result<()> {
        let mut tx = self.services.store.begin().await?;
        queries::delete_job(&mut tx, &job.id).await?;
        if let Some(player) = &job.player {
            accounts::delete_tokens(&mut tx, player, None).await?;
        }
        tx.commit().await?;
        match job.lobby.as_ref().zip(job.player.as_ref()) {
            Some((lobby, player)) => self.services.lobbies.close_if_seated(lobby, player).await,
            None => Ok(()),
        }
    }
}
