//! A runner of the tests' own, which knows only the documented JSON and runs no code. An entry called
//! `N.py` moves at random, and crashes on its first turn of a game N times in 100.

use parlor_contest::Referee;
use parlor_rules::{Position, Reason, Turn};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::Course;
use crate::support::{User, Value, json, list, pause, text};

pub(super) const EVERYTHING: [&str; 4] = ["check", "challenge", "final", "ladder"];

pub(super) struct StandIn(pub(super) User);

impl StandIn {
    pub(super) async fn of(course: &Course) -> StandIn {
        let mut user = course.teacher.clone();
        user.token = course.runner_token().await;
        StandIn(user)
    }

    pub(super) async fn lease(&self, kinds: &[&str]) -> Value {
        loop {
            let wish = json!({"languages": ["python"], "kinds": kinds});
            let job = self.0.post("/runner/leases", wish).await["job"].take();
            if !job.is_null() {
                return job;
            }
        }
    }

    pub(super) async fn report(&self, job: &Value, result: Value) -> u16 {
        self.0
            .call("POST", &format!("/runner/leases/{}/result", text(&job["lease"])), result)
            .await
            .0
    }

    /// Does every job until `done`.
    pub(super) async fn working_until<T>(&self, done: impl Future<Output = T>) -> T {
        let work = async {
            loop {
                let job = self.lease(&EVERYTHING).await;
                self.report(&job, result_of(&job)).await;
            }
        };
        tokio::select! {
            found = done => found,
            () = work => unreachable!(),
        }
    }
}

pub(super) fn result_of(job: &Value) -> Value {
    if job["kind"] == "check" {
        return json!({"type": "ready", "takes_openings": true});
    }
    let mut rng = StdRng::seed_from_u64(text(&job["seed"]).parse().unwrap());
    let games: Vec<Value> = (0..job["games"].as_u64().unwrap())
        .map(|index| game(job, index as usize, &mut rng))
        .collect();
    json!({"type": "played", "games": games})
}

fn game(job: &Value, index: usize, rng: &mut StdRng) -> Value {
    let entries = list(&job["entries"]);
    let file_of = |seat: usize| text(&entries[(seat + index) % entries.len()]["file_name"]);
    let mut referee = Referee::new(
        Position::new(text(&job["ruleset"]).parse().unwrap(), entries.len() as u8).unwrap(),
    );
    let mut forfeits = Vec::new();
    loop {
        referee.roll(rng);
        let Turn::Seat(seat) = referee.turn() else { break };
        let text = referee.position().legal().choose(rng).unwrap().clone();
        let crashes = file_of(seat.index()).trim_end_matches(".py").parse().unwrap_or(0);
        if referee.has_left(seat) {
            referee.play_automatic(&text).unwrap();
        } else if !referee.has_moved(seat) && rng.random_ratio(crashes, 100) {
            referee.forfeit(seat, Reason::Crash);
            forfeits.push(json!({"seat": seat, "reason": "crash"}));
        } else {
            referee.play(seat, &text).unwrap();
        }
    }
    let logs: Vec<Value> = (0..entries.len())
        .map(|seat| json!({"seat": seat, "ply": 0, "text": format!("log of {}", file_of(seat))}))
        .collect();
    json!({"record": referee.record(vec![String::new(); entries.len()]), "forfeits": forfeits, "logs": logs})
}

/// Returns once every entry has its games, and no job has come for a while.
pub(super) async fn settled(course: &Course, teams: usize) -> Value {
    let is_settled = |league: &Value| {
        let has_enough = |line: &Value| line["games"].as_u64() >= league["ladder_games"].as_u64();
        list(&league["standings"]).len() == teams
            && list(&league["standings"]).iter().all(has_enough)
            && league["jobs"] == 0
    };
    let mut league = course.teacher.until(&course.path, is_settled).await;
    let games = |league: &Value| league["games"].as_u64().unwrap();
    // Each may still owe the fixed opponents their share: a quarter of its games, and one match each.
    let fixed = list(&league["against"]).len() as u64;
    let seats = league["seats"].as_u64().unwrap();
    let owed = |line: &Value| fixed.min(1) * games(line) / 3 + fixed * seats;
    let most = games(&league) + list(&league["standings"]).iter().map(owed).sum::<u64>();
    loop {
        pause(1200).await;
        let later = course.teacher.get(&course.path).await;
        assert!(games(&later) <= most, "the ladder does not rest: {later}");
        if games(&later) == games(&league) && later["jobs"] == 0 {
            return later;
        }
        league = later;
    }
}
