//! Taking a contest's next steps. It is safe to do at any time, on any node, any number of times.

use std::collections::{HashMap, HashSet};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use parking_lot::Mutex;
use parlor_api::{ContestState, GameId, Leaving, LobbyId, PlayerId, Remark};
use tracing::Instrument;

use super::contest::{ContestRow, MatchRow, MatchStage};
use super::{Lobbies, queries};
use crate::game::queries::{self as games, NewGame};
use crate::game::{Ending, GameState};
use crate::problem::Result;
use crate::results::{discount, queries as results};
use crate::store::{self, Db, Tx};
use crate::time::Timestamp;

/// How long other nodes leave the next steps to the node on which a match ended.
const CHECK_AFTER_A_MATCH: Duration = Duration::from_secs(1);
/// The same, for a node that has games to interrupt.
const CHECK_AFTER_INTERRUPTIONS: Duration = Duration::from_secs(2);

/// The lobbies that this node is advancing.
#[derive(Default)]
pub(super) struct Advancing(Mutex<HashMap<LobbyId, Pass>>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Wanted,
    UnderWay,
}

impl Advancing {
    /// Asks for a pass. True if no task is there yet to make it.
    fn request(&self, lobby: &LobbyId) -> bool {
        self.0.lock().insert(lobby.clone(), Pass::Wanted).is_none()
    }

    /// False if no pass is wanted, and then the task must end.
    fn begin_pass(&self, lobby: &LobbyId) -> bool {
        let mut passes = self.0.lock();
        let is_wanted = passes.remove(lobby) == Some(Pass::Wanted);
        if is_wanted {
            passes.insert(lobby.clone(), Pass::UnderWay);
        }
        is_wanted
    }
}

/// What remains to be done once the transaction has committed.
#[derive(Default)]
struct Steps {
    begun: Vec<GameState>,
    interruptions: Vec<Interruption>,
    is_in_play: bool,
}

enum Interruption {
    CallOff(GameId),
    Withdraw(GameId, PlayerId, Leaving),
    WithdrawAll(GameId, Leaving),
}

impl Lobbies {
    /// Advances in the background. Many matches that end together cost two passes, not many.
    pub(crate) fn advance_soon(self: &Arc<Self>, id: LobbyId) {
        if !self.advancing.request(&id) {
            return;
        }
        let span = tracing::error_span!("advance", lobby = %id);
        let lobbies = self.clone();
        let passes = async move {
            while lobbies.advancing.begin_pass(&id) {
                // After a failure, which has been logged, the contest is still marked for the sweep.
                let _ = AssertUnwindSafe(lobbies.advance(&id)).catch_unwind().await;
            }
        };
        self.services.tasks.spawn(passes.instrument(span));
    }

    /// Advances the contests that some node has left marked.
    pub(crate) async fn sweep(self: &Arc<Self>) -> Result<()> {
        let mut db = self.services.store.read_for_play().await?;
        for lobby in queries::due_for_a_check(&mut db, Timestamp::now()).await? {
            self.advance_soon(lobby);
        }
        Ok(())
    }

    async fn advance(&self, id: &LobbyId) -> Result<()> {
        let (tx, _) = self.begin(id).await?;
        self.commit_and_advance(tx, id).await
    }

    /// Commits a change that bears on the lobby's contest, together with the steps that follow.
    pub(super) async fn commit_and_advance(&self, mut tx: Tx, id: &LobbyId) -> Result<()> {
        let steps = match queries::latest_contest(&mut tx, id).await? {
            Some(contest) => take_steps(&mut tx, contest).await?,
            None => Steps::default(),
        };
        if !steps.is_in_play {
            queries::close_if_orphaned(&mut tx, id).await?;
        }
        self.commit(tx, id).await?;
        let games = &self.services.games;
        for game in steps.begun {
            games.admit(game).await;
        }
        for interruption in steps.interruptions {
            match interruption {
                Interruption::CallOff(game) => games.call_off(game).await?,
                Interruption::WithdrawAll(game, leaving) => {
                    games.withdraw_all(game, leaving).await?
                }
                Interruption::Withdraw(game, player, leaving) => {
                    games.withdraw(game, &player, leaving).await?
                }
            }
        }
        self.services.listener.lobby_advanced(id);
        Ok(())
    }
}

/// Ends the matches whose last games these are, in those games' transaction, and marks their
/// contests as having a step to take.
pub(crate) async fn end_matches(db: &mut Db, endings: &[&Ending]) -> store::Result<()> {
    let mut last_games: Vec<_> = endings.iter().filter(|ending| ending.next.is_none()).collect();
    // In one order on every node, since each locks its contest.
    last_games.sort_by_key(|ending| &ending.config.lobby);
    for Ending { game, config, at, is_called_off, series, .. } in last_games {
        let stage = if *is_called_off { MatchStage::Stopped } else { MatchStage::Finished };
        queries::check_contest_at(db, &config.lobby, config.contest, *at + CHECK_AFTER_A_MATCH)
            .await?;
        queries::end_match(db, &config.id, stage, series, Some(game)).await?;
        results::end_match(db, config).await?;
    }
    Ok(())
}

/// The caller holds the lobby's lock.
async fn take_steps(db: &mut Db, mut contest: ContestRow) -> Result<Steps> {
    // Cleared before the matches are read: one that ends from here on marks it again.
    queries::clear_checks(db, &contest).await?;
    let struck = queries::take_matches_to_discount(db, &contest.lobby).await?;
    discount(db, &struck, Remark::Struck).await?;
    let mut open = queries::open_matches(db, &contest).await?;
    let interruptions: Vec<_> = open.iter().flat_map(|row| interruptions(&contest, row)).collect();
    let mut begun = Vec::new();
    while contest.is_live() {
        award_walkovers(db, &contest, &mut open).await?;
        if !open.is_empty() {
            begun = begin_matches(db, &contest, &open).await?;
            break;
        }
        open = pair_next_round(db, &mut contest).await?;
    }
    if !interruptions.is_empty() {
        let at = Timestamp::now() + CHECK_AFTER_INTERRUPTIONS;
        queries::check_contest_at(db, &contest.lobby, contest.number, at).await?;
    }
    Ok(Steps { begun, interruptions, is_in_play: contest.is_live() })
}

