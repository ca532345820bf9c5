//! What happens beneath HTTP.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::support::*;

/// As nginx and browsers do.
#[tokio::test]
async fn a_client_that_sends_its_whole_body_before_it_reads_still_gets_the_refusal() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let address = node.url.trim_start_matches("http://");
    let body = vec![b' '; 32 << 20];
    for (path, status) in [("guests", 413), ("leagues/no-such-league/entries", 401)] {
        let head = format!(
            "POST /api/v1/{path} HTTP/1.1\r\nHost: {address}\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        let mut stream = TcpStream::connect(address).await.unwrap();
        stream.write_all(head.as_bytes()).await.unwrap();
        stream.write_all(&body).await.unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).await.unwrap();
        assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{answer}");
    }
}
