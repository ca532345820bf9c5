//! A PLAYER takes a staked game to its end.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use parlor_bots::{Options, Outcome, Player};
use parlor_rules::{Ruleset, Seat};
use parlor_stake::{Action, Address, Contract, Error, Game, Phase, Sight, Watch};
use serde_json::json;

use super::report;
use super::spender::Spender;
use crate::workbench::SinglePlayer;

/// A transaction is waited for this share of the time left, so that there is time to outbid it.
const TRIES_IN_THE_TIME_LEFT: u32 = 3;

#[derive(clap::Args)]
pub(super) struct Unattended {
    /// Let this PLAYER make your moves, and claim the win if the opponent falls silent
    #[arg(long, value_name = "PLAYER")]
    player: Option<SinglePlayer>,
    /// The PLAYER's time to think about each move
    #[arg(long, default_value = "5s", value_name = "TIME", value_parser = humantime::parse_duration)]
    move_time: Duration,
}

impl Unattended {
    /// Call it before paying, so that a wrong command costs nothing.
    pub(super) fn start(&self) -> anyhow::Result<Option<Bot>> {
        let Some(chosen) = &self.player else { return Ok(None) };
        let mut options = Options::default();
        options.seed = rand::random();
        let player = chosen.prepare(Ruleset::TicTacToe.into())?.start(
            Ruleset::TicTacToe.into(),
            &options,
            0,
        )?;
        Ok(Some(Bot {
            player,
            name: chosen.nickname.clone(),
            move_time: self.move_time,
            choices: HashMap::new(),
            told: Vec::new(),
            is_stuck: false,
            has_sent: false,
        }))
    }

    /// What a PLAYER adds to the question.
    pub(super) fn clause(&self) -> String {
        let clause = |chosen: &SinglePlayer| {
            format!(", and let {} play it, paying gas for each move", chosen.nickname)
        };
        self.player.as_ref().map(clause).unwrap_or_default()
    }
}

pub(super) struct Bot {
    player: Player,
    name: String,
    move_time: Duration,
    /// The cell chosen after each list of cells, so that a move sent again is the same move.
    choices: HashMap<Vec<u8>, u8>,
    /// The game as far as the player knows it.
    told: Vec<u8>,
    /// Our last transaction was not confirmed in time.
    is_stuck: bool,
    has_sent: bool,
}

/// Pays the stake for the game of `creator`, and has the bot, if there is one, play it.
pub(super) async fn enter(
    bot: Option<Bot>,
    as_json: bool,
    contract: &Contract,
    mut spender: Spender,
    creator: Address,
    action: Action,
    purpose: &str,
) -> anyhow::Result<()> {
    let Some(bot) = bot else {
        let receipt = spender.act(contract, action, purpose).await?;
        return report::outcome(as_json, contract, creator, &receipt).await;
    };
    spender.stay();
    let receipt = spender.act(contract, action, purpose).await?;
    let watch = Watch::of_stake(contract, creator, &receipt, spender.finality());
    bot.play(as_json, contract, &spender, creator, watch).await
}

/// What to do after a step.
enum Next {
    LookNow,
    Pause,
}

impl Bot {
    /// Plays the game that `watch` follows, and prints its end.
    pub(super) async fn play(
        mut self,
        as_json: bool,
        contract: &Contract,
        spender: &Spender,
        creator: Address,
        mut watch: Watch<'_>,
    ) -> anyhow::Result<()> {
        let mut news = News::default();
        self.player.begin_game();
        let game = loop {
            let next = match watch.look().await {
                Ok(Sight::Ended(game)) => break game,
                Ok(Sight::Live(game)) => {
                    let standing = report::standing(&game, &contract.terms());
                    news.tell(format!("Game {creator}, move {}. {standing}", game.cells.len() + 1));
                    self.step(contract, spender, &mut watch, &game).await
                }
                Ok(Sight::Ending(_)) => {
                    let blocks = spender.finality().confirmations();
                    news.tell(format!("The game has ended; waiting for {blocks} confirmations."));
                    Ok(Next::Pause)
                }
                Ok(_) => {
                    news.tell("The chain has reorganised; waiting for the game to return.".into());
                    Ok(Next::Pause)
                }
                Err(error @ (Error::Failed(_) | Error::Replaced(_))) => {
                    bail!("after a reorganisation your stake was not paid: {error}")
                }
                Err(error) => Err(error.into()),
            };
            match next {
                Ok(Next::LookNow) => continue,
                Ok(Next::Pause) => {}
                // Giving up would lose the stake, and the next look may find the trouble gone.
                Err(error) if is_passing(&error) => news.warn(format!("{error}; still trying")),
                Err(error) => {
                    return Err(error.context(format!("the game of {creator} is unfinished")));
                }
            }
            watch.pause().await;
        };
        if let (Phase::Over(result), Some(seat)) = (&game.phase, game.seat_of(spender.address())) {
            self.player.end_game(&game.position, seat, result);
            self.player.end_match(outcome(result.winner, seat));
        }
        let json = json!({"game": report::game_json(&game)});
        report::print(as_json, &json, &report::game(&game, &contract.terms()))
    }

    /// Moves or claims, if either is due.
    async fn step(
        &mut self,
        contract: &Contract,
        spender: &Spender,
        watch: &mut Watch<'_>,
        game: &Game,
    ) -> anyhow::Result<Next> {
        let Phase::Playing { turn, .. } = game.phase else { return Ok(Next::Pause) };
        let creator = game.creator;
        let is_own_turn = game.player(turn) == Some(spender.address());
        let left = watch.seconds_left(game).await?.map(Duration::from_secs);
        let action = match (is_own_turn, left) {
            (true, Some(left)) => Action::Play { creator, cell: self.choose(game, left)? },
            (true, None) => bail!("your time has run out, and the opponent can claim the win"),
            (false, Some(_)) => return Ok(Next::Pause),
            (false, None) => Action::Claim(creator),
        };

        // A reorganisation can put an earlier move of ours back among the waiting, at its old price.
        let is_pressed = left.is_some_and(|left| left < contract.terms().move_timeout / 2);
        let may_replace = self.is_stuck || (is_pressed && self.has_sent);
        let patience = left.map_or(Duration::MAX, |left| left / TRIES_IN_THE_TIME_LEFT);
        let sent = spender.spend_agreed(contract.request(action), may_replace, patience).await;
        self.is_stuck =
            matches!(sent, Err(Error::Unconfirmed(_))) || (self.is_stuck && sent.is_err());
        sent?;
        self.has_sent = true;
        Ok(Next::LookNow)
    }

    fn choose(&mut self, game: &Game, left: Duration) -> anyhow::Result<u8> {
        if let Some(&cell) = self.choices.get(&game.cells) {
            return Ok(cell);
        }
        if !game.cells.starts_with(&self.told) {
            // After a reorganisation the opponent has chosen otherwise.
            self.player.begin_game();
        }
        // The other half is for the transaction to reach a block.
        let time = self.move_time.min(left.max(Duration::from_secs(1)) / 2);
        let reply = self.player.choose(&game.position, time).map_err(|fault| {
            let (name, creator) = (&self.name, game.creator);
            anyhow!("{name} {fault}\nYour clock is running. Go on with `parlor stake play {creator}` and a CELL or a --player.")
        })?;
        let cell = Game::cell_of(&reply.text).context("the player's move is no cell")?;
        self.choices.insert(game.cells.clone(), cell);
        self.told = [game.cells.as_slice(), &[cell]].concat();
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
