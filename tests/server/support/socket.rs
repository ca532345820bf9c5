use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use super::{PATIENCE, User, Value, json};

pub(crate) struct Socket {
    stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    /// Every message so far.
    pub(crate) heard: Vec<Value>,
}

impl Socket {
    /// Says hello if the user has a token.
    pub(crate) async fn of(user: &User) -> Socket {
        let url = format!("{}/api/v1/ws", user.url.replacen("http", "ws", 1));
        let mut socket = Socket {
            stream: tokio_tungstenite::connect_async(url).await.unwrap().0,
            heard: Vec::new(),
        };
        if !user.token.is_empty() {
            socket.ok(json!({"type": "hello", "token": user.token})).await;
        }
        socket
    }

    pub(crate) async fn playing(user: &User, code: &str) -> Socket {
        let mut socket = Socket::of(user).await;
        socket.ok(json!({"type": "play", "lobby": code})).await;
        socket
    }

    pub(crate) async fn send(&mut self, text: &str) {
        self.stream.send(Message::text(text)).await.unwrap();
    }

    /// None once it is closed.
    pub(crate) async fn next(&mut self) -> Option<Value> {
        loop {
            if let Message::Text(text) = tokio::time::timeout(PATIENCE, self.stream.next())
                .await
                .expect("a message")?
                .ok()?
            {
                self.heard.push(serde_json::from_str(&text).unwrap());
                return self.heard.last().cloned();
            }
        }
    }

    /// The first such message, even if it has come already.
    pub(crate) async fn hears(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(message) = self.heard.iter().find(|message| wanted(message)) {
                return message.clone();
            }
            self.next().await.expect("an open socket");
        }
    }

    /// `ok`, or the error's code.
    pub(crate) async fn ask(&mut self, command: &str) -> String {
        self.send(command).await;
        loop {
            let message = self.next().await.expect("an open socket");
            match message["type"].as_str().unwrap() {
                "ok" => return "ok".into(),
                "error" => return super::text(&message["error"]["code"]),
                _ => {}
            }
        }
    }

    pub(crate) async fn ok(&mut self, command: Value) {
        assert_eq!(self.ask(&command.to_string()).await, "ok", "{command}");
    }
}
