use anyhow::Context;

use super::options::{Chain, NewTerms};
use super::report;
use super::spender::Spending;

/// Put the contract on a chain; you become its owner and earn its fees
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor stake deploy --rpc http://127.0.0.1:8545
  parlor stake deploy --stake 0.01 --move-timeout 10m --keystore owner.json")]
pub(super) struct Deploy {
    #[command(flatten)]
    terms: NewTerms,
    #[command(flatten)]
    chain: Chain,
    #[command(flatten)]
    spending: Spending,
}

impl Deploy {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let node = self.chain.connect().await?;
        let purpose = format!("Deploy the unaudited contract, with {}.", self.terms.describe());
        let receipt = self.spending.unlock(&node)?.spend(self.terms.deployment(), &purpose).await?;
        let contract = receipt.contract.with_context(|| {
            format!(
                "transaction {} is confirmed, but the node gave no contract address",
                receipt.hash
            )
        })?;
        let (mut json, text) = report::receipt(&receipt);
        json["contract"] = contract.to_string().into();
        json["chain"] = node.chain().into();
        report::print(self.chain.json, &json, &format!("{text}The contract is at {contract}"))
    }
}
