use super::{column, log, moderated};
use crate::scripts::NIM;
use crate::support::{Database, Duel, Node, User, Value, json, list, text};

run_on_both_databases!(an_uploaded_script_is_offered_on_every_node_until_it_is_retired);

async fn upload(admin: &User, file: impl Into<Vec<u8>>) -> (u16, Value) {
    User::answer(admin.request("POST", "/api/v1/admin/scripts").body(file.into())).await
}

fn titles(server: &Value) -> Vec<String> {
    column(&server["scripts"], "title").split_off(4.min(list(&server["scripts"]).len()))
}

async fn an_uploaded_script_is_offered_on_every_node_until_it_is_retired(database: Database) {
    let (mut first, admin) = moderated(&database).await;
    let second = match database.is_sqlite() {
        true => None,
        false => Some(Node::start(&database).await),
    };
    let node = second.as_ref().unwrap_or(&first);
    for (file, status, words) in [
        (NIM.replace("state.left - move", "missing").into_bytes(), 422, "line 5"),
        (NIM.replace("\"nim\"", "\"reversi\"").into_bytes(), 422, "reversi"),
        (b"\xff\xfee\0".to_vec(), 422, "UTF-8"),
        (Vec::new(), 422, "cannot be offered"),
    ] {
        let (got, answer) = upload(&admin, file).await;
        assert!(
            got == status && text(&answer["error"]["message"]).contains(words),
            "{got} {answer}"
        );
    }

    let as_windows_saves_it = format!("\u{feff}{}", NIM.replace('\n', "\r\n"));
    let mut hashes = Vec::new();
    for _ in 0..2 {
        let (status, script) = upload(&admin, as_windows_saves_it.clone()).await;
        assert_eq!((status, &script["origin"]), (201, &json!("upload")));
        hashes = vec![text(&script["sha256"])];
    }
    node.visitor().until("/server", |server| titles(server) == ["Nim MARK"]).await;
    let duel = Duel::of_guests(node, json!({"ruleset": "nim"})).await;
    hashes.push(text(&upload(&admin, NIM.replace("MARK", "II")).await.1["sha256"]));
    node.visitor().until("/server", |server| titles(server) == ["Nim II"]).await;

    for name in ["nim", "nim", "reversi"] {
        admin.put(&format!("/admin/scripts/{name}/retirement"), Value::Null).await;
    }
    node.visitor().until("/server", |server| list(&server["scripts"]).len() == 3).await;
    assert_eq!(
        duel.players[0].refusal("POST", "/lobbies", json!({"ruleset": "nim"})).await,
        "422 invalid"
    );
    assert_eq!(duel.play(&["2", "2", "1"]).await["result"]["winner"], 0);

    first.restart().await;
    assert_eq!(list(&admin.get("/server").await["scripts"]).len(), 3);
    for name in ["nim", "reversi"] {
        admin.delete(&format!("/admin/scripts/{name}/retirement")).await;
    }
    assert_eq!(titles(&admin.get("/server").await), ["Nim II"]);
    assert_eq!(
        log(&admin).await[..3],
        [
            format!("Root: upload_script Nim MARK ({})", hashes[0]),
            format!("Root: upload_script Nim II ({})", hashes[1]),
            "Root: retire_script Nim II ()".into(),
        ]
    );
}
