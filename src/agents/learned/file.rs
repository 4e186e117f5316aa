//! The form of a saved player, and of a training's checkpoint.
//!
//! A first line with the format's version, a line of JSON, the networks, and a CRC-32 of all that. A network is a
//! byte for each row, 0 if the row is all zeros, and otherwise 1 and then its numbers as little-endian `f32`.

use lab_text::language::tr;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::network::Network;
use super::vector::{Vector, WIDTH};

const MAGIC: &str = "lab player ";
const FORMAT_VERSION: u64 = 3;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PlayerFileError {
    #[error("{}", tr!("it is not a player that `lab train` saved", "`lab train` で保存したプレイヤーではありません"))]
    Foreign,
    #[error("{}", tr!("it has format version {}, from a newer lab", "新しい lab で保存された形式（バージョン {}）です", .0))]
    Newer(u64),
    #[error("{}", tr!("it is damaged or cut short", "ファイルが壊れているか、途中で切れています"))]
    Damaged,
}

pub fn pack<'a>(header: &impl Serialize, networks: impl IntoIterator<Item = &'a Network>) -> Vec<u8> {
    let json = serde_json::to_string(header).expect("a header is plain data with text keys");
    let mut bytes = format!("{MAGIC}{FORMAT_VERSION}\n{json}\n").into_bytes();
    for row in networks.into_iter().flat_map(|network| &network.rows) {
        let is_used = row.0.iter().any(|weight| weight.to_bits() != 0);
        bytes.push(is_used.into());
        if is_used {
            bytes.extend(row.0.iter().flat_map(|weight| weight.to_le_bytes()));
        }
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub struct Unpacked<H> {
    pub version: u64,
    pub header: H,
    /// Those of all the networks in turn.
    pub rows: Vec<Vector>,
}

pub fn unpack<H: DeserializeOwned>(bytes: &[u8]) -> Result<Unpacked<H>, PlayerFileError> {
    let mut rest = bytes.strip_prefix(MAGIC.as_bytes()).ok_or(PlayerFileError::Foreign)?;
    let version =
        line(&mut rest).and_then(|line| str::from_utf8(line).ok()?.parse().ok()).ok_or(PlayerFileError::Damaged)?;
    if version > FORMAT_VERSION {
        return Err(PlayerFileError::Newer(version));
    }
    let is_whole = bytes.split_last_chunk().is_some_and(|(body, sum)| crc32fast::hash(body).to_le_bytes() == *sum);
    let body = rest.split_last_chunk::<4>().filter(|_| is_whole);
    let (header, rows) = body.and_then(|(body, _)| contents(body)).ok_or(PlayerFileError::Damaged)?;
    Ok(Unpacked { version, header, rows })
}

fn line<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let end = rest.iter().position(|&byte| byte == b'\n')?;
    rest.split_off(..=end).map(|line| &line[..end])
}

fn contents<H: DeserializeOwned>(mut rest: &[u8]) -> Option<(H, Vec<Vector>)> {
    // More than a training with its whole league ever has.
    const MOST_ROWS: usize = 1 << 21;
    let header = serde_json::from_slice(line(&mut rest)?).ok()?;
    let mut rows = Vec::new();
    while let Some(&is_used) = rest.split_off_first().filter(|_| rows.len() < MOST_ROWS) {
        let mut row = Vector::ZERO;
        if is_used != 0 {
            let numbers = rest.split_off(..WIDTH * size_of::<f32>())?.as_chunks().0;
            row = Vector(std::array::from_fn(|unit| f32::from_le_bytes(numbers[unit])));
        }
        rows.push(row);
    }
    Some((header, rows))
}
