//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, SHIFT_JIS};
use lab_engine::Invalid;
use lab_text::language::tr;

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
    if is_plainly_shift_jis(bytes) {
        return SHIFT_JIS;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// Whether it is valid Shift_JIS that reads as Japanese.
///
/// Such files have always loaded, and the detector alone would garble short ones: it takes 金貨, 銀貨 and 銅貨 for
/// Turkish. Told to expect Japanese, it takes Käse for Shift_JIS instead.
fn is_plainly_shift_jis(bytes: &[u8]) -> bool {
    let Some(text) = SHIFT_JIS.decode_without_bom_handling_and_without_replacement(bytes) else { return false };
    let letters: Vec<char> = text.chars().collect();
    let mut half_width = letters.split(|letter| !('｡'..='ﾟ').contains(letter)).filter(|run| !run.is_empty());
    let mut words = text.split(|mark: char| mark.is_ascii() && !mark.is_ascii_alphabetic());
    text.contains(|letter| ('ぁ'..='ヿ').contains(&letter))
        || letters.windows(2).any(|pair| pair.iter().all(|&letter| is_common(letter)))
        || (half_width.all(is_spelt_as_kana) && words.any(is_japanese_word))
}

fn bytes_of(letter: char) -> Vec<u8> {
    SHIFT_JIS.encode(letter.encode_utf8(&mut [0; 4])).0.into_owned()
}

/// The everyday kanji start with bytes that Chinese, Korean and most accented letters do not use.
fn is_common(letter: char) -> bool {
    !letter.is_ascii() && matches!(bytes_of(letter)[..], [0x81..=0x9f, _])
}

/// Chinese, Korean and Western capitals all decode as half-width kana, but seldom as a word that can be said.
fn is_spelt_as_kana(run: &[char]) -> bool {
    let may_follow = |before: char, letter: char| match letter {
        'ﾞ' => matches!(before, 'ｳ' | 'ｶ'..='ﾄ' | 'ﾊ'..='ﾎ'),
        'ﾟ' => matches!(before, 'ﾊ'..='ﾎ'),
        'ｬ'..='ｮ' => "ｷｼﾁﾃﾆﾋﾌﾐﾘﾞﾟ".contains(before),
        'ｧ'..='ｫ' => "ｲｳｸｼﾁﾂﾃﾄﾌﾞ".contains(before),
        _ => letter >= 'ｯ' || letter == '･',
    };
    run.len() > 1 && ('ｱ'..='ﾜ').contains(&run[0]) && run.windows(2).all(|pair| may_follow(pair[0], pair[1]))
}

/// A Western quote or dash makes one kanji with the letter after it, as in KING’S.
fn is_japanese_word(word: &str) -> bool {
    const APOSTROPHE: u8 = 0x92;
    let is_latin_letter = |byte: u8| byte.is_ascii_alphabetic() || byte >= 0xc0;
    let has_lower_case = word.contains(|letter: char| letter.is_ascii_lowercase());
    let starts_latin = word.starts_with(|letter: char| letter.is_ascii());
    word.chars().filter(|letter| !letter.is_ascii()).any(|letter| match bytes_of(letter)[..] {
        [first, second] if is_common(letter) && !is_latin_letter(second) && first != APOSTROPHE => true,
        [APOSTROPHE, _] if starts_latin => false,
        _ => !has_lower_case,
    })
}
