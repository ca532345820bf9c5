//! Options that several commands share.

use std::time::Duration;

use parlor_stake::{Address, Contract, Error, Ether, Node, Request};

use crate::address::address;

#[derive(clap::Args)]
pub(super) struct Chain {
    /// The URL of any Ethereum JSON-RPC node
    #[arg(long, env = "PARLOR_RPC", hide_env_values = true, value_name = "URL")]
    rpc: String,
    /// Refuse to go on unless the node is on the chain with this id
    #[arg(long, env = "PARLOR_CHAIN", value_name = "ID")]
    chain: Option<u64>,
    /// Print the outcome as JSON
    #[arg(long)]
    pub(super) json: bool,
}

impl Chain {
    pub(super) async fn connect(&self) -> Result<Node, Error> {
        Node::connect(&self.rpc, self.chain).await
    }
}

#[derive(clap::Args)]
pub(super) struct Venue {
    #[command(flatten)]
    pub(super) chain: Chain,
    /// The contract, from `parlor stake deploy`
    #[arg(long, env = "PARLOR_CONTRACT", value_name = "ADDRESS", value_parser = address())]
    contract: Address,
}

impl Venue {
    pub(super) async fn open(&self) -> Result<Contract, Error> {
        Contract::at(self.chain.connect().await?, self.contract).await
    }
}

#[derive(clap::Args)]
pub(super) struct NewTerms {
    /// What each player pays, in ether; the owner earns a tenth of it
    #[arg(long, default_value = "1", value_name = "ETHER", value_parser = stake)]
    stake: Ether,
    /// The time allowed for each move
    #[arg(long, default_value = "1day", value_name = "TIME", value_parser = whole_seconds)]
    move_timeout: Duration,
}

impl NewTerms {
    pub(super) fn deployment(&self) -> Request {
        Request::deploy(self.stake, self.move_timeout)
    }

    pub(super) fn describe(&self) -> String {
        let timeout = humantime::format_duration(self.move_timeout);
        format!("a stake of {} ether and {timeout} a move", self.stake)
    }
}

// The contract would take zero, here and below, to mean its default.
fn stake(text: &str) -> Result<Ether, &'static str> {
    Some(text.parse()?).filter(|&stake| stake > Ether::ZERO).ok_or("the stake must be above zero")
}

fn whole_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = humantime::parse_duration(text).ok();
    time.filter(|time| !time.is_zero() && time.subsec_nanos() == 0)
        .ok_or("write a whole number of seconds or more, such as 90s, 10m or 2days")
}
