//! What is on offer, and the versions that games keep.

use parlor_api::{GamePage, LobbySummary, Profile, ServerInfo, Waiting};

use super::{NIM, serve, titles, write_game};
use crate::support::{Database, Duel, Node, Process, Value, bot, json, list, parlor, text};

on_both_databases! {
    async fn a_game_keeps_its_rules_after_the_file_changes_or_goes(database) {
        let mut node = serve(&database, &[("nim.js", NIM)]).await;
        let old = Duel::of_guests(&node, json!({"ruleset": "nim"})).await;
        let first = old.play(&["2"]).await;
        assert_eq!([&first["ruleset"], &first["state"]["left"]], [&json!("nim"), &json!(3)]);
        assert_eq!(first["picture"], json!({"parts": [{"kind": "text", "text": "3 left"}]}));

        write_game(&database, "nim.js", &NIM.replace("left: 5", "left: 4").replace("MARK", "two"));
        let visitor = node.visitor();
        visitor.until("/server", |server| titles(server) == ["Nim two"]).await;
        assert_eq!(old.players[1].play(&old.game, 1, "2").await["state"]["left"], 1);
        let new = Duel::of_guests(&node, json!({"ruleset": "nim"})).await;
        assert_eq!(visitor.get(&new.game).await["state"]["left"], 4);

        std::fs::remove_file(database.folder.path().join("games/nim.js")).unwrap();
        visitor.until("/server", |server| titles(server).is_empty()).await;
        node.process.says("no longer offering").await;
        assert_eq!(old.players[0].refusal("POST", "/lobbies", json!({"ruleset": "nim"})).await, "422 invalid");
        node.restart().await;
        assert_eq!(old.players[0].play(&old.game, 2, "1").await["result"]["winner"], 0);

        let record = visitor.get(&format!("{}/record", old.game)).await;
        let sha256 = text(&record["script"]["sha256"]);
        assert_eq!(visitor.get(&format!("/scripts/{sha256}/source")).await, NIM);
        let wanted = json!({"ruleset": "nim", "script": {"sha256": sha256}, "moves": record["moves"]});
        let frames = visitor.post("/positions", wanted).await["frames"].take();
        let left: Vec<&Value> = list(&frames).iter().map(|frame| &frame["state"]["left"]).collect();
        assert_eq!(left, [5, 3, 1, 0]);
        let analysis = visitor.until(&format!("{}/analysis", old.game), |it| it["complete"] == true).await;
        assert_eq!(analysis["outlooks"][0]["values"], json!([1.0, 0.0]));
    }

    async fn ratings_go_by_the_name_and_old_lists_leave_scripts_out(database) {
        let node = serve(&database, &[("nim.js", NIM)]).await;
        let [ann, bob] = [node.account("ann").await, node.account("bob").await];
        for mark in ["one", "two"] {
            write_game(&database, "nim.js", &NIM.replace("MARK", mark));
            ann.until("/server", |server| titles(server) == [format!("Nim {mark}")]).await;
            let lobby = json!({"ruleset": "nim", "rated": true, "listed": true});
            Duel::between([ann.clone(), bob.clone()], lobby).await.play(&["2", "2", "1"]).await;
        }
        let best = ann.get("/rankings/nim").await["ratings"][0].take();
        assert_eq!([&best["player"]["name"], &best["games"]], [&json!("ann"), &json!(2)]);
        bob.post("/quick-match", json!({"ruleset": "connect-four"})).await;
        Duel::between([ann.clone(), bob], json!({"ruleset": "nim"})).await;

        let profile = format!("/players/{}", ann.id);
        let history = format!("{profile}/games");
        for (path, field, count) in [("/lobbies", "", 2), ("/quick-match", "", 1), (&profile, "/records", 1), (&history, "/games", 3)] {
            assert_eq!(ann.get(path).await.pointer(field), Some(&json!([])), "{path}");
            let asked = ann.get(&format!("{path}?scripts=true")).await;
            assert_eq!(list(asked.pointer(field).unwrap()).len(), count, "{path}");
        }
        let read = async |path: &str| ann.get(&format!("{path}?scripts=true")).await;
        let lobbies: Vec<LobbySummary> = serde_json::from_value(read("/lobbies").await).unwrap();
        let waiting: Vec<Waiting> = serde_json::from_value(read("/quick-match").await).unwrap();
        let profile: Profile = serde_json::from_value(read(&profile).await).unwrap();
        let page: GamePage = serde_json::from_value(ann.get(&format!("{history}?ruleset=nim")).await).unwrap();
        let scripts = [&lobbies[0].script, &waiting[0].script, &profile.records[0].script, &page.games[2].script];
        assert_eq!(scripts.map(|it| it.as_ref().unwrap().name.as_str()), ["nim", "connect-four", "nim", "nim"]);
        let server: ServerInfo = serde_json::from_value(ann.get("/server").await).unwrap();
        assert_eq!(server.rulesets.len(), 8);
    }
}

