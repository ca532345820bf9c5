//! Ratings have caps and age, and the rankings come in pages.

use std::collections::HashMap;

use super::people::{accounts, assert_near, bot_of, rating};
use super::room::{DRAWN, Room, forfeit};
use super::sheet::each;
use crate::model::glicko::Rating;
use crate::support::*;

run_on_both_databases!(
    rankings_come_in_pages_and_name_each_bots_owner,
    deviation_grows_with_idle_time,
);

async fn beat(winner: &User, loser: &User) {
    let players = [winner.clone(), loser.clone()];
    let room = Room::started_by(winner, &players, json!({"rated": true})).await;
    let game = room.play(&room.game().await, &DRAWN[..2]).await;
    forfeit(loser, &game, "resign").await;
}

async fn store_rating(database: &Database, player: &User, rating: Rating) {
    let Rating { rating, deviation, volatility } = rating;
    let statement = format!(
        "UPDATE ratings SET rating = {rating:e}, deviation = {deviation}, volatility = {volatility}
        WHERE player = '{}'",
        player.id
    );
    database.execute(statement.leak()).await;
}

async fn rankings_come_in_pages_and_name_each_bots_owner(database: Database) {
    let node = Node::start(&database).await;
    let people = accounts(&node, ["ann", "bob", "cy", "di"]).await;
    let mut owners = HashMap::new();
    // Half of them share one rating and half another, so a page ends among equals.
    for number in 0..52 {
        let mut bots = Vec::new();
        for owner in [&people[number % 4], &people[(number + 1) % 4]] {
            let bot = bot_of(owner, &format!("Bot {number} {}", bots.len())).await;
            owners.insert(bot.id.clone(), json!(owner.id));
            bots.push(bot);
        }
        beat(&bots[0], &bots[1]).await;
    }
    beat(&people[0], &people[1]).await;
    owners.extend(people[..2].iter().map(|person| (person.id.clone(), Value::Null)));

    let first = node.visitor().get("/rankings/tictactoe").await;
    let second = node.visitor().get("/rankings/tictactoe?page=2").await;
    let third = node.visitor().get("/rankings/tictactoe?page=3").await;

    assert_eq!((list(&first["ratings"]).len(), &first["next"]), (100, &json!(2)));
    assert_eq!((list(&second["ratings"]).len(), &second["next"]), (6, &Value::Null));
    assert_eq!(third["ratings"], json!([]));
    let lines = [list(&first["ratings"]), list(&second["ratings"])].concat();
    assert!(lines.is_sorted_by(|a, b| a["rating"].as_f64() >= b["rating"].as_f64()));
    let owner = |line: &Value| (text(&line["player"]["id"]), line["owner"]["id"].clone());
    assert_eq!(lines.iter().map(owner).collect::<HashMap<_, _>>(), owners);
}

#[tokio::test]
async fn a_rating_stays_within_its_caps() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let [ann, bob] = &accounts(&node, ["ann", "bob"]).await;
    beat(ann, bob).await;

    for (stored, player, cap) in [(3_990.0, ann, 4_000.0), (410.0, bob, 400.0)] {
        let near_the_cap = Rating { rating: stored, deviation: 350.0, volatility: 0.1 };
        store_rating(&database, ann, near_the_cap).await;
        store_rating(&database, bob, near_the_cap).await;
        beat(ann, bob).await;
        assert_eq!(rating(player).await["rating"], cap);
    }

    // As a version without caps could have left it.
    store_rating(&database, ann, Rating { rating: 1.2e16, deviation: 9e5, volatility: 40.0 }).await;
    beat(bob, ann).await;
    for player in [ann, bob] {
        let rating = rating(player).await;
        assert!((400.0..=4_000.0).contains(&rating["rating"].as_f64().unwrap()), "{rating}");
        assert!(rating["deviation"].as_f64().unwrap() <= 350.0, "{rating}");
    }
    assert!(database.texts("SELECT player FROM ratings WHERE volatility > 0.1").await.is_empty());
}

async fn deviation_grows_with_idle_time(database: Database) {
    let node = Node::start(&database).await;
    let [idle, active] = &accounts(&node, ["idle", "active"]).await;
    // Draws between equals settle both ratings.
    let settings = json!({"rated": true, "games": 18});
    let room = Room::started(&node, &[idle.clone(), active.clone()], settings).await;
    let mut both = Rating::NEW;
    while let Some(game) = room.next_game().await {
        room.play(&game, DRAWN).await;
        both = both.after(both, 0.5);
    }
    assert!(!both.is_provisional());
    let let_days_pass = async |days: u64| {
        let ms = days * 24 * 3_600_000;
        let id = &idle.id;
        let update = format!("UPDATE ratings SET rated_at = rated_at - {ms} WHERE player = '{id}'");
        database.execute(update.leak()).await;
    };

    let_days_pass(4).await;
    assert_near(&rating(idle).await["deviation"], both.deviation, "after 4 days");
    let_days_pass(400).await;
    let rusty = both.after_idle_periods(80);
    assert_near(&rating(idle).await["deviation"], rusty.deviation, "after 404 days");
    let ranked = idle.get("/rankings/tictactoe").await["ratings"].clone();
    assert_eq!(each(&each(&ranked, "player"), "name"), json!(["active", "idle"]));
    assert_eq!(each(&ranked, "provisional"), json!([false, true]));

    beat(idle, active).await;
    assert_near(&rating(idle).await["rating"], rusty.after(both, 1.0).rating, "the idle one's");
    assert_near(&rating(active).await["rating"], both.after(rusty, 0.0).rating, "the other's");

    let_days_pass(10_000).await;
    assert_near(&rating(idle).await["deviation"], 350.0, "after 27 years");
}
