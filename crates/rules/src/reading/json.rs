//! Records one to a line, pretty-printed, or in an array.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Damage, Reading, is_blank};
use crate::{GameResult, Reason, Record};

pub(super) fn read(text: &str, reading: &mut Reading) {
    let (mut rest, mut line, mut indent) = (text, 1, 0);
    loop {
        let next = rest.trim_start_matches(|c| is_blank(c) || "[],".contains(c));
        let skipped = &rest[..rest.len() - next.len()];
        line += skipped.matches('\n').count();
        if let Some((_, margin)) = skipped.rsplit_once('\n') {
            indent = margin.len();
        }
        let mut values = serde_json::Deserializer::from_str(next).into_iter::<&RawValue>();
        let (length, record) = match next.starts_with('{').then(|| values.next()) {
            Some(Some(Ok(value))) => (values.byte_offset(), checked(value.get())),
            _ if next.is_empty() => return,
            Some(_) => {
                (up_to_next_record(next, indent), Err("the JSON is broken or cut short".into()))
            }
            None => (
                up_to_next_record(next, indent),
                Err("this is neither a record nor a uabc log".into()),
            ),
        };
        match record {
            Ok(record) => reading.records.push(record),
            Err(message) => reading.damage.push(Damage { line, message }),
        }
        line += next[..length].matches('\n').count();
        rest = &next[length..];
    }
}

/// The length of the text before the next line that opens an object no deeper than `indent`.
fn up_to_next_record(text: &str, indent: usize) -> usize {
    let opens = |&(at, _): &(usize, &str)| {
        let line = text[at + 1..].trim_start_matches('\u{feff}');
        line.bytes().take(indent + 1).find(|byte| !b" \t".contains(byte)) == Some(b'{')
    };
    text.match_indices('\n').find(opens).map_or(text.len(), |(at, _)| at)
}

fn checked(json: &str) -> Result<Record, String> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u64,
    }
    let describe = |error: serde_json::Error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        format!(
            "this is no record: {}",
            cause.chars().take(200).filter(|c| !c.is_control()).collect::<String>()
        )
    };
    let Versioned { format } = serde_json::from_str(json).map_err(describe)?;
    if !(1..=u64::from(Record::FORMAT)).contains(&format) {
        return Err(format!(
            "this record has format {format}, which this version of Parlor does not know"
        ));
    }
    let mut record: Record = serde_json::from_str(json).map_err(describe)?;
    let position = record.position().map_err(|error| error.to_string())?;
    record.moves = position.moves().to_vec();
    record.times_ms = record.times_ms.filter(|times| times.len() == position.ply());
    let Some(stated) = &record.result else {
        return Ok(Record { result: position.result(), ..record });
    };
    let is_whole = stated.ranks.len() == record.players.len()
        && *stated == GameResult::from_ranks(stated.ranks.clone(), stated.reason);
    // At a larger table the ranks also depend on who left, which a record does not say.
    let fits = match position.result() {
        Some(played) => record.players.len() > 2 || *stated == played,
        None => stated.reason != Reason::Rules,
    };
    if is_whole && fits { Ok(record) } else { Err("the result does not fit the moves".into()) }
}
