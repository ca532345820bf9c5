//! Names that only look different, and a sign-up whose answer was lost.

use crate::support::*;

#[tokio::test]
async fn a_name_must_show_and_must_look_unlike_the_others() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    for name in ["\u{3164}", "\u{115f} \u{ffa0}", "\u{2800}", "\u{e0020}", "Ann\u{202e}bob"] {
        let refusal = node.visitor().refusal("POST", "/guests", json!({"name": name})).await;
        assert_eq!(refusal, "422 invalid", "{name:?}");
    }
    let zoe = node.guest("Zoe\u{308}\u{200f}").await;
    assert_eq!(zoe.get("/me").await["name"], "Zo\u{eb}");

    let lobby = zoe.host(json!({"ruleset": "uttt"})).await;
    zoe.join(&lobby).await;
    let other = node.guest("Other").await;
    for name in ["ZO\u{cb}", "Zoe\u{308}", "Zo\u{eb} \u{3164}", "Zoe\u{200b}\u{308}"] {
        let refusal = other.refusal("POST", &format!("{lobby}/join"), json!({"name": name})).await;
        assert_eq!(refusal, "409 name_taken", "{name:?}");
    }
}

#[tokio::test]
async fn a_sign_up_sent_again_gives_the_same_account() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let guest = node.guest("Ann").await;
    let mut form = json!({"name": "Ann", "email": "ann@example.org", "password": "long enough"});
    for _ in 0..2 {
        assert_eq!(guest.becoming("/accounts", form.clone()).await.id, guest.id);
    }
    form["password"] = "another one".into();
    assert_eq!(guest.refusal("POST", "/accounts", form).await, "401 unauthorized");
}
