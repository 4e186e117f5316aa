//! What to call a player by their place in the order of play, which counts from 1.

use lab_text::language::tr;

/// "2nd". No table has 21 seats.
fn ordinal(turn: usize) -> String {
    let suffix = ["st", "nd", "rd"].get(turn - 1).unwrap_or(&"th");
    tr!("{turn}{suffix}", "{turn}番目")
}

/// "whoever starts", as the subject of a sentence.
pub(crate) fn whoever_goes(turn: usize) -> String {
    match turn {
        1 => tr!("whoever starts", "スタートプレイヤー"),
        _ => tr!("whoever goes {}", "{}に動く人", ordinal(turn)),
    }
}

/// "the start player", or "the 2nd player".
pub(crate) fn turn_words(turn: usize) -> String {
    match turn {
        1 => tr!("the start player", "スタートプレイヤー"),
        _ => tr!("the {} player", "{}に動く人", ordinal(turn)),
    }
}

/// Short enough to stand under a bar.
pub(crate) fn turn_label(turn: usize) -> String {
    match turn {
        1 => tr!("starts", "スタート"),
        _ => tr!("goes {}", "{}", ordinal(turn)),
    }
}
