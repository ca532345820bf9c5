//! Games between people, who wander off, change their minds and tap twice.

mod absence;
mod endings;
mod following;
mod names;
mod rematches;
mod total_clocks;

use crate::support::*;

async fn tic_tac_toe(node: &Node) -> Duel {
    Duel::of_guests(node, json!({"ruleset": "tictactoe"})).await
}

/// Posts to one of a game's routes, and returns the game.
async fn act(user: &User, game: &str, action: &str) -> Value {
    user.post(&format!("{game}/{action}"), json!({})).await
}

async fn refusal(user: &User, game: &str, action: &str) -> String {
    user.refusal("POST", &format!("{game}/{action}"), json!({})).await
}

async fn records(user: &User) -> Value {
    user.get(&format!("/players/{}", user.id)).await["records"].clone()
}

async fn following(user: &User) -> Socket {
    let mut socket = Socket::of(user).await;
    socket.ok(json!({"type": "follow"})).await;
    socket
}
