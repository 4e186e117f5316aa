//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, SHIFT_JIS};

use super::cell::quoted;
use crate::engine::Invalid;

/// The encoding that a user names.
pub(crate) fn encoding_named(name: &str) -> Result<&'static Encoding, Invalid> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
        Invalid::new(format!("unknown encoding {}", quoted(name)))
            .help("some that are known: utf-8, utf-16le, shift_jis, euc-jp, windows-1252, gbk, big5, euc-kr")
    })
}

/// The text, with its line ends made `\n`. An encoding that is given overrules even a byte-order mark.
pub(crate) fn decode(bytes: &[u8], given: Option<&'static Encoding>) -> Result<String, Invalid> {
    let encoding = given.unwrap_or_else(|| encoding_of(bytes));
    let (text, is_malformed) = encoding.decode_with_bom_removal(bytes);
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let first_fault = text.find(|c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER));
    let Some(at) = first_fault else { return Ok(text) };
    let line = text[..at].matches('\n').count() + 1;
    let cause = if text.contains('\0') { ", but may be UTF-16 with no byte-order mark" } else { "" };
    Err(Invalid::new(format!("line {line} is not {} text{cause}", encoding.name()))
        .help("save it again with the encoding set to UTF-8"))
}

/// That of a byte-order mark, or else UTF-8 if that is valid, or else a guess.
pub(super) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    if str::from_utf8(bytes).is_ok() {
        return encoding_rs::UTF_8;
    }
    if is_plainly_shift_jis(bytes) {
        return SHIFT_JIS;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// Whether it is valid Shift_JIS with kana, or with a Japanese word that is not stuck to a Latin one.
///
/// Such files have always loaded, and the detector alone would garble short ones: it takes 金貨, 銀貨 and 銅貨 for
/// Turkish. Told to expect Japanese, it takes Käse for Shift_JIS instead.
fn is_plainly_shift_jis(bytes: &[u8]) -> bool {
    let Some(text) = SHIFT_JIS.decode_without_bom_handling_and_without_replacement(bytes) else { return false };
    let mut words = text.split(|mark: char| mark.is_ascii() && !mark.is_ascii_alphabetic());
    text.contains(|letter| ('ぁ'..='ヿ').contains(&letter))
        || words.any(|word| !word.is_ascii() && !word.contains(|letter: char| letter.is_ascii_lowercase()))
}
