//! `connect` and `play` behind a proxy: redirects, and certificates good and bad.

use super::lobby_of;
use super::proxy::{Authority, Mode, Proxy};
use crate::support::*;

const LOOPBACK: &str = "IP:127.0.0.1";

/// A node with a lobby, and the one authority that its clients trust.
struct Site {
    node: Node,
    host: User,
    code: String,
    lobby: String,
    authority: Authority,
    _database: Database,
}

impl Site {
    async fn new() -> Site {
        let database = Database::sqlite();
        let node = Node::start(&database).await;
        let settings = json!({"ruleset": "tictactoe", "games": 1, "bot_move_time_ms": 20_000});
        let (host, code, lobby) = lobby_of(&node, settings).await;
        Site { node, host, code, lobby, authority: Authority::new("trusted"), _database: database }
    }

    fn run(&self, arguments: &[&str], url: &str) -> Process {
        let mut command = parlor(arguments);
        command.args(["--server", url]).env("PARLOR_STATE_DIR", self.node.state());
        command.env("SSL_CERT_FILE", self.authority.root()).env_remove("SSL_CERT_DIR");
        Process::start(&mut command)
    }

    fn connect(&self, url: &str) -> Process {
        self.run(&["connect", &self.code, "house:random"], url)
    }

    /// A bot that has played a game, so that from now on it uses only its socket.
    async fn seated_bot(&self, url: &str) -> Process {
        let bot = self.connect(url);
        bot.says("Joined").await;
        self.host.post(&format!("{}/house", self.lobby), json!({"level": "random"})).await;
        self.host.start(&self.lobby, json!({})).await;
        bot.says("The match is over").await;
        bot
    }

    async fn both_commands_stop(&self, url: &str, words: &str) {
        for mut client in [self.connect(url), self.run(&["play", "tictactoe"], url)] {
            stops(&mut client, words).await;
            assert!(!client.output().contains("Waiting"), "{}", client.output());
        }
    }
}

async fn stops(client: &mut Process, words: &str) {
    assert_eq!(client.exit().await.code(), Some(1));
    assert!(client.output().contains(words), "{}", client.output());
}

#[tokio::test]
async fn a_redirect_to_https_names_the_address_that_works() {
    let site = Site::new().await;
    let secure = Proxy::start(&site.node, site.authority.https(LOOPBACK)).await;
    let https = format!("https://{}", secure.address);
    for status in [301, 302, 307, 308] {
        let plain = Proxy::start(&site.node, Mode::Redirect(status, https.clone())).await;
        let http = format!("http://{}", plain.address);
        site.both_commands_stop(&http, &format!("{http} redirects to {https};")).await;
    }
    site.seated_bot(&https).await;
}

#[tokio::test]
async fn a_bad_certificate_stops_the_client_with_its_fault() {
    let site = Site::new().await;
    for (mode, fault) in [
        (Authority::new("stranger").https(LOOPBACK), "it is not signed by an authority"),
        (site.authority.https("DNS:other.example"), "certificate not valid for name"),
    ] {
        let proxy = Proxy::start(&site.node, mode).await;
        let url = format!("https://{}", proxy.address);
        site.both_commands_stop(&url, &format!("{url} cannot be trusted: {fault}")).await;
    }
}

#[tokio::test]
async fn the_socket_stops_at_a_redirect_to_another_address_only() {
    let site = Site::new().await;
    let secure = Proxy::start(&site.node, site.authority.https(LOOPBACK)).await;
    let https = format!("https://{}", secure.address);
    let proxy = Proxy::start(&site.node, Mode::Http).await;
    let mut bot = site.seated_bot(&format!("http://{}", proxy.address)).await;

    proxy.switch_to(Mode::Redirect(302, "/maintenance".into()));
    bot.says("Lost the server").await;
    // Several attempts long.
    pause(500).await;
    proxy.switch_to(Mode::Http);
    bot.says("Connected again").await;

    proxy.switch_to(Mode::Redirect(301, https.clone()));
    stops(&mut bot, &format!("redirects to {https};")).await;
}

#[tokio::test]
async fn a_cut_handshake_is_waited_out_and_the_socket_stops_at_a_bad_certificate() {
    let site = Site::new().await;
    let proxy = Proxy::start(&site.node, Mode::HangUp).await;
    let url = format!("https://{}", proxy.address);
    let mut early = site.connect(&url);
    early.says("Waiting for the server").await;
    early.kill();

    proxy.switch_to(site.authority.https(LOOPBACK));
    let mut bot = site.seated_bot(&url).await;
    proxy.switch_to(Mode::HangUp);
    bot.says("Lost the server").await;
    // Several attempts long.
    pause(500).await;
    proxy.switch_to(site.authority.https(LOOPBACK));
    bot.says("Connected again").await;

    proxy.switch_to(Authority::new("stranger").https(LOOPBACK));
    stops(&mut bot, &format!("{url} cannot be trusted")).await;
}
