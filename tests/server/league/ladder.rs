use std::collections::BTreeMap;

use super::stand_in::{StandIn, settled};
use super::{Course, PYTHON, download, id_of, names};
use crate::support::{Database, Node, User, Value, json, list, text};

run_on_both_databases!(ratings_agree_with_an_independent_fit_whatever_is_taken_out);

/// Bradley-Terry by Zermelo's iteration, with each player given one draw against a strength of 1.
fn fit(records: &[Value], anchor: &str) -> BTreeMap<String, f64> {
    let mut results: Vec<(String, String, f64, f64)> = Vec::new();
    for record in records {
        let seats: Vec<(String, u64)> = list(&record["players"])
            .iter()
            .zip(list(&record["result"]["ranks"]))
            .map(|(player, rank)| (text(&player["name"]), rank.as_u64().unwrap()))
            .collect();
        let weight = 1.0 / (seats.len() - 1) as f64;
        for (own, own_rank) in &seats {
            for (other, rank) in seats.iter().filter(|(other, _)| other != own) {
                let points = f64::from(own_rank < rank) + f64::from(own_rank == rank) / 2.0;
                results.push((own.clone(), other.clone(), points * weight, weight));
            }
        }
    }
    let mut strengths: BTreeMap<String, f64> =
        results.iter().map(|it| (it.0.clone(), 1.0)).collect();
    for _ in 0..2000 {
        let mut sums: BTreeMap<&String, (f64, f64)> = BTreeMap::new();
        for (own, other, points, weight) in &results {
            let sum = sums.entry(own).or_insert((0.5, 1.0 / (strengths[own] + 1.0)));
            sum.0 += points;
            sum.1 += weight / (strengths[own] + strengths[other]);
        }
        strengths =
            sums.into_iter().map(|(name, (points, pull))| (name.clone(), points / pull)).collect();
    }
    let zero = strengths[anchor].log10();
    strengths.into_iter().map(|(name, it)| (name, 1500.0 + 400.0 * (it.log10() - zero))).collect()
}

fn assert_agrees(league: &Value, records: &[Value]) {
    let fitted = fit(records, "house:random");
    for line in list(&league["standings"]) {
        let name = format!("{} v{}", text(&line["name"]), line["version"]);
        let rating = line["rating"].as_f64().unwrap();
        assert!((rating - fitted[&name]).abs() < 0.5, "{name}: {rating} and {}", fitted[&name]);
    }
    assert!(list(&league["standings"]).is_sorted_by(
        |a, b| a["rating"].as_f64().unwrap() >= b["rating"].as_f64().unwrap() - 0.001
    ));
}

async fn field(node: &Node, course: &Course, entries: &[(&str, &str)]) -> Vec<(User, String)> {
    let mut field = Vec::new();
    for (name, file) in entries {
        let student = course.student(node, name).await;
        let entry = course.submit(&student, file, format!("{PYTHON}# {name}")).await;
        field.push((student, entry));
    }
    field
}

async fn ratings_agree_with_an_independent_fit_whatever_is_taken_out(database: Database) {
    let settings = json!({"ruleset": "tictactoe", "against": ["house:random"], "ladder_games": 24, "show_names": false});
    let (node, course) = Course::without_runners(&database, settings).await;
    let field = field(
        &node,
        &course,
        &[("Ann", "0.py"), ("Bob", "30.py"), ("Cy", "60.py"), ("Di", "90.py")],
    )
    .await;
    let runner = StandIn::of(&course).await;
    let league = runner.working_until(settled(&course, 4)).await;
    let records = course.records().await;
    assert_eq!(league["games"], records.len());
    assert_agrees(&league, &records);
    assert!(list(&league["standings"]).iter().all(|line| line["against"][0].is_number()));

    // Ann sees her own name, code and logs, and no other's.
    let [(ann, of_ann), (bob, of_bob), (cy, _), (di, of_di)] = &field[..] else { panic!() };
    let mut seen = names(&ann.get(&course.path).await["standings"]);
    seen.sort();
    assert_eq!(seen, ["Ann", "Team 2", "Team 3", "Team 4"]);
    for path in [
        of_bob.clone(),
        format!("{of_bob}/source"),
        format!("{of_bob}/games"),
        course.team_of(bob).await,
    ] {
        assert_eq!(ann.refusal("GET", &path, Value::Null).await, "403 forbidden");
    }
    let games = ann.get(&format!("{of_ann}/games")).await["games"].take();
    let order = |game: &Value| ["loss", "draw", "win"].iter().position(|it| game["outcome"] == *it);
    assert!(list(&games).is_sorted_by_key(order) && !games.to_string().contains("Bob"));
    let path = format!("/league-games/{}", text(&games[0]["id"]));
    assert_eq!(
        ann.get(&path).await["logs"],
        json!([{"seat": games[0]["seat"], "ply": 0, "text": "log of 0.py"}])
    );
    assert_eq!(list(&course.teacher.get(&path).await["logs"]).len(), 2);

    let team = course.team_of(cy).await;
    course.teacher.ok("PATCH", &team, json!({"disqualified": "Copied"})).await;
    let without_cy: Vec<Value> =
        records.iter().filter(|it| !it["players"].to_string().contains("Cy v1")).cloned().collect();
    let after = course.teacher.get(&course.path).await;
    assert_eq!((list(&after["standings"]).len(), &after["games"]), (3, &json!(without_cy.len())));
    assert_agrees(&after, &without_cy);
    assert_eq!(course.send(cy, "/entries?name=bot.py", PYTHON).await.0, 403);
    let member = text(&cy.get(&team).await["members"][0]["id"]);
    assert_eq!(
        cy.refusal("DELETE", &course.at(&format!("/members/{member}")), Value::Null).await,
        "403 forbidden"
    );
    assert_eq!(cy.refusal("PATCH", &team, json!({"disqualified": null})).await, "403 forbidden");
    course.teacher.ok("PATCH", &team, json!({"disqualified": null})).await;
    assert_eq!(course.teacher.get(&course.path).await["standings"], league["standings"]);

    // A deleted account takes its code and logs along, and leaves its games.
    assert!(
        download(&course.teacher, &course.at("/code.zip")).await.windows(4).any(|it| it == b"# Di")
    );
    assert_eq!(di.get("/me/export").await["league_entries"][0]["id"], id_of(of_di));
    di.post("/me/delete", json!({"password": "long enough"})).await;
    let after = course.teacher.get(&course.path).await;
    assert_eq!((list(&after["standings"]).len(), &after["games"]), (3, &league["games"]));
    assert_agrees(&after, &course.records().await);
    assert!(
        !download(&course.teacher, &course.at("/code.zip"))
            .await
            .windows(4)
            .any(|it| it == b"# Di")
    );
    assert_eq!(
        database.texts("SELECT logs FROM entry_logs WHERE logs LIKE '%90.py%'").await,
        [""; 0]
    );
}

