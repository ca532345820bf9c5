//! What players do in their games.

use crate::model::world::{World, index};
use crate::results::room::{forfeit, path_of};
use crate::support::*;

impl World<'_> {
    /// One move, or the rest of a game.
    pub(super) async fn make_moves(&mut self) -> Option<String> {
        let game = self.pick(self.open_games())?;
        let players = self.players(&self.games[game]);
        let mut view = self.games[game].view.clone();
        let is_brief = self.one_in(4);
        // Bots mostly take the first legal move, so that they repeat their games.
        let is_mechanical = players.iter().all(|&it| self.actors[it].is_bot) && !self.one_in(4);
        loop {
            let legal = list(&view["legal"]);
            let choice = if is_mechanical { legal[0].clone() } else { self.pick(legal.into())? };
            let mover = self.user(players[index(&view["turn"])]);
            view = mover.play(&path_of(&view), list(&view["moves"]).len(), &text(&choice)).await;
            if is_brief || view["result"].is_object() {
                break;
            }
        }
        self.reach("move");
        Some(format!("game {} has the moves {}", view["id"], view["moves"]))
    }

    pub(super) async fn forfeit(&mut self) -> Option<String> {
        // A game in which one has forfeited already is the way to a no-show.
        let mut games = self.open_games();
        if games.iter().any(|&game| self.games[game].view["forfeits"] != json!([])) {
            games.retain(|&game| self.games[game].view["forfeits"] != json!([]));
        }
        let game = self.pick(games)?;
        let seats = (0..2).filter(|&seat| self.games[game].forfeit(seat).is_none());
        let seat = self.pick(seats.collect())?;
        let player = self.players(&self.games[game])[seat];
        let reason = match self.actors[player].is_bot {
            true => self.pick(vec!["crash", "illegal", "abandoned", "resign"])?,
            false => self.pick(vec!["abandoned", "resign"])?,
        };
        let view = forfeit(self.user(player), &self.games[game].view, reason).await;
        self.reach("forfeit");
        Some(format!("{} forfeits game {}: {reason}", self.actors[player].name, view["id"]))
    }

    pub(super) async fn open_or_drop_a_socket(&mut self, lobby: usize) -> Option<String> {
        if self.one_in(2) {
            let (actor, lobby) = self.pick(self.sockets.keys().copied().collect())?;
            self.sockets.remove(&(actor, lobby));
            self.reach("socket drop");
            return Some(format!("{} drops a socket in lobby {lobby}", self.actors[actor].name));
        }
        let actor = self.pick(self.lobbies[lobby].members.clone())?;
        let code = self.lobbies[lobby].path.trim_start_matches("/lobbies/");
        let socket = Socket::playing(self.user(actor), code).await;
        self.sockets.insert((actor, lobby), socket);
        Some(format!("{} opens a socket in lobby {lobby}", self.actors[actor].name))
    }
}
