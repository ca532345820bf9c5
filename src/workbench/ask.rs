use anyhow::{Context, anyhow, ensure};
use parlor_bots::{Player, Reply, printable};
use parlor_rules::{Position, Seat};
use serde_json::json;

use super::field::{Isolation, SinglePlayer};
use super::options::Clock;
use crate::games::file::{Game, GameFile};
use crate::games::{print, print_json};
use parlor_text::board;

/// Put one turn of a recorded game to a bot again, with its logging shown
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor ask games.jsonl bot.py --game 3                # where it forfeited
  parlor ask games.jsonl bot.py --game 3 --ply 20       # after 20 moves
  parlor ask games.jsonl house:hard --game 3 --ply 20   # a second opinion")]
pub(crate) struct Ask {
    #[command(flatten)]
    file: GameFile,
    /// house:LEVEL, an entry or a command, with an optional socialgorithm: or codingame: before it
    player: SinglePlayer,
    /// The turn after this many moves and chance entries [default: the game's last turn]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    #[command(flatten)]
    clock: Clock,
    /// Print the input and the answer as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    isolation: Isolation,
}

impl Ask {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let game = self.file.read_one()?;
        let contestant = self.player.prepare_in(game.record.rules()?, &self.isolation)?;
        let name = &contestant.name;
        let (position, seat) = self.turn(&game)?;
        let (ply, recorded) = (position.ply(), game.record.moves.get(position.ply()));
        if !self.json {
            let picture = board::draw(&position, &game.names());
            print(format_args!("{}, ply {ply}\n\n{picture}\n", game.heading()))?;
        }

        let mut options = self.clock.options();
        options.show_stderr = true;
        options.seed = game.record.shuffle_seed.unwrap_or(0).into();
        let mut player = contestant.start(position.rules(), &options, 0)?;
        player.begin_game();
        if !contestant.takes_openings() {
            self.lead_up_to(&game, &position, seat, name, &mut player)?;
        }
        let answer = player.choose(&position, self.clock.move_time);
        let input = player.last_input();
        // Its last logging comes out before our verdict.
        drop(player);

        if self.json {
            let (text, fault) =
                (answer.as_ref().ok().map(|reply| &reply.text), answer.as_ref().err());
            print_json(&json!({
                "ply": ply, "seat": seat, "input": input, "move": text, "recorded": recorded, "fault": fault,
            }))?;
        } else if let Ok(Reply { text, elapsed, includes_startup, .. }) = &answer {
            let input = input.map(|input| format!("Input:\n{}\n\n", printable(&input)));
            let start = if *includes_startup { ", its start included" } else { "" };
            let recorded = recorded.map_or("no move", String::as_str);
            print(format_args!(
                "{}{name} answered {text} in {elapsed:.1?}{start}. The record has {recorded}.\n",
                input.unwrap_or_default(),
            ))?;
        }
        answer.map(drop).map_err(|fault| anyhow!("{name} {fault}"))
    }

    fn turn(&self, game: &Game) -> anyhow::Result<(Position, Seat)> {
        let last = game.record.position()?;
        let last_turn = match last.turn().seat() {
            Some(_) => Some(last.ply()),
            None => (0..last.ply()).rfind(|&ply| last.mover(ply).is_some()),
        };
        let ply = self.ply.or(last_turn).context("no seat had a turn in this game")?;
        let position = game.position_at(ply)?;
        let seat = position.turn().seat().with_context(|| {
            format!("no seat is to move at ply {ply}; `parlor replay` lists the plies of a game")
        })?;
        Ok((position, seat))
    }

    /// A program that keeps its own board can reach a position only by playing its way there.
    fn lead_up_to(
        &self,
        game: &Game,
        goal: &Position,
        seat: Seat,
        name: &str,
        player: &mut Player,
    ) -> anyhow::Result<()> {
        for ply in (0..goal.ply()).filter(|&ply| goal.mover(ply) == Some(seat)) {
            let reply = player.choose(&game.position_at(ply)?, self.clock.move_time);
            let reply =
                reply.map_err(|fault| anyhow!("on the way, at ply {ply}, {name} {fault}"))?;
            ensure!(
                reply.text == goal.moves()[ply],
                "{name} played {} at ply {ply}, where the record has {}. It keeps its own board, so \
                 it can reach ply {} only by repeating its moves; give it a fixed random seed",
                reply.text,
                goal.moves()[ply],
                goal.ply(),
            );
        }
        Ok(())
    }
}
