//! Databases that a release has stored, and the commands that work on whole databases.

use std::collections::BTreeMap;

use crate::support::*;

const SCHEMA_1: &str = include_str!("../../crates/server/src/store/schema-1.sql");
const VERSION: &str = "SELECT CAST(value AS TEXT) FROM facts WHERE name = 'schema'";

/// A real database of schema 1.
async fn released_sqlite() -> Database {
    let database = Database::sqlite();
    std::fs::write(&database.location, include_bytes!("fixtures/schema-1.sqlite")).unwrap();
    // Its tokens would otherwise expire.
    database.execute("UPDATE tokens SET expires_at = NULL; UPDATE lobbies SET expires_at = NULL; UPDATE players SET expires_at = NULL").await;
    database
}

/// What that database's server answered on each path.
fn fixture() -> Value {
    serde_json::from_str(include_str!("fixtures/schema-1.json")).unwrap()
}

/// Empty tables, made as the release of schema 1 made them.
async fn released_postgres() -> Database {
    let database = Database::postgres();
    database.execute("CREATE TABLE facts (name TEXT PRIMARY KEY, value BIGINT NOT NULL); INSERT INTO facts VALUES ('schema', 1)").await;
    database
        .execute(
            SCHEMA_1.replace(" WITHOUT ROWID;", ";").replace(" TEXT", " TEXT COLLATE \"C\"").leak(),
        )
        .await;
    database
}

fn backup(from: &str, to: &Database) -> bool {
    parlor(&["backup", "--db", from, &to.location]).status().unwrap().success()
}

/// Returns the account that the answers were given to.
async fn assert_answers_hold(node: &Node) -> User {
    let fixture = fixture();
    let ann = node.visitor().becoming("/session", fixture["sign_in"].clone()).await;
    for (path, then) in fixture["answers"].as_object().unwrap() {
        let mut user = ann.clone();
        if !path.starts_with("/api") {
            user.token = text(&fixture["board_token"]);
        }
        assert_holds(&User::answer(user.request("GET", path)).await.1, then, path);
    }
    ann
}

