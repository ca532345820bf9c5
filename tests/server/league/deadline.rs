use futures_util::future::join_all;

use super::stand_in::{StandIn, result_of};
use super::{Course, PYTHON, download, id_of, now_ms};
use crate::support::{Database, Node, Value, json, list, pause, text};

run_on_both_databases!(the_last_upload_that_was_acknowledged_is_the_one_that_counts);

async fn the_last_upload_that_was_acknowledged_is_the_one_that_counts(database: Database) {
    let settings = json!({"ruleset": "tictactoe", "submissions_a_day": 500, "ladder_games": 2, "final_games": 2});
    let (node, course) = Course::without_runners(&database, settings).await;
    let students =
        join_all(["Ann", "Bob", "Cy", "Di"].map(|name| course.student(&node, name))).await;
    for student in &students {
        course.submit(student, "0.py", PYTHON).await;
    }
    let deadline = now_ms() + 1000;
    let extension = deadline + 2500;
    course
        .teacher
        .ok("PATCH", &course.team_of(&students[3]).await, json!({"extension_at": extension}))
        .await;
    course.change(json!({"deadline_at": deadline})).await;

    let race = async |(student, own_deadline)| {
        let mut last = None;
        for attempt in 0.. {
            let sent_at = now_ms();
            match course.send(student, "/entries?name=0.py", format!("{PYTHON}# {attempt}")).await {
                (201, entry) => last = Some((entry, sent_at)),
                (409, _) => break,
                other => panic!("{other:?}"),
            }
            pause(80).await;
        }
        assert!(
            now_ms() > own_deadline
                && last.as_ref().is_none_or(|(_, sent_at)| *sent_at <= own_deadline)
        );
        last.map(|(entry, _)| entry)
    };
    let last =
        join_all(students.iter().zip([deadline, deadline, deadline, extension]).map(race)).await;
    // No check has even begun, so the final waits. The checks then end in any order.
    pause(3200).await;
    assert_eq!(course.teacher.get(&course.path).await["state"], "open");
    let runner = StandIn::of(&course).await;
    let league = runner.working_until(course.finished()).await;
    for (student, last) in students.iter().zip(last) {
        let team = student.get(&course.team_of(student).await).await;
        assert_eq!(team["final_entry"], team["entries"][0]["id"]);
        assert!(last.is_none_or(|last| last["id"] == team["final_entry"]));
    }
    assert!(list(&league["standings"]).iter().all(|line| line["games"] == 3 * 2));

    let grades = course.grades().await;
    for change in [
        json!({"deadline_at": null}),
        json!({"move_time_ms": 5}),
        json!({"against": ["house:easy"]}),
    ] {
        assert_eq!(course.teacher.refusal("PATCH", &course.path, change).await, "409 conflict");
    }
    assert_eq!(
        node.account("Late").await.refusal("POST", &course.at("/join"), json!({})).await,
        "409 conflict"
    );
    course.change(json!({"practice": true})).await;
    let practice = course.submit(&students[0], "100.py", PYTHON).await;
    let has_played = |league: &Value| {
        list(&league["standings"])
            .iter()
            .any(|it| it["entry"] == id_of(&practice) && it["games"] != 0)
    };
    runner.working_until(students[0].until(&course.at("?ladder=true"), has_played)).await;
    assert_eq!(course.grades().await, grades);
}

#[tokio::test]
async fn a_teams_last_good_entry_plays_unless_it_chooses_another() {
    let database = Database::sqlite();
    let settings = json!({"ruleset": "tictactoe", "submissions_a_day": 5, "team_size": 2, "languages": ["python"], "challenges_a_day": 1, "against": ["house:easy", "house:hard"]});
    let (mut node, course) = Course::without_runners(&database, settings).await;
    let runner = StandIn::of(&course).await;
    let ann = course.student(&node, "Ann").await;
    let team = course.team_of(&ann).await;
    let key = json!({"team_key": ann.get(&team).await["key"]});
    let bob = course.student(&node, "Bob").await;
    bob.post(&course.at("/join"), key.clone()).await;
    assert!(
        node.account("Cy")
            .await
            .told("POST", &course.at("/join"), key)
            .await
            .starts_with("409 That team is full")
    );
    let pass_a_check = async || {
        let job = runner.lease(&["check"]).await;
        runner.report(&job, result_of(&job)).await;
    };

    // Larger than one part of a stored file.
    let large = format!("{PYTHON}# {}", "é".repeat(200_000));
    let first = course.submit(&ann, "bot.py", large.clone()).await;
    assert_eq!(course.submit(&bob, "bot.py", large.clone()).await, first);
    pass_a_check().await;
    let second = course.submit(&bob, "bot.py", PYTHON).await;
    pass_a_check().await;
    for (name, file, words) in
        [("bot.js", "console.log(1)", "takes only python"), ("bot.zip", "no zip", "damaged")]
    {
        let failed = ann.get(&course.submit(&ann, name, file).await).await;
        assert!(failed["state"] == "failed" && text(&failed["log"]).contains(words), "{failed}");
        assert_eq!(
            ann.refusal("PATCH", &team, json!({"entry": failed["id"]})).await,
            "409 conflict"
        );
    }
    assert_eq!(ann.get(&team).await["entry"], id_of(&second));
    course.submit(&ann, "third.py", PYTHON).await;
    ann.ok("PATCH", &team, json!({"entry": id_of(&first)})).await;
    pass_a_check().await;
    assert_eq!(bob.get(&team).await["entry"], id_of(&first));

    let (status, refusal) = course.send(&bob, "/entries?name=sixth.py", PYTHON).await;
    assert!(
        status == 429 && text(&refusal["error"]["message"]).ends_with("24 hours."),
        "{refusal}"
    );
    assert_eq!(course.send(&bob, "/entries?name=bot.py", "").await.0, 422);
    let opponents = ann.get(&course.path).await["opponents"].take();
    for _ in 0..2 {
        ann.post(&course.at("/challenges"), json!({"entry": opponents[0]["entry"]})).await;
    }
    assert_eq!(
        bob.refusal("POST", &course.at("/challenges"), json!({"entry": opponents[1]["entry"]}))
            .await,
        "429 rate_limited"
    );
    let job = runner.lease(&["challenge"]).await;
    runner.report(&job, result_of(&job)).await;
    assert_eq!(ann.get(&format!("{first}/games")).await["games"][1]["stage"], "challenge");
    assert_eq!(ann.get(&course.path).await["games"], 0);

    // It is on disk, and in a backup.
    node.process.kill();
    let copy = Database::postgres();
    assert!(
        crate::support::parlor(&["backup", "--db", &database.location, &copy.location])
            .status()
            .unwrap()
            .success()
    );
    let restored = Node::with_flags(&copy, &["--runners", "0"]).await;
    assert_eq!(download(&bob.at(&restored), &format!("{first}/source")).await, large.as_bytes());

    // Whoever goes to a new team takes along what they have used of the quotas.
    for (student, left) in [(&bob.at(&restored), [4, 1]), (&ann.at(&restored), [1, 0])] {
        let members = student.get(&team).await["members"].take();
        let own = list(&members).iter().find(|it| it["account"]["id"] == student.id).unwrap();
        student.delete(&course.at(&format!("/members/{}", text(&own["id"])))).await;
        student.post(&course.at("/join"), json!({})).await;
        let new = student.get(&course.team_of(student).await).await;
        assert_eq!(json!([new["submissions_left"], new["challenges_left"]]), json!(left));
    }
}