#[tokio::test]
async fn only_what_passes_the_check_under_a_free_name_is_offered() {
    let database = Database::sqlite();
    let files = [
        ("a.js", NIM),
        ("b.js", &NIM.replace("MARK", "again")),
        ("c.js", &NIM.replace("\"nim\"", "\"uttt\"")),
        ("d.js", &NIM.replace("\"nim\"", "\"reversi\"")),
        ("e.js", &NIM.replace("\"nim\"", "\"endless\"").replace("state.left - move", "5")),
    ];
    let node = serve(&database, &files).await;
    assert_eq!(titles(&node.visitor().get("/server").await), ["Nim MARK"]);
    for words in ["another file has its name", "is one of Parlor's own", "does not end"] {
        node.process.says(words).await;
    }

    write_game(&database, "a.js", "export const slip = ;");
    node.process.says("line 1: SyntaxError").await;
    assert_eq!(titles(&node.visitor().get("/server").await), ["Nim MARK"]);
}

#[tokio::test]
async fn a_backup_does_not_take_the_place_of_its_original() {
    let database = Database::sqlite();
    let old = NIM.replace("MARK", "old");
    let twin = NIM.replace("\"nim\"", "\"twin\"");
    let files = [("nim - Copy.js", &old[..]), ("a.js", &old), ("nim.js", NIM), ("twin.js", &twin)];
    let node = serve(&database, &files).await;
    assert_eq!(titles(&node.visitor().get("/server").await), ["Nim MARK", "Nim MARK"]);
    node.process.says("they have one title").await;
}

#[tokio::test]
async fn a_node_without_the_file_plays_on_and_agrees() {
    let database = Database::postgres();
    let other = Node::start(&database).await;
    let node = serve(&database, &[("nim.js", NIM)]).await;
    let mut duel = Duel::of_guests(&node, json!({"ruleset": "nim"})).await;
    duel.players[1] = duel.players[1].at(&other);
    duel.players[1].until(&duel.game, |_| true).await;
    let last = duel.play(&["2", "2", "1"]).await;
    assert_eq!(other.visitor().get(&duel.game).await, last);
}

#[tokio::test]
async fn students_without_the_file_connect_play_and_replay() {
    let database = Database::sqlite();
    let node = serve(&database, &[("nim.js", NIM)]).await;
    let host = node.guest("Host").await;
    for ruleset in ["nim", "liars-dice"] {
        let lobby = host.host(json!({"ruleset": ruleset, "bot_move_time_ms": 60_000})).await;
        let code = lobby.trim_start_matches("/lobbies/");
        let _bot = node.client(&["connect", code, &bot("first.py")]);
        let mut terminal = node.client(&["play", ruleset, "--join", code, "--auto"]);
        host.until(&lobby, |lobby| list(&lobby["players"]).len() == 2).await;
        let game = host.start(&lobby, json!({})).await;
        assert_eq!(host.result_of(&game).await["reason"], "rules");
        assert!(terminal.exit().await.success() && terminal.output().contains(" won"));

        let mut record = host.get(&format!("{game}/record")).await;
        let file = database.folder.path().join("game.jsonl").display().to_string();
        let replays = async |record: &Value, more: &[&str]| {
            std::fs::write(&file, record.to_string()).unwrap();
            Process::start(parlor(&["replay", &file]).args(more)).exit().await.success()
        };
        assert!(replays(&record, &[]).await);
        record["script"]["source"].take();
        assert_eq!(replays(&record, &[]).await, ruleset != "nim");
        assert!(replays(&record, &["--server", &node.url]).await);
    }
}

#[tokio::test]
async fn a_table_takes_only_the_seats_that_its_script_has() {
    let database = Database::sqlite();
    let solo = NIM
        .replace("[2, 2]", "[1, 1]")
        .replace("1 - state.mover }", "0 }")
        .replace("[state.mover, 1 - state.mover]", "[7]");
    let node = serve(&database, &[("nim.js", &solo)]).await;
    let ann = node.guest("Ann").await;
    assert_eq!(ann.refusal("POST", "/quick-match", json!({"ruleset": "nim"})).await, "422 invalid");
    let lobby = ann.host(json!({"ruleset": "nim"})).await;
    ann.post(&format!("{lobby}/house"), json!({"level": "hard"})).await;
    let game = ann.start(&lobby, json!({})).await;
    assert_eq!(ann.until(&game, |game| game["result"].is_object()).await["scores"], json!([7.0]));
    ann.join(&lobby).await;
    assert_eq!(ann.refusal("POST", &format!("{lobby}/start"), json!({})).await, "422 invalid");
}