/// Answers may gain fields, and nothing else about them may change.
fn assert_holds(now: &Value, then: &Value, path: &str) {
    match then {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(name, then)| assert_holds(&now[name], then, &format!("{path} {name}"))),
        Value::Array(items) if items.len() == list(now).len() => {
            list(now).iter().zip(items).for_each(|(now, then)| assert_holds(now, then, path))
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

fn files(database: &Database) -> BTreeMap<String, Vec<u8>> {
    let entries = std::fs::read_dir(database.folder.path()).unwrap().map(Result::unwrap);
    entries
        .map(|it| (it.file_name().into_string().unwrap(), std::fs::read(it.path()).unwrap()))
        .collect()
}

#[tokio::test]
async fn a_database_of_schema_1_opens_whole_and_survives_being_copied_to_postgresql_and_back() {
    let (original, copy, postgres, back) =
        (released_sqlite().await, Database::sqlite(), Database::postgres(), Database::sqlite());
    for (database, next) in [
        (&original, Some(&copy)),
        (&copy, Some(&postgres)),
        (&postgres, Some(&back)),
        (&back, None),
    ] {
        let node = Node::start(database).await;
        let ann = assert_answers_hold(&node).await;
        match next {
            Some(next) => assert!(
                backup(&database.location, next) && !backup(&database.location, next),
                "a second copy must not overwrite the first"
            ),
            None => drop(ann.play(&text(&fixture()["unfinished"]), 2, "1,1;2,2").await),
        }
    }
}

#[tokio::test]
async fn schema_1_opens_whole_on_postgresql_and_ends_as_a_new_database_does() {
    let (old, new, file) = (released_postgres().await, Database::postgres(), Database::sqlite());
    assert!(backup(&released_sqlite().await.location, &old));
    assert_eq!(old.texts(VERSION).await, ["1"]);
    let (node, ..) = tokio::join!(Node::start(&old), Node::start(&new), Node::start(&file));
    assert_answers_hold(&node).await.play(&text(&fixture()["unfinished"]), 2, "1,1;2,2").await;

    let catalogue = "SELECT concat_ws(' ', table_name, column_name, data_type, collation_name, is_nullable, column_default)
        FROM information_schema.columns WHERE table_schema = 'public'
        UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
        UNION ALL SELECT definition FROM pg_views WHERE schemaname = 'public' ORDER BY 1";
    assert_eq!(old.texts(catalogue).await, new.texts(catalogue).await);

    // Each migration is written twice, so the two must be seen to agree.
    let mut on_sqlite = file.texts("SELECT t.name || ' ' || c.name || ' ' || replace(lower(c.type), 'blob', 'bytea') FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'
        UNION ALL SELECT tbl_name || ' ' || name FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL").await;
    let mut on_postgres = new.texts("SELECT concat_ws(' ', table_name, column_name, data_type) FROM information_schema.columns JOIN pg_tables ON tablename = table_name WHERE table_schema = 'public'
        UNION ALL SELECT concat_ws(' ', tablename, indexname) FROM pg_indexes WHERE schemaname = 'public' AND indexname NOT IN (SELECT conname FROM pg_constraint)").await;
    on_sqlite.sort();
    on_postgres.sort();
    assert!(on_sqlite.len() > 100);
    assert_eq!(on_sqlite, on_postgres);
    let sorted_by_locale = "SELECT CAST(table_name AS TEXT) FROM information_schema.columns JOIN pg_tables ON tablename = table_name
        WHERE table_schema = 'public' AND data_type = 'text' AND collation_name IS DISTINCT FROM 'C'";
    assert_eq!(new.texts(sorted_by_locale).await, ["facts"]);
}

#[tokio::test]
async fn a_server_copies_a_file_aside_before_it_migrates_it_and_only_then() {
    let database = released_sqlite().await;
    let mut node = Node::start(&database).await;
    node.guest("After the upgrade").await;
    node.restart().await;
    assert_ne!(database.texts(VERSION).await, ["1"]);
    let copies: Vec<_> =
        files(&database).into_iter().filter(|(name, _)| name.contains("schema")).collect();
    let [(name, bytes)] = &copies[..] else { panic!("{} copies", copies.len()) };
    assert!(name.ends_with(".db.schema-1.backup"));

    let way_back = Database::sqlite();
    std::fs::write(&way_back.location, bytes).unwrap();
    assert_eq!(way_back.texts(VERSION).await, ["1"]);
    assert!(
        way_back.texts("SELECT id FROM players WHERE name = 'After the upgrade'").await.is_empty()
    );
    assert_answers_hold(&Node::start(&way_back).await).await;
}

#[tokio::test]
async fn a_file_that_cannot_be_copied_aside_is_not_migrated() {
    let database = released_sqlite().await;
    std::fs::create_dir(format!("{}.schema-1.backup", database.location)).unwrap();
    let mut server = Process::start(&mut parlor(&[
        "serve",
        "--listen",
        "127.0.0.1:0",
        "--db",
        &database.location,
    ]));
    assert_eq!(
        (server.exit().await.code(), server.output().contains("schema-1.backup")),
        (Some(1), true)
    );
    assert_eq!(database.texts(VERSION).await, ["1"]);
}

#[cfg(unix)]
#[tokio::test]
async fn a_backup_of_a_file_changes_nothing_and_needs_only_the_right_to_read() {
    use std::os::unix::fs::PermissionsExt;
    let allow = |path: &std::path::Path, mode| {
        std::fs::set_permissions(path, std::fs::Permissions::from_mode(mode)).unwrap()
    };
    let (source, copy, other) = (released_sqlite().await, Database::sqlite(), Database::sqlite());
    source.execute("PRAGMA journal_mode = WAL").await;
    let before = files(&source);
    assert_eq!(before.len(), 1);
    assert!(backup(&source.location, &other));

    // The build folder may be closed to the user without rights.
    let program = copy.folder.path().join("parlor");
    std::fs::copy(env!("CARGO_BIN_EXE_parlor"), &program).unwrap();
    copy.hand_over(".");
    allow(source.location.as_ref(), 0o444);
    allow(source.folder.path(), 0o555);
    let mut command = std::process::Command::new(program);
    command.args(["backup", "--db", &source.location, &copy.location]);
    let status = source.without_privileges(&mut command).status().unwrap();
    allow(source.folder.path(), 0o755);

    assert!(status.success() && files(&source) == before);
    assert_eq!(copy.texts(VERSION).await, ["1"]);
    assert_answers_hold(&Node::start(&copy).await).await;
}

#[tokio::test]
async fn a_backup_of_postgresql_needs_only_the_right_to_read_and_keeps_binary_columns() {
    let (file, postgres, back) =
        (released_sqlite().await, released_postgres().await, released_postgres().await);
    file.execute("ALTER TABLE boards ADD picture BLOB; UPDATE boards SET picture = x'00ff27c3'")
        .await;
    for database in [&postgres, &back] {
        database.execute("ALTER TABLE boards ADD picture BYTEA").await;
    }
    assert!(backup(&file.location, &postgres));
    postgres
        .execute("CREATE ROLE reader LOGIN; GRANT SELECT ON ALL TABLES IN SCHEMA public TO reader")
        .await;
    assert!(backup(&postgres.location.replace("parlor@", "reader@"), &back));
    assert_eq!(
        back.texts("SELECT DISTINCT encode(picture, 'hex') FROM boards").await,
        ["00ff27c3"]
    );
    assert_eq!(
        (postgres.texts(VERSION).await, back.texts(VERSION).await),
        (vec!["1".to_owned()], vec!["1".to_owned()])
    );
}

#[tokio::test]
async fn resetting_a_password_leaves_the_schema_as_it_is() {
    let (file, postgres) = (released_sqlite().await, Database::postgres());
    assert!(backup(&file.location, &postgres));
    for database in [file, postgres] {
        let reset = parlor(&["reset-password", "first@example.org", "--db", &database.location])
            .output()
            .unwrap();
        assert_eq!(database.texts(VERSION).await, ["1"]);
        let sign_in = json!({"email": "first@example.org", "password": String::from_utf8(reset.stdout).unwrap().trim()});
        Node::start(&database).await.visitor().becoming("/session", sign_in).await;
    }
}

on_both_databases! {
    async fn a_database_that_is_not_parlors_is_neither_copied_nor_given_tables(database) {
        if database.is_sqlite() {
            std::fs::write(&database.location, "").unwrap();
        }
        let copy = Database::sqlite();
        for arguments in [["backup", &copy.location], ["reset-password", "ann@example.org"]] {
            let refusal = parlor(&arguments).args(["--db", &database.location]).output().unwrap();
            assert!(String::from_utf8(refusal.stderr).unwrap().contains("nothing of Parlor's"));
        }
        assert!(files(&copy).is_empty());
        database.execute("CREATE TABLE facts (name TEXT)").await;
    }

    // As the settings of today's rows will look to a version that has more.
    async fn stored_settings_that_lack_a_field_read_with_its_default(database) {
        let mut node = Node::start(&database).await;
        let duel = Duel::of_guests(&node, json!({"ruleset": "tictactoe", "games": 3, "grace_ms": 7, "listed": true})).await;
        node.process.kill();
        database.execute(r#"UPDATE lobbies SET settings = replace(settings, '"grace_ms":7,', '');
            UPDATE contests SET plan = replace(plan, '"grace_ms":7,', '');
            UPDATE matches SET terms = replace(terms, '"grace_ms":7,', '')"#).await;
        node.restart().await;
        let lobby = duel.players[0].get(&duel.lobby).await;
        for settings in [&lobby["settings"], &lobby["contest"]["settings"]] {
            assert_eq!((&settings["games"], &settings["grace_ms"]), (&json!(3), &json!(250)));
        }
        assert_eq!(duel.win().await["match"]["wins"], json!([1, 0]));
        assert_eq!(duel.players[0].get("/lobbies").await[0]["id"], lobby["id"]);
    }
}
