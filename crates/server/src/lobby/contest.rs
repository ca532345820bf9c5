//! One start of a lobby and its matches, as they are stored.

use parlor_api::{ContestState, GameId, LobbyId, MatchId, Player, PlayerId, Settings};
use parlor_contest::stats::MatchState;
use parlor_contest::{Bracket, Pairing, Played, Series, Tournament};
use parlor_rules::Ruleset;
use serde::{Deserialize, Serialize};

use crate::game::Terms;
use crate::ids;
use crate::problem::{Result, refuse};
use crate::store::{Db, Json, change_rows, columns, row, sql, variants};

/// What was fixed at the start. Stored as JSON, so a new field needs a default.
#[derive(Serialize, Deserialize)]
pub(super) struct Plan {
    pub(super) ruleset: Ruleset,
    pub(super) host: PlayerId,
    pub(super) players: Vec<Player>,
    /// `format` is set for a tournament only.
    pub(super) settings: Settings,
}

pub(super) struct ContestRow {
    pub(super) lobby: LobbyId,
    pub(super) number: u32,
    pub(super) plan: Plan,
    /// Never `Waiting`, which follows from the rounds.
    pub(super) state: ContestState,
    /// The latest that has been paired.
    pub(super) round: u32,
    pub(super) released_round: u32,
    pub(super) withdrawn: Vec<usize>,
    pub(super) started_at: i64,
    pub(super) ended_at: Option<i64>,
}
columns!(ContestRow { lobby, number, plan as json, state, round, released_round, withdrawn as json, started_at, ended_at });

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Stage {
    Upcoming,
    Playing,
    Finished,
    /// Called off, so it counts for nobody.
    Stopped,
}
variants!(Stage);

pub(super) struct MatchRow {
    pub(super) id: MatchId,
    pub(super) round: u32,
    pub(super) bracket: Option<Bracket>,
    /// Indexes into the plan's players.
    pub(super) sides: Vec<usize>,
    pub(super) stage: Stage,
    pub(super) is_struck: bool,
    pub(super) series: Series,
    pub(super) game: Option<GameId>,
}
columns!(MatchRow { id, round, bracket as json, sides as json, stage, is_struck, series as json, game });

pub(super) async fn latest(db: &mut Db, lobby: &LobbyId) -> sqlx::Result<Option<ContestRow>> {
    let statement =
        "SELECT lobby, number, plan, state, round, released_round, withdrawn, started_at, ended_at
        FROM contests WHERE lobby = $1 ORDER BY number DESC LIMIT 1";
    sql!(statement, lobby).first(db).await
}

impl ContestRow {
    pub(super) fn is_live(&self) -> bool {
        self.ended_at.is_none()
    }

    pub(super) fn tournament(&self) -> Option<Tournament> {
        Tournament::new(self.plan.settings.format?, self.plan.players.len()).ok()
    }

    /// A host who plays a rated game must not be able to undo it, or to remove their opponent.
    pub(super) fn ensure_impartial(&self, host: &PlayerId) -> Result<()> {
        if self.plan.settings.rated && self.plan.players.iter().any(|player| player.id == *host) {
            refuse!(
                Conflict,
                "You are playing these rated games, so you cannot call them off. Resign or leave instead."
            );
        }
        Ok(())
    }

    /// The matches that count, in order of round.
    pub(super) async fn matches(&self, db: &mut Db) -> sqlx::Result<Vec<MatchRow>> {
        let statement =
            "SELECT id, round, bracket, sides, state, struck, series, game FROM matches_now
            WHERE lobby = $1 AND contest = $2 AND struck = 0 ORDER BY round, id";
        sql!(statement, self.lobby, self.number).all(db).await
    }

    /// The matches that have not ended, struck or not.
    pub(super) async fn open_matches(&self, db: &mut Db) -> sqlx::Result<Vec<MatchRow>> {
        let statement = "SELECT id, round, bracket, sides, state, struck, series, game FROM matches_now
            WHERE lobby = $1 AND contest = $2 AND state IN ('upcoming', 'playing') ORDER BY round, id";
        sql!(statement, self.lobby, self.number).all(db).await
    }

    pub(super) fn new_match(
        &self,
        round: u32,
        bracket: Option<Bracket>,
        sides: Vec<usize>,
    ) -> MatchRow {
        let mut series = Series::new(sides.len(), self.plan.settings.games);
        if self.plan.settings.format.is_some_and(|format| format.needs_winner()) {
            series = series.with_tie_break(usize::from(sides.get(1) < sides.first()));
        }
        MatchRow {
            id: ids::id(),
            round,
            bracket,
            sides,
            stage: Stage::Upcoming,
            is_struck: false,
            series,
            game: None,
        }
    }

    pub(super) fn terms(&self, row: &MatchRow) -> Terms {
        let players: Vec<Player> =
            row.sides.iter().map(|&index| self.plan.players[index].clone()).collect();
        let mut hosts = (0..players.len()).filter(|&side| players[side].id == self.plan.host);
        Terms {
            id: row.id.clone(),
            lobby: self.lobby.clone(),
            contest: self.number,
            ruleset: self.plan.ruleset,
            marked_side: hosts.next().filter(|_| self.plan.settings.mark.is_some()),
            settings: self.plan.settings.clone(),
            players,
        }
    }

    pub(super) async fn insert_matches(
        &self,
        db: &mut Db,
        matches: &[MatchRow],
    ) -> sqlx::Result<()> {
        let values = |it: &MatchRow| {
            row![
                it.id,
                self.lobby,
                self.number,
                it.round,
                Json(it.bracket),
                Json(&it.sides),
                Json(self.terms(it)),
                it.stage,
                Json(&it.series)
            ]
        };
        let statement = "INSERT INTO matches (id, lobby, contest, round, bracket, sides, terms, state, series) VALUES {rows}";
        change_rows(db, statement, matches.iter().map(values).collect()).await.map(drop)
    }

    /// Writes back what changes as it goes on.
    pub(super) async fn save(&self, db: &mut Db) -> sqlx::Result<()> {
        let statement =
            "UPDATE contests SET state = $3, round = $4, released_round = $5, ended_at = $6,
            sponsor = CASE WHEN $6 IS NULL THEN sponsor END WHERE lobby = $1 AND number = $2";
        sql!(
            statement,
            self.lobby,
            self.number,
            self.state,
            self.round,
            self.released_round,
            self.ended_at
        )
        .run(db)
        .await
        .map(drop)
    }
}

impl MatchRow {
    pub(super) fn state(&self) -> MatchState {
        match self.stage {
            Stage::Upcoming => MatchState::Upcoming,
            Stage::Playing => MatchState::Playing,
            Stage::Finished | Stage::Stopped => MatchState::Finished,
        }
    }

    /// An index into the plan's players.
    pub(super) fn winner(&self) -> Option<usize> {
        self.series.winner().filter(|_| self.stage == Stage::Finished).map(|side| self.sides[side])
    }

    fn played(&self) -> Option<Played> {
        (self.stage == Stage::Finished).then_some(Played {
            pairing: Pairing {
                round: self.round,
                players: self.sides[..].try_into().ok()?,
                bracket: self.bracket,
            },
            wins: self.series.wins().try_into().ok()?,
            draws: self.series.draws(),
            winner: self.series.winner(),
        })
    }
}

pub(super) fn history(matches: &[MatchRow]) -> Vec<Played> {
    matches.iter().filter_map(MatchRow::played).collect()
}
