//! One start of a lobby and its matches, as they are stored.

use parlor_api::{ContestState, GameId, LobbyId, MatchId, Player, PlayerId, Settings};
use parlor_contest::stats::MatchState;
use parlor_contest::{Bracket, Pairing, Played, Series, Tournament};
use parlor_rules::Ruleset;
use serde::{Deserialize, Serialize};

use crate::game::MatchConfig;
use crate::ids;
use crate::problem::{Result, refuse};
use crate::store::{documents, stored_players, stored_settings};
use crate::time::Timestamp;

/// What was fixed at the start.
#[derive(Serialize, Deserialize)]
pub(super) struct ContestConfig {
    pub(super) ruleset: Ruleset,
    pub(super) host: PlayerId,
    #[serde(with = "stored_players")]
    pub(super) players: Vec<Player>,
    /// `format` is set for a tournament only.
    #[serde(with = "stored_settings")]
    pub(super) settings: Settings,
}

documents! {
    ContestConfig: [
        r#"{"ruleset":"three","host":"a","players":[{"id":"a","name":"Ann","kind":"bot"}],"settings":{}}"#,
    ];
}

pub(super) struct ContestRow {
    pub(super) lobby: LobbyId,
    pub(super) number: u32,
    pub(super) config: ContestConfig,
    /// Never `Waiting`, which follows from the rounds.
    pub(super) state: ContestState,
    /// The latest that has been paired.
    pub(super) round: u32,
    /// The latest that may begin.
    pub(super) released_round: u32,
    /// Indexes into the players.
    pub(super) withdrawn: Vec<usize>,
    /// How often matches have been struck from it.
    pub(super) revision: u32,
    pub(super) started_at: Timestamp,
    pub(super) ended_at: Option<Timestamp>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum MatchStage {
    Upcoming,
    Playing,
    Finished,
    /// Called off, so it counts for nobody.
    Stopped,
}

#[derive(Clone)]
pub(super) struct MatchRow {
    pub(super) id: MatchId,
    pub(super) round: u32,
    pub(super) bracket: Option<Bracket>,
    /// Indexes into the contest's players.
    pub(super) sides: Vec<usize>,
    pub(super) stage: MatchStage,
    /// Taken out of the standings, to be played again.
    pub(super) is_struck: bool,
    pub(super) series: Series,
    /// The one in play, or the last.
    pub(super) game: Option<GameId>,
}

impl ContestRow {
    pub(super) fn is_live(&self) -> bool {
        self.ended_at.is_none()
    }

    pub(super) fn end(&mut self, state: ContestState) {
        self.state = state;
        self.ended_at = Some(Timestamp::now());
    }

    /// None for a single match.
    pub(super) fn tournament(&self) -> Option<Tournament> {
        Tournament::new(self.config.settings.format?, self.config.players.len()).ok()
    }

    /// If nobody withdraws and no final is played again.
    pub(super) fn expected_matches(&self) -> u32 {
        self.tournament().map_or(1, |tournament| tournament.expected_matches())
    }

    pub(super) fn index_of(&self, player: &PlayerId) -> Option<usize> {
        self.config.players.iter().position(|entrant| entrant.id == *player)
    }

    pub(super) fn name_of(&self, index: usize) -> &str {
        &self.config.players[index].name
    }

    /// A host who plays a rated game must not be able to undo it, or to remove their opponent.
    pub(super) fn ensure_impartial(&self, host: &PlayerId) -> Result<()> {
        if self.config.settings.rated && self.index_of(host).is_some() {
            refuse!(
                Conflict,
                "You are playing these rated games, so you cannot call them off. Resign or leave instead."
            );
        }
        Ok(())
    }

    pub(super) fn new_match(
        &self,
        round: u32,
        bracket: Option<Bracket>,
        sides: Vec<usize>,
    ) -> MatchRow {
        let games = self.config.settings.games;
        let series = match (self.tournament(), &sides[..]) {
            (Some(tournament), &[first, second]) => tournament.series([first, second], games),
            _ => Series::new(sides.len(), games),
        };
        let stage = MatchStage::Upcoming;
        MatchRow {
            id: ids::id(),
            round,
            bracket,
            sides,
            stage,
            is_struck: false,
            series,
            game: None,
        }
    }

    pub(super) fn match_for(&self, pairing: Pairing) -> MatchRow {
        self.new_match(pairing.round, pairing.bracket, pairing.players.into())
    }

    pub(super) fn match_config(&self, row: &MatchRow) -> MatchConfig {
        let ContestConfig { ruleset, host, players, settings } = &self.config;
        let players: Vec<Player> = row.sides.iter().map(|&index| players[index].clone()).collect();
        let hosts_side = players.iter().position(|player| player.id == *host);
        MatchConfig {
            id: row.id.clone(),
            lobby: self.lobby.clone(),
            contest: self.number,
            ruleset: *ruleset,
            marked_side: settings.mark.and(hosts_side),
            settings: settings.clone(),
            players,
        }
    }
}

impl MatchRow {
    pub(super) fn state(&self) -> MatchState {
        match self.stage {
            MatchStage::Upcoming => MatchState::Upcoming,
            MatchStage::Playing => MatchState::Playing,
            MatchStage::Finished | MatchStage::Stopped => MatchState::Finished,
        }
    }

    /// An index into the contest's players.
    pub(super) fn winner(&self) -> Option<usize> {
        if self.stage != MatchStage::Finished {
            return None;
        }
        self.series.winner().map(|side| self.sides[side])
    }

    fn played(&self) -> Option<Played> {
        if self.stage != MatchStage::Finished {
            return None;
        }
        let players = self.sides[..].try_into().ok()?;
        Some(Played {
            pairing: Pairing { round: self.round, players, bracket: self.bracket },
            wins: self.series.wins().try_into().ok()?,
            draws: self.series.draws(),
            winner: self.series.winner(),
        })
    }
}

/// The finished matches, as pairings and standings take them.
pub(super) fn history(matches: &[MatchRow]) -> Vec<Played> {
    matches.iter().filter_map(MatchRow::played).collect()
}
