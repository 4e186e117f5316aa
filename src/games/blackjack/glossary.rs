//! What readers call the cards, rules, agents and figures of Blackjack.

use crate::wording::Wording;

pub(super) const CAVEAT: &str =
    "The dealer's rule, the shuffle and the streak bonus are assumptions: the contest did not publish them.";
use lab_engine::GameInfo;

const WORDING: Wording = Wording {
    names: &[
        ("hands won", "share of hands won", "ハンドの勝率"),
        ("ruin", "chance of going broke", "破産率"),
        ("limit", "total to stand at", "しきい値"),
        ("dealer_draws", "when the dealer draws", "ディーラーが引くタイミング"),
        ("in_step", "with each hit", "ヒットのたび"),
        ("afterwards", "after the stand", "スタンドの後"),
        ("dealer_shows", "dealer's face-up cards", "ディーラーの公開カード"),
        ("max_bet", "highest bet", "ベットの上限"),
        ("threshold", "fixed total", "合計で判断"),
        ("aces_low", "aces count as 1", "エースを1と数える"),
        ("ace_bug", "an ace stays 11", "エースを11のまま数える"),
        ("flat", "the same bet every hand", "定額"),
        ("kelly", "Kelly's rule", "ケリー基準"),
        ("streak", "more after a win", "連勝で増やす"),
    ],
    japanese: &[
        ("Blackjack", "ブラックジャック"),
        (CAVEAT, "ディーラーの規則、シャッフル、連勝ボーナスは仮定です（コンテストでは非公開）。"),
        ("return per chip", "チップ1枚あたりの払い戻し"),
        ("final chips", "最終チップ数"),
        ("payout", "配当"),
        ("streak bonus", "連勝ボーナス"),
        ("betting", "賭け方"),
        ("bet", "ベット"),
        ("hit", "ヒット"),
        ("stand", "スタンド"),
        ("chips", "チップ"),
        ("cards on the table", "場のカード"),
        ("decks", "デッキ数"),
        ("dealer_hits_soft_17", "ディーラーはソフト17でヒット"),
        ("all", "すべて"),
        ("one", "1枚"),
        ("ties", "同点の扱い"),
        ("lose", "負け"),
        ("push", "引き分け"),
        ("hands", "ハンド数"),
        ("tutorial", "チュートリアル"),
        ("optimal", "最適"),
    ],
    sentences: &[
        ("decks", "the shoe holds {value} decks (0 is an endless one)", "デッキを{value}組使う（0は無限）"),
        ("payout", "a win returns {value} times the bet", "勝つとベットの{value}倍が戻る"),
        ("streak_bonus", "each win in a row adds {value} to the payout", "連勝1回ごとに配当が{value}増える"),
        ("hands", "a match is {value} hands", "1試合は{value}ハンド"),
        ("max_bet", "a bet is at most {value} chips", "ベットは{value}枚まで"),
        ("chips", "the player starts with {value} chips", "チップ{value}枚で始める"),
        ("threshold.limit", "stand once your total reaches {value}", "合計が{value}以上ならスタンドする"),
        ("threshold.bet", "bet {value} chips a hand", "毎ハンド{value}枚ベットする"),
        ("tutorial.bet", "bet {value} chips a hand", "毎ハンド{value}枚ベットする"),
        ("optimal.bet", "bet {value} chips a hand", "毎ハンド{value}枚ベットする"),
    ],
};

pub(super) fn added_to(info: GameInfo) -> GameInfo {
    WORDING.added_to(info)
}
