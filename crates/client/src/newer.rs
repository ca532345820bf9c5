//! Reading what a newer server says.
//!
//! The wire types refuse words that they do not know, because the server reads requests with the
//! same types. So an answer that they refuse is read again here, with a known word in place of
//! each unknown one.

use parlor_api::{
    Autoplay, ContestState, Credentials, Game, Kind, Lobby, LobbyId, Mark, Me, OnTimeout,
    ScriptInfo, SeatHolder,
};
use parlor_contest::stats::MatchState;
use parlor_contest::{Bracket, Format};
use parlor_engine::Level;
use parlor_rules::{GameResult, Reason, Ruleset};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Client, Error};

/// A field that holds one of a list of words.
struct Field {
    /// What the word is, for people.
    meaning: &'static str,
    /// Where it stands in any answer. `*` is every item of a list.
    paths: &'static [&'static str],
    is_known: fn(&Value) -> bool,
    /// What an unknown word is read as.
    stand_in: &'static str,
}

/// The crate's page lists these for callers.
const FIELDS: &[Field] = &[
    Field {
        meaning: "reason",
        paths: &["result/reason", "forfeits/*/reason"],
        is_known: is::<Reason>,
        stand_in: "abandoned",
    },
    Field {
        meaning: "contest state",
        paths: &["contest/state"],
        is_known: is::<ContestState>,
        stand_in: "playing",
    },
    Field {
        meaning: "match state",
        paths: &["contest/matches/*/state"],
        is_known: is::<MatchState>,
        stand_in: "playing",
    },
    Field {
        meaning: "format",
        paths: &["settings/format", "contest/settings/format"],
        is_known: is::<Format>,
        stand_in: "round-robin",
    },
    Field {
        meaning: "bracket",
        paths: &["contest/matches/*/bracket"],
        is_known: is::<Bracket>,
        stand_in: "winners",
    },
    Field {
        meaning: "timeout rule",
        paths: &["settings/on_timeout", "contest/settings/on_timeout"],
        is_known: is::<OnTimeout>,
        stand_in: "lose",
    },
    Field {
        meaning: "mark",
        paths: &["first_mark", "settings/mark", "contest/settings/mark"],
        is_known: is::<Mark>,
        stand_in: "x",
    },
    Field {
        meaning: "autoplay mode",
        paths: &["autoplay/*"],
        is_known: is::<Autoplay>,
        stand_in: "off",
    },
    Field {
        meaning: "kind of player",
        paths: &[
            "kind",
            "player/kind",
            "host/kind",
            "players/*/kind",
            "banned/*/kind",
            "contest/players/*/kind",
        ],
        is_known: is::<Kind>,
        stand_in: "bot",
    },
    Field {
        meaning: "level",
        paths: &[
            "house",
            "player/house",
            "host/house",
            "players/*/house",
            "banned/*/house",
            "contest/players/*/house",
        ],
        is_known: is::<Level>,
        stand_in: "hard",
    },
];

fn is<T: DeserializeOwned>(word: &Value) -> bool {
    T::deserialize(word).is_ok()
}

/// Something that a server sends.
pub(crate) trait Answer: DeserializeOwned {
    /// Replaces the stand-ins on which a caller might act with `Unknown`, which no JSON reads as.
    fn mark_unknown(&mut self, _sent: &Value) {}
}

impl Answer for Credentials {}

impl Answer for Me {}
impl Answer for ScriptInfo {}

impl Answer for SeatHolder {}

impl Answer for Lobby {
    fn mark_unknown(&mut self, sent: &Value) {
        if let Some(contest) = &mut self.contest {
            contest.state = ContestState::deserialize(&sent["contest"]["state"])
                .unwrap_or(ContestState::Unknown);
        }
    }
}

impl Answer for Game {
    fn mark_unknown(&mut self, sent: &Value) {
        mark_unknown_result(&mut self.position.result, sent);
        for (index, forfeit) in self.forfeits.iter_mut().enumerate() {
            forfeit.reason = reason_of(&sent["forfeits"][index]);
        }
    }
}

pub(crate) fn mark_unknown_result(result: &mut Option<GameResult>, sent_game: &Value) {
    if let Some(result) = result {
        result.reason = reason_of(&sent_game["result"]);
    }
}

fn reason_of(ending: &Value) -> Reason {
    Reason::deserialize(&ending["reason"]).unwrap_or(Reason::Unknown)
}

/// Reads an answer whatever words it uses, and reports those that are unknown.
pub(crate) fn read<T: Answer>(client: &Client, sent: &Value) -> serde_json::Result<T> {
    let mut readable = sent.clone();
    for field in FIELDS {
        for path in field.paths {
            for word in find(&mut readable, path) {
                if word.is_string() && !(field.is_known)(word) {
                    report_unknown(client, field.meaning, word);
                    *word = field.stand_in.into();
                }
            }
        }
    }
    let mut answer = T::deserialize(readable)?;
    answer.mark_unknown(sent);
    Ok(answer)
}

pub(crate) fn report_unknown(client: &Client, meaning: &str, word: &Value) {
    client.report_once(format!(
        "The server sent the {meaning} {:.60}, which this version does not know; upgrade Parlor to see it.",
        word.to_string()
    ));
}

/// The error for a lobby or a game of an unknown ruleset, for which nothing can stand in.
pub(crate) fn unknown_ruleset(sent: &Value) -> Option<Error> {
    let ruleset = sent["ruleset"].as_str()?;
    if is::<Ruleset>(&sent["ruleset"]) || sent["script"]["sha256"].is_string() {
        return None;
    }
    // A game names its lobby, and a lobby itself.
    let lobby = sent["lobby"].as_str().or(sent["id"].as_str())?;
    Some(Error::UnknownRuleset { ruleset: ruleset.to_owned(), lobby: LobbyId::from(lobby) })
}

/// Every value that stands at `path`.
fn find<'a>(root: &'a mut Value, path: &str) -> Vec<&'a mut Value> {
    let mut found = vec![root];
    for step in path.split('/') {
        let mut children = Vec::new();
        for parent in found {
            match parent {
                Value::Array(items) if step == "*" => children.extend(items),
                Value::Object(fields) => children.extend(fields.get_mut(step)),
                _ => {}
            }
        }
        found = children;
    }
    found
}
