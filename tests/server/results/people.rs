//! Making players, ending them, and reading their profiles.

use crate::model::glicko::Ladder;
use crate::support::*;

/// What [`Node::account`] gives every account.
const PASSWORD: &str = "long enough";

pub(crate) async fn bot_of(owner: &User, name: &str) -> User {
    owner.becoming("/me/bots", json!({"name": name})).await
}

/// A bot whose account has no other.
pub(crate) async fn owned_bot(node: &Node, name: &str) -> User {
    bot_of(&node.account(&format!("{name}-owner")).await, name).await
}

pub(crate) async fn guests<const N: usize>(node: &Node, names: [&str; N]) -> [User; N] {
    each(names, async |name| node.guest(name).await).await
}

pub(crate) async fn guest_bots<const N: usize>(node: &Node, names: [&str; N]) -> [User; N] {
    each(names, async |name| node.guest_bot(name).await).await
}

pub(crate) async fn accounts<const N: usize>(node: &Node, names: [&str; N]) -> [User; N] {
    each(names, async |name| node.account(name).await).await
}

pub(crate) async fn owned_bots<const N: usize>(node: &Node, names: [&str; N]) -> [User; N] {
    each(names, async |name| owned_bot(node, name).await).await
}

async fn each<const N: usize>(names: [&str; N], make: impl AsyncFn(&str) -> User) -> [User; N] {
    let mut users = Vec::new();
    for name in names {
        users.push(make(name).await);
    }
    std::array::from_fn(|index| users[index].clone())
}

/// Signs in from the guest's browser, which sends the guest's token along.
pub(crate) async fn sign_in(guest: &User, account_name: &str) -> User {
    let form = json!({"email": format!("{account_name}@example.org"), "password": PASSWORD});
    guest.becoming("/session", form).await
}

pub(crate) async fn delete_account(account: &User) {
    account.post("/me/delete", json!({"password": PASSWORD})).await;
}

/// The player's record at the only ruleset that they have played, or null.
pub(crate) async fn record(player: &User) -> Value {
    let profile = User::new(&player.url).get(&format!("/players/{}", player.id)).await;
    profile["records"][0].clone()
}

/// Games, wins, draws and losses.
pub(crate) async fn tally(player: &User) -> [u64; 4] {
    let record = record(player).await;
    ["games", "wins", "draws", "losses"].map(|field| record[field].as_u64().unwrap_or(0))
}

pub(crate) async fn rating(player: &User) -> Value {
    record(player).await["rating"].clone()
}

#[track_caller]
pub(crate) fn assert_near(actual: &Value, expected: f64, what: &str) {
    let is_near = actual.as_f64().is_some_and(|actual| (actual - expected).abs() < 0.01);
    assert!(is_near, "{what} is {actual}, and should be {expected}");
}

/// The players' ratings, and the steps that led to them, are those of the ladder.
pub(crate) async fn assert_ratings(ladder: &Ladder, players: &[&User]) {
    for player in players {
        let record = record(player).await;
        let expected = ladder.history(&player.id);
        let history = record["history"].as_array().cloned().unwrap_or_default();
        assert_eq!(history.len(), expected.len(), "the rated games of {}: {record}", player.id);
        for (point, expected) in history.iter().zip(expected) {
            assert_near(&point["rating"], expected.rating, &format!("a step of {record}"));
        }
        let Some(latest) = expected.last() else {
            assert_eq!(record["rating"], Value::Null);
            continue;
        };
        assert_near(&record["rating"]["rating"], latest.rating, "the rating");
        assert_near(&record["rating"]["deviation"], latest.deviation, "the deviation");
        assert_eq!(record["rating"]["games"], expected.len());
        assert_eq!(record["rating"]["provisional"], latest.is_provisional());
    }
}
