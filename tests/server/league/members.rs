use super::stand_in::StandIn;
use super::{Course, PYTHON, id_of, now_ms};
use crate::support::{Database, Value, json, list, text};

async fn rows(course: &Course) -> Vec<String> {
    let line = |row: &Value| ["name", "id", "team", "account"].map(|it| text(&row[it])).join("|");
    let mut lines: Vec<String> = course.grades().await.iter().map(line).collect();
    lines.sort();
    lines
}

async fn teams(course: &Course) -> Vec<Value> {
    list(&course.teacher.get(&course.at("/teams")).await).to_vec()
}

/// The member's path, and their team's id.
async fn find(course: &Course, name: &str) -> (String, String) {
    for team in teams(course).await {
        if let Some(member) = list(&team["members"]).iter().find(|it| it["name"] == name) {
            return (course.at(&format!("/members/{}", text(&member["id"]))), text(&team["id"]));
        }
    }
    panic!("nobody is called {name}");
}

on_both_databases! {
    async fn a_mistyped_id_costs_nobody_their_row_or_their_mark(database) {
        let (node, course) = Course::without_runners(&database, json!({"ruleset": "tictactoe"})).await;
        let roster = "Name,ID,Email\nAnn Ash,s1,ann@example.org\nBen Ode,s2,b@school.example\nDee Absent,s4,\n";
        course.send(&course.teacher, "/roster", roster).await;
        let [ann, ben] = [node.account("Ann").await, node.account("Ben").await];
        let join = &course.at("/join");
        let untouched = ["Ann Ash|s1|Ann Ash|Ann", "Ben Ode|s2|Ben Ode|", "Dee Absent|s4|Dee Absent|"];
        let corrected = [untouched[0], "Ben Ode|s2|Ben Ode|Ben", untouched[2]];

        // The roster's word goes before hers.
        ann.post(join, json!({"student_id": "s4"})).await;
        assert_eq!(ann.refusal("POST", join, json!({"student_id": "s2"})).await, "409 conflict");
        assert_eq!(rows(&course).await, untouched);

        ben.post(join, json!({"student_id": "s4"})).await;
        course.submit(&ben, "0.py", PYTHON).await;
        for ids in [["s2", "S2"], ["s22", "s2"]] {
            for id in ids {
                ben.post(join, json!({"student_id": id})).await;
            }
            assert_eq!(rows(&course).await, corrected);
        }
        let team = ben.get(&course.team_of(&ben).await).await;
        assert_eq!(team["versions"], 1);

        ben.delete(&course.at(&format!("/members/{}", text(&team["members"][0]["id"])))).await;
        assert_eq!(rows(&course).await, untouched);
        ben.post(join, json!({"student_id": "s2"})).await;
        assert_eq!(rows(&course).await, corrected);

        course.end_now().await;
        assert_eq!(ben.refusal("POST", join, json!({"student_id": "s4"})).await, "409 conflict");
    }

    async fn the_staff_say_who_is_who_even_after_the_final(database) {
        let settings = json!({"ruleset": "tictactoe", "against": ["house:random"], "final_games_against": 2});
        let (node, course) = Course::without_runners(&database, settings).await;
        let roster = "Name,ID,Email,Team\nAnn Ash,s1,,Red\nBen Ode,s2,,Red\nCy Young,s33,cy@example.org,\nDee Absent,s4,,\n";
        course.send(&course.teacher, "/roster", roster).await;
        let [ann, ben, cy] = [node.account("Ann").await, node.account("Ben").await, node.account("Cy").await];
        for (student, id) in [(&ann, "s1"), (&ben, "s4"), (&cy, "")] {
            student.post(&course.at("/join"), json!({"student_id": id})).await;
        }
        course.submit(&ben, "0.py", PYTHON).await;
        let teacher = &course.teacher;
        let (of_ann, _) = find(&course, "Ann").await;
        let (of_ben, bens_team) = find(&course, "Dee Absent").await;
        let (of_cy, _) = find(&course, "Cy Young").await;
        assert_eq!(ann.refusal("PATCH", &of_ann, json!({"student_id": "s1"})).await, "403 forbidden");
        course.end_now().await;
        StandIn::of(&course).await.working_until(course.finished()).await;

        let (of_roster_ann, _) = find(&course, "Ann Ash").await;
        let (of_roster_ben, _) = find(&course, "Ben Ode").await;
        let merge = |with: &str, keep_team: bool| json!({"with": id_of(with), "keep_team": keep_team});
        let before = rows(&course).await;
        let of_staff = teams(&course).await[0]["id"].take();
        for (method, path, wish, refusal) in [
            ("POST", format!("{of_ben}/merge"), merge(&of_roster_ben, true), "409 conflict"),
            ("POST", format!("{of_ann}/merge"), merge(&of_ben, true), "409 conflict"),
            ("POST", format!("{of_roster_ann}/merge"), merge(&of_roster_ben, true), "409 conflict"),
            ("POST", format!("{of_ann}/merge"), merge("\0", true), "404 not_found"),
            ("POST", format!("{of_ann}/split"), json!({"keep_team": true}), "409 conflict"),
            ("PATCH", of_ann.clone(), json!({"student_id": "s4", "team": of_staff}), "404 not_found"),
            ("PATCH", of_ann.clone(), json!({"team": "\0"}), "404 not_found"),
        ] {
            assert_eq!(teacher.refusal(method, &path, wish).await, refusal);
        }
        // The id that Ann typed does not make her the roster's row.
        course.send(teacher, "/roster", roster).await;
        assert_eq!(rows(&course).await, before);

        // Ann goes to her team, Ben keeps his entry, and the roster was wrong about Cy.
        teacher.post(&format!("{of_ann}/merge"), merge(&of_roster_ann, false)).await;
        teacher.post(&format!("{of_ben}/split"), json!({"keep_team": true})).await;
        teacher.post(&format!("{of_ben}/merge"), merge(&of_roster_ben, true)).await;
        teacher.ok("PATCH", &of_cy, json!({"student_id": "s3"})).await;
        let corrected = ["Ann Ash|s1|Red|Ann", "Ben Ode|s2|Ben|Ben", "Cy Young|s3|Cy Young|Cy", "Dee Absent|s4|Dee Absent|"];
        assert_eq!(rows(&course).await, corrected);

        let marked = async || -> Vec<String> {
            let grades = course.grades().await;
            let played = grades.iter().filter(|row| row["games"] == "2");
            played.map(|row| format!("{}|{}", text(&row["id"]), text(&row["account"]))).collect()
        };
        teacher.ok("PATCH", &of_ann, json!({"team": bens_team})).await;
        assert_eq!(marked().await, ["s2|Ben", "s1|Ann"]);
        let own = teacher.ok("PATCH", &of_ann, json!({"team": null})).await;
        assert_eq!(teacher.ok("PATCH", &of_ann, json!({"team": null})).await["id"], own["id"]);
        assert_eq!(marked().await, ["s2|Ben"]);
        teacher.post(&format!("{of_ben}/split"), json!({"keep_team": false})).await;
        assert_eq!(marked().await, ["s2|"]);

        let notes = course.send(teacher, "/roster", roster).await.1["notes"].to_string();
        assert!(notes.contains("Cy Young had the id s3, and now has s33"), "{notes}");
    }
}

