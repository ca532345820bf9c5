use super::{Course, PYTHON, start_runner};
use crate::support::{Database, Value, json, list};

run_on_both_databases!(killing_the_server_and_the_runners_loses_no_result_and_counts_none_twice);

/// Slow enough that most kills fall within a job.
fn slow_bot() -> String {
    PYTHON.replace("    return random", "    __import__('time').sleep(0.02)\n    return random")
}

async fn killing_the_server_and_the_runners_loses_no_result_and_counts_none_twice(
    database: Database,
) {
    let settings = json!({"ruleset": "tictactoe", "against": ["house:random"], "move_time_ms": 1000, "ladder_games": 10_000, "final_games": 4, "final_games_against": 14});
    let (mut node, course) = Course::without_runners(&database, settings).await;
    let token = course.runner_token().await;
    for name in ["Ann", "Bob", "Cy", "Di"] {
        course.submit(&course.student(&node, name).await, "bot.py", slow_bot()).await;
    }
    let mut runners = [start_runner(&node, &token), start_runner(&node, &token)];
    let games = |league: &Value| league["games"].as_u64().unwrap();
    let mut seen = Vec::new();
    for stage in ["open", "final"] {
        let league = course
            .teacher
            .until(&course.path, |it| {
                it["state"] == stage && games(it) > 0 && list(&it["standings"]).len() == 4
            })
            .await;
        seen.extend(database.texts("SELECT id FROM league_games").await);
        runners[0].kill();
        node.restart().await;
        runners[0] = start_runner(&node, &token);
        assert!(games(&course.teacher.get(&course.path).await) >= games(&league));
        // The other runner has outlived the server, and now dies in its turn.
        course
            .teacher
            .until(&course.path, |it| games(it) > games(&league) || it["state"] != stage)
            .await;
        runners[1].kill();
        runners[1] = start_runner(&node, &token);
        if stage == "open" {
            course.end_now().await;
        }
    }
    let league = course.finished().await;

    let stored = database.texts("SELECT id FROM league_games").await;
    assert!(seen.iter().all(|id| stored.contains(id)));
    let records = course.records().await;
    let of_stage = |stage: &str| records.iter().filter(|record| record["remark"] == stage).count();
    assert_eq!((of_stage("final"), &league["games"]), (6 * 4 + 4 * 14, &json!(6 * 4 + 4 * 14)));
    assert_eq!(course.teacher.get(&course.at("?ladder=true")).await["games"], of_stage("ladder"));
    assert!(records.iter().all(|record| record["result"]["reason"] == "rules"));
    for row in course.grades().await {
        assert_eq!((&row["games"], &row["status"]), (&json!("26"), &json!("ok")));
    }

    // Everyone has met the house on the same openings.
    let openings = |name: &str| {
        let is_theirs = |it: &&Value| {
            it["remark"] == "final"
                && ["house", name].iter().all(|word| it["players"].to_string().contains(word))
        };
        let mut first_moves: Vec<String> =
            records.iter().filter(is_theirs).map(|it| it["moves"][0].to_string()).collect();
        first_moves.sort();
        first_moves
    };
    assert_eq!(openings("Ann"), openings("Di"));
}
