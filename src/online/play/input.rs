//! What a person types.

use std::io::{BufRead, Read, Write};

use parlor_rules::{Position, RulesError};
use tokio::sync::mpsc;

use super::say;

const LONGEST_LINE: u64 = 1024;

pub(super) enum Wish {
    Move(String),
    Resign,
    Quit,
}

/// Lines are read one at a time, so that piped input waits for its turn.
pub(super) struct Keyboard(mpsc::Receiver<String>);

impl Keyboard {
    pub(super) fn new() -> Keyboard {
        let (sender, lines) = mpsc::channel(1);
        std::thread::spawn(move || {
            let mut stdin = std::io::stdin().lock();
            loop {
                let mut line = Vec::new();
                let length =
                    stdin.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).unwrap_or(0);
                if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
                    let _ = stdin.skip_until(b'\n');
                }
                if length == 0
                    || sender.blocking_send(String::from_utf8_lossy(&line).into_owned()).is_err()
                {
                    return;
                }
            }
        });
        Keyboard(lines)
    }

    /// Asks until it gets a legal move. The end of input is a wish to quit.
    pub(super) async fn ask(&mut self, position: &Position) -> std::io::Result<Wish> {
        let legal = position.legal();
        loop {
            write!(
                std::io::stdout(),
                "Your move (such as {}): ",
                legal.first().map_or("", String::as_str)
            )?;
            std::io::stdout().flush()?;
            let Some(line) = self.0.recv().await else { return say("").map(|()| Wish::Quit) };
            match line.trim_start_matches('\u{feff}').trim().to_lowercase().as_str() {
                "" => {}
                "quit" | "exit" | "q" => return Ok(Wish::Quit),
                "resign" => return Ok(Wish::Resign),
                "help" | "?" | "moves" => say(&format!(
                    "Type resign, quit, or one of these moves:\n  {}",
                    legal.join("   ")
                ))?,
                text => match interpret(position, text) {
                    Ok(text) => return Ok(Wish::Move(text)),
                    Err(cause) => say(&format!("{cause}. Type help to list your moves."))?,
                },
            }
        }
    }
}

/// Takes any punctuation, and leaves out or shortens a move's first part where one move still fits.
fn interpret(position: &Position, text: &str) -> Result<String, RulesError> {
    if let Some(text) = position.canonical(text).filter(|text| position.legal().contains(text)) {
        return Ok(text);
    }
    let Err(refusal) = position.clone().play(text) else {
        return Ok(position.canonical(text).unwrap_or_default());
    };
    let bare = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
    let fits = |legal: &String| {
        let (head, tail) = legal.split_once([' ', ';']).unwrap_or(("", legal));
        let initial: String = head.chars().take(1).filter(char::is_ascii_alphabetic).collect();
        [bare(legal), bare(tail), initial + &bare(tail)].contains(&bare(text))
    };
    match &position.legal().into_iter().filter(fits).collect::<Vec<_>>()[..] {
        [only] => Ok(only.clone()),
        _ => Err(refusal),
    }
}

#[cfg(test)]
mod tests {
    use parlor_rules::{Position, Ruleset};

    #[test]
    fn sloppy_moves_are_understood_unless_they_could_mean_two_things() {
        for (ruleset, moves, typed, meant) in [
            (Ruleset::TicTacToe, &[][..], "1 2", Some("1,2")),
            (Ruleset::Uttt, &[], "1102", Some("1,1;0,2")),
            (Ruleset::Uttt, &[], "0 2", None),
            (Ruleset::Uttt, &["0,0;1,1"], "0 2", Some("1,1;0,2")),
            (Ruleset::Three, &["start 56"], "1", Some("+1")),
            (Ruleset::Yahtzee, &["dice 1,2,3,4,6"], "r 0 4", Some("roll 0,4")),
            (Ruleset::Yahtzee, &["dice 1,2,3,4,6"], "small straight", Some("score small-straight")),
        ] {
            let position = Position::from_moves(ruleset, 2, moves).unwrap();
            assert_eq!(super::interpret(&position, typed).ok().as_deref(), meant, "{typed}");
        }
    }
}
