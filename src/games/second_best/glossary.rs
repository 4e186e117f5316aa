//! What readers call the cards, rules, agents and figures of Second Best.

use lab_engine::GameInfo;

use crate::wording::Wording;

const WORDING: Wording = Wording {
    names: &[
        ("plies", "moves played", "手数"),
        ("veto_sole_move", "veto of an only move", "唯一の手への「待った」"),
        ("double_line", "a line for both colours", "両方の色が並んだとき"),
        ("mover_wins", "the mover wins", "指した側の勝ち"),
        ("mover_loses", "the mover loses", "指した側の負け"),
        ("max_plies", "move limit", "手数の上限"),
    ],
    japanese: &[
        ("Second Best", "セカンドベスト"),
        ("veto rate", "「待った」の割合"),
        ("place", "置く"),
        ("move", "動かす"),
        ("accept", "認める"),
        ("veto", "待った"),
        ("stones", "石"),
        ("perfect", "完全解析"),
    ],
    sentences: &[("max_plies", "a game is stopped after {value} moves", "{value}手で打ち切る")],
};

pub(super) fn added_to(info: GameInfo) -> GameInfo {
    WORDING.added_to(info)
}
