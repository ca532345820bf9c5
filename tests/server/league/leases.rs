use super::stand_in::{StandIn, result_of};
use super::{Course, PYTHON, checked, id_of};
use crate::support::{Database, Value, json, list, text};

run_on_both_databases!(only_a_true_record_counts_and_only_once);

async fn only_a_true_record_counts_and_only_once(database: Database) {
    let (node, course) = Course::without_runners(
        &database,
        json!({"ruleset": "tictactoe", "against": ["house:easy"]}),
    )
    .await;
    assert!(
        text(&course.teacher.get(&course.path).await["missing"][0])
            .starts_with("No runner is at work")
    );
    let ann = course.student(&node, "Ann").await;
    course.submit(&ann, "0.py", PYTHON).await;
    let runner = StandIn::of(&course).await;
    let check = runner.lease(&["check"]).await;
    assert_eq!(runner.report(&check, result_of(&check)).await, 204);

    let falsify: [fn(&mut Value); 5] = [
        |game| game["record"]["result"] = json!({"winner": 1, "ranks": [2, 1], "reason": "time"}),
        |game| game["record"]["moves"][1] = game["record"]["moves"][0].clone(),
        |game| game["record"]["ruleset"] = json!("uttt"),
        |game| game["forfeits"] = json!([{"seat": 0, "reason": "crash"}]),
        |game| game["record"]["moves"] = json!([]),
    ];
    for falsify in falsify {
        let job = runner.lease(&["ladder"]).await;
        let mut result = result_of(&job);
        falsify(&mut result["games"][1]);
        assert_eq!(runner.report(&job, result).await, 422);
        assert_eq!(runner.report(&job, result_of(&job)).await, 409);
        database.execute("UPDATE jobs SET available_at = available_at - 10000").await;
    }
    let stuck = course.teacher.until(&course.at("/jobs"), |jobs| !list(jobs).is_empty()).await;
    assert_eq!(stuck[0]["entries"], json!(["Ann v1", "house:easy"]));
    assert!(text(&stuck[0]["problem"]).contains("does not follow from its moves"));
    let league = ann.get(&course.path).await;
    assert_eq!((&league["games"], list(&league["missing"]).len()), (&json!(0), 1));

    // It is tried again by a runner that hangs, and then by another.
    course
        .teacher
        .post(&course.at(&format!("/jobs/{}/retry", text(&stuck[0]["id"]))), json!({}))
        .await;
    let hung = runner.lease(&["ladder"]).await;
    database.execute("UPDATE jobs SET available_at = available_at - 10000").await;
    let job = runner.lease(&["ladder"]).await;
    assert_eq!((&job["seed"], &job["is_retry"]), (&hung["seed"], &json!(true)));
    assert_eq!(runner.report(&hung, result_of(&hung)).await, 409);
    let (one, other) =
        tokio::join!(runner.report(&job, result_of(&job)), runner.report(&job, result_of(&job)));
    assert_eq!(one + other, 204 + 409);
    assert_eq!(
        (course.records().await.len(), &ann.get(&course.path).await["games"]),
        (2, &json!(2))
    );
}

#[tokio::test]
async fn an_entry_that_imports_the_python_module_waits_for_a_runner_that_has_it() {
    let database = Database::sqlite();
    let (node, course) = Course::without_runners(&database, json!({"ruleset": "tictactoe"})).await;
    let ann = course.student(&node, "Ann").await;
    let searching =
        course.submit(&ann, "bot.py", include_str!("../../../starters/search.py")).await;
    let plain = course.submit(&ann, "bot.py", PYTHON).await;

    let runner = StandIn::of(&course).await;
    assert_eq!(runner.lease(&["check"]).await["entries"][0]["id"], id_of(&plain));
    assert_eq!(
        ann.get(&course.path).await["missing"],
        json!(["No runner has the Python module parlor_games, so those entries wait."])
    );

    let wish = json!({"languages": ["python"], "python_module": true, "kinds": ["check"]});
    let job = runner.0.post("/runner/leases", wish).await["job"].take();
    assert_eq!(job["entries"][0]["id"], id_of(&searching));
    assert_eq!(ann.get(&course.path).await["missing"], json!([]));
}

