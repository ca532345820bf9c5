use crate::support::*;

fn form(email: &str, password: &str) -> Value {
    json!({"name": "Ann", "email": email, "password": password})
}

on_both_databases! {
    async fn a_guest_signs_up_keeps_their_games_and_resumes_elsewhere(database) {
        let node = Node::start(&database).await;
        let unfinished = Duel::of_guests(&node, json!({"ruleset": "uttt"})).await;
        let [guest, bob] = &unfinished.players;
        for _ in 0..21 {
            Duel::between([guest.clone(), bob.clone()], json!({"ruleset": "tictactoe"})).await.win().await;
        }
        for (email, password) in [("ann@example.org", "short"), ("no address", "long enough")] {
            assert_eq!(guest.refusal("POST", "/accounts", form(email, password)).await, "422 invalid");
        }
        guest.becoming("/accounts", form("Ann@example.org", "long enough")).await;
        assert_eq!(guest.refusal("GET", "/me", Value::Null).await, "401 unauthorized");
        assert_eq!(bob.refusal("POST", "/accounts", form("ann@EXAMPLE.org", "long enough")).await, "409 email_taken");

        let ann = node.visitor().becoming("/session", form(" ann@example.org", "long enough")).await;
        let games = format!("/players/{}/games", guest.id);
        let first = ann.get(&games).await;
        assert_eq!((&first["games"][0]["id"], &first["games"][1]["outcome"]), (&json!(unfinished.game_id()), &json!("win")));
        let second = ann.get(&format!("{games}?after={}", text(&first["next"]))).await;
        assert_eq!((list(&first["games"]).len(), list(&second["games"]).len(), &second["next"]), (20, 2, &Value::Null));
        for (filter, count) in [("ruleset=uttt", 1), ("outcome=loss", 0), ("outcome=unfinished", 1), ("outcome=win&ruleset=tictactoe", 20)] {
            assert_eq!(list(&ann.get(&format!("{games}?{filter}")).await["games"]).len(), count, "{filter}");
        }
        ann.play(&unfinished.game, 0, "1,1;1,1").await;

        let profile = bob.get(&format!("/players/{}", ann.id)).await;
        assert_eq!((&profile["records"][0]["wins"], &bob.get(&games).await["games"]), (&json!(21), &json!([])));
        assert!(!format!("{profile}{}", bob.get(&unfinished.lobby).await).contains("example.org"));
        let stored = database.texts("SELECT hash FROM tokens UNION ALL SELECT password FROM players WHERE password IS NOT NULL").await.concat();
        assert!(stored.contains("$argon2id$") && !stored.contains(&ann.token) && !stored.contains("long enough"));
    }

    async fn pages_of_games_miss_and_repeat_none_across_long_and_unfinished_matches(database) {
        let node = Node::start(&database).await;
        let (ann, bob) = (node.account("ann").await, node.account("bob").await);
        // Each game's id, Ann's outcome and score, and whether it is rated, oldest first.
        let (mut finished, mut unfinished) = (Vec::new(), Vec::new());
        for (ruleset, games, played, rated) in [("tictactoe", 25, 25, true), ("yahtzee", 2, 2, false), ("uttt", 99, 23, false)] {
            let duel = Duel::between([bob.clone(), ann.clone()], json!({"ruleset": ruleset, "games": games, "rated": rated})).await;
            let mut id = json!(duel.game_id());
            for number in 0..played {
                let path = format!("/games/{}", text(&id));
                let mut game = ann.get(&path).await;
                while let Some(seat) = game["turn"].as_u64().filter(|_| ruleset == "yahtzee" || list(&game["moves"]).len() < 2) {
                    let mover = if game["players"][seat as usize]["id"] == ann.id { &ann } else { &bob };
                    game = mover.play(&path, list(&game["moves"]).len(), &text(list(&game["legal"]).last().unwrap())).await;
                }
                if game["result"].is_null() {
                    game = duel.players[number % 3 % 2].post(&format!("{path}/forfeit"), json!({"reason": "resign"})).await;
                }
                let seat = list(&game["players"]).iter().position(|it| it["id"] == ann.id).unwrap();
                let outcome = game["result"]["winner"].as_u64().map_or("draw", |it| if it == seat as u64 { "win" } else { "loss" });
                finished.push(json!([id, outcome, game["state"]["totals"][seat], rated]));
                id = game["match"]["next"].clone();
            }
            unfinished.extend(id.as_str().map(|id| json!([id, "unfinished", null, false])));
        }
        for _ in 0..21 {
            let duel = Duel::between([bob.clone(), ann.clone()], json!({"ruleset": "uttt"})).await;
            unfinished.push(json!([duel.game_id(), "unfinished", null, false]));
        }
        let all: Vec<Value> = finished.into_iter().chain(unfinished).rev().collect();
        for (reader, filter) in [(&ann, ""), (&ann, "win"), (&ann, "unfinished"), (&bob, ""), (&bob, "loss")] {
            let path = format!("/players/{}/games?{}", ann.id, if filter.is_empty() { String::new() } else { format!("outcome={filter}") });
            let (mut page, mut read) = (reader.get(&path).await, Vec::new());
            loop {
                read.extend(list(&page["games"]).iter().map(|it| json!([it["id"], it["outcome"], it["score"], it["rated"]])));
                let Some(next) = page["next"].as_str() else { break };
                page = reader.get(&format!("{path}&after={next}")).await;
            }
            let is_shown = |it: &&Value| (filter.is_empty() || it[1] == filter) && (reader.id == ann.id || it[3] == true);
            assert_eq!(read, all.iter().filter(is_shown).cloned().collect::<Vec<_>>(), "{filter}");
        }
    }

    async fn passwords_tokens_and_the_account_can_each_be_ended(database) {
        let node = Node::start(&database).await;
        let (ann, nobody) = (node.account("ann").await, node.visitor());
        let sign_in = |password| form("ann@example.org", password);
        assert_eq!(nobody.refusal("POST", "/session", sign_in("wrong")).await, "401 wrong_password");
        assert_eq!(nobody.refusal("POST", "/session", form("x\u{0}@example.org", "wrong")).await, "401 wrong_password");
        let phone = nobody.becoming("/session", sign_in("long enough")).await;
        assert_eq!(ann.refusal("PUT", "/me/password", json!({"old": "wrong", "new": "even longer"})).await, "403 forbidden");
        ann.ok("PUT", "/me/password", json!({"old": "long enough", "new": "even longer"})).await;
        assert_eq!(phone.refusal("GET", "/me", Value::Null).await, "401 unauthorized");
        assert_eq!(ann.ok("PATCH", "/me", json!({"name": "Annie"})).await["name"], "Annie");
        ann.ok("DELETE", "/session", Value::Null).await;
        assert_eq!(ann.refusal("GET", "/me", Value::Null).await, "401 unauthorized");

        let expired = nobody.becoming("/session", sign_in("even longer")).await;
        database.execute("UPDATE tokens SET expires_at = 1").await;
        assert_eq!(expired.refusal("GET", "/me", Value::Null).await, "401 unauthorized");
        let reset = parlor(&["reset-password", "ANN@example.org", "--db", &database.location]).output().unwrap();
        let password = String::from_utf8(reset.stdout).unwrap();
        let ann = nobody.becoming("/session", sign_in(password.trim())).await;

        let bot = ann.becoming("/me/bots", json!({"name": "Rook"})).await;
        let token = format!("/me/bots/{}/token", bot.id);
        assert_eq!(node.account("eve").await.refusal("POST", &token, json!({})).await, "404 not_found");
        assert_eq!(bot.refusal("POST", "/me/bots", json!({"name": "Pawn"})).await, "403 forbidden");
        ann.ok("DELETE", &token, Value::Null).await;
        assert_eq!((bot.call("GET", "/me", Value::Null).await.0, &ann.get("/me/bots").await[0]["has_token"]), (401, &json!(false)));
        let bot = ann.becoming(&token, json!({})).await;
        assert_eq!(bot.get("/me").await["kind"], "bot");

        assert_eq!(ann.refusal("POST", "/me/delete", json!({"password": "wrong"})).await, "403 forbidden");
        ann.post("/me/delete", json!({"password": password.trim()})).await;
        for gone in [&ann, &bot] {
            assert_eq!(gone.refusal("GET", "/me", Value::Null).await, "401 unauthorized");
            assert_eq!(nobody.refusal("GET", &format!("/players/{}", gone.id), Value::Null).await, "404 not_found");
        }
        node.account("ann").await;
    }

    async fn rated_games_move_ratings_and_offer_no_help(database) {
        let node = Node::start(&database).await;
        let (ann, bob, rated) = (node.account("ann").await, node.account("bob").await, json!({"ruleset": "tictactoe", "rated": true}));
        let duel = Duel::between([ann.clone(), bob.clone()], rated.clone()).await;
        assert_eq!(ann.refusal("POST", &format!("{}/autoplay", duel.game), json!({"mode": "turn"})).await, "403 forbidden");
        assert_eq!(ann.refusal("GET", &format!("{}/hint", duel.game), Value::Null).await, "403 forbidden");
        assert_eq!(ann.refusal("POST", &format!("{}/stop", duel.lobby), json!({})).await, "409 conflict");
        assert_eq!(ann.refusal("DELETE", &format!("{}/players/{}", duel.lobby, bob.id), Value::Null).await, "409 conflict");
        duel.play(&["0,0", "1,1"]).await;
        bob.ok("DELETE", &format!("{}/players/{}", duel.lobby, bob.id), Value::Null).await;
        Duel::between([bob.clone(), ann.clone()], json!({"ruleset": "tictactoe"})).await.win().await;
        // Glicko-2 gives 1500 ± 162.3 after one game between new players.
        let ratings = ann.get("/rankings/tictactoe").await["ratings"].clone();
        let summary = |it: &Value| (text(&it["player"]["name"]), it["rating"].as_f64().unwrap().round(), it["provisional"] == true);
        assert_eq!(list(&ratings).iter().map(summary).collect::<Vec<_>>(), [("ann".into(), 1662.0, true), ("bob".into(), 1338.0, true)]);
        assert_eq!(bob.get(&format!("/players/{}", ann.id)).await["records"][0]["history"][0]["rating"], ratings[0]["rating"]);
        assert_eq!(list(&bob.get(&format!("/players/{}/games", ann.id)).await["games"]).len(), 1);

        node.guest("Guest").await.join(&duel.lobby).await;
        assert_eq!(ann.refusal("POST", &format!("{}/start", duel.lobby), json!({})).await, "422 invalid");
        assert_eq!(ann.refusal("POST", "/lobbies", json!({"ruleset": "three", "rated": true})).await, "422 invalid");

        let (lobby, mut scores) = (ann.host(json!({"ruleset": "yahtzee", "rated": true})).await, Vec::new());
        ann.join(&lobby).await;
        for _ in 0..3 {
            let path = ann.start(&lobby, json!({})).await;
            let mut game = ann.get(&path).await;
            while game["result"].is_null() {
                game = ann.play(&path, list(&game["moves"]).len(), &text(&game["legal"][0])).await;
            }
            scores.push(game["state"]["totals"][0].as_u64());
        }
        assert_eq!(ann.get("/rankings/yahtzee").await["high_scores"][0]["score"], json!(scores.iter().max()));
    }
}
