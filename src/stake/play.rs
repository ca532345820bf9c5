use anyhow::Context;
use clap::ArgGroup;
use parlor_stake::{Action, Address, Game, Watch};

use super::options::Venue;
use super::report;
use super::spender::Spending;
use super::unattended::Unattended;
use crate::address::address;

/// Make one move, or let a PLAYER finish your game
#[derive(clap::Args)]
#[command(group = ArgGroup::new("mover").args(["cell", "player"]).required(true))]
#[command(after_help = "Examples:
  parlor stake play 0x70997970C51812dc3A010C7d01b50e0d17dc79C8 4
  parlor stake play 0x70997970C51812dc3A010C7d01b50e0d17dc79C8 --player house:hard")]
pub(super) struct Play {
    /// The address that created the game
    #[arg(value_parser = address())]
    creator: Address,
    /// 0 to 8, row by row from the top left; or ROW,COLUMN from 0
    #[arg(value_parser = cell)]
    cell: Option<u8>,
    #[command(flatten)]
    unattended: Unattended,
    #[command(flatten)]
    venue: Venue,
    #[command(flatten)]
    spending: Spending,
}

fn cell(text: &str) -> Result<u8, &'static str> {
    let number = text.trim().parse().ok().filter(|&cell| cell < 9);
    number
        .or_else(|| Game::cell_of(text))
        .ok_or("write a cell from 0 to 8, or a row and a column such as 1,2")
}

impl Play {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let (contract, json, creator) =
            (self.venue.open().await?, self.venue.chain.json, self.creator);
        let spender = self.spending.unlock(contract.node())?;
        if let Some(cell) = self.cell {
            let purpose = format!("Mark cell {cell} in the game of {creator}.");
            let receipt = spender.act(&contract, Action::Play { creator, cell }, &purpose).await?;
            return report::outcome(json, &contract, creator, &receipt).await;
        }
        let watch =
            Watch::of_live_game(&contract, creator, spender.address(), spender.finality()).await?;
        let bot = self.unattended.start()?.context("name a CELL or a --player")?;
        let purpose = format!("Finish the game of {creator}{}.", self.unattended.clause());
        spender.confirm(&purpose, "0 ether, and the gas of each move")?;
        bot.play(json, &contract, &spender, creator, watch).await
    }
}