fn interruptions(contest: &ContestRow, row: &MatchRow) -> Vec<Interruption> {
    let (MatchStage::Playing, Some(game)) = (row.stage, &row.game) else {
        return Vec::new();
    };
    if row.is_struck || !contest.is_live() {
        return vec![Interruption::CallOff(game.clone())];
    }
    // One at a time, the last of them would win.
    if row.sides.iter().all(|index| contest.withdrawn.contains(index))
        && let Some(&leaving) = contest.departures.last()
    {
        return vec![Interruption::WithdrawAll(game.clone(), leaving)];
    }
    let mut withdrawals = Vec::new();
    for (side, &index) in row.sides.iter().enumerate() {
        if let Some(leaving) = contest.leaving_of(index)
            && !row.series.has_withdrawn(side)
        {
            let player = contest.config.players[index].id.clone();
            withdrawals.push(Interruption::Withdraw(game.clone(), player, leaving));
        }
    }
    withdrawals
}

/// Finishes the upcoming matches that withdrawals have decided, and takes them out of `open`.
async fn award_walkovers(
    db: &mut Db,
    contest: &ContestRow,
    open: &mut Vec<MatchRow>,
) -> Result<()> {
    for row in open.iter_mut().filter(|row| row.stage == MatchStage::Upcoming) {
        for (side, index) in row.sides.iter().enumerate() {
            if contest.withdrawn.contains(index) {
                row.series.withdraw(side);
            }
        }
        if row.series.is_over() {
            row.stage = MatchStage::Finished;
            queries::end_match(db, &row.id, row.stage, &row.series, None).await?;
        }
    }
    open.retain(|row| row.stage != MatchStage::Finished);
    Ok(())
}

/// The matches of the round that follows, once those paired so far are over. None at the end.
pub(super) async fn next_round(db: &mut Db, contest: &ContestRow) -> Result<Vec<MatchRow>> {
    let Some(tournament) = contest.tournament() else {
        if contest.round > 0 {
            return Ok(Vec::new());
        }
        let everyone = (0..contest.config.players.len()).collect();
        return Ok(vec![contest.new_match(1, None, everyone)]);
    };
    let pairings = match tournament.fixed_round_after(contest.round, &contest.withdrawn) {
        Some(pairings) => pairings,
        None => {
            let history = contest.history(&queries::matches(db, contest).await?);
            tournament.next_round(history.played(), &contest.withdrawn)
        }
    };
    Ok(pairings.into_iter().map(|pairing| contest.match_for(pairing)).collect())
}

/// The lobby's contest, unless it is over. Its last game may have ended so lately that it does not
/// know yet, and by then its result has been shown.
pub(super) async fn contest_in_play(db: &mut Db, lobby: &LobbyId) -> Result<Option<ContestRow>> {
    let Some(contest) = queries::latest_contest(db, lobby).await?.filter(ContestRow::is_live)
    else {
        return Ok(None);
    };
    let has_more = !queries::open_matches(db, &contest).await?.is_empty()
        || !next_round(db, &contest).await?.is_empty();
    Ok(has_more.then_some(contest))
}

/// With no round left to pair, finishes the contest.
async fn pair_next_round(db: &mut Db, contest: &mut ContestRow) -> Result<Vec<MatchRow>> {
    let matches = next_round(db, contest).await?;
    match matches.first() {
        Some(first) => contest.round = first.round,
        None => contest.end(ContestState::Finished),
    }
    queries::insert_matches(db, contest, &matches).await?;
    queries::save_contest(db, contest).await?;
    Ok(matches)
}

/// Those of the open matches that may begin now.
fn ready<'a>(contest: &ContestRow, open: &'a [MatchRow]) -> Vec<&'a MatchRow> {
    if contest.state != ContestState::Playing {
        return Vec::new();
    }
    let playing = || open.iter().filter(|row| row.stage == MatchStage::Playing);
    let most_at_once = contest.config.settings.concurrency.map_or(usize::MAX, |most| most as usize);
    let room = most_at_once.saturating_sub(playing().count());
    let mut busy: HashSet<usize> = playing().flat_map(|row| row.sides.iter().copied()).collect();
    let mut ready = Vec::new();
    for row in open {
        let is_released = row.stage == MatchStage::Upcoming && row.round <= contest.released_round;
        if is_released && ready.len() < room && row.sides.iter().all(|index| !busy.contains(index))
        {
            busy.extend(&row.sides);
            ready.push(row);
        }
    }
    ready
}

/// Returns the first game of each match that begins.
async fn begin_matches(
    db: &mut Db,
    contest: &ContestRow,
    open: &[MatchRow],
) -> Result<Vec<GameState>> {
    let mut begun = Vec::new();
    for row in ready(contest, open) {
        let config = Arc::new(contest.match_config(row));
        begun.push(GameState::begin(config, row.series.clone(), Timestamp::now())?);
    }
    let new_games: Vec<NewGame> = begun.iter().map(NewGame::of).collect();
    games::insert_games(db, &new_games.iter().collect::<Vec<_>>()).await?;
    let configs: Vec<_> = begun.iter().map(|game| &*game.config).collect();
    queries::begin_matches(db, &configs).await?;
    results::begin_matches(db, &configs).await?;
    Ok(begun)
}
