//! Counting what a runner reports, once.

use std::collections::{BTreeMap, BTreeSet};

use parlor_api::{GameLog, JobKind, JobResult, LeagueStage, Outcome, PlayedGame};
use parlor_rules::Seat;

use super::queries::{self, GameRow, Score, SeatRow};
use super::replay::{Replayed, replay};
use super::rows::{JobRow, LeagueRow};
use super::{Leagues, Runner, access, leases, uploads};
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;
use crate::time::Timestamp;
use crate::{ids, text};

/// In characters, of one bot in one game. The report of a forfeit comes on top.
const LONGEST_LOG: usize = 20_000;
const LONGEST_NOTE: usize = 8_000;
/// Runners with this version of the house do not name it.
const FIRST_HOUSE_VERSION: u32 = 1;

/// One game of a job, and who sat where.
struct Counted<'a> {
    id: String,
    /// In seat order.
    entries: Vec<&'a str>,
    replayed: Replayed,
    sent: &'a PlayedGame,
}

impl Counted<'_> {
    fn is_broken(&self) -> bool {
        self.replayed.record.failure.is_some()
    }

    fn has_forfeited(&self, seat: usize) -> bool {
        self.sent.forfeits.iter().any(|forfeit| forfeit.seat.index() == seat)
    }

    fn score(&self, seat: usize) -> Option<u32> {
        self.replayed.scores.as_ref()?.get(seat).copied()
    }

    /// Where nobody turned up, everyone loses.
    fn outcome_against(&self, seat: usize, other: usize) -> Outcome {
        let ranks = &self.replayed.result.ranks;
        match ranks[seat].cmp(&ranks[other]) {
            std::cmp::Ordering::Less => Outcome::Win,
            std::cmp::Ordering::Equal if !self.has_forfeited(seat) => Outcome::Draw,
            _ => Outcome::Loss,
        }
    }

    fn outcome(&self, seat: usize) -> Outcome {
        let others = (0..self.entries.len()).filter(|&other| other != seat);
        let outcomes: Vec<Outcome> =
            others.map(|other| self.outcome_against(seat, other)).collect();
        let worst = [Outcome::Loss, Outcome::Draw, Outcome::Win]
            .into_iter()
            .find(|it| outcomes.contains(it));
        match worst {
            _ if self.is_broken() => Outcome::Other,
            None if self.has_forfeited(seat) => Outcome::Loss,
            worst => worst.unwrap_or(Outcome::Other),
        }
    }

    fn seat(&self, seat: usize) -> SeatRow {
        let forfeit = self.sent.forfeits.iter().find(|forfeit| forfeit.seat.index() == seat);
        SeatRow {
            entry: self.entries[seat].to_owned(),
            game: self.id.clone(),
            seat: seat as u32,
            outcome: self.outcome(seat),
            score: self.score(seat),
            forfeit: forfeit.map(|forfeit| forfeit.reason),
        }
    }

    /// The start of what the bot logged, and always its last note.
    fn logs(&self, seat: usize) -> Vec<GameLog> {
        let mut own = self.sent.logs.iter().filter(|log| log.seat == Seat(seat as u8));
        let last = own.next_back();
        let mut length = 0;
        let start = own.take_while(|log| {
            length += log.text.len().min(LONGEST_NOTE) + 1;
            length <= LONGEST_LOG
        });
        start
            .chain(last)
            .map(|log| GameLog { text: text::passage(&log.text, LONGEST_NOTE), ..*log })
            .collect()
    }
}

/// By entry and opponent. A game whose script failed counts for nobody.
fn scores<'a>(games: &[Counted<'a>], seconds_a_game: f64) -> Vec<((&'a str, &'a str), Score)> {
    let mut scores: BTreeMap<(&str, &str), Score> = BTreeMap::new();
    for game in games.iter().filter(|game| !game.is_broken()) {
        for (seat, &entry) in game.entries.iter().enumerate() {
            let others = game.entries.iter().enumerate().filter(|&(_, &other)| other != entry);
            let mut results: Vec<(&str, Outcome)> =
                others.map(|(place, &other)| (other, game.outcome_against(seat, place))).collect();
            if game.entries.len() == 1 {
                results.push(("", Outcome::Draw));
            }
            let points =
                f64::from(game.score(seat).filter(|_| !game.has_forfeited(seat)).unwrap_or(0));
            for (opponent, outcome) in results {
                let score = scores.entry((entry, opponent)).or_default();
                score.wins += u32::from(outcome == Outcome::Win);
                score.draws += u32::from(outcome == Outcome::Draw);
                score.losses += u32::from(outcome == Outcome::Loss);
                score.forfeits += u32::from(game.has_forfeited(seat));
                score.total += points;
                score.squares += points * points;
                score.seconds += seconds_a_game;
            }
        }
    }
    scores.into_iter().collect()
}

