use parlor_stake::Action;

use super::options::Venue;
use super::report;
use super::spender::Spending;

/// Close your game, if nobody has joined it, and get the whole stake back
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parlor stake cancel")]
pub(super) struct Cancel {
    #[command(flatten)]
    venue: Venue,
    #[command(flatten)]
    spending: Spending,
}

impl Cancel {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let contract = self.venue.open().await?;
        let spender = self.spending.unlock(contract.node())?;
        let purpose = format!("Cancel your game, and get {} ether back.", contract.terms().stake);
        let receipt = spender.act(&contract, Action::Cancel, &purpose).await?;
        report::outcome(self.venue.chain.json, &contract, spender.address(), &receipt).await
    }
}
