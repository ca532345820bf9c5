//! The shape of `crates/server`, which docs/architecture.md describes, read from its source.

#![allow(clippy::unwrap_used, reason = "a panic is how a test's helper fails")]

use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

/// From the bottom. A module may import only those on earlier lines.
const LAYERS: &[&[&str]] = &[
    &["error", "metrics", "stakes", "tasks", "time"],
    &["config", "ids"],
    &["store"],
    &["problem"],
    &["health", "packages", "reads", "scripts", "search", "site", "text"],
    &["boards", "limits", "presence"],
    &["accounts", "analysis"],
    &["game", "sign_on"],
    &["results"],
    &["lobby"],
    &["league", "live"],
    &["admin"],
    &["erasure", "personal_data"],
    &["cluster"],
    &["edge"],
    &["compat", "http"],
    &["startup"],
];

/// Each module, and the tables that it alone writes. The store has its own few statements.
const OWNERS: &[(&str, &[&str])] = &[
    ("accounts", &["players", "tokens", "identities", "invites", "password_resets"]),
    ("admin", &["admin_log", "reports"]),
    ("boards", &["boards"]),
    ("cluster", &["nodes", "facts"]),
    ("game", &["games", "events"]),
    (
        "league",
        &[
            "leagues",
            "league_staff",
            "teams",
            "team_members",
            "challenges",
            "league_entries",
            "entry_files",
            "runners",
            "jobs",
            "league_games",
            "entry_games",
            "entry_logs",
            "entry_scores",
            "house_versions",
        ],
    ),
    ("limits", &["guesses"]),
    ("lobby", &["lobbies", "members", "contests", "matches", "former_hosts"]),
    ("presence", &["presence"]),
    ("scripts", &["scripts", "script_choices"]),
    ("sign_on", &["sign_ons"]),
    ("site", &["site"]),
    (
        "results",
        &["playing", "entries", "tallies", "ratings", "rated_games", "rating_log", "high_scores"],
    ),
];

struct Source {
    /// From `src`.
    path: PathBuf,
    text: String,
}

impl Source {
    fn new(path: &str, text: &str) -> Source {
        Source { path: path.into(), text: text.into() }
    }

    fn module(&self) -> String {
        self.path.with_extension("").iter().next().unwrap().to_str().unwrap().to_owned()
    }

    /// How many `super`s lead from it to the crate's root.
    fn depth(&self) -> usize {
        self.path.iter().count() - usize::from(self.path.ends_with("mod.rs"))
    }

    fn tokens(&self) -> TokenStream {
        self.text.parse().unwrap()
    }
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/server/src");
    let mut sources = Vec::new();
    let mut paths = vec![root.clone()];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().unwrap() == "rs" && !path.ends_with("lib.rs") {
            let text = fs::read_to_string(&path).unwrap();
            sources.push(Source { path: path.strip_prefix(&root).unwrap().into(), text });
        }
    }
    assert!(sources.len() > 50);
    sources
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| token.to_string() == text)
}

/// The first name of each path that starts at the crate's root, in macros too.
fn imports(stream: TokenStream, depth: usize, found: &mut Vec<String>) {
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    let mut supers = 0;
    for (index, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            let is_module = index >= 2 && is(tokens.get(index - 2), "mod");
            imports(group.stream(), depth + usize::from(is_module), found);
        }
        match token.to_string().as_str() {
            "super" => supers += 1,
            ":" => continue,
            _ => supers = 0,
        }
        let is_root = is(Some(token), "crate") || supers == depth;
        if !is_root || !is(tokens.get(index + 1), ":") {
            continue;
        }
        match &tokens[index + 3] {
            TokenTree::Group(list) => {
                let list: Vec<TokenTree> = list.stream().into_iter().collect();
                let paths = list.split(|token| is(Some(token), ","));
                found.extend(paths.filter_map(|path| Some(path.first()?.to_string())));
            }
            name => found.push(name.to_string()),
        }
    }
}

fn climbing_imports(source: &Source) -> Vec<String> {
    let layer = |module: &str| LAYERS.iter().position(|layer| layer.contains(&module));
    let module = source.module();
    let own = layer(&module).unwrap_or_else(|| panic!("give `{module}` its place in LAYERS"));
    let mut found = Vec::new();
    imports(source.tokens(), source.depth(), &mut found);
    // A name that is no module is one of the crate's exports, which could hide any.
    found.retain(|other| *other != module && layer(other).is_none_or(|layer| layer >= own));
    found
}

#[test]
fn no_import_climbs() {
    for source in sources() {
        assert_eq!(climbing_imports(&source), [""; 0], "in {}", source.path.display());
    }
}

#[test]
fn a_climbing_import_is_seen_however_it_is_written() {
    for (path, text, expected) in [
        ("game/x.rs", "use crate::lobby::Lobbies;", &["lobby"][..]),
        ("game/x.rs", "use crate::{ids, live::{Hub, Seats}, cluster};", &["live", "cluster"]),
        ("game/x.rs", "fn f() { m!(crate::edge::App) }", &["edge"]),
        ("game/x.rs", "use super::super::results;", &["results"]),
        ("game/mod.rs", "use super::lobby;", &["lobby"]),
        ("game/x.rs", "use crate::Server;", &["Server"]),
        ("http/x.rs", "use crate::compat;", &["compat"]),
        ("compat/x.rs", "use crate::http;", &["http"]),
        ("game/x.rs", "use crate::store::Db; pub(crate) use super::lobby; // crate::live", &[]),
    ] {
        assert_eq!(climbing_imports(&Source::new(path, text)), expected, "{text}");
    }
}

#[test]
fn only_start_up_and_the_edge_see_every_service() {
    for source in sources() {
        let may_see_all = ["edge", "http", "compat", "startup"].contains(&&*source.module());
        let tokens = source.tokens().to_string();
        let sees_all = tokens.split(|c: char| !c.is_alphanumeric()).any(|word| word == "App");
        assert!(may_see_all || !sees_all, "in {}", source.path.display());
    }
}

#[test]
fn sql_stands_only_in_query_modules_and_each_writes_only_its_own_tables() {
    let mut written = Vec::new();
    for source in sources().iter().filter(|source| source.module() != "store") {
        let path = source.path.display();
        let has_sql = source.text.contains("sql!") || source.text.contains("Sql::");
        let is_for_queries = source.path.with_extension("").iter().any(|part| part == "queries");
        assert!(!has_sql || is_for_queries, "in {path}");
        assert!(has_sql || !source.path.ends_with("queries.rs"), "in {path}");
        assert!(!source.text.contains("sqlx") && !source.text.contains("rusqlite"), "in {path}");
        if !has_sql {
            continue;
        }
        let (_, own) = OWNERS.iter().find(|(module, _)| *module == source.module()).unwrap();
        let words: Vec<&str> = source.text.split([' ', '\n', '"', '(']).collect();
        for window in words.windows(3) {
            let table = match *window {
                ["INSERT", "INTO", table] | ["DELETE", "FROM", table] => table,
                [before, "UPDATE", table] if before != "DO" => table,
                _ => continue,
            };
            assert!(own.contains(&table), "{path} writes {table}");
            written.push(table.to_owned());
        }
    }
    for table in OWNERS.iter().flat_map(|(_, tables)| *tables) {
        assert!(written.contains(&table.to_string()), "nothing was seen to write {table}");
    }
}
