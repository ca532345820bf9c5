use parlor_rules::Rules;

use super::position::Line;
use super::print;

/// Count the move sequences of a given length, to check your own move generator
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor perft uttt 5
  parlor perft uttt 4 \"1,1;1,1\"")]
pub(crate) struct Perft {
    /// What is played: a name such as uttt, yahtzee or connect-four, or a script's .js file
    #[arg(value_parser = crate::games::rules)]
    ruleset: Rules,
    /// The length of the sequences; a chance entry counts as a move
    depth: u32,
    #[command(flatten)]
    line: Line,
}

impl Perft {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let count = self.line.position(self.ruleset)?.perft(self.depth);
        Ok(print(format_args!("{count}\n"))?)
    }
}
