//! Every route against every kind of caller.

use std::collections::BTreeSet;
use std::path::Path;

use super::routes::{Access, IN_THE_API, OUTSIDE_THE_API};
use super::{managed, rest_user};
use crate::support::{Database, Node, User, Value, json, text};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Nobody,
    Guest,
    Account,
    Bot,
    RestToken,
    Banned,
    Organiser,
    Administrator,
    /// An organiser who runs the league, hosts the lobby, and is to move in its game.
    Insider,
    /// Of that league.
    Member,
    Runner,
}

/// The status with which they are turned away, or none if they are let in.
fn expected(access: Access, kind: Kind) -> Option<u16> {
    match (access, kind) {
        (Access::Open, _) | (Access::Anyone, Kind::Nobody) | (Access::Boards, Kind::RestToken) => {
            None
        }
        (Access::Runner, Kind::Runner) => None,
        (Access::Boards | Access::Runner, _)
        | (_, Kind::Nobody | Kind::RestToken | Kind::Banned | Kind::Runner) => Some(401),
        (Access::Account, Kind::Guest | Kind::Bot) => Some(403),
        (Access::Anyone | Access::Player | Access::Account, _) => None,
        (Access::Insider | Access::Staff | Access::Member | Access::Organiser, Kind::Insider) => {
            None
        }
        (Access::Admin | Access::Organiser, Kind::Administrator) => None,
        (Access::Member, Kind::Member) | (Access::Organiser, Kind::Organiser) => None,
        _ => Some(403),
    }
}

#[derive(Clone, Copy)]
struct Route {
    access: Access,
    root: &'static str,
    method: &'static str,
    path: &'static str,
    body: &'static str,
}

fn table() -> Vec<Route> {
    let rows = [("", OUTSIDE_THE_API), ("/api/v1", IN_THE_API)];
    let route = |root, &(access, row): &(Access, &'static str)| {
        let mut words = row.splitn(3, ' ');
        let mut next = || words.next().unwrap_or_default();
        Route { access, root, method: next(), path: next(), body: next() }
    };
    rows.into_iter().flat_map(|(root, rows)| rows.iter().map(move |row| route(root, row))).collect()
}

/// Returns its path.
async fn new_league(organiser: &User, member: &User) -> String {
    let code = text(&organiser.post("/leagues", json!({"ruleset": "three"})).await["code"]);
    let league = format!("/leagues/{}", code.replace(' ', "-"));
    member.post(&format!("{league}/join"), json!({})).await;
    league
}

/// `generation` keeps the addresses apart from those of earlier callers.
async fn callers(node: &Node, database: &Database, generation: usize) -> Vec<(Kind, User)> {
    let name = |stem: &str| format!("{stem}{generation}");
    let admin = node.staff(database, &name("Ada"), "admin").await;
    let owner = node.account(&name("Owner")).await;
    let banned = node.account(&name("Gone")).await;
    admin.put(&format!("{}/ban", managed(&banned)), json!({})).await;
    let insider = node.staff(database, &name("Ines"), "organiser").await;
    let member = node.account(&name("Mo")).await;
    let mut runner = node.visitor();
    let league = new_league(&insider, &member).await;
    runner.token = text(&insider.post(&format!("{league}/runners"), json!({})).await["token"]);
    vec![
        (Kind::Nobody, node.visitor()),
        (Kind::Guest, node.guest(&name("Gus")).await),
        (Kind::Account, node.account(&name("Cy")).await),
        (Kind::Bot, owner.becoming("/me/bots", json!({"name": name("Robot")})).await),
        (Kind::RestToken, rest_user(node, &name("Owner")).await),
        (Kind::Banned, banned),
        (Kind::Organiser, node.staff(database, &name("Olga"), "organiser").await),
        (Kind::Administrator, admin),
        (Kind::Insider, insider),
        (Kind::Member, member),
        (Kind::Runner, runner),
    ]
}

