//! Joining a lobby, in the same seat as last time.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;

use anyhow::bail;
use parlor_api::{Code, ErrorCode, Join, Kind, Lobby, PlayerId, SeatHolder};
use parlor_client::Client;
use sha2::{Digest, Sha256};

use super::note;

pub(super) struct Seated {
    pub(super) client: Client,
    pub(super) player: PlayerId,
    pub(super) lobby: Lobby,
    /// Locked, so that a second process of the same name does not share this seat.
    pub(super) _token_file: Option<File>,
}

#[derive(clap::Args)]
pub(super) struct Identity {
    /// The name to play under
    #[arg(long)]
    pub(super) name: Option<String>,
    /// Play as the holder of this token, such as a bot made on your account page
    #[arg(long, env = "PARLOR_TOKEN", hide_env_values = true)]
    pub(super) token: Option<String>,
}

impl Identity {
    /// Without a name of their own choosing, the player is `default_name`, numbered if that is taken.
    pub(super) async fn join(
        &self,
        client: &Client,
        code: &Code,
        kind: Kind,
        default_name: &str,
        takes_openings: bool,
    ) -> anyhow::Result<Seated> {
        let under = |name: Option<String>| {
            let mut join = Join::new(name);
            join.takes_openings = takes_openings;
            join
        };
        if let Some(token) = &self.token {
            return Ok(join_as(
                client.with_token(token.trim().into()),
                code,
                &under(self.name.clone()),
            )
            .await?);
        }
        let stem: String = default_name.chars().take(36).collect();
        let numbered = (1..=256)
            .map(|number| if number == 1 { stem.clone() } else { format!("{stem} {number}") });
        let names: Vec<String> =
            self.name.clone().map_or_else(|| numbered.collect(), |name| vec![name]);
        let mut spare = None;
        for name in &names {
            let mut file = match open_token_file(client.url(), code, name) {
                Ok(file) => Some(file),
                Err(TryLockError::WouldBlock) if self.name.is_none() => continue,
                Err(TryLockError::WouldBlock) => bail!(
                    "{name:?} is already playing in this lobby from this machine; stop it, or choose another --name"
                ),
                Err(TryLockError::Error(cause)) => {
                    note(&format!(
                        "This seat cannot be remembered for a restart ({cause}). PARLOR_STATE_DIR names another folder for it."
                    ));
                    None
                }
            };
            let mut kept = String::new();
            let _ = file.as_mut().map(|file| file.read_to_string(&mut kept));
            let token = match Some(kept.trim())
                .filter(|kept| !kept.is_empty() && kept.bytes().all(|byte| byte.is_ascii_graphic()))
            {
                Some(kept) if client.with_token(kept.into()).me().await.is_ok() => kept.to_owned(),
                _ => match &spare {
                    Some(token) => String::clone(token),
                    None => spare.insert(new_guest(client, name, kind).await?).clone(),
                },
            };
            // Kept before joining, so that no seat is ever taken and then lost.
            let _ = file.as_mut().map(|file| keep(file, &token));
            match join_as(client.with_token(token), code, &under(Some(name.clone()))).await {
                Ok(seated) => return Ok(Seated { _token_file: file, ..seated }),
                Err(error) if error.code() == Some(ErrorCode::NameTaken) && self.name.is_none() => {
                    drop(file.map(|file| file.set_len(0)))
                }
                Err(error) => return Err(error.into()),
            }
        }
        bail!("every name like {stem:?} is taken; choose one with --name")
    }
}

/// This process's claim to be the one copy of a bot that plays.
pub(super) struct BotCopy {
    pub(super) holder: SeatHolder,
    /// Locked, so that a second process on this machine is refused.
    _file: Option<File>,
}

impl BotCopy {
    /// Its name is kept, so that the same line run again has the seat back at once.
    pub(super) fn claim(client: &Client, code: &Code, token: &str) -> anyhow::Result<BotCopy> {
        // No name can hold a line end, so this is no guest's file.
        let mut file = match open_token_file(client.url(), code, &format!("\n{}", token.trim())) {
            Ok(file) => Some(file),
            Err(TryLockError::WouldBlock) => {
                bail!(
                    "this bot is already playing in this lobby from this machine; stop that copy first"
                )
            }
            // Without the file, a restart stands by for a few seconds first.
            Err(TryLockError::Error(_)) => None,
        };
        let mut kept = String::new();
        let _ = file.as_mut().map(|file| file.read_to_string(&mut kept));
        let name = kept.parse::<u128>().unwrap_or_else(|_| rand::random()).to_string();
        let _ = file.as_mut().map(|file| keep(file, &name));
        Ok(BotCopy { holder: SeatHolder::new(name), _file: file })
    }
}

/// Returns the guest's token.
async fn new_guest(client: &Client, name: &str, kind: Kind) -> anyhow::Result<String> {
    match client.new_guest(name, kind).await {
        Ok(credentials) => Ok(credentials.token),
        // The name may be a default that its user has never seen.
        Err(error) if error.code() == Some(ErrorCode::Invalid) => {
            Err(anyhow::Error::from(error).context(format!("{name:?} will not do as a --name")))
        }
        Err(error) => Err(error.into()),
    }
}

async fn join_as(client: Client, code: &Code, join: &Join) -> Result<Seated, parlor_client::Error> {
    let (player, lobby) =
        (client.me().await?.player.id, client.join_with(code.slug(), join).await?);
    Ok(Seated { client, player, lobby, _token_file: None })
}

fn open_token_file(server: &str, code: &Code, name: &str) -> Result<File, TryLockError> {
    let usual = || Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("parlor"));
    let folder = std::env::var_os("PARLOR_STATE_DIR").map(PathBuf::from).or_else(usual);
    let folder = folder
        .ok_or_else(|| TryLockError::Error(io::Error::other("there is no home folder")))?
        .join("seats");
    let digest = Sha256::digest(format!("{server}\n{code}\n{}", name.to_lowercase()));
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let path =
        folder.join(digest[..16].iter().map(|byte| format!("{byte:02x}")).collect::<String>());
    let file = fs::create_dir_all(folder)
        .and_then(|()| options.read(true).write(true).create(true).truncate(false).open(path));
    let file = file.map_err(TryLockError::Error)?;
    file.try_lock().map(|()| file)
}

fn keep(file: &mut File, token: &str) -> io::Result<()> {
    file.rewind()?;
    file.write_all(token.as_bytes())?;
    file.set_len(token.len() as u64)
}
