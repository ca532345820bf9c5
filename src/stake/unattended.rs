//! A PLAYER takes a staked game to its end.

use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use parlor_bots::{Options, Outcome, Player, PlayerSpec};
use parlor_rules::{Ruleset, Seat};
use parlor_stake::{Action, Address, Contract, Error, Game, Phase};
use serde_json::json;

use super::report;
use super::spender::Spender;

const PAUSE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub(super) struct Unattended {
    /// Let this PLAYER make your moves, and claim the win if the opponent falls silent
    #[arg(long, value_name = "PLAYER")]
    player: Option<PlayerSpec>,
    /// The PLAYER's time to think about each move
    #[arg(long, default_value = "5s", value_name = "TIME", value_parser = humantime::parse_duration)]
    move_time: Duration,
}

impl Unattended {
    /// Call it before paying, so that a wrong command costs nothing.
    pub(super) fn start(&self) -> anyhow::Result<Option<Bot>> {
        let Some(spec) = &self.player else { return Ok(None) };
        let mut options = Options::default();
        options.seed = rand::random();
        let player = Player::start(spec, Ruleset::TicTacToe, &options)?;
        let (name, move_time) = (spec.short_name(), self.move_time);
        Ok(Some(Bot { player, name, move_time, choice: None, is_stuck: false }))
    }

    /// What a PLAYER adds to the question.
    pub(super) fn clause(&self) -> String {
        let clause = |spec: &PlayerSpec| {
            format!(", and let {} play it, paying gas for each move", spec.short_name())
        };
        self.player.as_ref().map(clause).unwrap_or_default()
    }
}

pub(super) struct Bot {
    player: Player,
    name: String,
    move_time: Duration,
    /// A ply and its cell, kept so that a move sent again is the same move.
    choice: Option<(usize, u8)>,
    /// Our last transaction was not confirmed in time.
    is_stuck: bool,
}

/// One game, followed from block to block.
struct Watch<'a> {
    contract: &'a Contract,
    creator: Address,
    /// The last block in which the game was seen live.
    block: u64,
}

impl Watch<'_> {
    async fn look(&mut self) -> Result<Option<Game>, Error> {
        let height = self.contract.node().height().await?.max(self.block);
        // Storage alone will not do: the creator's next game may have replaced this one.
        let ending =
            self.contract.ending(self.creator, self.block.saturating_add(1), height).await?;
        if ending.is_some() {
            return Ok(ending);
        }
        let game = self.contract.game(self.creator, Some(height)).await?;
        self.block = height;
        Ok(game)
    }
}

impl Bot {
    /// Plays the game that `creator` had in `block`, and prints its end.
    pub(super) async fn play(
        mut self,
        as_json: bool,
        contract: &Contract,
        spender: &Spender,
        creator: Address,
        block: u64,
    ) -> anyhow::Result<()> {
        let mut watch = Watch { contract, creator, block };
        let mut news = News::default();
        self.player.begin_game();
        let game = loop {
            let step = match watch.look().await {
                Ok(Some(game)) if !game.is_live() => break game,
                Ok(Some(game)) => {
                    news.tell(format!(
                        "Game {creator}, move {}. {}",
                        game.cells.len() + 1,
                        report::standing(&game, &contract.terms())
                    ));
                    self.step(contract, spender, &game).await
                }
                Ok(None) => bail!("the chain no longer has the game of {creator}"),
                Err(error) => Err(error.into()),
            };
            match step {
                Ok(true) => continue,
                Ok(false) => {}
                // Giving up would lose the stake, and the next look may find the trouble gone.
                Err(error) if is_passing(&error) => news.warn(format!("{error}; still trying")),
                Err(error) => {
                    return Err(error.context(format!("the game of {creator} is unfinished")));
                }
            }
            tokio::time::sleep(PAUSE).await;
        };
        if let (Phase::Over(result), Some(seat)) = (&game.phase, game.seat_of(spender.address())) {
            self.player.end_game(&game.position, seat, result);
            self.player.end_match(outcome(result.winner, seat));
        }
        let json = json!({"game": report::game_json(&game)});
        report::print(as_json, &json, &report::game(&game, &contract.terms()))
    }

    /// Moves or claims, if either is due, and says whether it did.
    async fn step(
        &mut self,
        contract: &Contract,
        spender: &Spender,
        game: &Game,
    ) -> anyhow::Result<bool> {
        let Phase::Playing { turn, deadline } = game.phase else { return Ok(false) };
        let seat = game.seat_of(spender.address()).context("the chain no longer has you in it")?;
        let (creator, left) = (game.creator, deadline.checked_sub(contract.node().now().await?));
        let action = match (turn == seat, left) {
            (true, Some(left)) => Action::Play { creator, cell: self.choose(game, left)? },
            (true, None) => bail!("your time has run out, and the opponent can claim the win"),
            (false, Some(_)) => return Ok(false),
            (false, None) => Action::Claim(creator),
        };
        let sent = spender.spend_agreed(contract.request(action), self.is_stuck).await;
        self.is_stuck =
            matches!(sent, Err(Error::Unconfirmed(_))) || (self.is_stuck && sent.is_err());
        Ok(sent.map(|_| true)?)
    }

    fn choose(&mut self, game: &Game, seconds_left: u64) -> anyhow::Result<u8> {
        let ply = game.cells.len();
        if let Some((_, cell)) = self.choice.filter(|&(chosen_at, _)| chosen_at == ply) {
            return Ok(cell);
        }
        // The other half is for the transaction to reach a block.
        let time = self.move_time.min(Duration::from_secs(seconds_left.max(1)) / 2);
        let reply = self.player.choose(&game.position, time).map_err(|fault| {
            let (name, creator) = (&self.name, game.creator);
            anyhow!("{name} {fault}\nYour clock is running. Go on with `parlor stake play {creator}` and a CELL or a --player.")
        })?;
        let cell = Game::cell_of(&reply.text).context("the player's move is no cell")?;
        self.choice = Some((ply, cell));
        Ok(cell)
    }
}

fn is_passing(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<Error>()
        .is_some_and(|error| !matches!(error, Error::TooLittleEther { .. }))
}

fn outcome(winner: Option<Seat>, seat: Seat) -> Outcome {
    winner.map_or(Outcome::Tie, |winner| if winner == seat { Outcome::Win } else { Outcome::Lose })
}

/// Progress on standard error, with no line said twice running.
#[derive(Default)]
struct News {
    told: String,
    warned: String,
}

impl News {
    fn tell(&mut self, line: String) {
        if line != self.told {
            anstream::eprintln!("{line}");
            (self.told, self.warned) = (line, String::new());
        }
    }

    fn warn(&mut self, line: String) {
        if line != self.warned {
            anstream::eprintln!("warning: {line}");
            self.warned = line;
        }
    }
}
