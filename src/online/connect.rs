use std::io::Write;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::bail;
use parlor_api::{Code, Game, GameId, Kind, MatchProgress, NewForfeit, Unseated};
use parlor_bots::{Fault, Options, Outcome, Player, TotalClock, printable};
use parlor_client::{Event, Seat, UnknownGame};
use parlor_contest::Decision;
use parlor_rules::Reason;
use tokio::runtime::Runtime;

use super::seating::{BotCopy, Identity, Seated};
use super::{DEFAULT_SERVER, STOPPING, note, verdict};
use crate::games::scripts;
use crate::workbench::SinglePlayer;

/// The server keeps the clock. This only decides when a program is taken to hang, and restarted.
const GRACE: Duration = Duration::from_secs(3);
/// What a program is told when it sits in a seat that has no clock.
const TIME_WITHOUT_A_CLOCK: Duration = Duration::from_secs(1);

/// Seat a bot in a lobby
#[derive(clap::Args)]
#[command(
    after_help = "It waits for the server, comes back to the same seat after any interruption, and plays until the lobby is finished.

Examples:
  parlor connect kitten-sky-lamp \"python3 bot.py\"
  parlor connect kitten-sky-lamp bot.py --server http://192.168.1.20:3141
  parlor connect kitten-sky-lamp \"socialgorithm:node player.js\" --name Rooks"
)]
pub(crate) struct Connect {
    /// The lobby's three words
    #[arg(value_parser = super::code)]
    code: Code,
    /// house:LEVEL, an entry or a command, with an optional socialgorithm: or codingame: before it
    player: SinglePlayer,
    /// The server's address
    #[arg(long, env = "PARLOR_SERVER", default_value = DEFAULT_SERVER, value_name = "URL")]
    server: String,
    #[command(flatten)]
    identity: Identity,
}

impl Connect {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let (runtime, client) = (super::runtime()?, super::client(&self.server)?);
        super::exit_when_asked(&runtime, async {})?;
        let lobby = runtime.block_on(client.lobby(self.code.slug()))?;
        let ruleset =
            runtime.block_on(scripts::fetch(&client, lobby.ruleset, lobby.script.as_ref()))?;
        let contestant = self.player.prepare(ruleset)?;
        // A guest's token never leaves this machine, where its own file is locked.
        let token = self.identity.token.as_ref();
        let copy = token.map(|token| BotCopy::claim(&client, &self.code, token)).transpose()?;
        let mut options = Options::default();
        (options.seed, options.grace, options.show_stderr) = (rand::random(), GRACE, true);
        let player = contestant.start(ruleset, &options, 0)?;
        let seated = runtime.block_on(self.identity.join(
            &client,
            &self.code,
            Kind::Bot,
            &self.player.nickname,
            contestant.takes_openings(),
        ))?;
        let mut seat = runtime.block_on(async {
            let lobby = seated.lobby.id.clone();
            match &copy {
                Some(copy) => seated.client.sit_alone(lobby, copy.holder.clone()),
                None => seated.client.sit(lobby),
            }
        });
        let name = seated
            .lobby
            .players
            .iter()
            .find(|member| member.player.id == seated.player)
            .map_or("", |member| &member.player.name);
        say(&format!(
            "Joined \"{}\" as {name}, to play {}. Watch at {}",
            self.code,
            ruleset.title(),
            seated.lobby.watch_url
        ));

        let mut runner = Runner {
            runtime: &runtime,
            seated: &seated,
            player,
            game: None,
            answered: None,
            unknown_game: None,
        };
        loop {
            match runtime.block_on(seat.next())? {
                Event::Game(game) => runner.follow(&game, &seat)?,
                Event::UnknownGame(game) => runner.follow_unknown(&game),
                Event::Unseated(Unseated::Finished) => break,
                Event::Unseated(reason) => {
                    // A bot whose token has ended loses its seats too, and that is the real cause.
                    runtime.block_on(seated.client.me())?;
                    bail!(verdict::of_unseating(reason, "this bot"))
                }
                _ => {}
            }
        }
        say("The host has finished the lobby.");
        Ok(())
    }
}

fn total_clock(game: &Game, seat: parlor_rules::Seat) -> Option<TotalClock> {
    let remaining = *game.time_left_ms.as_ref()?.get(seat.index())?;
    let increment = game.clock?.increment_ms?;
    Some(TotalClock::new(Duration::from_millis(remaining), Duration::from_millis(increment)))
}

