//! Finding the key, asking, and paying.

use std::env;
use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use parlor_stake::{
    Action, Address, Contract, Error, Finality, Key, Node, Receipt, Request, Wallet,
};

use super::report::FOREIGN_CODE;

const LARGEST_KEYSTORE: u64 = 64 * 1024;
const MOST_CONFIRMATIONS: u64 = 10_000;

#[derive(clap::Args)]
pub(super) struct Spending {
    /// A keystore file, in place of PARLOR_PRIVATE_KEY; its password is asked for, or is PARLOR_KEYSTORE_PASSWORD
    #[arg(long, env = "PARLOR_KEYSTORE", value_name = "FILE")]
    keystore: Option<PathBuf>,
    /// Spend without asking
    #[arg(long, short)]
    yes: bool,
    /// How long to wait for a transaction's block
    #[arg(long, default_value = "3m", value_name = "TIME", value_parser = humantime::parse_duration)]
    wait: Duration,
    /// Take the place of your unconfirmed transaction, at twice the going gas price or more
    #[arg(long)]
    replace: bool,
    /// The blocks that must follow a game's end before it is believed [default: the chain's usual]
    #[arg(long, env = "PARLOR_CONFIRMATIONS", value_name = "N", value_parser = clap::value_parser!(u64).range(..=MOST_CONFIRMATIONS))]
    confirmations: Option<u64>,
}

impl Spending {
    pub(super) fn unlock(self, node: &Node) -> anyhow::Result<Spender> {
        let key = match (&self.keystore, env::var_os("PARLOR_PRIVATE_KEY")) {
            (Some(file), _) => open_keystore(file).context("cannot open the keystore")?,
            (None, Some(text)) => {
                Key::from_hex(&text.to_string_lossy()).context("PARLOR_PRIVATE_KEY")?
            }
            (None, None) => bail!("no key: set PARLOR_PRIVATE_KEY, or name a file with --keystore"),
        };
        Ok(Spender {
            wallet: Wallet::new(node.clone(), key),
            chain: node.chain(),
            options: self,
            stays: false,
        })
    }
}

fn open_keystore(file: &Path) -> anyhow::Result<Key> {
    let mut json = Vec::new();
    File::open(file)?.take(LARGEST_KEYSTORE).read_to_end(&mut json)?;
    let password = match env::var_os("PARLOR_KEYSTORE_PASSWORD") {
        Some(password) => password.to_string_lossy().into_owned(),
        None if io::stdin().is_terminal() => {
            rpassword::prompt_password("The keystore's password: ")?
        }
        None => bail!("there is no terminal to ask for its password; set PARLOR_KEYSTORE_PASSWORD"),
    };
    Ok(Key::from_keystore(&json, &password)?)
}

pub(super) struct Spender {
    wallet: Wallet,
    chain: u64,
    options: Spending,
    stays: bool,
}

impl Spender {
    pub(super) fn address(&self) -> Address {
        self.wallet.address()
    }

    pub(super) fn finality(&self) -> Finality {
        self.options.confirmations.map_or(Finality::of_chain(self.chain), Finality::after)
    }

    /// Waits for each block without limit, since a stake that is mined later must not go unattended.
    pub(super) fn stay(&mut self) {
        self.stays = true;
    }

    pub(super) async fn act(
        &self,
        contract: &Contract,
        action: Action,
        purpose: &str,
    ) -> anyhow::Result<Receipt> {
        let mut purpose = format!("{purpose}\n  Contract  {}", contract.address());
        if !contract.has_our_code().await? {
            purpose = format!("{FOREIGN_CODE}\n{purpose}");
        }
        self.spend(contract.request(action), &purpose).await
    }

    /// Shows what the request costs, asks, and sends it.
    pub(super) async fn spend(&self, request: Request, purpose: &str) -> anyhow::Result<Receipt> {
        let payment = match self.options.replace {
            true => self.wallet.prepare_replacement(request).await,
            false => self.wallet.prepare(request).await,
        };
        let payment = payment.map_err(|error| match error {
            Error::EarlierUnconfirmed(_) => anyhow!("{error}; wait for it, or add --replace"),
            error => error.into(),
        })?;
        let (value, gas) = (payment.value(), payment.most_gas_cost());
        self.confirm(purpose, &format!("{value} ether, and at most {gas} for gas"))?;
        let patience = if self.stays { Duration::MAX } else { self.options.wait };
        Ok(payment.send_final(patience, self.finality()).await?)
    }

    /// Sends a request that has been agreed to already, and waits for its block at most `patience`.
    pub(super) async fn spend_agreed(
        &self,
        request: Request,
        may_replace: bool,
        patience: Duration,
    ) -> Result<Receipt, Error> {
        let payment = match self.wallet.prepare(request.clone()).await {
            Err(Error::EarlierUnconfirmed(_)) if may_replace || self.options.replace => {
                self.wallet.prepare_replacement(request).await
            }
            payment => payment,
        };
        payment?.send(patience.min(self.options.wait)).await
    }

    pub(super) fn confirm(&self, purpose: &str, amount: &str) -> anyhow::Result<()> {
        let (chain, account) = (super::report::chain(self.chain), self.address());
        anstream::eprintln!(
            "{purpose}\n  Chain     {chain}\n  Account   {account}\n  Amount    {amount}"
        );
        if self.options.yes {
            return Ok(());
        }
        anstream::eprint!("Go ahead? [y/N] ");
        let mut answer = Vec::new();
        io::stdin().lock().take(100).read_until(b'\n', &mut answer)?;
        match answer.trim_ascii().to_ascii_lowercase().as_slice() {
            b"y" | b"yes" => Ok(()),
            _ if answer.is_empty() => {
                bail!("nothing was sent, since nobody answered; --yes skips the question")
            }
            _ => bail!("nothing was sent"),
        }
    }
}
