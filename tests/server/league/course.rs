//! With the server's own runner, and real programs in the sandbox.

use super::{Course, PYTHON, checked, download, id_of, names};
use crate::scripts::NIM;
use crate::support::{Database, Node, Value, eventually, json, list, text};

#[tokio::test]
async fn entries_are_checked_played_against_and_put_in_a_bracket() {
    let database = Database::sqlite();
    let mut node = Node::start(&database).await;
    let admin = node.staff(&database, "Root", "admin").await;
    let upload_script = async |source: String| {
        admin.request("POST", "/api/v1/admin/scripts").body(source).send().await.unwrap()
    };
    upload_script(NIM.into()).await;
    let course = Course::open(
        &node,
        &database,
        json!({"ruleset": "nim", "ladder_games": 2, "move_time_ms": 1000}),
    )
    .await;
    upload_script(NIM.replace("MARK", "II")).await;
    let code = id_of(&course.path);
    let ann = course.student(&node, "Ann").await;
    let bob = course.student(&node, "Bob").await;

    // The starter is submitted as the folder that it unpacks to, with the script beside the bot.
    let folder = database.folder.path().join("starter");
    let starter = download(&ann, &course.at("/starter?language=python")).await;
    zip::ZipArchive::new(std::io::Cursor::new(starter)).unwrap().extract(&folder).unwrap();
    assert_eq!(std::fs::read_to_string(folder.join("nim.js")).unwrap(), NIM);
    let submit = async |path: &std::path::Path| {
        let mut process =
            node.client(&["submit", code, path.to_str().unwrap(), "--token", &ann.token]);
        (process.exit().await.success(), process.output())
    };
    let (passed, output) = submit(&folder).await;
    assert!(passed && output.contains("Version 1 is ready"), "{output}");
    let thief = format!("open({:?})\n{PYTHON}", database.location);
    std::fs::write(folder.join("bot.py"), thief).unwrap();
    let (passed, output) = submit(&folder.join("bot.py")).await;
    assert!(!passed && output.contains("FileNotFoundError"), "{output}");

    let talker = PYTHON
        .replace("    return random", "    print('thinking', file=sys.stderr)\n    return random");
    let entry = course.submit(&bob, "bot.py", talker.clone()).await;
    assert_eq!(checked(&bob, &entry).await["state"], "ready");
    let (_, own) =
        course.send(&course.teacher, "/entries?name=staff.py&opponent=true", talker).await;
    checked(&course.teacher, &format!("/entries/{}", text(&own["id"]))).await;
    assert_eq!(
        names(&course.change(json!({"against": [own["id"]]})).await["opponents"]),
        ["staff.py v1"]
    );
    assert_eq!(
        ann.refusal("GET", &format!("/entries/{}/source", text(&own["id"])), Value::Null).await,
        "403 forbidden"
    );
    let games = bob.until(&format!("{entry}/games"), |page| !list(&page["games"]).is_empty()).await;
    let mut logs = String::new();
    for game in list(&games["games"]) {
        let path = format!("/league-games/{}", text(&game["id"]));
        logs += &bob.get(&path).await["logs"].to_string();
        assert_eq!(ann.get(&path).await["logs"], json!([]));
    }
    assert!(logs.contains("thinking"), "{logs}");

    // The game outlasts the server and its runner.
    let visit = ann.post(&course.at("/visits"), json!({"entry": id_of(&entry)})).await;
    let game = format!("/games/{}", text(&visit["game"]));
    assert_eq!(ann.play(&game, 0, "1").await["script"]["title"], "Nim MARK");
    ann.until(&game, |game| game["turn"] == 0).await;
    node.restart().await;
    database.execute("UPDATE jobs SET available_at = 0 WHERE lobby IS NOT NULL").await;
    ann.play(&game, 2, "1").await;
    let answered = ann.until(&game, |game| list(&game["moves"]).len() > 3).await;
    assert_eq!(
        (&answered["players"][1]["name"], &answered["forfeits"]),
        (&json!("Bob v1"), &json!([]))
    );

    let bracket = course.teacher.post(&course.at("/bracket"), json!({"size": 8})).await;
    let lobby = format!("/lobbies/{}", text(&bracket["lobby"]));
    course.teacher.start(&lobby, json!({"paced": false})).await;
    let stats = course.teacher.final_stats(&lobby).await;
    assert_eq!(list(&stats["ranking"]["players"]).len(), 2);
    course.teacher.post(&format!("{lobby}/finish"), json!({})).await;
    let visits = "SELECT id FROM jobs WHERE lobby IS NOT NULL AND person IS NULL";
    eventually("the bracket's visits to end", async || {
        database.texts(visits).await.is_empty().then_some(())
    })
    .await;
}
