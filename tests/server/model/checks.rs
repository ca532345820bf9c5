//! Comparing what the server says with what the oracles say.

use super::games::Verdict;
use super::matches::Match;
use super::standings::{self, Line};
use super::world::{Contest, Format, World, index};
use crate::results::people::{assert_ratings, tally};
use crate::results::room::path_of;
use crate::results::sheet::{Sheet, download, download_records, each};
use crate::support::*;

impl World<'_> {
    /// Asks the server nothing, and so is cheap enough for every step.
    pub(super) fn check_latest_contests(&self) {
        for contest in self.lobbies.iter().filter_map(|lobby| lobby.contest) {
            self.check_contest(contest);
        }
    }

    pub(super) async fn check_everything(&self) {
        self.check_games().await;
        self.check_players().await;
        for (at, contest) in self.contests.iter().enumerate() {
            self.check_contest(at);
            self.check_standings_csv(at).await;
            self.check_matches_csv(at).await;
            self.check_records(at).await;
            if let Some(before) = &contest.keepsake {
                let now = self.keepsake(at).await;
                for (now, before) in now.iter().zip(before) {
                    assert_eq!(now, before, "an earlier contest has changed");
                }
            }
        }
    }

    /// All that must stay as it is once the lobby has started again.
    pub(super) async fn keepsake(&self, contest: usize) -> Vec<Value> {
        let Contest { lobby, number, .. } = self.contests[contest];
        let path = format!("{}/contests/{number}", self.lobbies[lobby].path);
        let mut page = self.watcher.get(&path).await;
        // This tells of the present host, and is no result.
        page["host_has_stake"] = Value::Null;
        let mut kept = vec![page];
        for name in ["standings.csv", "matches.csv", "stats.json"] {
            kept.push(download(&self.watcher, &self.file(contest, name)).await.into());
        }
        for mut record in download_records(&self.watcher, &self.file(contest, "records")).await {
            // A repeat stops being one when its original, in another lobby, is struck.
            record["remark"] = Value::Null;
            kept.push(record);
        }
        kept.insert(0, kept.len().into());
        kept
    }

    fn file(&self, contest: usize, name: &str) -> String {
        let Contest { lobby, number, .. } = self.contests[contest];
        format!("{}/{name}?contest={number}", self.lobbies[lobby].path)
    }

    fn check_contest(&self, at: usize) {
        let contest = &self.contests[at];
        let view = &contest.view;
        let id = |side: usize| json!(self.user(contest.entrants[side]).id);
        let ids: Value = (0..contest.entrants.len()).map(id).collect();
        assert_eq!(each(&view["players"], "id"), ids, "the players of {view}");
        assert_eq!(list(&view["departures"]).len(), contest.departures.len(), "{view}");
        for (&side, leaving) in &contest.departures {
            let departure = json!({"player": id(side), "leaving": leaving});
            assert!(list(&view["departures"]).contains(&departure), "no {departure} in {view}");
        }
        if contest.is_live() {
            assert_eq!(view["host_has_stake"], self.host_has_stake(at), "the stake in {view}");
        }
        for game in self.games.iter().filter(|game| game.contest == at) {
            let id = game.match_id();
            let is_shown = contest.matches().iter().any(|it| it["id"] == id);
            assert_eq!(is_shown, !contest.struck.contains(&id), "match {id} of {view}");
        }
        let matches = self.matches(at);
        for (shown, expected) in contest.matches().iter().zip(&matches) {
            assert_eq!(shown_tally(shown), expected_tally(expected), "{shown} of {view}");
        }
        check_byes(contest, &matches);
        let mut winners = match contest.format {
            Format::Match => matches.first().map(winners_of_a_match).unwrap_or_default(),
            _ => check_table(contest, &matches),
        };
        winners.retain(|_| view["state"] == "finished");
        assert_eq!(view["winners"], json!(winners), "the winners of {view}");
    }

    async fn check_games(&self) {
        let totals = self.totals();
        for &ending in &self.endings {
            let game = &self.games[ending];
            let now = self.watcher.get(&path_of(&game.view)).await;
            let winner = match game.verdict() {
                Verdict::Won(seat) => json!(seat),
                _ => Value::Null,
            };
            let ids = self.players(game).map(|player| &self.user(player).id);
            assert_eq!(now["result"], game.view["result"], "the result of {now} has changed");
            assert_eq!(now["result"]["winner"], winner, "the winner of {now}");
            assert_eq!(each(&now["players"], "id"), json!(ids), "the players of {now}");
            let remark = totals.remarks.get(&ending).copied();
            assert_eq!(now["remark"].as_str(), remark, "the remark of {now}");
        }
    }

    pub(super) async fn check_players(&self) {
        let totals = self.totals();
        let mut ranked = Vec::new();
        for page in 1.. {
            let rankings = self.watcher.get(&format!("/rankings/tictactoe?page={page}")).await;
            ranked.extend(list(&rankings["ratings"]).iter().map(|it| text(&it["player"]["id"])));
            if rankings["next"].is_null() {
                break;
            }
        }
        for (at, actor) in self.actors.iter().enumerate() {
            let is_rated = !actor.is_deleted && !totals.ladder.history(&actor.user.id).is_empty();
            assert_eq!(ranked.contains(&actor.user.id), is_rated, "whether {} ranks", actor.name);
            if !actor.is_deleted {
                let expected = totals.tallies.get(&at).copied().unwrap_or_default();
                assert_eq!(tally(&actor.user).await, expected, "the record of {}", actor.name);
                assert_ratings(&totals.ladder, &[&actor.user]).await;
            }
        }
    }

    async fn sheet(&self, contest: usize, name: &str) -> Sheet {
        Sheet::parse(&download(&self.watcher, &self.file(contest, name)).await)
    }

    /// The name and the id of the account behind a side, or two empty cells.
    fn account(&self, contest: &Contest, side: usize) -> [&str; 2] {
        match self.actors[contest.entrants[side]].account {
            Some(account) => [&self.actors[account].name, &self.user(account).id],
            None => ["", ""],
        }
    }

    async fn check_standings_csv(&self, at: usize) {
        let (contest, matches) = (&self.contests[at], self.matches(at));
        let expected = match contest.format {
            Format::Match => matches.iter().flat_map(|it| match_rows(contest, it)).collect(),
            _ => standings::table(contest, &matches).iter().map(tournament_row).collect::<Vec<_>>(),
        };
        let whole = |row: &Row| {
            let absence = if row.is_absent { "absent" } else { "" };
            let status = contest.departures.get(&row.side).unwrap_or(&absence);
            let name = text(&contest.view["players"][row.side]["name"]);
            let id = &self.user(contest.entrants[row.side]).id;
            let account = self.account(contest, row.side).join(",");
            format!("{},{name},{},{status},{id},{account}", row.rank, row.figures)
        };
        let sheet = self.sheet(at, "standings.csv").await;
        let rows: Vec<String> = sheet.rows.iter().map(|row| row.join(",")).collect();
        let expected: Vec<String> = expected.iter().map(whole).collect();
        assert_eq!(rows, expected, "{:?} of {}", sheet.heading, contest.view);
    }

    async fn check_matches_csv(&self, at: usize) {
        let (contest, matches) = (&self.contests[at], self.matches(at));
        let name = |side: usize| text(&contest.view["players"][side]["name"]);
        let sheet = self.sheet(at, "matches.csv").await;
        let shared = |it: &Match| {
            let (winner, decision) = (it.winner.map(name).unwrap_or_default(), it.decision);
            let Match { id, round, draws, no_shows, .. } = it;
            format!("{id},{round},{winner},{},{draws},{no_shows}", decision.unwrap_or_default())
        };
        let columns = ["match id", "round", "winner", "decision", "games drawn", "no-shows"];
        assert_eq!(sheet.columns(&columns), matches.iter().map(shared).collect::<Vec<_>>());
        for place in 0..2 {
            let own = |it: &Match| {
                let side = it.sides[place];
                let [account, _] = self.account(contest, side);
                format!("{},{},{},{account}", name(side), it.wins[place], it.forfeits[place])
            };
            let columns = ["player", "games won", "forfeits", "account"];
            let columns = columns.map(|column| format!("{column} {}", place + 1));
            let shown = sheet.columns(&columns.each_ref().map(String::as_str));
            let expected: Vec<String> = matches.iter().map(own).collect();
            assert_eq!(shown, expected, "{columns:?} of {}", contest.view);
        }
    }

    async fn check_records(&self, at: usize) {
        let records = download_records(&self.watcher, &self.file(at, "records")).await;
        let essence = |it: &Value| json!([it["match_id"], it["struck"], it["moves"], it["result"]]);
        let mut shown: Vec<String> = records.iter().map(|it| essence(it).to_string()).collect();
        let mut expected = Vec::new();
        for game in self.games.iter().filter(|game| game.contest == at) {
            let (id, view) = (game.match_id(), &game.view);
            let is_struck = self.contests[at].struck.contains(&id);
            expected.push(json!([id, is_struck, view["moves"], view["result"]]).to_string());
        }
        shown.sort();
        expected.sort();
        assert_eq!(shown, expected, "the records of {}", self.contests[at].view);
    }
}

