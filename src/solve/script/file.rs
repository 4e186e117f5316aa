//! The form of a stored solution.
//!
//! A first line with the format's version, a line of JSON, each position's key and value in the order of the keys, and
//! a CRC-32 of all that. Numbers are little-endian. A proof has a byte for each bound in place of the value.

use std::sync::PoisonError;

use lab_engine::{Abstraction, PositionKey};
use serde::{Deserialize, Serialize};

use super::perfect_play::{Method, PerfectPlay};
use super::proof::Bounds;
use super::solved::{Known, SolvedGame};

/// Raise it too when a position gets another key, or a game another solution.
const FIRST_LINE: &[u8] = b"lab solution 1\n";
const KEY_BYTES: usize = size_of::<u64>();

#[derive(Serialize, Deserialize)]
struct Header {
    play: PerfectPlay,
    abstraction: Abstraction,
}

fn write_entries<const N: usize>(bytes: &mut Vec<u8>, entries: impl Iterator<Item = (PositionKey, [u8; N])>) {
    let mut entries: Vec<_> = entries.collect();
    entries.sort_unstable();
    for (key, value) in entries {
        bytes.extend(key.0.to_le_bytes().into_iter().chain(value));
    }
}

fn read_entries<const N: usize>(bytes: &[u8]) -> impl Iterator<Item = (PositionKey, [u8; N])> {
    bytes.chunks_exact(KEY_BYTES + N).filter_map(|entry| {
        let (key, value) = entry.split_first_chunk()?;
        Some((PositionKey(u64::from_le_bytes(*key)), value.try_into().ok()?))
    })
}

impl SolvedGame {
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = Header { play: self.play.clone(), abstraction: self.abstraction.clone() };
        let json = serde_json::to_vec(&header).expect("a header is plain data with text keys");
        let mut bytes = [FIRST_LINE, &json, b"\n"].concat();
        match &*self.known.read().unwrap_or_else(PoisonError::into_inner) {
            Known::Values(values) => {
                write_entries(&mut bytes, values.iter().map(|(&key, value)| (key, value.to_le_bytes())))
            }
            Known::Bounds(proofs) => {
                write_entries(
                    &mut bytes,
                    proofs.iter().map(|(&key, it)| (key, [it.low, it.high].map(i8::cast_unsigned))),
                );
            }
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// `None` if it is damaged, or of another version. It is only a cache, so the game is then solved again.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (body, _) = bytes.split_last_chunk().filter(|(body, sum)| crc32fast::hash(body).to_le_bytes() == **sum)?;
        let body = body.strip_prefix(FIRST_LINE)?;
        let (json, entries) = body.split_at(body.iter().position(|&byte| byte == b'\n')? + 1);
        let Header { play, abstraction } = serde_json::from_slice(json).ok()?;
        let bounds = |[low, high]: [u8; 2]| Bounds { low: low.cast_signed(), high: high.cast_signed() };
        let known = match play.method {
            Method::EveryPosition => {
                Known::Values(read_entries(entries).map(|(key, it)| (key, f64::from_le_bytes(it))).collect())
            }
            Method::Proof => Known::Bounds(read_entries(entries).map(|(key, it)| (key, bounds(it))).collect()),
        };
        Some(Self::new(play, abstraction, known))
    }
}
