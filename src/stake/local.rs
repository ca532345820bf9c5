use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use parlor_api::{ChainAnswer, ChainRequest, ErrorCode};
use parlor_server::Stakes;
use parlor_stake::{Error, LocalChain};
use tokio::runtime::Runtime;

use super::options::NewTerms;
use crate::hosting::Site;

/// Start a local chain with play money, deploy the contract, and serve the web app
#[derive(clap::Args)]
#[command(after_help = "It needs anvil: npm install --global @foundry-rs/anvil

Examples:
  parlor stake local
  parlor stake local --stake 5 --move-timeout 30s")]
pub(super) struct Local {
    #[command(flatten)]
    terms: NewTerms,
    /// The anvil program
    #[arg(long, env = "PARLOR_ANVIL", default_value = "anvil", value_name = "PROGRAM")]
    anvil: PathBuf,
    /// The chain's port on 127.0.0.1, or 0 for any
    #[arg(long, default_value = "8545", value_name = "PORT")]
    chain_port: u16,
    #[command(flatten)]
    site: Site,
}

impl Local {
    pub(super) fn run(self, runtime: &Runtime) -> anyhow::Result<()> {
        let starting = LocalChain::start(&self.anvil, self.chain_port, self.terms.deployment());
        let chain = Arc::new(runtime.block_on(starting)?);
        // Serving goes on even if nobody reads this.
        let _ = writeln!(
            io::stdout(),
            "A chain of play money is running, with {}. It is gone when you stop.\n\
             For the command line: export PARLOR_RPC={} PARLOR_CONTRACT={}\n\
             For the browser: open /stake at the address below.",
            self.terms.describe(),
            chain.url(),
            chain.contract()
        );
        let stakes = Stakes::new(chain.chain(), chain.contract().to_string());
        // The server holds it weakly, so that anvil ends here whatever tasks are left over.
        let weak = Arc::downgrade(&chain);
        self.site.run(Some(stakes.with_relay(move |request| relay(weak.upgrade(), request))))
    }
}

async fn relay(
    chain: Option<Arc<LocalChain>>,
    request: ChainRequest,
) -> Result<ChainAnswer, parlor_api::Error> {
    let refusal = parlor_api::Error::new;
    let chain =
        chain.ok_or_else(|| refusal(ErrorCode::Unavailable, "The chain has stopped.".into()))?;
    match chain.relay(&request.method, request.params).await {
        Ok(mut answer) => Ok(ChainAnswer::new(answer["result"].take(), answer["error"].take())),
        Err(error @ Error::NotRelayed(_)) => {
            Err(refusal(ErrorCode::Forbidden, format!("Refused: {error}.")))
        }
        Err(error) => {
            Err(refusal(ErrorCode::Unavailable, format!("The local chain failed: {error}.")))
        }
    }
}