#[tokio::test]
async fn a_runner_gets_only_what_it_may_see_and_can_run() {
    let database = Database::sqlite();
    let (node, course) = Course::without_runners(&database, json!({"ruleset": "tictactoe"})).await;
    let code =
        text(&course.teacher.post("/leagues", json!({"ruleset": "tictactoe"})).await["code"]);
    let other = Course {
        teacher: course.teacher.clone(),
        path: format!("/leagues/{}", code.replace(' ', "-")),
    };
    let ann = course.student(&node, "Ann").await;
    ann.post(&other.at("/join"), json!({})).await;
    let elsewhere = other.submit(&ann, "bot.py", PYTHON).await;
    let java = course.submit(&ann, "Bot.java", include_str!("../../../starters/Bot.java")).await;
    let python = course.submit(&ann, "bot.py", PYTHON).await;

    let runner = StandIn::of(&course).await;
    let job = runner.lease(&["check"]).await;
    assert_eq!(job["entries"][0]["id"], id_of(&python));
    let file =
        |entry: &str| format!("/runner/leases/{}/file?entry={}", text(&job["lease"]), id_of(entry));
    assert_eq!(runner.0.get(&file(&python)).await, PYTHON);
    assert_eq!(runner.0.refusal("GET", &file(&elsewhere), Value::Null).await, "404 not_found");
    assert_eq!(
        StandIn::of(&other).await.0.refusal("GET", &file(&python), Value::Null).await,
        "409 conflict"
    );
    assert_eq!(
        ann.get(&course.path).await["missing"],
        json!(["No runner has java, so those entries wait."])
    );
    assert_eq!(ann.get(&java).await["state"], "queued");

    // A check that no runner can finish fails nobody until the staff say so.
    database.execute("UPDATE jobs SET attempts = 5 WHERE attempts = 1").await;
    runner.report(&job, json!({"type": "unable", "problem": "the disk is full"})).await;
    let stuck = course.teacher.until(&course.at("/jobs"), |jobs| !list(jobs).is_empty()).await;
    assert_eq!(ann.get(&python).await["state"], "queued");
    course.teacher.delete(&course.at(&format!("/jobs/{}", text(&stuck[0]["id"])))).await;
    assert_eq!(checked(&ann, &python).await["log"], "no runner could check it: the disk is full");

    let listed = async || course.teacher.get(&course.at("/runners")).await[0].take();
    assert_eq!(listed().await["at_work"], true);
    database.execute("UPDATE runners SET seen_at = seen_at - 60000").await;
    assert_eq!(listed().await["at_work"], false);

    let token = text(&listed().await["id"]);
    course.teacher.delete(&course.at(&format!("/runners/{token}"))).await;
    let mut refused = super::start_runner(&node, &runner.0.token);
    assert!(
        !refused.exit().await.success() && refused.output().contains("revoked"),
        "{}",
        refused.output()
    );
}

#[tokio::test]
async fn where_the_sandbox_does_not_work_nothing_runs_and_the_league_says_why() {
    let database = Database::sqlite();
    let mut command = crate::support::parlor(&[]);
    command.env("PATH", database.folder.path());
    let node = crate::support::Node::by(command, &database.location, &[]).await;
    let course = Course::open(&node, &database, json!({"ruleset": "tictactoe"})).await;
    let ann = course.student(&node, "Ann").await;
    let entry = course.submit(&ann, "bot.py", PYTHON).await;
    let league = ann.until(&course.path, |league| !list(&league["missing"]).is_empty()).await;
    assert!(text(&league["missing"][0]).contains("apt install bubblewrap"), "{league}");
    assert_eq!(ann.get(&entry).await["state"], "queued");
}

run_on_both_databases!(each_result_keeps_the_version_of_the_house_and_a_change_is_shown);

async fn each_result_keeps_the_version_of_the_house_and_a_change_is_shown(database: Database) {
    let settings =
        json!({"ruleset": "tictactoe", "against": ["house:easy"], "final_games_against": 2});
    let (mut node, course) = Course::without_runners(&database, settings).await;
    course.submit(&course.student(&node, "Ann").await, "0.py", PYTHON).await;
    let runner = StandIn::of(&course).await;
    let work = async |kind: &str, version: Value| {
        let job = runner.lease(&[kind]).await;
        let mut result = result_of(&job);
        for game in result["games"].as_array_mut().into_iter().flatten() {
            game["record"]["house_version"] = version.clone();
        }
        assert_eq!(runner.report(&job, result).await, 204);
    };
    let shown = async || course.teacher.get(&course.path).await["house_versions"].take();
    work("check", Value::Null).await;
    assert_eq!(shown().await, json!([]));
    // A runner that names no version has the first.
    work("ladder", Value::Null).await;

    // So has every game of a database from before versions were kept.
    database.execute("DROP TABLE house_versions").await;
    database.execute("ALTER TABLE league_entries DROP needs_python_module").await;
    database.execute("UPDATE facts SET value = 6 WHERE name = 'schema'").await;
    node.restart().await;
    assert_eq!(shown().await, json!([1]));

    work("ladder", json!(2)).await;
    assert_eq!(shown().await, json!([1, 2]));
    assert_eq!(course.grades().await[0]["house_version"], "1 and 2");
    let versions: Vec<Value> =
        course.records().await.iter().map(|it| it["house_version"].clone()).collect();
    assert_eq!(json!(versions), json!([1, 1, 2, 2]));

    course.end_now().await;
    work("final", json!(2)).await;
    assert_eq!(course.finished().await["house_versions"], json!([2]));
    assert_eq!(course.grades().await[0]["house_version"], "2");
}
