use parlor_stake::{Action, Address};

use super::options::Venue;
use super::report;
use super::spender::Spending;
use crate::address::address;

/// End a game whose player to move is out of time; the other player wins
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parlor stake claim 0x70997970C51812dc3A010C7d01b50e0d17dc79C8")]
pub(super) struct Claim {
    /// The address that created the game
    #[arg(value_parser = address())]
    creator: Address,
    #[command(flatten)]
    venue: Venue,
    #[command(flatten)]
    spending: Spending,
}

impl Claim {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let (contract, creator) = (self.venue.open().await?, self.creator);
        let spender = self.spending.unlock(contract.node())?;
        let prize = contract.terms().prize();
        let purpose = format!(
            "End the game of {creator}, paying {prize} ether to the player who is not late."
        );
        let receipt = spender.act(&contract, Action::Claim(creator), &purpose).await?;
        report::outcome(self.venue.chain.json, &contract, creator, &receipt).await
    }
}
