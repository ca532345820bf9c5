//! Options that several commands share.

use std::ffi::OsStr;
use std::time::Duration;

use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use parlor_stake::{Address, Contract, Error, Ether, Node, Request};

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

/// Reads an address. Unlike clap's own parsers it does not repeat a wrong value, which may be a key.
pub(crate) fn address() -> impl TypedValueParser<Value = Address> {
    AddressParser
}

#[derive(Clone)]
struct AddressParser;

impl TypedValueParser for AddressParser {
    type Value = Address;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Address, clap::Error> {
        let text = value.to_string_lossy();
        let digits = text.strip_prefix("0x").unwrap_or(&text);
        // Mixed case carries a checksum (EIP-55).
        let is_mixed = digits != digits.to_lowercase() && digits != digits.to_uppercase();
        let problem = match text.parse::<Address>() {
            Ok(address) if !is_mixed || address.to_string().ends_with(digits) => {
                return Ok(address);
            }
            Ok(_) => "fails its checksum, so it has a typing mistake",
            Err(_) => "is no address, which is 0x and 40 hexadecimal digits",
        };
        let name = argument.map(ToString::to_string).unwrap_or_default();
        Err(command.clone().error(ErrorKind::ValueValidation, format!("'{name}' {problem}")))
    }
}
