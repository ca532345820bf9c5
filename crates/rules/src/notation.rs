//! Pieces of notation that several games share.

/// One decimal digit, with any blanks around it.
pub(crate) fn digit(text: &str) -> Option<u8> {
    match text.trim().as_bytes() {
        [digit @ b'0'..=b'9'] => Some(digit - b'0'),
        _ => None,
    }
}

/// `r,c` on a square grid, as an index in reading order.
pub(crate) fn grid_index(text: &str, size: u8) -> Option<u8> {
    let (row, column) = text.split_once(',')?;
    let (row, column) = (digit(row)?, digit(column)?);
    (row < size && column < size).then(|| row * size + column)
}
