use super::stand_in::StandIn;
use super::{Course, PYTHON, zip_of};
use crate::support::{Database, Value, json, text};

#[tokio::test]
async fn a_roster_and_a_download_give_every_student_a_row() {
    let database = Database::sqlite();
    let (node, course) =
        Course::without_runners(&database, json!({"ruleset": "tictactoe", "ladder_games": 2}))
            .await;
    let early = course.student(&node, "Early").await;
    course.submit(&early, "0.py", PYTHON).await;
    let roster = "\u{feff}Robotics 101\r\n\r\nName;ID;Email;Team\r\nEarly Bird;s1;early@example.org;\r\nZoë O'Neil;s2;zoe@example.org;Red\r\n\
        =Mate;s3;mate@example.org;Red\r\nIdle;s4;;\r\nBroken;s5;;\r\n";
    let download = zip_of(&[
        ("Zoë O'Neil_77_assignsubmission_file/bot.py", PYTHON),
        ("Broken_78_assignsubmission_file/notes.pdf", "no code"),
        ("Stranger_79_assignsubmission_file/src/bot.py", PYTHON),
    ]);
    let counts = |(status, it): (u16, Value)| {
        format!("{status} {} {} {} {}", it["added"], it["matched"], it["entries"], it["notes"])
    };
    assert_eq!(
        counts(course.send(&course.teacher, "/roster", roster).await),
        r#"200 4 1 0 ["Early Bird had the id id-Early, and now has s1, as on the roster."]"#
    );
    assert_eq!(
        counts(course.send(&course.teacher, "/download", download.clone()).await),
        "200 1 2 3 []"
    );
    assert_eq!(counts(course.send(&course.teacher, "/roster", roster).await), "200 0 5 0 []");
    assert_eq!(counts(course.send(&course.teacher, "/download", download).await), "200 0 3 0 []");
    for route in ["/roster", "/download"] {
        let (status, refusal) = course.send(&course.teacher, route, "nonsense").await;
        assert!(status == 422 && !refusal.to_string().contains("/tmp"), "{refusal}");
    }

    // An address finds its row. An id, which anyone can type, gives no team's code.
    let mate = node.account("Mate").await;
    mate.post(&course.at("/join"), json!({})).await;
    let team = mate.get(&course.team_of(&mate).await).await;
    assert_eq!((&team["name"], &team["versions"]), (&json!("Red"), &json!(1)));
    let spy = node.account("Spy").await;
    spy.post(&course.at("/join"), json!({"student_id": "s2"})).await;
    let own = spy.get(&course.team_of(&spy).await).await;
    assert_eq!(own["versions"], 0);
    course.teacher.put(&course.at(&format!("/staff/{}", spy.id)), Value::Null).await;
    spy.get(&course.at("/teams")).await;

    course.end_now().await;
    StandIn::of(&course).await.working_until(course.finished()).await;
    let line =
        |row: &Value| ["name", "id", "team", "account", "games"].map(|it| text(&row[it])).join("|");
    let grades = course.grades().await;
    let mut lines: Vec<String> = grades.iter().map(line).collect();
    lines.sort();
    let expected = [
        "'=Mate|s3|Red|Mate|8",
        "Broken|s5|Broken||0",
        "Early Bird|s1|Early|Early|8",
        "Idle|s4|Idle||0",
        "Stranger|79|Stranger||8",
        "Zoë O'Neil|s2|Red||8",
    ];
    assert_eq!(lines, expected);
    assert_eq!(
        (&grades[4]["status"], &grades[4]["rank"]),
        (&json!("handed in nothing"), &json!("4"))
    );
    assert_ne!(grades[5]["status"], "ok");
}

#[tokio::test]
async fn a_roster_puts_right_an_id_that_the_staff_gave_twice() {
    let database = Database::sqlite();
    let (_node, course) = Course::without_runners(&database, json!({"ruleset": "tictactoe"})).await;
    let roster = "Name,ID\nCy Young,s3\nDee Absent,s4\n";
    course.send(&course.teacher, "/roster", roster).await;
    let right = course.grades().await;
    let teams = course.teacher.get(&course.at("/teams")).await;
    for (team, wrong) in [(1, "s4"), (2, "s3")] {
        let member = course.at(&format!("/members/{}", text(&teams[team]["members"][0]["id"])));
        course.teacher.ok("PATCH", &member, json!({"student_id": wrong})).await;
        course.send(&course.teacher, "/roster", roster).await;
        assert_eq!(course.grades().await, right);
    }
    let renamed = course.send(&course.teacher, "/roster", "Name,ID\nCy Old,s3\n").await.1;
    assert_eq!(renamed["notes"], json!(["Cy Young is now called Cy Old, as on the roster."]));
}

#[tokio::test]
async fn an_import_says_whose_own_upload_it_replaces() {
    let database = Database::sqlite();
    let (node, course) = Course::without_runners(&database, json!({"ruleset": "tictactoe"})).await;
    course.submit(&course.student(&node, "Ann").await, "0.py", PYTHON).await;
    let download = zip_of(&[("Ann_77_assignsubmission_file/bot.py", PYTHON)]);
    let notes = course.send(&course.teacher, "/download", download).await.1["notes"].take();
    assert!(text(&notes[0]).starts_with("The team Ann has uploads of its own."), "{notes}");
}
