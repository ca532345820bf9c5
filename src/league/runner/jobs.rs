//! Doing one job. An error is this machine's, and has the job tried again.

use std::time::Duration;

use anyhow::{Context, bail, ensure};
use parlor_api::{GameLog, Job, JobKind, JobResult, PlayedForfeit};
use parlor_arena::{
    Conditions, Contestant, Fixture, Openings, PlayedGame, Problem, TimeControl, Trial,
    TrialLength, play_match,
};
use parlor_bots::{Limit, Options};

use super::lease::HeldLease;
use super::shared::Shared;
use super::visit;
use crate::games::scripts;

pub(super) fn perform(
    shared: &Shared,
    job: &Job,
    lease: &HeldLease,
    slot: usize,
) -> anyhow::Result<JobResult> {
    let client = || crate::online::client(&shared.api.url);
    let ruleset = match job.rules() {
        Ok(known) => known,
        Err(_) => {
            shared.runtime.block_on(scripts::fetch(&client()?, job.ruleset, job.script.as_ref()))?
        }
    };
    let mut options = Options::default();
    options.seed = rand::random();
    options.keep_log = job.kind != JobKind::Visit;
    options.cancel = lease.lost.clone();
    let time = TimeControl::PerMove(Duration::from_millis(job.move_time_ms));
    let conditions =
        Conditions { ruleset, time, openings: Openings::Random(job.opening_plies), options };

    let shelf = shared.workshop.shelf(job.memory_mib)?;
    let mut contestants = Vec::new();
    for entry in &job.entries {
        match shelf.prepare(entry, ruleset, lease, slot)? {
            Ok(contestant) => contestants.push(contestant),
            Err(problem) if job.kind == JobKind::Check => return Ok(failure(&problem)),
            Err(problem) => bail!("an entry that passed its check does not build here: {problem}"),
        }
    }
    match (job.kind, &contestants[..], &job.visit) {
        (JobKind::Check, [contestant], _) => check(contestant, &conditions, slot),
        (JobKind::Visit, [contestant], Some(seat)) => {
            let player = contestant.start(ruleset, &conditions.options, slot)?;
            visit::play(&shared.runtime, &client()?, seat, player, job, &lease.lost)?;
            Ok(JobResult::Played { games: Vec::new() })
        }
        (JobKind::Ladder | JobKind::Final | JobKind::Challenge, [_, ..], _) => {
            play(job, contestants, &conditions, slot)
        }
        _ => bail!("this runner does not know that kind of job; upgrade Parlor"),
    }
}

fn failure(problem: &Problem) -> JobResult {
    JobResult::Failed {
        log: format!("{}\n\n{}", problem.summary, problem.details).trim_end().to_owned(),
    }
}

fn check(
    contestant: &Contestant,
    conditions: &Conditions,
    slot: usize,
) -> anyhow::Result<JobResult> {
    Ok(match Trial::run(contestant, conditions, TrialLength::Brief, slot)?.problem {
        Some(problem) => failure(&problem),
        None => JobResult::Ready { takes_openings: contestant.takes_openings() },
    })
}

fn play(
    job: &Job,
    contestants: Vec<Contestant>,
    conditions: &Conditions,
    slot: usize,
) -> anyhow::Result<JobResult> {
    let seed = job.seed.parse().context("the job's seed is no number")?;
    let first =
        Fixture { match_id: 0, contestants: contestants.into(), index: 0, seed, variation: 0 };
    let games = play_match(first, job.games.into(), conditions, slot)?;
    // A machine that stalls looks like a bot that sleeps, so that must be seen twice.
    let has_stalled =
        games.iter().flat_map(|game| &game.forfeits).any(|it| it.limit == Some(Limit::WallTime));
    ensure!(
        job.is_retry || !has_stalled,
        "a bot ran out of wall time, which may have been this machine's fault"
    );
    Ok(JobResult::Played { games: games.into_iter().map(to_send).collect() })
}

/// What a bot says with its moves is as private as its log.
fn to_send(mut game: PlayedGame) -> parlor_api::PlayedGame {
    let mut logs: Vec<GameLog> = game
        .logs
        .into_iter()
        .map(|it| GameLog { seat: it.seat, ply: it.ply, text: it.text })
        .collect();
    let position = game.record.comments.as_ref().and_then(|_| game.record.position().ok());
    for (ply, text) in game.record.comments.take().into_iter().flatten().enumerate() {
        if let Some(seat) =
            position.as_ref().and_then(|it| it.mover(ply)).filter(|_| !text.is_empty())
        {
            logs.push(GameLog { seat, ply, text });
        }
    }
    logs.sort_by_key(|log| log.ply);
    let mut forfeits = Vec::new();
    for forfeit in game.forfeits {
        forfeits.push(PlayedForfeit { seat: forfeit.seat, reason: forfeit.reason });
        logs.push(GameLog {
            seat: forfeit.seat,
            ply: game.record.moves.len(),
            text: format!("It {}", forfeit.report),
        });
    }
    parlor_api::PlayedGame { record: game.record, forfeits, logs }
}
