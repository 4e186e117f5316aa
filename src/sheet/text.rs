//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use lab_engine::Invalid;
use lab_text::language::{Language, tr};

use super::cell::quoted;

/// The encoding that a user names.
pub fn encoding_named(name: &str) -> Result<&'static Encoding, Invalid> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
        Invalid::new(tr!("unknown encoding {}", "{} という文字コードはありません", quoted(name))).help(tr!(
            "some that are known: utf-8, utf-16le, shift_jis, euc-jp, windows-1252, gbk, big5, euc-kr",
            "使える文字コードの例: utf-8, utf-16le, shift_jis, euc-jp, windows-1252, gbk, big5, euc-kr"
        ))
    })
}

/// The text, with its line ends made `\n`. An encoding that is given overrules even a byte-order mark.
pub fn decode(bytes: &[u8], given: Option<&'static Encoding>) -> Result<String, Invalid> {
    let encoding = given.unwrap_or_else(|| encoding_of(bytes));
    let (text, is_malformed) = encoding.decode_with_bom_removal(bytes);
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let first_fault = text.find(|c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER));
    let Some(at) = first_fault else { return Ok(text) };
    let line = text[..at].matches('\n').count() + 1;
    let cause = if text.contains('\0') {
        tr!(", but may be UTF-16 with no byte-order mark", "。BOM のない UTF-16 かもしれません")
    } else {
        String::new()
    };
    Err(Invalid::new(tr!(
        "line {line} is not {} text{cause}",
        "{line}行目を {} のテキストとして読めません{cause}",
        encoding.name()
    ))
    .help(tr!("save it again with the encoding set to UTF-8", "文字コードを UTF-8 にして保存し直してください")))
}

/// That of a byte-order mark, or else UTF-8 if that is valid, or else a guess.
pub(crate) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    if str::from_utf8(bytes).is_ok() {
        return encoding_rs::UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let country = (Language::current() == Language::Japanese).then_some(&b"jp"[..]);
    detector.guess(country, Utf8Detection::Deny)
}
