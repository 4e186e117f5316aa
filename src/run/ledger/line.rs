//! One line of a ledger, which is alike in every version:
//!
//! ```text
//! CRC32 FINGERPRINT START END TALLY
//! ```
//!
//! The checksum and the fingerprint are hexadecimal, the games are `START..END`, and the tally is JSON.
//! The checksum covers the rest of the line.

use super::fingerprint::Fingerprint;

/// Which games a line is of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Games {
    pub fingerprint: Fingerprint,
    pub start: u32,
    pub end: u32,
}

pub(super) struct LedgerLine<'a> {
    pub games: Games,
    pub tally: &'a str,
}

impl<'a> LedgerLine<'a> {
    /// `None` if it is torn or corrupt.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (checksum, body) = std::str::from_utf8(bytes).ok()?.strip_suffix('\n')?.split_once(' ')?;
        if u32::from_str_radix(checksum, 16).ok()? != crc32fast::hash(body.as_bytes()) {
            return None;
        }
        let mut fields = body.splitn(4, ' ');
        let fingerprint = u128::from_str_radix(fields.next()?, 16).ok()?.into();
        let start = fields.next()?.parse().ok()?;
        let end = fields.next()?.parse().ok()?;
        (start < end).then_some(Self { games: Games { fingerprint, start, end }, tally: fields.next()? })
    }

    /// With its newline.
    pub fn text(&self) -> String {
        let Games { fingerprint, start, end } = self.games;
        let body = format!("{:032x} {start} {end} {}", u128::from(fingerprint), self.tally);
        format!("{:08x} {body}\n", crc32fast::hash(body.as_bytes()))
    }
}
