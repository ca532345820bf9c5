//! Transactions that want the same rows on PostgreSQL. A deadlock in its log fails any test.

use futures_util::future::join_all;

use crate::support::*;

/// Holds each row's lock for a while, so that transactions that can cross do.
const DAWDLE: &str = "CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.01); RETURN NEW; END';
    CREATE TRIGGER dawdle BEFORE INSERT OR UPDATE ON lobbies FOR EACH ROW EXECUTE FUNCTION dawdle();
    CREATE TRIGGER dawdle BEFORE UPDATE ON contests FOR EACH ROW EXECUTE FUNCTION dawdle();
    CREATE TRIGGER dawdle BEFORE UPDATE ON matches FOR EACH ROW EXECUTE FUNCTION dawdle();
    CREATE TRIGGER dawdle BEFORE UPDATE ON ratings FOR EACH ROW EXECUTE FUNCTION dawdle();";

#[tokio::test]
async fn a_crowd_of_strangers_on_two_nodes_is_paired_off() {
    let database = Database::postgres();
    let nodes = [Node::start(&database).await, Node::start(&database).await];
    database.execute(DAWDLE).await;
    let strangers = join_all((0..16).map(|index| nodes[index % 2].guest("Stranger"))).await;
    for _ in 0..3 {
        let mut games = join_all(strangers.iter().map(|it| it.meet_a_stranger("three"))).await;
        games.sort();
        assert!(games.chunk_by(|a, b| a == b).all(|pair| pair.len() == 2), "{games:?}");
    }
}

/// Each node's batch has all eight players, paired and ordered unlike the other's.
#[tokio::test]
async fn rated_games_of_the_same_players_end_together_on_two_nodes() {
    let database = Database::postgres();
    let nodes = [Node::start(&database).await, Node::start(&database).await];
    let players = join_all((0..8).map(async |n| nodes[0].account(&format!("p{n}")).await)).await;
    let seatings = [[[0, 1], [2, 3], [4, 5], [6, 7]], [[7, 4], [5, 6], [3, 0], [1, 2]]];
    let mut duels = Vec::new();
    for (node, pairs) in nodes.iter().zip(seatings).cycle().take(6) {
        for pair in pairs {
            let seats = pair.map(|index| players[index].at(node));
            let duel = Duel::between(seats, json!({"ruleset": "tictactoe", "rated": true})).await;
            duel.play(&["0,0", "1,1"]).await;
            duels.push(duel);
        }
    }
    database.execute(DAWDLE).await;
    let resign = async |duel: &Duel| {
        duel.players[0].post(&format!("{}/forfeit", duel.game), json!({"reason": "resign"})).await
    };
    join_all(duels.iter().map(resign)).await;
    for player in &players {
        let profile = player.get(&format!("/players/{}", player.id)).await;
        assert_eq!(profile["records"][0]["rating"]["games"], 6);
    }
}

#[tokio::test]
async fn matches_of_the_same_tournaments_end_together_on_two_nodes() {
    let database = Database::postgres();
    let nodes = [Node::start(&database).await, Node::start(&database).await];
    let players = join_all((0..4).map(async |n| nodes[0].guest(&format!("p{n}")).await)).await;
    let (host, mut lobbies) = (&players[0], Vec::new());
    for _ in 0..8 {
        let lobby = host.host(json!({"ruleset": "tictactoe", "games": 2, "paced": true})).await;
        join_all(players.iter().map(|player| player.join(&lobby))).await;
        lobbies.push(host.post(&format!("{lobby}/start"), json!({})).await);
    }
    let resign = async |(user, game): &(User, Value)| {
        user.post(&format!("/games/{}/forfeit", text(game)), json!({"reason": "resign"})).await
    };
    // The last games begin in opposite orders of lobbies, so the two nodes' batches cross.
    let mut last_games = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        for lobby in &lobbies {
            let (contest, it) = (&lobby["contest"], &lobby["contest"]["matches"][index]);
            let loser = &contest["players"][it["players"][0].as_u64().unwrap() as usize]["id"];
            let loser = players.iter().find(|player| *loser == player.id).unwrap().at(node);
            let ended = resign(&(loser.clone(), it["game"].clone())).await;
            last_games.push((loser, ended["match"]["next"].clone()));
        }
        lobbies.reverse();
    }
    database.execute(DAWDLE).await;
    join_all(last_games.iter().map(resign)).await;
    for lobby in &lobbies {
        let has_two = |lobby: &Value| lobby["contest"]["finished_matches"] == 2;
        host.until(&format!("/lobbies/{}", text(&lobby["id"])), has_two).await;
    }
}

/// Outside programs take locks too, so no order of ours rules a deadlock out.
#[tokio::test]
async fn a_move_or_an_erasure_that_is_made_a_deadlocks_victim_is_tried_again() {
    let database = Database::postgres();
    let node = Node::start(&database).await;
    let players = [node.account("ann").await, node.account("bob").await];
    let duel = Duel::between(players, json!({"ruleset": "tictactoe"})).await;
    let every_other_time = "CREATE SEQUENCE tries;
        CREATE FUNCTION victim() RETURNS trigger LANGUAGE plpgsql AS
            'BEGIN IF nextval(''tries'') % 2 = 1 THEN RAISE ''chosen'' USING ERRCODE = ''40P01''; END IF; RETURN NULL; END';
        CREATE TRIGGER victim BEFORE INSERT ON events EXECUTE FUNCTION victim();
        CREATE TRIGGER victim BEFORE DELETE ON tallies EXECUTE FUNCTION victim();";
    database.execute(every_other_time).await;
    assert_eq!(duel.win().await["result"]["winner"], 0);
    duel.players[0].post("/me/delete", json!({"password": "long enough"})).await;
    assert_eq!(database.texts("SELECT outcome FROM tallies").await, ["loss"]);
    assert_eq!(database.texts("SELECT last_value::TEXT FROM tries").await, ["12"]);
}
