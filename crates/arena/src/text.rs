//! Small text files, as editors and spreadsheets save them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::ensure;

const LARGEST_MIB: u64 = 16;

/// UTF-8, or UTF-16 with its byte order mark. Every line ends in LF.
pub(crate) fn decode(bytes: &[u8]) -> anyhow::Result<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(
        !is_malformed && !text.contains('\0'),
        "it is not text in UTF-8; save it as that (in Excel, CSV UTF-8)"
    );
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub(crate) fn read(path: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take((LARGEST_MIB << 20) + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST_MIB << 20, "it is over {LARGEST_MIB} MiB");
    decode(&bytes)
}
