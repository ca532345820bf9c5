//! What hosts do.

use rand::seq::SliceRandom;

use crate::model::world::{Contest, Format, Lobby, World, index};
use crate::results::room::unhurried;
use crate::support::*;

impl World<'_> {
    pub(super) async fn keep_two_lobbies_open(&mut self) {
        while self.open_lobbies().len() < 2 {
            let host = self.pick(self.active(|actor| !actor.is_bot)).unwrap();
            let path = self.user(host).host(unhurried(json!({}))).await;
            self.diary.push(format!("{} hosts {path}", self.actors[host].name));
            self.lobbies.push(Lobby {
                path,
                hosts: vec![host],
                members: Vec::new(),
                last_leavings: Default::default(),
                contest: None,
                seen_games: Default::default(),
                view: Value::Null,
            });
        }
    }

    pub(super) fn acting_host(&self, lobby: usize) -> Option<usize> {
        Some(self.lobbies[lobby].host()).filter(|&host| !self.actors[host].is_deleted)
    }

    async fn order(&self, lobby: usize, route: &str, body: Value) -> Option<Value> {
        let host = self.user(self.acting_host(lobby)?);
        Some(host.post(&format!("{}/{route}", self.lobbies[lobby].path), body).await)
    }

    pub(super) async fn be_refused(
        &mut self,
        at: usize,
        verb: &str,
        route: &str,
    ) -> Option<String> {
        let host = self.user(self.acting_host(at)?);
        let path = format!("{}/{route}", self.lobbies[at].path);
        let (status, answer) = host.call(verb, &path, json!({})).await;
        assert_eq!(status, 409, "{verb} {path}: {answer}");
        self.reach("steering refused");
        Some(format!("the host of lobby {at} is refused {verb} {route}"))
    }

    pub(super) async fn start(&mut self, lobby: usize) -> Option<String> {
        self.acting_host(lobby).filter(|_| self.live_contest(lobby).is_none())?;
        // An earlier contest is kept for comparison, which must wait until its end has a time.
        let earlier = self.lobbies[lobby].contest;
        if earlier.is_some_and(|earlier| self.contests[earlier].view["ended_at"].is_null()) {
            return None;
        }
        let format = self.pick(Format::ALL.into())?;
        let is_rated = self.one_in(2);
        let entrants = self.choose_entrants(lobby, format, is_rated)?;
        let games =
            self.pick(if format == Format::Match { vec![1, 3, 4] } else { vec![1, 1, 2] })?;
        let is_paced = format != Format::Match && self.one_in(2);
        let is_practice = !is_rated && self.one_in(6);
        let settings = json!({
            "players": entrants.iter().map(|&it| &self.user(it).id).collect::<Vec<_>>(),
            "format": format.name(),
            "games": games,
            "rated": is_rated,
            "paced": is_paced,
            "opening": if is_practice { vec!["1,1"] } else { vec![] },
            "concurrency": self.one_in(4).then_some(1),
        });
        if let Some(earlier) = earlier {
            self.contests[earlier].keepsake = Some(self.keepsake(earlier).await);
            self.reach("start: after an earlier contest");
        }
        let view = self.order(lobby, "start", settings.clone()).await?["contest"].clone();

        let has_guest = entrants.iter().any(|&it| self.actors[it].account.is_none());
        let has_kin = |&a: &usize| entrants.iter().any(|&b| a != b && self.share_an_account(a, b));
        self.reach_if(entrants.iter().any(has_kin), "start: with a shared owner");
        self.reach_if(has_guest, "start: with a guest");
        self.reach_if(is_paced, "start: paced");
        self.reach(if is_rated { "start: rated" } else { "start: unrated" });
        self.reach(&format!("start: {}", format.name().unwrap_or("match")));
        self.lobbies[lobby].contest = Some(self.contests.len());
        self.contests.push(Contest {
            lobby,
            number: view["number"].as_u64().unwrap(),
            format,
            games,
            is_rated,
            is_practice,
            entrants,
            departures: Default::default(),
            walked_out: Default::default(),
            struck: Default::default(),
            stopped: Default::default(),
            view,
            keepsake: None,
        });
        Some(format!("lobby {lobby} starts {settings}"))
    }

    fn choose_entrants(&mut self, at: usize, format: Format, is_rated: bool) -> Option<Vec<usize>> {
        let mut field = self.lobbies[at].members.clone();
        if is_rated {
            field.retain(|&actor| self.actors[actor].account.is_some());
        }
        // Otherwise few hosts could steer a rated contest.
        if is_rated && self.one_in(2) {
            let hosts = &self.lobbies[at].hosts;
            field.retain(|&actor| hosts.iter().all(|&host| !self.share_an_account(host, actor)));
        }
        field.shuffle(&mut self.random);
        let size = if format == Format::Match { 2 } else { self.pick(vec![3, 4, 5])? };
        field.get(..size).map(Vec::from)
    }

    pub(super) async fn pause(&mut self, lobby: usize) -> Option<String> {
        if self.host_has_stake(self.live_contest(lobby)?) {
            return self.be_refused(lobby, "POST", "pause").await;
        }
        self.order(lobby, "pause", json!({})).await?;
        self.reach("pause");
        Some(format!("lobby {lobby} is paused"))
    }

    pub(super) async fn let_it_go_on(&mut self, lobby: usize) -> Option<String> {
        let route = match self.contests[self.live_contest(lobby)?].view["state"].as_str()? {
            "paused" => "resume",
            "waiting" => "next-round",
            _ => return None,
        };
        self.order(lobby, route, json!({})).await?;
        self.reach_if(route == "next-round", "next round");
        Some(format!("lobby {lobby} is told {route}"))
    }

    pub(super) async fn stop(&mut self, lobby: usize) -> Option<String> {
        let contest = self.live_contest(lobby)?;
        if self.host_has_stake(contest) {
            return self.be_refused(lobby, "POST", "stop").await;
        }
        self.order(lobby, "stop", json!({})).await?;
        let open = self.contests[contest].matches().iter().filter(|it| it["state"] != "finished");
        let stopped: Vec<String> = open.map(|it| text(&it["id"])).collect();
        self.call_off(&stopped);
        self.contests[contest].stopped.extend(stopped);
        self.reach("stop");
        Some(format!("lobby {lobby} is stopped"))
    }

    fn call_off(&mut self, matches: &[String]) {
        for game in self.open_games() {
            let game = &mut self.games[game];
            game.is_called_off |= matches.contains(&game.match_id());
        }
    }

    pub(super) async fn replay(&mut self, lobby: usize) -> Option<String> {
        let at = self.lobbies[lobby].contest?;
        let chosen = self.pick(self.contests[at].matches().into())?;
        let route = format!("matches/{}/replay", text(&chosen["id"]));
        // While play goes on, an upcoming match may begin at any moment.
        if chosen["state"] == "upcoming" && self.contests[at].view["state"] == "playing" {
            return None;
        }
        if !self.may_replay(at, &chosen) {
            return self.be_refused(lobby, "POST", &route).await;
        }
        self.order(lobby, &route, json!({})).await?;

        let contest = &self.contests[at];
        let hangs_on_it = |other: &Value| {
            contest.format == Format::Elimination
                && index(&other["round"]) > index(&chosen["round"])
        };
        let struck = contest.matches().iter().filter(|it| **it == chosen || hangs_on_it(it));
        let struck: Vec<String> = struck.map(|it| text(&it["id"])).collect();
        let mut games = self.games.iter().filter(|game| struck.contains(&game.match_id()));
        let has_counted = games.any(|game| game.is_over() && self.why_unrecorded(game).is_none());
        self.reach_if(contest.is_rated && has_counted, "replay of a rated game");
        self.reach("replay");
        self.call_off(&struck);
        self.contests[at].struck.extend(struck);
        if self.contests[at].format == Format::Elimination {
            self.note_who_went_since_the_end(at);
        }
        Some(format!("lobby {lobby} has {route}"))
    }

    fn may_replay(&self, at: usize, chosen: &Value) -> bool {
        let contest = &self.contests[at];
        let members = &self.lobbies[contest.lobby].members;
        let is_here = |side: usize| {
            !contest.departures.contains_key(&side) && members.contains(&contest.entrants[side])
        };
        list(&chosen["players"]).iter().map(index).all(is_here)
            && chosen["state"] != "upcoming"
            && contest.view["state"] != "stopped"
            && !self.host_has_stake(at)
    }

    /// A reopened elimination cannot wait for those who are still in it but have gone meanwhile.
    fn note_who_went_since_the_end(&mut self, at: usize) {
        let mut standing = self.matches(at);
        let contest = &mut self.contests[at];
        standing.retain(|it| it.counts() && !contest.struck.contains(&it.id));
        let lobby = &self.lobbies[contest.lobby];
        for (side, actor) in contest.entrants.iter().enumerate() {
            let own = standing.iter().filter(|it| it.sides.contains(&side));
            let losses = own.filter(|it| it.winner != Some(side)).count();
            if losses < 2 && !lobby.members.contains(actor) {
                contest.departures.entry(side).or_insert(lobby.last_leavings[actor]);
            }
        }
    }
}
