use parlor_stake::{Action, Address};

use super::options::Venue;
use super::report;
use super::spender::Spending;
use super::unattended::{self, Unattended};
use crate::address::address;

/// Pay the stake and join an open game, with the other mark
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor stake join 0x70997970C51812dc3A010C7d01b50e0d17dc79C8
  parlor stake join 0x70997970C51812dc3A010C7d01b50e0d17dc79C8 --player \"python3 bot.py\"")]
pub(super) struct Join {
    /// The address that created the game; `parlor stake status` lists them
    #[arg(value_parser = address())]
    creator: Address,
    #[command(flatten)]
    unattended: Unattended,
    #[command(flatten)]
    venue: Venue,
    #[command(flatten)]
    spending: Spending,
}

impl Join {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let (contract, json) = (self.venue.open().await?, self.venue.chain.json);
        let spender = self.spending.unlock(contract.node())?;
        let bot = self.unattended.start()?;
        let terms = report::terms(&contract.terms());
        let purpose =
            format!("Join the game of {}{}.\n{terms}", self.creator, self.unattended.clause());
        let action = Action::Join(self.creator);
        unattended::enter(bot, json, &contract, spender, self.creator, action, &purpose).await
    }
}
