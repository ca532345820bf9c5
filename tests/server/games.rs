use futures_util::future::join_all;

use crate::support::*;

on_both_databases! {
    async fn a_match_swaps_seats_and_is_told_in_its_stats(database) {
        let node = Node::start(&database).await;
        let duel = Duel::of_guests(&node, json!({"ruleset": "tictactoe", "games": 2})).await;
        let [ann, bob] = &duel.players;
        let first = duel.win().await;
        assert_eq!(first["result"], json!({"winner": 0, "ranks": [1, 2], "reason": "rules"}));
        assert_eq!((&first["turn"], &first["legal"]), (&Value::Null, &json!([])));
        let second = format!("/games/{}", text(&first["match"]["next"]));
        assert_eq!(ann.get(&second).await["players"][0], json!({"id": bob.id, "name": "Bob", "kind": "human"}));
        let midway = ann.get(&format!("{}/stats", duel.lobby)).await;
        assert_eq!((&midway["finished"], &midway["matches"][0]["state"], &midway["matches"][0]["winner"]), (&json!(false), &json!("playing"), &Value::Null));

        let resigned = ann.post(&format!("{second}/forfeit"), json!({"reason": "resign"})).await;
        assert_eq!(resigned["result"], json!({"winner": 0, "ranks": [1, 2], "reason": "resign"}));
        let mut stats = ann.get(&format!("{}/stats", duel.lobby)).await;
        assert!(stats["matches"][0]["id"].take().is_string());
        for game in stats["matches"][0]["games"].as_array_mut().unwrap() {
            assert!(game["timing"].take().is_u64());
        }
        assert_eq!(stats, json!({
            "started": true, "finished": true, "options": {"maxGames": 2}, "ranking": {"players": ["Ann", "Bob"]},
            "matches": [{
                "id": null, "state": "finished", "winner": -1,
                "players": [{"token": "Ann", "gamesWon": 1}, {"token": "Bob", "gamesWon": 1}],
                "games": [
                    {"id": 1, "finished": true, "winner": "Ann", "moves": ["0,0", "1,0", "0,1", "1,1", "0,2"], "timing": null},
                    {"id": 2, "finished": true, "winner": "Bob", "moves": [], "timing": null},
                ],
            }],
        }));
        let again = ann.start(&duel.lobby, json!({"games": 1})).await;
        assert_eq!(ann.get(&again).await["players"][0]["name"], "Bob");
        let records = text(&ann.get(&format!("{}/records", duel.lobby)).await);
        let reading = parlor_rules::read_games(records.as_bytes());
        assert_eq!((reading.records.len(), reading.damage), (3, vec![]));
    }

    async fn a_refused_move_changes_nothing_and_a_resent_one_is_harmless(database) {
        let node = Node::start(&database).await;
        let duel = Duel::of_guests(&node, json!({"ruleset": "uttt"})).await;
        let ([ann, bob], eve, moves) = (&duel.players, node.guest("Eve").await, format!("{}/moves", duel.game));
        let before = duel.play(&["1,1;0,2"]).await;
        for (user, body, refusal) in [
            (ann, json!({"ply": 1, "move": "0,2;0,0"}), "409 not_your_turn"),
            (ann, json!({"ply": 0, "move": "0,0;0,0"}), "409 stale_move"),
            (bob, json!({"ply": 0, "move": "1,1;0,2"}), "409 stale_move"),
            (bob, json!({"ply": 7, "move": "0,2;0,0"}), "409 stale_move"),
            (bob, json!({"ply": 1, "move": "0,0;0,0"}), "422 illegal_move"),
            (bob, json!({"ply": 1, "move": "hello\u{0}"}), "422 illegal_move"),
            (bob, json!({"ply": -1, "move": "0,2;0,0"}), "422 invalid"),
            (bob, json!({"ply": 1, "move": "x".repeat(70_000)}), "413 too_large"),
            (&eve, json!({"ply": 1, "move": "0,2;0,0"}), "403 not_a_player"),
            (&node.visitor(), json!({"ply": 1, "move": "0,2;0,0"}), "401 unauthorized"),
        ] {
            assert_eq!(user.refusal("POST", &moves, body).await, refusal);
        }
        let (status, broken) = User::answer(bob.request("POST", &format!("/api/v1{moves}")).body("{\"ply\":")).await;
        assert_eq!((status, &broken["error"]["code"]), (400, &json!("bad_request")));
        assert_eq!(eve.refusal("POST", &format!("{}/forfeit", duel.game), json!({"reason": "resign"})).await, "403 not_a_player");
        assert_eq!(ann.refusal("POST", &format!("{}/forfeit", duel.game), json!({"reason": "time"})).await, "422 invalid");
        assert_eq!(ann.refusal("GET", "/games/nothing%00", Value::Null).await, "404 not_found");
        assert_eq!(ann.refusal("DELETE", &duel.game, Value::Null).await, "405 method_not_allowed");
        assert_eq!(ann.play(&duel.game, 0, " 1,1 ; 0,2 ").await, before);
    }

    async fn of_twenty_racing_for_one_ply_exactly_one_wins(database) {
        let node = Node::start(&database).await;
        let duel = Duel::of_guests(&node, json!({"ruleset": "uttt"})).await;
        let (ann, path) = (&duel.players[0], format!("{}/moves", duel.game));
        let legal = list(&ann.get(&duel.game).await["legal"])[..20].to_vec();
        let answers = join_all(legal.iter().map(|text| ann.call("POST", &path, json!({"ply": 0, "move": text})))).await;
        let winners: Vec<_> = legal.iter().zip(&answers).filter(|(_, (status, _))| *status == 200).map(|(text, _)| text).collect();
        assert_eq!(answers.iter().filter(|(_, answer)| answer["error"]["code"] == "stale_move").count(), 19);
        assert_eq!(ann.get(&duel.game).await["moves"], json!(winners));
    }

    async fn a_resent_roll_rolls_once(database) {
        let node = Node::start(&database).await;
        let ann = node.guest("Ann").await;
        let lobby = ann.host(json!({"ruleset": "yahtzee"})).await;
        ann.join(&lobby).await;
        let game = ann.start(&lobby, json!({})).await;
        let answers = join_all((0..8).map(|_| ann.play(&game, 1, "roll 0,1,2,3,4"))).await;
        assert!(answers.iter().all(|answer| *answer == answers[0]));
        assert_eq!((list(&answers[0]["moves"]).len(), &answers[0]["state"]["rolls_left"]), (3, &json!(1)));
        assert_eq!(ann.refusal("POST", &format!("{game}/moves"), json!({"ply": 3, "move": "dice 6,6,6,6,6"})).await, "422 illegal_move");
    }

    async fn the_house_plays_every_ruleset(database) {
        let node = Node::start(&database).await;
        let host = node.guest("Host").await;
        for ruleset in list(&host.get("/server").await["rulesets"]) {
            let lobby = host.host(json!({"ruleset": ruleset["name"], "bot_move_time_ms": 10})).await;
            for level in ["easy", "hard"] {
                host.post(&format!("{lobby}/house"), json!({"level": level})).await;
            }
            assert_eq!(host.result_of(&host.start(&lobby, json!({})).await).await["reason"], "rules");
        }
    }

    async fn whoever_leaves_a_table_is_played_for_and_ranks_last(database) {
        let node = Node::start(&database).await;
        let leaver = node.guest_bot("Leaver").await;
        let lobby = leaver.host(json!({"ruleset": "yahtzee"})).await;
        leaver.join(&lobby).await;
        for _ in 0..2 {
            leaver.post(&format!("{lobby}/house"), json!({"level": "random"})).await;
        }
        let game = leaver.start(&lobby, json!({})).await;
        leaver.ok("DELETE", &format!("{lobby}/players/{}", leaver.id), Value::Null).await;
        assert_eq!(leaver.result_of(&game).await["ranks"][0], 3);
        let game = leaver.get(&game).await;
        assert_eq!((&game["automatic"][0], &game["state"]["round"]), (&json!(1), &json!(13)));
    }
}

