//! How people come, go and change who they are.

use crate::model::world::{Actor, World};
use crate::results::people::{bot_of, delete_account, sign_in};
use crate::support::*;

const ACCOUNTS: usize = 4;
const GUESTS: usize = 3;

impl World<'_> {
    /// Replaces those who have been deleted or have signed in.
    pub(super) async fn fill_the_cast(&mut self) {
        while self.accounts().len() < ACCOUNTS {
            let (owner, name) = (self.actors.len(), self.new_name("account"));
            self.add_actor(self.node.account(&name).await, name, false, Some(owner));
            for _ in 0..self.pick(vec![1, 2]).unwrap() {
                let name = self.new_name("bot");
                self.add_actor(bot_of(self.user(owner), &name).await, name, true, Some(owner));
            }
        }
        while self.guests().len() < GUESTS {
            let name = self.new_name("guest");
            self.add_actor(self.node.guest(&name).await, name, false, None);
        }
    }

    fn new_name(&self, kind: &str) -> String {
        format!("{kind}-{}-{}", self.seed, self.actors.len())
    }

    fn add_actor(&mut self, user: User, name: String, is_bot: bool, account: Option<usize>) {
        let (is_deleted, has_signed_in) = (false, false);
        self.actors.push(Actor { user, name, is_bot, account, is_deleted, has_signed_in });
    }

    pub(super) fn active(&self, wanted: impl Fn(&Actor) -> bool) -> Vec<usize> {
        let is_wanted = |&at: &usize| self.actors[at].is_active() && wanted(&self.actors[at]);
        (0..self.actors.len()).filter(is_wanted).collect()
    }

    fn accounts(&self) -> Vec<usize> {
        self.active(|actor| actor.account.is_some() && !actor.is_bot)
    }

    fn guests(&self) -> Vec<usize> {
        self.active(|actor| actor.account.is_none())
    }

    pub(super) async fn join(&mut self, lobby: usize) -> Option<String> {
        let mut outside = self.active(|_| true);
        outside.retain(|actor| !self.lobbies[lobby].members.contains(actor));
        // Some stay outside, so that a guest's seat has an account to pass to.
        if outside.len() < 5 {
            return None;
        }
        let actor = self.pick(outside)?;
        let wish = json!({"takes_openings": self.actors[actor].is_bot && self.one_in(2)});
        self.user(actor).post(&format!("{}/join", self.lobbies[lobby].path), wish).await;
        self.lobbies[lobby].members.push(actor);
        self.reach("join");
        Some(format!("{} joins lobby {lobby}", self.actors[actor].name))
    }

    /// The host removes a player, or the player leaves.
    pub(super) async fn remove(&mut self, lobby: usize) -> Option<String> {
        let actor = self.pick(self.lobbies[lobby].members.clone())?;
        let caller = match self.acting_host(lobby) {
            Some(host) if !self.one_in(3) => host,
            _ => actor,
        };
        let is_own = caller == actor || self.actors[actor].account == Some(caller);
        let contest = self.live_contest(lobby).filter(|&it| self.is_still_in(it, actor));
        let route = format!("players/{}", self.user(actor).id);
        if !is_own && contest.is_some_and(|contest| self.host_has_stake(contest)) {
            return self.be_refused(lobby, "DELETE", &route).await;
        }
        let path = format!("{}/{route}", self.lobbies[lobby].path);
        self.user(caller).ok("DELETE", &path, Value::Null).await;
        let leaving = if caller == actor { "left" } else { "removed" };
        self.note_departure(lobby, actor, leaving);
        self.reach_if(contest.is_some(), "removal in play");
        Some(format!("{} goes from lobby {lobby}: {leaving}", self.actors[actor].name))
    }

    fn is_still_in(&self, contest: usize, actor: usize) -> bool {
        let contest = &self.contests[contest];
        contest.side_of(actor).is_some_and(|side| !contest.departures.contains_key(&side))
    }

    fn note_departure(&mut self, lobby: usize, actor: usize, leaving: &'static str) {
        let Some(seat) = self.lobbies[lobby].members.iter().position(|&it| it == actor) else {
            return;
        };
        self.lobbies[lobby].members.remove(seat);
        self.lobbies[lobby].last_leavings.insert(actor, leaving);
        let Some(contest) = self.live_contest(lobby) else { return };
        let contest = &mut self.contests[contest];
        let Some(side) = contest.side_of(actor) else { return };
        contest.departures.entry(side).or_insert(leaving);
        for pairing in list(&contest.view["matches"]) {
            if pairing["state"] != "finished" && list(&pairing["players"]).contains(&json!(side)) {
                contest.walked_out.entry(text(&pairing["id"])).or_default().push(side);
            }
        }
    }

    /// Deletes a bot, or an account with all its bots.
    pub(super) async fn delete(&mut self) -> Option<String> {
        let target = self.pick(self.active(|actor| actor.account.is_some()))?;
        let mut doomed = self.active(|actor| actor.account == Some(target));
        if self.actors[target].is_bot {
            doomed.push(target);
        }
        if self.would_end_linked_rated_games(&doomed) {
            return None;
        }
        let owner = self.user(self.actors[target].account?);
        if self.actors[target].is_bot {
            owner.ok("DELETE", &format!("/me/bots/{}", self.user(target).id), Value::Null).await;
        } else {
            delete_account(owner).await;
        }
        let is_in_play = !self.open_games_of(&doomed).is_empty();
        for actor in doomed {
            self.actors[actor].is_deleted = true;
            for lobby in self.open_lobbies() {
                self.note_departure(lobby, actor, "deleted");
            }
        }
        self.reach_if(is_in_play, "deletion in play");
        Some(format!("{} is deleted", self.actors[target].name))
    }

    fn open_games_of(&self, actors: &[usize]) -> Vec<usize> {
        let mut games = self.open_games();
        games.retain(|&game| self.players(&self.games[game]).iter().any(|it| actors.contains(it)));
        games
    }

    /// Nothing says in which order one deletion ends two games, and one player's rating would hang
    /// on it.
    fn would_end_linked_rated_games(&self, doomed: &[usize]) -> bool {
        let games = self.open_games_of(doomed).into_iter().map(|game| &self.games[game]);
        let rated = games.filter(|game| self.contests[game.contest].is_rated);
        let mut players: Vec<usize> = rated.flat_map(|game| self.players(game)).collect();
        players.sort_unstable();
        players.windows(2).any(|pair| pair[0] == pair[1])
    }

    pub(super) async fn sign_in(&mut self) -> Option<String> {
        let mut guests = self.guests();
        if !self.one_in(5) {
            guests.retain(|&guest| !self.open_games_of(&[guest]).is_empty());
        }
        let guest = self.pick(guests)?;
        // Mostly an account that has no seat of its own in the way.
        let mut accounts = self.accounts();
        if !self.one_in(4) {
            let lobbies = self.lobbies.iter().filter(|lobby| lobby.members.contains(&guest));
            accounts.retain(|it| lobbies.clone().all(|lobby| !lobby.members.contains(it)));
        }
        let account = self.pick(accounts)?;
        self.actors[account].user = sign_in(self.user(guest), &self.actors[account].name).await;
        self.actors[guest].has_signed_in = true;
        for lobby in self.open_lobbies() {
            if self.lobbies[lobby].host() == guest {
                self.lobbies[lobby].hosts.push(account);
            }
            self.note_carried_seat(lobby, guest, account);
        }
        Some(format!("{} signs in as {}", self.actors[guest].name, self.actors[account].name))
    }

    fn note_carried_seat(&mut self, lobby: usize, guest: usize, account: usize) {
        let contest = self.live_contest(lobby);
        let members = &mut self.lobbies[lobby].members;
        let is_in_contest = contest.is_some_and(|it| self.contests[it].side_of(account).is_some());
        let Some(seat) = members.iter().position(|&member| member == guest) else { return };
        if members.contains(&account) || is_in_contest {
            return;
        }
        members[seat] = account;
        self.lobbies[lobby].last_leavings.insert(guest, "moved");
        if let Some(contest) = contest.map(|contest| &mut self.contests[contest])
            && let Some(side) = contest.side_of(guest)
        {
            contest.entrants[side] = account;
            self.reach("sign-in in play");
        }
    }
}
