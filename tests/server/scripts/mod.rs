//! Scripts on a server.

mod failures;
mod secrecy;
mod versions;

use crate::support::{Database, Node, Value, list};

/// Whoever takes the last of five wins. `MARK` is for a test to tell versions apart.
pub(crate) const NIM: &str = r#"export const name = "nim", title = "Nim MARK", seats = [2, 2], longest = 5;
export const start = () => ({ left: 5, mover: 0 });
export const turn = (state) => (state.left > 0 ? state.mover : null);
export const legal = (state) => ["1", "2"].slice(0, state.left);
export const play = (state, move) => ({ left: state.left - move, mover: 1 - state.mover });
export const scores = (state) => [state.mover, 1 - state.mover];
export const draw = (state) => `${state.left} left`;
"#;

fn write_game(database: &Database, file: &str, source: &str) {
    let folder = database.folder.path().join("games");
    std::fs::create_dir_all(&folder).unwrap();
    // Whole, so that the server never reads half of it.
    std::fs::write(folder.join(".new"), source).unwrap();
    std::fs::rename(folder.join(".new"), folder.join(file)).unwrap();
}

async fn serve(database: &Database, files: &[(&str, &str)]) -> Node {
    files.iter().for_each(|(file, source)| write_game(database, file, source));
    let folder = database.folder.path().join("games").display().to_string();
    Node::with_flags(database, &["--no-rate-limit", "--games", &folder]).await
}

fn titles(server: &Value) -> Vec<&str> {
    let own = list(&server["scripts"]).iter().skip(4);
    own.map(|script| script["title"].as_str().unwrap()).collect()
}