/// The games go on even if nobody reads this.
fn say(text: &str) {
    let _ = writeln!(std::io::stdout(), "{}", printable(text));
}

struct Runner<'a> {
    runtime: &'a Runtime,
    seated: &'a Seated,
    player: Player,
    /// The game that the program was last told of.
    game: Option<GameId>,
    answered: Option<usize>,
    /// The latest game that was said to be unplayable.
    unknown_game: Option<GameId>,
}

impl Runner<'_> {
    fn follow(&mut self, game: &Game, seat: &Seat) -> anyhow::Result<()> {
        let Some(index) = game.players.iter().position(|player| player.id == self.seated.player)
        else {
            return Ok(());
        };
        let own = parlor_rules::Seat(index as u8);
        let position = self.runtime.block_on(verdict::position(&self.seated.client, game))?;
        let is_current = self.game.as_ref() == Some(&game.id);
        if let Some(result) = &game.position.result {
            if is_current {
                self.player.end_game(&position, own, result);
            }
            let sentence = verdict::of_served_game(game, &position, result);
            self.conclude(&sentence, &game.players, &game.progress);
            return Ok(());
        }
        if !is_current {
            self.player.begin_game();
            (self.game, self.answered) = (Some(game.id.clone()), None);
        }
        let has_left = game.forfeits.iter().any(|forfeit| forfeit.seat == own);
        if game.position.turn == Some(own)
            && !has_left
            && self.answered.replace(position.ply()) != Some(position.ply())
        {
            let time = game
                .clock
                .map_or(TIME_WITHOUT_A_CLOCK, |clock| Duration::from_millis(clock.move_time_ms));
            self.player.set_clock(total_clock(game, own));
            match self.player.choose(&position, time) {
                Ok(reply) => seat.play(game, &reply.text),
                Err(fault) => self.report(game, &fault),
            }
        }
        Ok(())
    }

    fn follow_unknown(&mut self, game: &UnknownGame) {
        if self.unknown_game.as_ref() != Some(&game.id) {
            note(&verdict::cannot_play(game));
            self.unknown_game = Some(game.id.clone());
        }
        if let Some(result) = &game.result {
            let sentence =
                parlor_text::result::sentence(result, &verdict::names(&game.players), &[]);
            self.conclude(&sentence, &game.players, &game.progress);
        }
    }

    /// Tells how a game ended, and how its match did if that was the last game.
    fn conclude(
        &mut self,
        sentence: &str,
        players: &[parlor_api::Player],
        progress: &MatchProgress,
    ) {
        say(&format!("{}: {sentence}", verdict::heading(progress)));
        if progress.next.is_some() {
            return;
        }
        let outcome = match progress.winner.and_then(|seat| players.get(seat.index())) {
            Some(winner) if winner.id == self.seated.player => Outcome::Win,
            Some(_) => Outcome::Lose,
            None if progress.decision == Some(Decision::NoShow) => Outcome::Lose,
            None => Outcome::Tie,
        };
        self.player.end_match(outcome);
        say(&verdict::of_match(players, progress));
    }

    fn report(&self, game: &Game, fault: &Fault) {
        if STOPPING.load(Ordering::SeqCst) {
            return;
        }
        if fault.reason == Reason::Abandoned {
            return self.give_up(game, fault);
        }
        note(&format!("In game {} the bot {}", game.progress.number, fault.message));
        for (label, text) in [
            ("It was sent", &*fault.input),
            ("It printed", &fault.output),
            ("Hint", fault.hint.unwrap_or_default()),
        ] {
            if !text.is_empty() {
                note(&format!("  {label}: {}", text.trim_end()));
            }
        }
        if fault.reason != Reason::Time {
            // If this is refused, the game is over already.
            let forfeit = NewForfeit::new(fault.reason, Some(fault.message.clone()));
            let _ = self.runtime.block_on(self.seated.client.forfeit(&game.id, &forfeit));
        }
    }

    /// For a game that the program cannot be brought into, which is no fault of its own.
    fn give_up(&self, game: &Game, fault: &Fault) {
        let why = format!("was started in mid-game, and {}", fault.message);
        note(&format!("Giving up game {}: the bot {why}.", game.progress.number));
        // If this is refused, the game is over already or its clock will end it.
        let forfeit = NewForfeit::new(Reason::Abandoned, Some(why));
        let _ = self.runtime.block_on(self.seated.client.forfeit(&game.id, &forfeit));
    }
}
