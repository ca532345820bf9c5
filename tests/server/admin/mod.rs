//! Running a site, as `docs/administration.md` and `docs/accounts.md` describe it.

mod access;
mod bans;
mod entry;
mod moderation;
mod operator;
mod own_data;
mod routes;
mod uploads;
mod voiding;

use crate::support::{Database, Node, User, Value, json, list, text};

const PASSWORD: &str = "long enough";

async fn moderated(database: &Database) -> (Node, User) {
    let node = Node::start(database).await;
    let admin = node.staff(database, "Root", "admin").await;
    (node, admin)
}

fn sign_in(name: &str) -> Value {
    json!({"email": format!("{name}@example.org"), "password": PASSWORD})
}

fn managed(user: &User) -> String {
    format!("/admin/players/{}", user.id)
}

/// One field of each item.
fn column(items: &Value, field: &str) -> Vec<String> {
    list(items).iter().map(|item| text(&item[field])).collect()
}

/// Oldest first, each as `ACTOR: ACT SUBJECT (DETAIL)`, after the first administrator was made.
async fn log(admin: &User) -> Vec<String> {
    let line = |entry: &Value| {
        let [actor, act, subject, detail] =
            ["actor_name", "act", "subject_name", "detail"].map(|it| text(&entry[it]));
        format!("{actor}: {act} {subject} ({detail})")
    };
    list(&admin.get("/admin/log").await).iter().rev().skip(1).map(line).collect()
}

/// A token of the tic-tac-toe REST API.
async fn rest_user(node: &Node, name: &str) -> User {
    let request =
        node.visitor().request("POST", "/sign-in").json(&json!({"credentials": sign_in(name)}));
    let mut user = node.visitor();
    user.token = text(&User::answer(request).await.1["user"]["token"]);
    user
}
