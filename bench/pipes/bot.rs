//! The least that a bot can do: it plays the first legal move.

use std::io::{self, BufRead, Write};

const BEFORE_MOVE: &[u8] = br#""legal":[""#;

fn main() -> io::Result<()> {
    let (mut input, mut output, mut line) = (io::stdin().lock(), io::stdout().lock(), Vec::new());
    while input.read_until(b'\n', &mut line)? > 0 {
        if let Some(at) = line.windows(BEFORE_MOVE.len()).position(|window| window == BEFORE_MOVE) {
            let rest = &mut line[at + BEFORE_MOVE.len()..];
            let end =
                rest.iter().position(|&byte| byte == b'"').ok_or(io::ErrorKind::InvalidData)?;
            rest[end] = b'\n';
            output.write_all(&rest[..=end])?;
        }
        line.clear();
    }
    Ok(())
}