fn shown_tally(shown: &Value) -> Value {
    let no_shows = shown["no_shows"].as_u64().unwrap_or(0);
    json!([shown["wins"], shown["draws"], no_shows, shown["winner"], shown["decision"]])
}

fn expected_tally(it: &Match) -> Value {
    json!([it.wins, it.draws, it.no_shows, it.winner, it.decision])
}

/// A tied match has two winners.
fn winners_of_a_match(only: &Match) -> Vec<usize> {
    match only.winner {
        None if only.decision == Some("games") => vec![0, 1],
        winner => winner.into_iter().collect(),
    }
}

/// Nobody plays in the round of their bye, and in a Swiss nobody sits out without one.
fn check_byes(contest: &Contest, matches: &[Match]) {
    let view = &contest.view;
    let last_round = matches.iter().map(|it| it.round).max().unwrap_or(0);
    for round in 1..=last_round {
        for side in 0..contest.entrants.len() {
            let plays = matches.iter().any(|it| it.round == round && it.sides.contains(&side));
            let has_bye = list(&view["byes"]).contains(&json!({"round": round, "player": side}));
            let is_due = contest.format == Format::Swiss
                && view["state"] == "finished"
                && !contest.departures.contains_key(&side);
            assert!(!(plays && has_bye), "{side} has a bye and plays in round {round} of {view}");
            assert!(!is_due || plays || has_bye, "{side} is left out of round {round} of {view}");
        }
    }
}

