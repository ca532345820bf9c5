use anyhow::Context;
use parlor_stake::{Address, Contract, Ether, Game, Phase};
use serde_json::{Value, json};

use super::options::Venue;
use super::{listing, report};
use crate::address::address;

/// Show the terms and the live games, or one address's game and credit; it needs no key
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor stake status
  parlor stake status 0x70997970C51812dc3A010C7d01b50e0d17dc79C8 --json")]
pub(super) struct Status {
    /// The address that created the game
    #[arg(value_parser = address())]
    creator: Option<Address>,
    #[command(flatten)]
    venue: Venue,
}

impl Status {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let contract = self.venue.open().await?;
        let has_our_code = contract.has_our_code().await?;
        if !has_our_code {
            anstream::eprintln!("{}", report::FOREIGN_CODE);
        }
        let (mut json, text) = match self.creator {
            Some(creator) => one(&contract, creator).await?,
            None => all(&contract).await?,
        };
        json["our_code"] = has_our_code.into();
        report::print(self.venue.chain.json, &json, &text)
    }
}

async fn one(contract: &Contract, creator: Address) -> anyhow::Result<(Value, String)> {
    let (game, credit) = (contract.game(creator, None).await?, contract.credit(creator).await?);
    let now = contract.node().now().await?;
    let is_late =
        |game: &Game| matches!(game.phase, Phase::Playing { deadline, .. } if now > deadline);
    let claimable = game.as_ref().is_some_and(is_late);
    let mut text = match &game {
        Some(game) => report::game(game, &contract.terms()),
        None => format!("{creator} has created no game.\n"),
    };
    if claimable {
        text += &format!("That time is up: `parlor stake claim {creator}` ends the game.\n");
    }
    if credit > Ether::ZERO {
        text += &format!("{creator} has a credit of {credit} ether to withdraw.\n");
    }
    let game = game.as_ref().map(report::game_json);
    Ok((json!({"game": game, "claimable": claimable, "credit": credit.to_string()}), text))
}

async fn all(contract: &Contract) -> anyhow::Result<(Value, String)> {
    let (terms, chain, fees) = (contract.terms(), contract.node().chain(), contract.fees().await?);
    let games = listing::live_games(contract).await.context("cannot list the games")?;
    let mut text = format!(
        "Contract {} on chain {}\nIts owner, {}, has {fees} ether of fees to withdraw.\nThe stake is {} ether. {}\n\n",
        contract.address(),
        report::chain(chain),
        terms.owner,
        terms.stake,
        report::terms(&terms)
    );
    text.extend(
        games.iter().map(|game| format!("{}  {}\n", game.creator, report::standing(game, &terms))),
    );
    if games.is_empty() {
        text += "No game is open or in play. `parlor stake create` opens one.";
    }
    let json = json!({
        "chain": chain,
        "contract": contract.address().to_string(),
        "owner": terms.owner.to_string(),
        "stake": terms.stake.to_string(),
        "fee": terms.fee.to_string(),
        "move_timeout_s": terms.move_timeout.as_secs(),
        "fees": fees.to_string(),
        "games": games.iter().map(report::game_json).collect::<Vec<_>>(),
    });
    Ok((json, text))
}
