//! One start of a lobby and its matches, as they are stored.

use std::collections::{BTreeMap, HashSet};

use parlor_api::{
    ContestState, GameId, Kind, Leaving, LobbyId, MatchId, Player, PlayerId, Settings,
};
use parlor_contest::stats::MatchState;
use parlor_contest::{Bracket, Decision, History, Pairing, Series, Tournament};
use parlor_rules::Rules;
use serde::{Deserialize, Serialize};

use crate::accounts::Account;
use crate::game::{MatchConfig, RandomOpenings};
use crate::ids;
use crate::store::{documents, stored_players, stored_rules, stored_settings};
use crate::time::Timestamp;

/// What was fixed at the start.
#[derive(Serialize, Deserialize)]
pub(super) struct ContestConfig {
    #[serde(with = "stored_rules")]
    pub(super) ruleset: Rules,
    pub(super) host: PlayerId,
    #[serde(with = "stored_players")]
    pub(super) players: Vec<Player>,
    /// `format` is set for a tournament only.
    #[serde(with = "stored_settings")]
    pub(super) settings: Settings,
    /// By player. For a contest stored without them, they are looked up as it is read.
    #[serde(default)]
    pub(super) accounts: Option<BTreeMap<PlayerId, Account>>,
    /// The bots that have said that they can take an opening, as indexes into the players.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) taking_openings: Vec<usize>,
    /// A secret, from which each match's random openings come.
    #[serde(default)]
    pub(super) seed: u64,
    /// Whether it is a quick match.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) has_strangers: bool,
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
    /// How each of those went, as far as that has been stored.
    pub(super) departures: Vec<Leaving>,
    /// Those who have asked for a rematch, as indexes into the players.
    pub(super) rematch: Vec<usize>,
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

    pub(super) fn account_of(&self, index: usize) -> Option<&Account> {
        self.config.accounts.as_ref()?.get(&self.config.players[index].id)
    }

    /// The index of a player who is in it, while it is under way.
    pub(super) fn index_in_play(&self, player: &PlayerId) -> Option<usize> {
        self.index_of(player).filter(|index| self.is_live() && !self.withdrawn.contains(index))
    }

    pub(super) fn withdraw(&mut self, index: usize, leaving: Leaving) {
        self.departures.resize(self.withdrawn.len(), Leaving::Unknown);
        self.withdrawn.push(index);
        self.departures.push(leaving);
    }

    /// None unless they have withdrawn.
    pub(super) fn leaving_of(&self, index: usize) -> Option<Leaving> {
        let place = self.withdrawn.iter().position(|&other| other == index)?;
        Some(self.departures.get(place).copied().unwrap_or(Leaving::Unknown))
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
        let ContestConfig { ruleset, host, players, settings, .. } = &self.config;
        let players: Vec<Player> = row.sides.iter().map(|&index| players[index].clone()).collect();
        let hosts_side = players.iter().position(|player| player.id == *host);
        MatchConfig {
            id: row.id.clone(),
            lobby: self.lobby.clone(),
            contest: self.number,
            round: row.round,
            ruleset: *ruleset,
            marked_side: settings.mark.and(hosts_side),
            settings: settings.clone(),
            players,
            shares_an_owner: settings.rated && self.share_an_account(&row.sides),
            random_openings: self.random_openings(row),
        }
    }

    fn share_an_account(&self, sides: &[usize]) -> bool {
        let mut seen = HashSet::new();
        let mut accounts = sides.iter().filter_map(|&index| self.account_of(index));
        !accounts.all(|account| seen.insert(&account.id))
    }

    fn random_openings(&self, MatchRow { id, sides, .. }: &MatchRow) -> Option<RandomOpenings> {
        let ContestConfig { ruleset, players, settings, taking_openings, .. } = &self.config;
        let is_bot = |index: &usize| players[*index].kind == Kind::Bot;
        let takes_one = |index: &usize| {
            !is_bot(index) || players[*index].house.is_some() || taking_openings.contains(index)
        };
        let plies = match settings.opening_plies {
            Some(plies) => u8::try_from(plies).ok()?,
            None if settings.rated && sides.iter().all(is_bot) => ruleset.usual_opening_plies(),
            None => 0,
        };
        if plies == 0 || !sides.iter().all(takes_one) {
            return None;
        }
        // The same when the match is stored as when it begins, and another for each match.
        let digits = ids::hash(format!("{} {id}", self.config.seed));
        let seed = u64::from_str_radix(digits.get(..16)?, 16).ok()?;
        Some(RandomOpenings { plies, seed })
    }

    /// Its matches, as pairings and standings take them.
    pub(super) fn history(&self, matches: &[MatchRow]) -> History {
        let mut history = History::new(&self.withdrawn);
        for row in matches {
            if let Ok(players) = row.sides[..].try_into() {
                history
                    .add(Pairing { round: row.round, players, bracket: row.bracket }, &row.series);
            }
        }
        history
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

    /// None unless it is over.
    pub(super) fn decision(&self) -> Option<Decision> {
        match self.stage {
            MatchStage::Upcoming | MatchStage::Playing => None,
            MatchStage::Finished => self.series.decision(),
            MatchStage::Stopped => Some(Decision::Stopped),
        }
    }
}
