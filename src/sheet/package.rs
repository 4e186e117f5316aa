//! What the outside of a workbook tells before anything is unpacked. calamine does not pass this on.
//!
//! The offsets are those of PKWARE's APPNOTE, sections 4.3.12 and 4.5.3.

pub(crate) const ZIP: &[u8] = b"PK\x03\x04";
/// An `.xls` file, or any workbook with a password.
pub(crate) const OFFICE_97: &[u8] = b"\xd0\xcf\x11\xe0";
const DIRECTORY_ENTRY: &[u8] = b"PK\x01\x02";
const NAME_AT: usize = 46;
/// It stands for a size that is in the ZIP64 field.
const SIZE_ELSEWHERE: u64 = 0xffff_ffff;
const ZIP64_FIELD: u64 = 1;

/// One file in the archive.
pub(crate) struct Part<'a> {
    pub name: &'a str,
    /// How many bytes larger it is when unpacked. The unpacker refuses a part that understates this.
    pub growth: u64,
}

/// Every entry of the archive's directory, wherever that claims to be.
pub(crate) fn parts(bytes: &[u8]) -> impl Iterator<Item = Part<'_>> {
    let starts = (0..bytes.len()).filter(|&at| bytes[at] == b'P' && bytes[at..].starts_with(DIRECTORY_ENTRY));
    starts.filter_map(|at| part(&bytes[at..], bytes.len() as u64))
}

/// `None` where packed data only happens to begin like an entry.
fn part(entry: &[u8], archive_size: u64) -> Option<Part<'_>> {
    let name_end = NAME_AT + number(entry, 28, 2)? as usize;
    let name = str::from_utf8(entry.get(NAME_AT..name_end)?).ok()?;
    let fields = entry.get(name_end..name_end + number(entry, 30, 2)? as usize)?;
    let packed = Some(number(entry, 20, 4)?).filter(|&size| size <= archive_size).unwrap_or(0);
    let stated = number(entry, 24, 4)?;
    let unpacked = if stated == SIZE_ELSEWHERE { zip64_size(fields).unwrap_or(stated) } else { stated };
    Some(Part { name, growth: unpacked.saturating_sub(packed) })
}

fn zip64_size(mut fields: &[u8]) -> Option<u64> {
    while number(fields, 0, 2)? != ZIP64_FIELD {
        fields = fields.get(4 + number(fields, 2, 2)? as usize..)?;
    }
    number(fields, 4, 8)
}

/// Little-endian.
fn number(bytes: &[u8], at: usize, length: usize) -> Option<u64> {
    Some(bytes.get(at..at + length)?.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
}
