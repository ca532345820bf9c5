//! Records one to a line, pretty-printed, or in an array.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Reading;
use super::split::{Piece, Pieces};
use crate::{GameResult, Reason, Record, RulesError, ScriptRef};

/// A record of more bytes has its lists counted before they are stored, since an entry takes many
/// times more room in memory than in the file.
const LARGE_RECORD: usize = 64 * 1024;
/// Far more moves, or players, than any game has.
const LONGEST_LIST: usize = 10_000;

/// Why a piece of the file is no game. It is put into words only if it is listed.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("the JSON is broken or cut short")]
    Broken,
    #[error("this is neither a record nor a uabc log")]
    Foreign,
    #[error("this is no record: {}", describe(.0))]
    Shape(#[from] serde_json::Error),
    #[error("this record has format {0}, which this version of Parlor does not know")]
    Format(u64),
    #[error("this record has over {LONGEST_LIST} moves or players, which no game has")]
    TooLong,
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("the result does not fit the moves")]
    WrongResult,
}

pub(super) fn read(text: &str, reading: &mut Reading) {
    for (line, piece) in Pieces::new(text) {
        let record = match piece {
            Piece::Object(json) => parse(json).and_then(checked),
            Piece::Broken => Err(Fault::Broken),
            Piece::Foreign => Err(Fault::Foreign),
        };
        match record {
            Ok(record) => reading.records.push(record),
            Err(fault) => reading.add_damage(line, fault),
        }
    }
}

/// The scripts that the records name.
pub(super) fn scripts(text: &str) -> Vec<ScriptRef> {
    #[derive(Deserialize)]
    struct Scripted {
        script: ScriptRef,
    }
    let mut by_hash = BTreeMap::<String, ScriptRef>::new();
    for (_, piece) in Pieces::new(text) {
        if let Piece::Object(json) = piece
            && let Ok(Scripted { script }) = serde_json::from_str(json)
            && let Some(sha256) = script.sha256.clone()
            && by_hash.get(&sha256).is_none_or(|known| known.source.is_none())
        {
            by_hash.insert(sha256, script);
        }
    }
    by_hash.into_values().collect()
}

fn parse(json: &str) -> Result<Record, Fault> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u64,
        script: Option<IgnoredAny>,
    }
    /// These lists have a length, and take no memory.
    #[derive(Deserialize)]
    struct Lists {
        players: Vec<IgnoredAny>,
        moves: Vec<IgnoredAny>,
    }

    let Versioned { format, script } = serde_json::from_str(json)?;
    if !(1..=u64::from(Record::FORMAT)).contains(&format) {
        return Err(Fault::Format(format));
    }
    if json.len() > LARGE_RECORD {
        let Lists { players, moves } = serde_json::from_str(json)?;
        if players.len().max(moves.len()) > LONGEST_LIST {
            return Err(Fault::TooLong);
        }
    }
    let mut record: Record = match script {
        Some(_) => serde_json::from_str(json)?,
        // The derived reader skips unknown fields without holding them in memory.
        None => Record::deserialize(&mut serde_json::Deserializer::from_str(json))?,
    };
    if record.ruleset.is_script() && record.script.is_none() {
        return Err(Fault::Shape(serde::de::Error::missing_field("ruleset")));
    }
    if record.opening_plies.is_none() && json.contains("opening_plies") {
        record.opening_plies = opening_of_match(json, &record);
    }
    Ok(record)
}

/// The first release of `parlor match` gave only the length that was asked for. An opening can fall
/// short of that, and its moves took no time.
fn opening_of_match(json: &str, record: &Record) -> Option<usize> {
    #[derive(Deserialize)]
    struct Tagged {
        r#match: Tag,
    }

    #[derive(Deserialize)]
    struct Tag {
        opening_plies: usize,
    }

    let asked = serde_json::from_str::<Tagged>(json).ok()?.r#match.opening_plies;
    let instant = record.times_ms.as_ref()?.iter().take_while(|&&ms| ms == 0).count();
    Some(asked.min(instant)).filter(|&plies| plies > 0)
}

/// The record in canonical form, if its moves follow the rules and its result follows the moves.
fn checked(mut record: Record) -> Result<Record, Fault> {
    let position = record.position()?;
    record.moves = position.moves().to_vec();
    record.times_ms = record.times_ms.filter(|times| times.len() == position.ply());
    record.comments = record.comments.filter(|comments| comments.len() == position.ply());
    record.opening_plies = record.opening_plies.filter(|&plies| plies <= position.ply());
    let Some(stated) = &record.result else {
        return Ok(Record { result: position.result(), ..record });
    };
    let is_whole = stated.ranks.len() == record.players.len()
        && *stated == GameResult::from_ranks(stated.ranks.clone(), stated.reason);
    // At a larger table the ranks also depend on who left, which a record does not say.
    let fits = match position.result() {
        Some(_) if position.failure().is_some() => !stated.has_verdict(),
        // The moves that show a forfeiter's opponent to be there may happen to end the game.
        Some(_) if stated.reason != Reason::Rules && !record.automatic.is_empty() => true,
        Some(played) => record.players.len() > 2 || *stated == played,
        None => stated.reason != Reason::Rules,
    };
    if is_whole && fits { Ok(record) } else { Err(Fault::WrongResult) }
}

/// The error, short and printable, without its line: that counts from the record, not the file.
fn describe(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    cause.chars().take(200).filter(|c| !c.is_control()).collect()
}