#[tokio::test]
async fn an_extension_follows_its_student_and_never_holds_up_the_final_unseen() {
    let database = Database::sqlite();
    let settings = json!({"ruleset": "tictactoe", "deadline_at": now_ms() + 3_600_000});
    let (node, course) = Course::without_runners(&database, settings).await;
    course.send(&course.teacher, "/roster", "Name,ID\nAnn Ash,s1\n").await;
    let (_, team) = find(&course, "Ann Ash").await;
    let extension = json!({"extension_at": now_ms() + 7_200_000});
    course.teacher.ok("PATCH", &course.at(&format!("/teams/{team}")), extension).await;
    let extended = async || -> Vec<Value> {
        let teams = teams(&course).await;
        let extended = teams.iter().filter(|team| !team["extension_at"].is_null());
        extended
            .map(|it| json!([it["members"][0]["name"], it["members"][0]["account"]["name"]]))
            .collect()
    };

    let ann = course.student(&node, "Ann").await;
    ann.post(&course.at("/join"), json!({"student_id": "s1"})).await;
    assert_eq!(extended().await, [json!(["Ann Ash", "Ann"])]);
    ann.post(&course.at("/join"), json!({"student_id": "s9"})).await;
    assert_eq!(extended().await, [json!(["Ann Ash", null])]);
    ann.post(&course.at("/join"), json!({"student_id": "s1"})).await;
    ann.delete(&find(&course, "Ann Ash").await.0).await;
    assert_eq!(extended().await, [json!(["Ann Ash", null])]);
    course.teacher.delete(&find(&course, "Ann Ash").await.0).await;
    assert_eq!(extended().await, [json!([null, null])]);
}
