use parlor_stake::{Action, Address};

use super::options::Venue;
use super::report;
use super::spender::Spending;
use crate::address::address;

/// Collect a payment that your account rejected, or the owner's fees
#[derive(clap::Args)]
#[command(after_help = "Winnings are sent with the last move, so most players never need this.

Examples:
  parlor stake withdraw --fees
  parlor stake withdraw --to 0x90F79bf6EB2c4f870365E785982E1f101E93b906")]
pub(super) struct Withdraw {
    /// Take the owner's fees, in place of your credit
    #[arg(long)]
    fees: bool,
    /// Where to send it [default: your account]
    #[arg(long, value_name = "ADDRESS", value_parser = address())]
    to: Option<Address>,
    #[command(flatten)]
    venue: Venue,
    #[command(flatten)]
    spending: Spending,
}

impl Withdraw {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let contract = self.venue.open().await?;
        let spender = self.spending.unlock(contract.node())?;
        let to = self.to.unwrap_or(spender.address());
        let (action, amount) = match self.fees {
            true => (Action::WithdrawFees { to }, contract.fees().await?),
            false => (Action::Withdraw { to }, contract.credit(spender.address()).await?),
        };
        let receipt =
            spender.act(&contract, action, &format!("Withdraw {amount} ether to {to}.")).await?;
        let (json, text) = report::receipt(&receipt);
        report::print(self.venue.chain.json, &json, &text)
    }
}