/// The route's path and body, naming things that exist wherever a refusal depends on that.
async fn prepare(route: Route, node: &Node, callers: &[(Kind, User)]) -> (String, String) {
    let caller = |wanted| &callers.iter().find(|(kind, _)| *kind == wanted).unwrap().1;
    let insider = caller(Kind::Insider);
    let mut path = route.path.to_owned();
    let mut body = route.body.to_owned();
    if path.contains("/players/{id}") {
        path = path.replace("{id}", &node.guest("Bob").await.id);
    }
    if route.access == Access::Insider || path.contains("/admin/lobbies") {
        let lobby = insider.host(json!({"ruleset": "tictactoe"})).await;
        insider.join(&lobby).await;
        let seated = insider.post(&format!("{lobby}/house"), json!({"level": "easy"})).await;
        let game = insider.start(&lobby, json!({})).await;
        let key = insider.post(&format!("{lobby}/host-key"), json!({})).await;
        body = body.replace("HOST_KEY", &text(&key["key"]));
        path = path
            .replace("/games/{id}", &game)
            .replace("/lobbies/{id}", &lobby)
            .replace("/lobbies/{code}", &lobby)
            .replace("{match}", &text(&insider.get(&game).await["match"]["id"]))
            .replace("{player}", &text(&seated["players"][1]["id"]));
    }
    if path.contains("/leagues/{code}") {
        path = path.replace("/leagues/{code}", &new_league(insider, caller(Kind::Member)).await);
    }
    if path.contains("{key}") {
        let url = text(&caller(Kind::Administrator).post("/admin/invites", json!({})).await["url"]);
        path = path.replace("{key}", url.rsplit('/').next().unwrap());
    }
    (format!("{}{}", route.root, path.replace(['{', '}'], "")), body)
}

#[tokio::test]
async fn each_kind_of_caller_gets_in_only_where_the_table_says() {
    let database = Database::sqlite();
    let node = Node::with_flags(&database, &["--no-rate-limit", "--runners", "0"]).await;
    node.account("Ann").await;
    let mut generation = 0;
    let mut users = callers(&node, &database, generation).await;
    let mut faults = Vec::new();
    for route in table() {
        let (path, body) = prepare(route, &node, &users).await;
        for (kind, user) in &users {
            // What makes an insider of anyone is to know the key.
            let is_an_outsider_with_a_key =
                route.body.contains("HOST_KEY") && *kind != Kind::Insider;
            let body = if is_an_outsider_with_a_key { route.body } else { &body };
            let request =
                user.request(route.method, &path).header("content-type", "application/json");
            let (status, answer) = User::answer(request.body(body.to_owned())).await;
            let is_no_route = status == 405 || answer.to_string().contains("no such route");
            let refusal = Some(status).filter(|it| [401, 403].contains(it));
            if is_no_route || status >= 500 || refusal != expected(route.access, *kind) {
                faults.push(format!(
                    "{} {} by {kind:?}: {status} {answer}",
                    route.method, route.path
                ));
            }
        }
        let ends_tokens = route.path.contains("sign-out")
            || ["DELETE /session", "POST /me/delete"]
                .contains(&&*format!("{} {}", route.method, route.path));
        if ends_tokens {
            generation += 1;
            users = callers(&node, &database, generation).await;
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Those that are added by `.route("PATH", …)`, and so are in no OpenAPI document.
fn undocumented_routes(folder: &Path, found: &mut BTreeSet<String>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            undocumented_routes(&path, found);
            continue;
        }
        let source = std::fs::read_to_string(&path).unwrap();
        for call in source.split(".route(").skip(1) {
            let route = call.split('"').nth(1).unwrap();
            let handlers = call.split([';', '}']).nth(route.matches('}').count()).unwrap();
            let words: Vec<&str> =
                handlers.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
            let methods = ["get", "post", "put", "patch", "delete", "any"]
                .into_iter()
                .filter(|it| words.contains(it));
            found.extend(methods.map(|method| format!("{} {route}", method.to_uppercase())));
        }
    }
}

#[tokio::test]
async fn every_route_has_a_row() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let mut served = BTreeSet::new();
    undocumented_routes(
        Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/crates/server/src")),
        &mut served,
    );
    let Value::Object(paths) = node.visitor().get("/openapi.json").await["paths"].take() else {
        panic!()
    };
    for (path, item) in paths {
        let methods = item.as_object().unwrap().keys().filter(|key| *key != "parameters");
        served.extend(methods.map(|method| format!("{} {path}", method.to_uppercase())));
    }
    let listed: BTreeSet<String> =
        table().iter().map(|it| format!("{} {}", it.method, it.path)).collect();
    assert_eq!(served.symmetric_difference(&listed).collect::<Vec<_>>(), Vec::<&String>::new());
}