/// Writes the house's version into the records of a job in which it played, and notes it for the stage.
async fn note_house_versions(
    db: &mut Db,
    league: &LeagueRow,
    job: &JobRow,
    stage: LeagueStage,
    games: &mut [Counted<'_>],
) -> Result<()> {
    let mut has_house = false;
    for id in &job.entries {
        has_house |= access::entry(db, league, id).await?.is_house();
    }
    let mut versions = BTreeSet::new();
    for game in games.iter_mut().filter(|_| has_house) {
        let version = game.sent.record.house_version.unwrap_or(FIRST_HOUSE_VERSION);
        game.replayed.record.house_version = Some(version);
        versions.insert(version);
    }
    for version in versions {
        queries::note_house_version(db, &league.id, stage, version).await?;
    }
    Ok(())
}

async fn count_games(
    db: &mut Db,
    league: &LeagueRow,
    job: &JobRow,
    sent: &[PlayedGame],
    replayed: Vec<Replayed>,
) -> Result<()> {
    let stage = match job.kind {
        JobKind::Ladder => LeagueStage::Ladder,
        JobKind::Final => LeagueStage::Final,
        _ => LeagueStage::Challenge,
    };
    let sides = job.entries.len();
    let mut games = Vec::new();
    for (index, (sent, replayed)) in sent.iter().zip(replayed).enumerate() {
        let entries = (0..sides).map(|seat| job.entries[(seat + index) % sides].as_str()).collect();
        games.push(Counted { id: ids::id(), entries, replayed, sent });
    }
    note_house_versions(db, league, job, stage, &mut games).await?;
    let mut seats = Vec::new();
    for game in &games {
        for seat in 0..sides {
            let row = game.seat(seat);
            let logs = game.logs(seat);
            if !logs.is_empty() {
                queries::insert_logs(db, &row, &logs).await?;
            }
            seats.push(row);
        }
    }
    queries::insert_seats(db, &seats).await?;
    if stage != LeagueStage::Challenge {
        let seconds = Timestamp::now().since(job.leased_at.unwrap_or_default()).as_secs_f64();
        queries::add_scores(
            db,
            &job.league,
            stage,
            &scores(&games, seconds / f64::from(job.games)),
        )
        .await?;
    }
    let row = |game: Counted| GameRow {
        id: game.id,
        league: job.league.clone(),
        stage,
        entries: game.entries.into_iter().map(str::to_owned).collect(),
        record: game.replayed.record,
    };
    queries::insert_games(db, &games.into_iter().map(row).collect::<Vec<_>>()).await?;
    Ok(queries::count_stored_games(db, &job.league, job.games).await?)
}

fn replay_all(
    league: &LeagueRow,
    expected: u32,
    seats: u8,
    games: &[PlayedGame],
) -> Result<Vec<Replayed>, String> {
    if games.len() != expected as usize {
        return Err(format!("it has {} games, and {expected} were asked for", games.len()));
    }
    games.iter().map(|game| replay(league.ruleset, seats, game)).collect()
}

impl Leagues {
    pub(crate) async fn report(
        &self,
        runner: &Runner,
        lease: &str,
        result: JobResult,
    ) -> Result<()> {
        let job = leases::leased_job(&mut self.services.store.read().await?, runner, lease).await?;
        match (job.kind, result) {
            (_, JobResult::Unable { problem }) => self.give_back(&job, lease, &problem).await,
            (JobKind::Visit, _) => self.end_visit(&job).await,
            (JobKind::Check, verdict @ (JobResult::Ready { .. } | JobResult::Failed { .. })) => {
                self.end_check(&job, lease, verdict).await
            }
            (
                JobKind::Ladder | JobKind::Final | JobKind::Challenge,
                JobResult::Played { games },
            ) => self.end_match(&job, lease, games).await,
            _ => refuse!(Invalid, "That is no result for this kind of job."),
        }
    }

    async fn end_check(&self, job: &JobRow, lease: &str, verdict: JobResult) -> Result<()> {
        let (mut tx, league) = self.begin(&job.league).await?;
        leases::end_job(&mut tx, lease).await?;
        let entry = access::entry(&mut tx, &league, &job.entries[0]).await?;
        match verdict {
            JobResult::Ready { takes_openings } => {
                uploads::pass(&mut tx, &league, &entry, takes_openings).await?
            }
            JobResult::Failed { log } => uploads::fail(&mut tx, &entry.id, &log).await?,
            _ => {}
        }
        self.commit(tx).await
    }

    async fn end_match(&self, job: &JobRow, lease: &str, games: Vec<PlayedGame>) -> Result<()> {
        let league = queries::league(&mut self.services.store.read().await?, &job.league).await?;
        let league = league.ok_or_else(|| Problem::not_found("league"))?;
        let expected = job.games;
        let seats = job.entries.len() as u8;
        let (replayed, games) =
            self.pool.run(move || (replay_all(&league, expected, seats, &games), games)).await?;
        let replayed = match replayed {
            Ok(replayed) => replayed,
            Err(cause) => {
                let problem = format!("A runner's record was not counted: {cause}.");
                self.give_back(job, lease, &problem).await?;
                refuse!(Invalid, "{}", text::excerpt(&problem, 500));
            }
        };
        let (mut tx, league) = self.begin(&job.league).await?;
        leases::end_job(&mut tx, lease).await?;
        count_games(&mut tx, &league, job, &games, replayed).await?;
        self.commit(tx).await
    }
}
