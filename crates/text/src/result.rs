//! How a game ended, in a sentence.

use parlor_rules::{GameResult, Reason, Seat};

use crate::table::one_line;

/// `names` and `scores` are in seat order. There may be too few names, and no scores.
pub fn sentence(result: &GameResult, names: &[String], scores: &[u32]) -> String {
    let how = how(result.reason);
    let is_played_out = result.reason == Reason::Rules;
    if result.ranks.len() == 1 {
        return match scores {
            [score] if is_played_out => format!("Final score {score}."),
            _ => format!("The game ended{how}{}.", in_brackets(scores)),
        };
    }
    match result.winner {
        Some(seat) => format!("{} won{how}{}.", name(names, seat), in_brackets(scores)),
        None if result.reason == Reason::Resign => "A draw by agreement.".to_owned(),
        None if is_played_out => format!("A draw{}.", in_brackets(scores)),
        None => format!("The game ended{how}, with no winner."),
    }
}

/// The name of the player in a seat, safe to print.
pub fn name(names: &[String], seat: Seat) -> String {
    names.get(seat.index()).map_or_else(|| format!("Seat {seat}"), |name| one_line(name))
}

/// What follows "won" or "ended", with its leading blank.
pub fn how(reason: Reason) -> &'static str {
    match reason {
        Reason::Rules => "",
        Reason::Time => " on time",
        Reason::Illegal => " after an illegal move",
        Reason::Crash => " after a crash",
        Reason::Resign => " by resignation",
        Reason::Abandoned => " by abandonment",
        _ => " for a reason that this version does not know",
    }
}

fn in_brackets(scores: &[u32]) -> String {
    if scores.is_empty() {
        return String::new();
    }
    let scores: Vec<String> = scores.iter().map(u32::to_string).collect();
    format!(" ({})", scores.join(" to "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_result_has_its_sentence() {
        let names = ["Ann".to_owned()];
        for (ranks, reason, scores, expected) in [
            (&[1, 2][..], Reason::Rules, &[][..], "Ann won."),
            (&[2, 1], Reason::Time, &[], "Seat 1 won on time."),
            (&[1, 2], Reason::Resign, &[30, 41], "Ann won by resignation (30 to 41)."),
            (&[1, 1], Reason::Rules, &[7, 7], "A draw (7 to 7)."),
            (&[1, 1], Reason::Abandoned, &[], "The game ended by abandonment, with no winner."),
            (&[1, 1], Reason::Resign, &[], "A draw by agreement."),
            (&[1], Reason::Rules, &[212], "Final score 212."),
            (&[1], Reason::Rules, &[], "The game ended."),
            (&[1], Reason::Resign, &[12], "The game ended by resignation (12)."),
        ] {
            let result = GameResult::from_ranks(ranks.to_vec(), reason);
            assert_eq!(sentence(&result, &names, scores), expected);
        }
    }
}
