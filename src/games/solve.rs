use parlor_rules::Ruleset;

use super::{print, usage};

/// Solve solitaire Yahtzee afresh and print the expected score of perfect play
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parlor solve yahtzee-joker")]
pub(crate) struct Solve {
    /// yahtzee or yahtzee-joker
    ruleset: Ruleset,
}

impl Solve {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let score = parlor_engine::solve(self.ruleset).ok_or_else(|| {
            usage(format!(
                "{} has no expected score; choose yahtzee or yahtzee-joker",
                self.ruleset
            ))
        })?;
        Ok(print(format_args!("{score:.7}\n"))?)
    }
}
