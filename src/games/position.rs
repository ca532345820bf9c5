use parlor_rules::{Position, Rules, Seat};

use super::{print, print_json, usage};
use parlor_text::board;

/// Show the position after some moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor position uttt \"1,1;0,2\" \"0,2;1,1\"
  parlor position --json three \"start 56\" +1 -1
  parlor position --seats 2 yahtzee \"dice 2,5,6,1,2\"")]
pub(crate) struct Show {
    /// Print the position as JSON, as a bot gets it
    #[arg(long)]
    json: bool,
    /// Show a hidden game as this seat sees it [default: the seat to move]
    #[arg(long, value_name = "N")]
    seat: Option<u8>,
    /// Show it as a watcher does
    #[arg(long, conflicts_with = "seat")]
    watcher: bool,
    /// What is played: a name such as uttt, yahtzee or connect-four, or a script's .js file
    #[arg(value_parser = crate::games::rules)]
    ruleset: Rules,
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
    pub(super) fn position(&self, ruleset: Rules) -> anyhow::Result<Position> {
        let seats = self.seats.unwrap_or(*ruleset.seats().start());
        Position::start(ruleset, seats).map_err(usage)?;
        Ok(Position::after(ruleset, seats, &self.moves)?)
    }
}

impl Show {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let position = self.line.position(self.ruleset)?;
        let seat = self.seat.map(Seat).or(position.turn().seat());
        let audience = seat.filter(|_| !self.watcher).into();
        match self.json {
            true => print_json(&position.view_for(audience))?,
            false => print(board::draw_for(audience, &position, &[]))?,
        }
        position.failure().map_or(Ok(()), |failure| Err(anyhow::anyhow!(failure)))
    }
}