#[tokio::test]
async fn a_table_of_three_has_a_ladder_and_a_final() {
    let database = Database::sqlite();
    let settings = json!({"ruleset": "yahtzee", "seats": 3, "against": ["house:random"], "ladder_games": 9, "final_games": 2, "final_games_against": 3});
    let (node, course) = Course::without_runners(&database, settings).await;
    field(&node, &course, &[("Ann", "0.py"), ("Bob", "0.py"), ("Cy", "0.py"), ("Di", "100.py")])
        .await;
    let runner = StandIn::of(&course).await;
    let league = runner
        .working_until(async {
            assert_agrees(&settled(&course, 4).await, &course.records().await);
            course.end_now().await;
            course.finished().await
        })
        .await;
    let mut records = course.records().await;
    records.retain(|record| record["remark"] == "final");
    assert_agrees(&league, &records);
    assert!(list(&league["standings"]).iter().all(|line| line["games"] == 3 + 3 * 3));
    let last = &course.grades().await[3];
    assert_eq!(
        (&last["name"], &last["status"], &last["score"]),
        (&json!("Di"), &json!("forfeited every game"), &json!("0"))
    );
}

#[tokio::test]
async fn a_solo_league_goes_by_mean_score() {
    let database = Database::sqlite();
    let settings = json!({"ruleset": "yahtzee", "seats": 1, "against": ["house:random"], "ladder_games": 8, "final_games_against": 14});
    let (node, course) = Course::without_runners(&database, settings).await;
    field(&node, &course, &[("Ann", "0.py"), ("Bob", "100.py")]).await;
    course.end_now().await;
    let league = StandIn::of(&course).await.working_until(course.finished()).await;
    let mut scores = Vec::new();
    for record in course
        .records()
        .await
        .into_iter()
        .filter(|it| it["remark"] == "final" && it["players"][0]["name"] == "Ann v1")
    {
        let record: parlor_rules::Record = serde_json::from_value(record).unwrap();
        scores.push(f64::from(record.position().unwrap().scores().unwrap()[0]));
    }
    let [ann, bob] = list(&league["standings"]) else { panic!("{league}") };
    assert_eq!((scores.len(), &ann["games"]), (14, &json!(14)));
    assert!((ann["rating"].as_f64().unwrap() - scores.iter().sum::<f64>() / 14.0).abs() < 1e-9);
    // The stand-in's moves follow from the seed alone, so this shows that the house had the same dice.
    assert_eq!((&ann["against"], &bob["rating"]), (&json!([1.0]), &json!(0.0)));
}

#[tokio::test]
async fn fixed_opponents_added_to_a_settled_ladder_are_met_and_told_apart() {
    let database = Database::sqlite();
    let settings = json!({"ruleset": "tictactoe", "against": ["house:random"], "ladder_games": 8});
    let (node, course) = Course::without_runners(&database, settings).await;
    field(&node, &course, &[("Ann", "0.py"), ("Bob", "0.py")]).await;
    let runner = StandIn::of(&course).await;
    let mut against = vec![json!("house:random")];
    for code in ["# one", "# two"] {
        let path = "/entries?name=0.py&opponent=true";
        against.push(
            course.send(&course.teacher, path, format!("{PYTHON}{code}")).await.1["id"].take(),
        );
    }
    runner.working_until(settled(&course, 2)).await;

    course.change(json!({"against": against})).await;
    let has_met_all = |line: &Value| list(&line["against"]).iter().all(Value::is_number);
    let is_done = |league: &Value| list(&league["standings"]).iter().all(has_met_all);
    let league = runner.working_until(course.teacher.until(&course.path, is_done)).await;
    assert_eq!(names(&league["opponents"]), ["house:random", "0.py v1", "0.py v2"]);
    assert!(course.grades().await[0].get("score_against_0.py v2").is_some());
}
