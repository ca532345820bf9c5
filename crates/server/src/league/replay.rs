//! Playing a runner's game through, so that only a result which follows from its moves is counted.

use parlor_api::{PlayedForfeit, PlayedGame};
use parlor_contest::Referee;
use parlor_rules::{GameResult, Position, Reason, Record, Rules, Turn};

/// A game as the server has found it to be.
pub(super) struct Replayed {
    /// With no names, and nothing that a bot said.
    pub(super) record: Record,
    pub(super) result: GameResult,
    /// By seat, in a game that has points and was played out.
    pub(super) scores: Option<Vec<u32>>,
}

/// An error says what is wrong with it.
pub(super) fn replay(rules: Rules, seats: u8, game: &PlayedGame) -> Result<Replayed, String> {
    let sent = &game.record;
    if sent.rules().ok() != Some(rules) || sent.players.len() != usize::from(seats) {
        return Err("it is of another ruleset, or has other seats".into());
    }
    let mut referee =
        Referee::new(Position::start(rules, seats).map_err(|cause| cause.to_string())?);
    let mut forfeits = game.forfeits.iter();
    for (ply, text) in sent.moves.iter().enumerate() {
        // At a larger table the others play on, and the moves of whoever has forfeited are made for them.
        let is_automatic = sent.automatic.contains(&ply);
        if is_automatic && referee.mover().is_some_and(|seat| !referee.has_left(seat)) {
            let forfeit =
                forfeits.next().ok_or("a move is made for a player who has not forfeited")?;
            check_forfeit(&referee, forfeit)?;
            referee.forfeit(forfeit.seat, forfeit.reason);
        }
        let outcome = if is_automatic { referee.play_automatic(text) } else { referee.enter(text) };
        outcome.map_err(|cause| format!("at ply {ply}: {cause}"))?;
    }
    match forfeits.as_slice() {
        [] => {}
        [last] => {
            check_forfeit(&referee, last)?;
            referee.forfeit(last.seat, last.reason);
        }
        [last, heirs] if referee.unmoved_heir(last.seat) == Some(heirs.seat) => {
            check_forfeit(&referee, last)?;
            referee.forfeit_pending_an_answer(last.seat, last.reason);
            referee.forfeit(heirs.seat, heirs.reason);
        }
        _ => return Err("it has forfeits that its moves leave no room for".into()),
    }
    let result = referee.result().filter(|&result| sent.result.as_ref() == Some(result));
    let result = result.ok_or("its result does not follow from its moves")?.clone();

    let position = referee.position();
    let mut record = referee.record(vec![String::new(); seats.into()]);
    record.times_ms = sent.times_ms.clone().filter(|times| times.len() == sent.moves.len());
    record.opening_plies = sent.opening_plies.filter(|&plies| plies <= sent.moves.len());
    record.shuffle_seed = sent.shuffle_seed;
    Ok(Replayed {
        record,
        result,
        scores: position.scores().filter(|_| position.turn() == Turn::Over),
    })
}

fn check_forfeit(referee: &Referee, forfeit: &PlayedForfeit) -> Result<(), String> {
    let is_a_fault = [Reason::Time, Reason::Illegal, Reason::Crash].contains(&forfeit.reason);
    if referee.mover() != Some(forfeit.seat) || !is_a_fault {
        return Err("a player forfeits who is not to move, or for no fault".into());
    }
    Ok(())
}