/// Returns those who would win if it were over.
fn check_table(contest: &Contest, matches: &[Match]) -> Vec<usize> {
    let table = standings::table(contest, matches);
    let view = &contest.view;
    assert_eq!(list(&view["standings"]).len(), table.len());
    for line in &table {
        let expected = json!({
            "rank": line.rank,
            "points": line.points,
            "wins": line.wins,
            "draws": line.draws,
            "losses": line.losses,
            "byes": line.byes,
            "games_won": line.games_won,
            "games_drawn": line.games_drawn,
            "games_lost": line.games_lost,
            "tie_breaks": line.tie_breaks,
            "eliminated": line.eliminated_in.is_some(),
            "withdrawn": line.is_withdrawn,
            "absent": line.is_absent,
        });
        let shown = list(&view["standings"]).iter().find(|it| index(&it["player"]) == line.side);
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&shown.unwrap()[field], value, "{field} of {line:?} in {view}");
        }
    }
    standings::winners(&table)
}

/// A row of `standings.csv`.
struct Row {
    side: usize,
    rank: usize,
    is_absent: bool,
    /// The cells between the name and the status.
    figures: String,
}

fn tournament_row(line: &Line) -> Row {
    let mut figures = vec![line.points];
    figures.extend([line.wins, line.draws, line.losses, line.byes].map(f64::from));
    figures.extend([line.games_won, line.games_drawn, line.games_lost].map(f64::from));
    figures.extend(&line.tie_breaks);
    figures.push(line.forfeits.into());
    let figures = figures.iter().map(f64::to_string).collect::<Vec<_>>().join(",");
    Row { side: line.side, rank: line.rank, is_absent: line.is_absent, figures }
}

fn match_rows(contest: &Contest, only: &Match) -> [Row; 2] {
    let is_absent = |side| standings::is_absent(&[only], side);
    let merit = |side| (!contest.departures.contains_key(&side), only.wins[side]);
    let mut rows = [0, 1].map(|side| Row {
        side,
        rank: 1 + usize::from(merit(1 - side) > merit(side)),
        is_absent: is_absent(side),
        figures: format!("{},{},{}", only.wins[side], only.draws, only.forfeits[side]),
    });
    rows.sort_by_key(|row| row.rank);
    rows
}
