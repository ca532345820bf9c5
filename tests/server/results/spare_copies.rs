//! A second `parlor connect` with one token never costs the first a game.

use tempfile::TempDir;

use super::people::owned_bot;
use super::room::{Room, path_of};
use crate::support::*;

/// A lobby with a bot that keeps its own board, which two copies would put out of step.
struct Team {
    node: Node,
    room: Room,
    rook: User,
}

impl Team {
    async fn new(database: &Database, settings: Value) -> Team {
        let node = Node::start(database).await;
        let rook = owned_bot(&node, "Rook").await;
        let room = Room::open(&node.guest("Host").await, &[], settings).await;
        Team { node, room, rook }
    }

    /// Each state folder stands for one machine.
    fn connect(&self, state: &TempDir) -> Process {
        let player = format!("socialgorithm:{}", bot("own_board.py"));
        let mut command = parlor(&["connect", self.room.code(), &player]);
        command.args(["--token", &self.rook.token, "--server", &self.node.url]);
        Process::start(command.env("PARLOR_STATE_DIR", state.path()))
    }

    async fn first_copy(&self, state: &TempDir) -> Process {
        let runner = self.connect(state);
        runner.says("Joined").await;
        self.room.watcher.until(&self.room.lobby, |it| it["players"][0]["away"] == false).await;
        runner
    }

    async fn add_house(&self) {
        self.room.host.post(&self.room.path("house"), json!({"level": "random"})).await;
    }

    async fn assert_a_match_ends_by_the_rules(&self) {
        self.room.order("start").await;
        self.room.contest_once("finished").await;
        for record in self.room.records().await {
            assert_eq!(record["result"]["reason"], "rules", "{record}");
        }
    }
}

#[tokio::test]
async fn a_second_copy_on_one_machine_is_refused() {
    let (database, machine) = (Database::sqlite(), TempDir::new().unwrap());
    let team = Team::new(&database, json!({"games": 20})).await;
    let _first = team.first_copy(&machine).await;
    team.add_house().await;

    let mut second = team.connect(&machine);

    assert_eq!(second.exit().await.code(), Some(1));
    assert!(second.output().contains("already playing"), "{}", second.output());
    team.assert_a_match_ends_by_the_rules().await;
}

#[tokio::test]
async fn a_copy_on_another_machine_stands_by_and_takes_over_when_the_first_has_gone() {
    let database = Database::sqlite();
    let machines = [TempDir::new().unwrap(), TempDir::new().unwrap()];
    let mut team = Team::new(&database, json!({"games": 20})).await;
    let mut first = team.first_copy(&machines[0]).await;
    team.add_house().await;

    let spare = team.connect(&machines[1]);
    spare.says("Standing by").await;
    team.assert_a_match_ends_by_the_rules().await;
    first.says("Game 20 of 20").await;
    assert!(!spare.output().contains("Game 1"), "{}", spare.output());

    // Both come back at once, and still only one may play.
    team.node.restart().await;
    team.assert_a_match_ends_by_the_rules().await;

    first.kill();
    team.assert_a_match_ends_by_the_rules().await;
    spare.says("Game 20 of 20").await;
    assert_eq!(team.room.records().await.len(), 60);
}

#[tokio::test]
async fn a_bot_that_cannot_pick_a_game_up_is_not_said_to_have_crashed() {
    let (database, machine) = (Database::sqlite(), TempDir::new().unwrap());
    let mut team = Team::new(&database, json!({"games": 2})).await;
    let ann = team.node.guest("Ann").await;
    team.room.players = vec![team.rook.clone(), ann.clone()];
    for player in &team.room.players {
        player.join(&team.room.lobby).await;
    }
    let room = &team.room;
    room.start(json!({})).await;
    let game = room.play(&room.game().await, &["0,0", "1,1", "0,1", "0,2"]).await;

    let _runner = team.connect(&machine);

    assert_eq!(room.ended(&game).await["result"]["reason"], "abandoned");
    let next = room.play(&room.game().await, &["1,1"]).await;
    let answered = ann.until(&path_of(&next), |it| list(&it["moves"]).len() == 2).await;
    assert_eq!((&answered["moves"][1], &answered["forfeits"]), (&json!("0,0"), &json!([])));
}

#[tokio::test]
async fn one_copy_holds_a_seat_for_as_long_as_it_is_connected() {
    let database = Database::sqlite();
    let Team { node, room, rook } = Team::new(&database, json!({})).await;
    let holder = room.path("seat-holder");
    rook.join(&room.lobby).await;
    rook.ok("PUT", &holder, json!({"copy": "first"})).await;
    let socket = Socket::playing(&rook, room.code()).await;

    assert_eq!(rook.refusal("PUT", &holder, json!({"copy": "second"})).await, "409 conflict");
    assert_eq!(rook.refusal("PUT", &holder, json!({"copy": "a b"})).await, "422 invalid");
    rook.ok("PUT", &holder, json!({"copy": "first"})).await;
    let outsider = node.guest_bot("Outsider").await;
    assert_eq!(outsider.refusal("PUT", &holder, json!({"copy": "x"})).await, "403 not_a_player");

    drop(socket);
    eventually("the seat to come free", async || {
        let (status, _) = rook.call("PUT", &holder, json!({"copy": "second"})).await;
        (status < 300).then_some(())
    })
    .await;
    assert_eq!(rook.refusal("PUT", &holder, json!({"copy": "first"})).await, "409 conflict");
}
