//! A reverse proxy in front of a node, and certificates for it.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio::io::{self, AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio_rustls::TlsAcceptor;

use crate::support::Node;

const NEW_CERTIFICATE: &str = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";

/// A certificate authority.
pub(super) struct Authority {
    folder: tempfile::TempDir,
}

impl Authority {
    pub(super) fn new(name: &str) -> Authority {
        let authority = Authority { folder: tempfile::tempdir().unwrap() };
        authority
            .openssl(&format!("{NEW_CERTIFICATE} -subj /CN={name} -keyout ca.key -out ca.pem"));
        authority
    }

    /// The file that a client must trust.
    pub(super) fn root(&self) -> PathBuf {
        self.folder.path().join("ca.pem")
    }

    /// HTTPS with a new certificate for `name`, such as `IP:127.0.0.1`.
    pub(super) fn https(&self, name: &str) -> Mode {
        self.openssl(&format!(
            "{NEW_CERTIFICATE} -subj /CN=site -keyout site.key -out site.pem -CA ca.pem \
             -CAkey ca.key -addext basicConstraints=CA:FALSE -addext subjectAltName={name}"
        ));
        let folder = self.folder.path();
        let certificate = CertificateDer::from_pem_file(folder.join("site.pem")).unwrap();
        let key = PrivateKeyDer::from_pem_file(folder.join("site.key")).unwrap();
        #[allow(deprecated, reason = "ring is the provider that the product is built with")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let config = rustls::ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![certificate], key)
            .unwrap();
        Mode::Https(Arc::new(config).into())
    }

    fn openssl(&self, arguments: &str) {
        let mut command = Command::new("openssl");
        command.args(arguments.split(' ')).current_dir(&self.folder);
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

/// What the proxy does with a connection.
#[derive(Clone)]
pub(super) enum Mode {
    Http,
    Https(TlsAcceptor),
    /// Answers with this status, and the same path at this address.
    Redirect(u16, String),
    HangUp,
}

pub(super) struct Proxy {
    pub(super) address: SocketAddr,
    mode: watch::Sender<Mode>,
}

impl Proxy {
    /// Serves until the test ends.
    pub(super) async fn start(node: &Node, mode: Mode) -> Proxy {
        let upstream: SocketAddr = node.url.trim_start_matches("http://").parse().unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let (sender, modes) = watch::channel(mode);
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let mut modes = modes.clone();
                let mode = modes.borrow_and_update().clone();
                tokio::spawn(async move {
                    tokio::select! {
                        _ = serve(client, mode, upstream) => {}
                        _ = modes.changed() => {}
                    }
                });
            }
        });
        Proxy { address, mode: sender }
    }

    /// Cuts every connection, and treats new ones in this way.
    pub(super) fn switch_to(&self, mode: Mode) {
        self.mode.send_replace(mode);
    }
}

async fn serve(client: TcpStream, mode: Mode, upstream: SocketAddr) -> io::Result<()> {
    match mode {
        Mode::Http => forward(client, upstream).await,
        Mode::Https(acceptor) => forward(acceptor.accept(client).await?, upstream).await,
        Mode::Redirect(status, to) => redirect(client, status, &to).await,
        Mode::HangUp => Ok(()),
    }
}

async fn forward(
    mut client: impl AsyncRead + AsyncWrite + Unpin,
    upstream: SocketAddr,
) -> io::Result<()> {
    let mut node = TcpStream::connect(upstream).await?;
    io::copy_bidirectional(&mut client, &mut node).await.map(drop)
}

async fn redirect(client: TcpStream, status: u16, to: &str) -> io::Result<()> {
    let mut client = BufReader::new(client);
    let mut request_line = String::new();
    client.read_line(&mut request_line).await?;
    let path = request_line.split(' ').nth(1).unwrap_or("/");
    let answer = format!(
        "HTTP/1.1 {status} Moved\r\nLocation: {to}{path}\r\nContent-Length: 0\r\n\
         Connection: close\r\n\r\n"
    );
    client.write_all(answer.as_bytes()).await?;
    // Closing with the request unread would reset the connection, and lose the answer.
    io::copy(&mut client, &mut io::sink()).await.map(drop)
}
