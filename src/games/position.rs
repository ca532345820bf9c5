use parlor_rules::{Position, Ruleset};

use super::{print, print_json, usage};
use crate::board;

/// Show the position after some moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor position uttt '1,1;0,2' '0,2;1,1'
  parlor position --json three 'start 56' +1 -1
  parlor position --seats 2 yahtzee 'dice 2,5,6,1,2'")]
pub(crate) struct Show {
    /// Print the position as JSON, as a bot gets it
    #[arg(long)]
    json: bool,
    /// What is played, such as uttt, tictactoe, three or yahtzee
    ruleset: Ruleset,
    #[command(flatten)]
    line: Line,
}

/// The way from the start to a position.
#[derive(clap::Args)]
pub(super) struct Line {
    /// How many play [default: the ruleset's fewest]
    #[arg(long, value_name = "N")]
    seats: Option<u8>,
    /// The moves and chance entries, from the start
    #[arg(value_name = "MOVE", allow_negative_numbers = true)]
    moves: Vec<String>,
}

impl Line {
    pub(super) fn position(&self, ruleset: Ruleset) -> anyhow::Result<Position> {
        let seats = self.seats.unwrap_or(*ruleset.seats().start());
        Position::new(ruleset, seats).map_err(usage)?;
        Ok(Position::from_moves(ruleset, seats, &self.moves)?)
    }
}

impl Show {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let position = self.line.position(self.ruleset)?;
        match self.json {
            true => print_json(&position.view())?,
            false => print(board::draw(&position, &[]))?,
        }
        Ok(())
    }
}
