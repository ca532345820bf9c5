//! Games kept in a temporary file, so that memory does not grow with their moves and logs.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};

use anyhow::Context;
use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) struct Archive {
    file: Mutex<File>,
    length: u64,
}

/// Where something is in an archive.
#[derive(Clone, Copy)]
pub(super) struct Place {
    offset: u64,
    length: usize,
}

impl Archive {
    pub(super) fn new() -> anyhow::Result<Archive> {
        let file = tempfile::tempfile().context("cannot make a temporary file")?;
        Ok(Archive { file: Mutex::new(file), length: 0 })
    }

    pub(super) fn store(&mut self, value: &impl Serialize) -> anyhow::Result<Place> {
        let bytes = serde_json::to_vec(value)?;
        let place = Place { offset: self.length, length: bytes.len() };
        let file = self.file.get_mut();
        file.seek(SeekFrom::Start(place.offset))?;
        file.write_all(&bytes).context("cannot write to a temporary file")?;
        self.length += bytes.len() as u64;
        Ok(place)
    }

    pub(super) fn load<T: DeserializeOwned>(&self, place: Place) -> anyhow::Result<T> {
        let mut bytes = vec![0; place.length];
        let mut file = self.file.lock();
        file.seek(SeekFrom::Start(place.offset))?;
        file.read_exact(&mut bytes)?;
        drop(file);
        Ok(serde_json::from_slice(&bytes)?)
    }
}
