//! A game's view as JSON, for the path of a move.
//!
//! It is the same JSON as [`GameState::view`] gives, which a test checks, but nothing is cloned,
//! and the fields that no move changes are serialised once.

use parlor_api::{
    Action, Autoplay, Clock, Ending, Forfeit, GameId, LobbyId, Mark, MatchProgress, Player, Remark,
};
use parlor_rules::{Audience, GameResult, Position, Ruleset, Seat, State};
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::state::GameState;
use super::{agreements, total_clock};
use crate::health::Outages;
use crate::time::Timestamp;

/// These stay the same until the game is over.
#[derive(Serialize)]
struct Fixed<'a> {
    id: &'a GameId,
    ruleset: Ruleset,
    players: Vec<&'a Player>,
    lobby: &'a LobbyId,
    #[serde(rename = "match")]
    progress: MatchProgress,
    first_mark: Mark,
    rated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    remark: Option<Remark>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    tournament: bool,
    assisted: bool,
    hints: bool,
    started_at: Timestamp,
}

#[derive(Serialize)]
struct Changing<'a> {
    version: u32,
    moves: &'a [String],
    turn: Option<Seat>,
    #[serde(serialize_with = "legal_moves")]
    legal: Option<&'a Position>,
    state: State,
    result: Option<&'a GameResult>,
    clock: Option<Clock>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_left_ms: Option<Vec<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draw_offer: Option<Seat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ended_by: Option<Seat>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    actions: Vec<Vec<Action>>,
    autoplay: Vec<Autoplay>,
    automatic: &'a [usize],
    forfeits: &'a [Forfeit],
}

/// With no position, the list is empty.
fn legal_moves<S: Serializer>(
    position: &Option<&Position>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut list = serializer.serialize_seq(None)?;
    let mut outcome = Ok(());
    if let Some(position) = position {
        position.for_each_legal(|text| {
            if outcome.is_ok() {
                outcome = list.serialize_element(text);
            }
        });
    }
    outcome.and_then(|()| list.end())
}

impl GameState {
    /// Adds the view to the end of `json`.
    pub(super) fn write_view(
        &self,
        json: &mut Vec<u8>,
        audience: Audience,
        outages: &Outages,
        now: Timestamp,
    ) {
        // The script itself costs far more than its view does.
        if self.config.ruleset.script().is_some() {
            return write(json, &self.view(audience, outages, now));
        }
        if self.is_over() {
            write(json, &self.fixed_fields());
        } else {
            json.extend_from_slice(self.fixed_json.get_or_init(|| {
                let mut fixed = Vec::new();
                write(&mut fixed, &self.fixed_fields());
                fixed.into()
            }));
        }
        // The two objects become one: `{…}{…}` turns into `{…,…}`.
        json.pop();
        let joint = json.len();
        write(json, &self.changing_fields(outages, now));
        json[joint] = b',';
    }

    fn fixed_fields(&self) -> Fixed<'_> {
        Fixed {
            id: &self.id,
            ruleset: self.config.ruleset.ruleset(),
            players: self.all_seats().map(|seat| self.player(seat)).collect(),
            lobby: &self.config.lobby,
            progress: self.progress(),
            first_mark: self.first_mark(),
            rated: self.is_rated(),
            remark: self.remark,
            tournament: self.config.is_in_a_tournament(),
            assisted: self.config.is_assisted(),
            hints: self.config.offers_hints(),
            started_at: self.started_at,
        }
    }

    fn changing_fields(&self, outages: &Outages, now: Timestamp) -> Changing<'_> {
        let position = self.position();
        Changing {
            version: self.version,
            moves: position.moves(),
            turn: self.referee.mover(),
            legal: (!self.is_over()).then_some(position),
            state: position.state(),
            result: self.referee.result(),
            clock: self.clock_view(outages, now),
            time_left_ms: total_clock::time_left(self, outages, now),
            draw_offer: self.draw_offer,
            ending: self.ending.map(|(ending, _)| ending),
            ended_by: self.ending.map(|(_, seat)| seat),
            actions: agreements::actions(self),
            autoplay: self.seats.iter().map(|seat| seat.autoplay).collect(),
            automatic: self.referee.automatic(),
            forfeits: &self.forfeits,
        }
    }
}

fn write(json: &mut Vec<u8>, fields: &impl Serialize) {
    // These types hold nothing that JSON cannot express.
    let _ = serde_json::to_writer(json, fields);
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use parlor_api::{Kind, Settings};
    use parlor_contest::Series;
    use parlor_rules::Reason;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use serde_json::Value;

    use super::*;
    use crate::game::MatchConfig;
    use crate::game::event::Event;
    use crate::health::Health;

    fn new_game(ruleset: Ruleset) -> GameState {
        let player = |number| Player {
            id: format!("{number}").into(),
            name: format!("\"Ann\" {{{number}}}"),
            kind: if number == 0 { Kind::Human } else { Kind::Bot },
            house: None,
            guest: number == 0,
        };
        let config = MatchConfig {
            id: "match".into(),
            lobby: "lobby".into(),
            contest: 1,
            round: 1,
            shares_an_owner: false,
            random_openings: None,
            ruleset: ruleset.into(),
            players: (0..*ruleset.seats().end().min(&3)).map(player).collect(),
            settings: Settings {
                mark: Some(Mark::O),
                total_time_ms: Some(60_000),
                ..Settings::default()
            },
            marked_side: Some(1),
        };
        let series = Series::new(config.players.len(), 1);
        GameState::begin(Arc::new(config), series, Timestamp::now()).unwrap()
    }

    fn any_event(game: &GameState, rng: &mut StdRng) -> Event {
        let seat = game.referee.mover().unwrap();
        let text = game.position().legal().choose(rng).unwrap().clone();
        let entries = game.position().entries_for(&text, rng).unwrap();
        match rng.random_range(0..100) {
            0 => Event::Forfeit { seat, reason: Reason::Crash, detail: "\n".into() },
            1 => Event::Withdraw(seat),
            2 => Event::Handover { side: 0, to: "heir".into() },
            3..6 => Event::Autoplay { seat, mode: Autoplay::Turn },
            12 => Event::OfferDraw(seat),
            13 => Event::AcceptDraw(seat),
            14..30 => Event::TimedMove { entries, left_ms: 7 },
            6..12 => Event::Automatic(entries),
            _ => Event::Move(entries),
        }
    }

    #[test]
    fn it_is_the_wire_types_json_after_every_event_of_every_ruleset() {
        let mut rng = StdRng::seed_from_u64(1);
        let outages = Health::of_only_node().outages();
        let now = Timestamp::now();
        for &ruleset in Ruleset::ALL.iter().cycle().take(5 * Ruleset::ALL.len()) {
            let mut game = new_game(ruleset);
            while !game.is_over() {
                game.apply(&any_event(&game, &mut rng), now).unwrap();
                let mut json = Vec::new();
                game.write_view(&mut json, Audience::Watcher, &outages, now);
                let expected =
                    serde_json::to_value(game.view(Audience::Watcher, &outages, now)).unwrap();
                assert_eq!(serde_json::from_slice::<Value>(&json).unwrap(), expected);
            }
        }
    }
}
