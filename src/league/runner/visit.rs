//! Playing an entry's seat in a lobby, on the league's own clock.

use std::time::{Duration, Instant};

use anyhow::ensure;
use parlor_api::{GameId, Job, NewForfeit, Visit};
use parlor_bots::{CancelToken, Player};
use parlor_client::{Client, Event};
use parlor_rules::{Position, Reason, Seat};
use tokio::runtime::Runtime;
use tokio::time::timeout;

const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

/// Returns once the lobby is closed or has fallen idle.
pub(super) fn play(
    runtime: &Runtime,
    client: &Client,
    visit: &Visit,
    mut player: Player,
    job: &Job,
    lost: &CancelToken,
) -> anyhow::Result<()> {
    let client = client.with_token(visit.token.clone());
    let mut seat = runtime.block_on(async { client.sit(visit.lobby.clone()) });
    let mut current: Option<GameId> = None;
    let mut answered = None;
    let mut changed_at = Instant::now();
    while !lost.is_cancelled() && changed_at.elapsed() < Duration::from_millis(visit.idle_ms) {
        let game = match runtime.block_on(async { timeout(BETWEEN_LOOKS, seat.next()).await }) {
            Ok(Ok(Event::Game(game))) => game,
            Ok(Ok(Event::Unseated(_)) | Err(parlor_client::Error::Refused(_))) => break,
            Ok(Err(error)) => return Err(error.into()),
            _ => continue,
        };
        changed_at = Instant::now();
        let Some(own) = game.players.iter().position(|it| it.id == visit.player) else { continue };
        let own = Seat(own as u8);
        let position = Position::from_view(job.rules()?, game.players.len() as u8, &game.position)?;
        if let Some(result) = &game.position.result {
            if current.take_if(|id| *id == game.id).is_some() {
                player.end_game(&position, own, result);
            }
            continue;
        }
        if current.replace(game.id.clone()).as_ref() != Some(&game.id) {
            player.begin_game();
            answered = None;
        }
        let has_left = game.forfeits.iter().any(|forfeit| forfeit.seat == own);
        if game.position.turn != Some(own)
            || has_left
            || answered.replace(position.ply()) == Some(position.ply())
        {
            continue;
        }
        match player.choose(&position, Duration::from_millis(job.move_time_ms)) {
            Ok(reply) => seat.play(&game, &reply.text),
            Err(fault) => {
                ensure!(fault.reason != Reason::Abandoned, "the entry {}", fault.message);
                // Its own words could give its code away. Only the lobby's clock can call a flag.
                let (reason, detail) = match fault.reason {
                    Reason::Time => {
                        (Reason::Crash, Some("ran out of the league's time for a move".to_owned()))
                    }
                    reason => (reason, None),
                };
                // If this is refused, the game is over already.
                let _ =
                    runtime.block_on(client.forfeit(&game.id, &NewForfeit::new(reason, detail)));
            }
        }
    }
    Ok(())
}
