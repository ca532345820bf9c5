//! A game with no server.

use parlor_bots::{Options, Player, printable, unique_names};
use parlor_contest::Referee;
use parlor_engine::{House, Level};
use parlor_rules::{Audience, Position, Reason, Rules, Seat};
use tokio::runtime::Runtime;

use super::input::{Keyboard, Wish};
use super::{Play, THOUGHT, narrate, say, show, show_end};
use crate::games::usage;
use crate::online::{exit_when_asked, verdict};

/// Whoever takes the other seats.
struct Opponents {
    /// By seat, with none in ours.
    players: Vec<Option<Player>>,
    /// By seat, with ours.
    names: Vec<String>,
    own: Seat,
    move_time: std::time::Duration,
}

impl Opponents {
    /// The smallest table, or one of two if an opponent is named.
    fn seat(play: &Play, rules: Rules) -> anyhow::Result<Opponents> {
        let seats = (*rules.seats().start()).max(1 + u8::from(play.vs.is_some()));
        Position::start(rules, seats).map_err(usage)?;
        let opponent = play.vs.clone().map_or_else(|| "house:medium".parse(), Ok)?;
        let contestant = opponent.prepare(rules)?;
        let own = Seat(u8::from(play.second && seats > 1));
        let start = |seat| {
            let mut options = Options::default();
            options.seed = rand::random();
            options.show_stderr = true;
            (Seat(seat) != own).then(|| contestant.start(rules, &options, 0)).transpose()
        };
        let own_name = printable(play.identity.name.as_deref().unwrap_or("You"));
        let name = |seat| if Seat(seat) == own { &own_name } else { &opponent.nickname };
        Ok(Opponents {
            players: (0..seats).map(start).collect::<anyhow::Result<_>>()?,
            names: unique_names((0..seats).map(name)),
            own,
            move_time: if contestant.protocol().is_none() {
                play.move_time.min(THOUGHT)
            } else {
                play.move_time
            },
        })
    }
}

pub(super) fn play(
    play: &Play,
    rules: Rules,
    opening: &[String],
    runtime: &Runtime,
) -> anyhow::Result<()> {
    exit_when_asked(runtime, async {})?;
    let Opponents { mut players, names, own, move_time } = Opponents::seat(play, rules)?;
    let audience = Audience::Seat(own);
    let mut referee = Referee::new(Position::after(rules, names.len() as u8, opening)?);
    let mut keyboard = (!play.auto).then(Keyboard::new);
    let mut house = House::new(Level::Hard, rand::random());
    let mut told = 0;
    players.iter_mut().flatten().for_each(Player::begin_game);
    loop {
        referee.roll(&mut rand::rng());
        let position = referee.position().clone();
        narrate(&position, &referee.view_for(audience).moves, told, &names)?;
        told = position.ply();
        if let Some(result) = referee.result() {
            for (seat, player) in (0..).map(Seat).zip(&mut players) {
                player.iter_mut().for_each(|player| player.end_game(&position, seat, result));
            }
            let verdict = verdict::of_game(&position, result, &names);
            return Ok(show_end(audience, &position, &names, &verdict)?);
        }
        let mover = referee.mover().unwrap_or(own);
        match (&mut players[mover.index()], &mut keyboard) {
            (Some(opponent), _) if !referee.has_left(mover) => match opponent
                .choose(&position, move_time)
            {
                Ok(reply) => referee.enter(&reply.text)?,
                Err(fault) => {
                    let hint = fault.hint.unwrap_or_default();
                    say(&printable(&format!("{} {} {hint}", names[mover.index()], fault.message)))?;
                    referee.forfeit(mover, fault.reason);
                }
            },
            (None, Some(keyboard)) if !referee.has_left(own) => {
                show(audience, &position, &names)?;
                match runtime.block_on(keyboard.ask(&position))? {
                    Wish::Move(text) => referee.enter(&text)?,
                    Wish::Resign => referee.forfeit(own, Reason::Resign),
                    Wish::Quit => return Ok(()),
                }
            }
            _ => referee.enter(&house.choose(&position, THOUGHT).unwrap_or_default())?,
        }
    }
}
