use parlor_stake::{Action, Mark};

use super::options::Venue;
use super::report;
use super::spender::Spending;
use super::unattended::{self, Unattended};

/// Pay the stake and open a game, named by your address; you move first
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor stake create --mark O
  parlor stake create --player house:hard    # and play it to its end")]
pub(super) struct Create {
    /// Your mark: X or O
    #[arg(long, default_value = "X", value_parser = mark)]
    mark: Mark,
    #[command(flatten)]
    unattended: Unattended,
    #[command(flatten)]
    venue: Venue,
    #[command(flatten)]
    spending: Spending,
}

fn mark(text: &str) -> Result<Mark, &'static str> {
    let found =
        [Mark::X, Mark::O].into_iter().find(|mark| text.eq_ignore_ascii_case(mark.letter()));
    found.ok_or("write X or O")
}

impl Create {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let (contract, json) = (self.venue.open().await?, self.venue.chain.json);
        let spender = self.spending.unlock(contract.node())?;
        let bot = self.unattended.start()?;
        let terms = report::terms(&contract.terms());
        let purpose = format!(
            "Create a game as {}{}.\n{terms}",
            self.mark.letter(),
            self.unattended.clause()
        );
        let action = Action::Create(self.mark);
        let creator = spender.address();
        unattended::enter(bot, json, &contract, spender, creator, action, &purpose).await
    }
}
