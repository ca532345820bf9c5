//! A game with no server.

use parlor_bots::{Options, Player, PlayerSpec, printable};
use parlor_contest::Referee;
use parlor_engine::{House, Level};
use parlor_rules::{Position, Reason, Seat};
use tokio::runtime::Runtime;

use super::input::{Keyboard, Wish};
use super::{Play, THOUGHT, narrate, say, show};
use crate::online::{exit_when_asked, verdict};

pub(super) fn play(play: &Play, opening: &[String], runtime: &Runtime) -> anyhow::Result<()> {
    exit_when_asked(runtime, async {})?;
    let spec: Option<PlayerSpec> = match &play.vs {
        None if play.ruleset.seats().contains(&1) => None,
        None => Some("house:medium".parse()?),
        given => given.clone(),
    };
    let mut options = Options::default();
    (options.seed, options.show_stderr) = (rand::random(), true);
    let mut opponent =
        spec.as_ref().map(|spec| Player::start(spec, play.ruleset, &options)).transpose()?;
    let time = if spec.as_ref().is_some_and(|spec| spec.level().is_some()) {
        play.move_time.min(THOUGHT)
    } else {
        play.move_time
    };
    let own = Seat(u8::from(play.second && opponent.is_some()));
    let mut names: Vec<String> = spec.iter().map(|spec| printable(&spec.short_name())).collect();
    names.insert(own.index(), printable(play.identity.name.as_deref().unwrap_or("You")));

    let mut referee = Referee::new(Position::from_moves(play.ruleset, names.len() as u8, opening)?);
    let (mut keyboard, mut house, mut told) =
        ((!play.auto).then(Keyboard::new), House::new(Level::Hard, rand::random()), 0);
    opponent.iter_mut().for_each(Player::begin_game);
    loop {
        referee.roll(&mut rand::rng());
        let position = referee.position().clone();
        narrate(&position, std::mem::replace(&mut told, position.ply()), &names)?;
        if let Some(result) = referee.result() {
            opponent
                .iter_mut()
                .for_each(|opponent| opponent.end_game(&position, own.other(), result));
            show(&position, &names)?;
            return Ok(say(&verdict::of_game(&position, result, &names))?);
        }
        match (opponent.as_mut().filter(|_| referee.mover() != Some(own)), &mut keyboard) {
            (Some(opponent), _) => match opponent.choose(&position, time) {
                Ok(reply) => referee.enter(&reply.text)?,
                Err(fault) => {
                    say(&printable(&format!(
                        "{} {} {}",
                        names[own.other().index()],
                        fault.message,
                        fault.hint.unwrap_or_default()
                    )))?;
                    referee.forfeit(own.other(), fault.reason);
                }
            },
            (None, None) => referee.enter(&house.choose(&position, THOUGHT).unwrap_or_default())?,
            (None, Some(keyboard)) => {
                show(&position, &names)?;
                match runtime.block_on(keyboard.ask(&position))? {
                    Wish::Move(text) => referee.enter(&text)?,
                    Wish::Resign => referee.forfeit(own, Reason::Resign),
                    Wish::Quit => return Ok(()),
                }
            }
        }
    }
}