#[tokio::test]
async fn play_for_me_lasts_a_turn_or_the_game_and_is_marked() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let duel = Duel::of_guests(&node, json!({"ruleset": "three", "opening": ["start 56"]})).await;
    let ([ann, bob], autoplay) = (&duel.players, format!("{}/autoplay", duel.game));
    ann.post(&autoplay, json!({"mode": "turn"})).await;
    bob.post(&autoplay, json!({"mode": "game"})).await;
    let game = ann.until(&duel.game, |game| list(&game["moves"]).len() == 3).await;
    assert_eq!(game["autoplay"], json!(["off", "game"]));
    ann.play(&duel.game, 3, "0").await;
    assert_eq!(ann.result_of(&duel.game).await["winner"], 1);
    assert_eq!(ann.get(&format!("{}/record", duel.game)).await["automatic"], json!([1, 2, 4]));
    let (_, refused) =
        ann.call("POST", "/lobbies", json!({"ruleset": "three", "opening": ["start 1"]})).await;
    assert!(text(&refused["error"]["message"]).contains("2 to 9007199254740991"));
}

#[tokio::test]
async fn two_people_share_a_screen_and_the_host_chooses_a_mark() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let ann = node.guest("Ann").await;
    let lobby = ann.host(json!({"ruleset": "tictactoe", "mark": "o"})).await;
    ann.join(&lobby).await;
    let game = ann.start(&lobby, json!({"shared_screen": true})).await;
    let last = Duel { players: [ann.clone(), ann.clone()], lobby, game }.win().await;
    assert_eq!((&last["first_mark"], &last["result"]["winner"]), (&json!("o"), &json!(0)));
    assert_eq!(
        ann.get(&format!("/players/{}/games", ann.id)).await["games"][0]["outcome"],
        "other"
    );
}
