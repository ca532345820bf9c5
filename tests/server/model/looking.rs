//! Catching up with the server after a step.

use std::time::Instant;

use super::world::{Contest, Game, World, index};
use crate::results::room::path_of;
use crate::results::sheet::each;
use crate::support::*;

impl World<'_> {
    /// Reads every open lobby until the server has done all that it owes there.
    pub(super) async fn look(&mut self) {
        for lobby in 0..self.lobbies.len() {
            if !self.lobbies[lobby].is_open() {
                continue;
            }
            let began = Instant::now();
            self.read(lobby).await;
            while let Some(debt) = self.what_is_owed(lobby) {
                let view = &self.lobbies[lobby].view;
                assert!(began.elapsed() < PATIENCE, "gave up waiting for {debt} in {view}");
                pause(10).await;
                self.read(lobby).await;
            }
        }
    }

    async fn read(&mut self, lobby: usize) {
        let view = self.watcher.get(&self.lobbies[lobby].path).await;
        self.lobbies[lobby].view = view.clone();
        let Some(contest) = self.lobbies[lobby].contest else { return };
        self.contests[contest].view = view["contest"].clone();
        for game in self.open_games() {
            if self.contests[self.games[game].contest].lobby == lobby {
                self.games[game].view = self.watcher.get(&path_of(&self.games[game].view)).await;
                self.note_if_over(game);
            }
        }
        for id in list(&view["games"]).iter().map(text) {
            if self.lobbies[lobby].seen_games.insert(id.clone()) {
                let view = self.watcher.get(&format!("/games/{id}")).await;
                self.add_game(contest, view);
            }
        }
    }

    fn add_game(&mut self, contest: usize, view: Value) {
        // A name, unlike an id, stays with its seat.
        let names = each(&self.contests[contest].view["players"], "name");
        let side = |seat: usize| {
            list(&names).iter().position(|name| *name == view["players"][seat]["name"]).unwrap()
        };
        let (sides, opening) = ([side(0), side(1)], list(&view["moves"]).len());
        // Its match may have begun after the last look, and been ended by the host before this one.
        let Contest { stopped, struck, .. } = &self.contests[contest];
        let of_match = text(&view["match"]["id"]);
        let is_called_off = stopped.contains(&of_match) || struck.contains(&of_match);
        self.games.push(Game { contest, sides, opening, is_called_off, view });
        self.note_if_over(self.games.len() - 1);
    }

    fn note_if_over(&mut self, game: usize) {
        if self.games[game].is_over() {
            self.endings.push(game);
        }
    }

    /// None once the lobby is at rest: it has closed, or waits for someone who can act.
    fn what_is_owed(&self, at: usize) -> Option<&'static str> {
        let lobby = &self.lobbies[at];
        let ids = lobby.members.iter().map(|&member| json!(self.user(member).id));
        if each(&lobby.view["players"], "id") != ids.collect::<Value>() {
            return Some("the right players");
        }
        let is_hostless = self.actors[lobby.host()].is_deleted;
        if !is_hostless && lobby.view["host"]["id"] != self.user(lobby.host()).id {
            return Some("the right host");
        }
        if is_hostless && lobby.is_open() && self.live_contest(at).is_none() {
            return Some("a deleted host's lobby to close");
        }
        let contest = &self.contests[lobby.contest?];
        let playing = contest.matches().iter().filter(|it| it["state"] == "playing");
        let mut shown: Vec<&Value> = playing.map(|it| &it["game"]).collect();
        let must_go_on = contest.view["state"] == "playing" || is_hostless && contest.is_live();
        if must_go_on && shown.is_empty() {
            return Some("the contest to go on");
        }
        for game in self.open_games().into_iter().map(|game| &self.games[game]) {
            if self.contests[game.contest].lobby != at {
                continue;
            }
            if game.is_called_off || !shown.contains(&&game.view["id"]) {
                return Some("a game to be called off");
            }
            if !waits_for_a_player(game, contest) {
                return Some("a game to go on without someone");
            }
            shown.retain(|id| **id != game.view["id"]);
        }
        (!shown.is_empty()).then_some("a match to go on")
    }
}

fn waits_for_a_player(game: &Game, contest: &Contest) -> bool {
    let has_gone = |seat: usize| contest.departures.contains_key(&game.sides[seat]);
    let is_settled = |seat: usize| !has_gone(seat) || game.forfeit(seat).is_some();
    game.forfeit(index(&game.view["turn"])).is_none() && is_settled(0) && is_settled(1)
}
