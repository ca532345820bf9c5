use super::{PASSWORD, column, log, moderated};
use crate::support::{Database, Value, json, text};

run_on_both_databases!(accounts_are_found_by_any_part_of_a_name_or_address);

async fn accounts_are_found_by_any_part_of_a_name_or_address(database: Database) {
    let (node, admin) = moderated(&database).await;
    let form = json!({"name": "ÉMILE 100%", "email": "e_z@School.example", "password": PASSWORD});
    let emile = node.visitor().becoming("/accounts", form).await;
    emile.post("/me/bots", json!({"name": "Deep émile"})).await;
    for number in 0..55 {
        node.guest(&format!("Guest {number}")).await;
    }
    // As a database from before the search has them.
    database.execute("UPDATE players SET search_key = NULL").await;
    let found: Value =
        serde_json::from_str(&database.operate(&["find", "émile", "--json"]).unwrap()).unwrap();
    assert_eq!(column(&found, "email"), ["e_z@School.example"]);
    let listing = database.operate(&["list"]).unwrap();
    assert!(listing.lines().count() == 3 && listing.contains(&emile.id), "{listing}");

    let find =
        async |query: &str| column(&admin.get(&format!("/admin/players?{query}")).await, "name");
    assert_eq!(find("").await, ["Deep émile", "ÉMILE 100%", "Root"]);
    assert_eq!(find("q=%C3%89mil").await, ["Deep émile", "ÉMILE 100%"]);
    for query in ["q=%25", "q=_", "q=school.EX", &format!("q={}", emile.id)] {
        assert_eq!(find(query).await, ["ÉMILE 100%"], "{query}");
    }
    for query in ["q=guest", "q=!", "q=%27%20OR%201%3D1", "q=%5C"] {
        assert_eq!(find(query).await, [""; 0], "{query}");
    }
    assert_eq!(find("show=staff").await, ["Root"]);
    let page = admin.get("/admin/players?q=guest&show=everyone").await;
    let rest = find(&format!("q=guest&show=everyone&before={}", text(&page[49]["id"]))).await;
    assert_eq!(rest, ["Guest 4", "Guest 3", "Guest 2", "Guest 1", "Guest 0"]);
    emile.ok("PATCH", "/me", json!({"name": "Zola"})).await;
    assert_eq!(find("q=zol").await, ["Zola"]);
    assert_eq!(find("q=e_z@").await, ["Zola"]);
}

#[tokio::test]
async fn a_role_goes_to_no_account_by_a_guess() {
    let database = Database::sqlite();
    assert!(database.operate(&["list"]).is_err());
    let (node, admin) = moderated(&database).await;
    let squatter = node.account("Head").await;
    let head = node.account("Other").await;
    // As single sign-on makes an account.
    database.execute("UPDATE players SET email = 'head@example.org', email_key = NULL, password = NULL, search_key = NULL WHERE name = 'Other'").await;
    for wanted in ["", "example.org", "Head"] {
        assert!(database.operate(&["grant", wanted]).unwrap_err().contains("no account has"));
    }
    let refusal = database.operate(&["grant", "head@example.org"]).unwrap_err();
    assert!(refusal.contains(&squatter.id) && refusal.contains(&head.id), "{refusal}");

    database.operate(&["grant", &head.id, "--role", "organiser"]).unwrap();
    assert_eq!(head.get("/me").await["role"], "organiser");
    database.operate(&["revoke", &head.id]).unwrap();
    assert_eq!(head.get("/me").await["role"], Value::Null);
    assert_eq!(
        log(&admin).await,
        [": grant_role Other (organiser)", ": revoke_role Other (organiser)"]
    );
    // The squatter's password does not pass for theirs.
    let change = json!({"old": PASSWORD, "new": PASSWORD});
    assert_eq!(head.refusal("PUT", "/me/password", change).await, "403 forbidden");
}
