//! What readers call the cards, rules, agents and figures of Flip 7.

use lab_engine::GameInfo;

use crate::wording::Wording;

const WORDING: Wording = Wording {
    names: &[
        ("flip three", "Flip Three", "フリップスリー"),
        ("flip7 rate", "Flip 7 rate", "7枚達成率"),
        ("target", "points to win", "目標点"),
        ("threshold", "sum to stay at", "しきい値"),
        ("flip7_bonus", "Flip 7 bonus", "7枚達成ボーナス"),
        ("modifier_copies", "copies of each modifier", "修正カードの枚数"),
        ("freeze_copies", "Freeze cards", "フリーズの枚数"),
        ("flip_three_copies", "Flip Three cards", "フリップスリーの枚数"),
        ("second_chance_copies", "Second Chance cards", "セカンドチャンスの枚数"),
        ("max_rounds", "round limit", "ラウンド数の上限"),
        ("probabilistic", "risk-adjusting", "点差重視"),
        ("heuristic", "fixed sum", "合計で判断"),
        ("to_win", "playing to win", "勝率重視"),
        ("max_score", "hand score to stay above", "ステイする得点"),
        ("max_risk", "bust risk to stay above", "ステイするバースト率"),
        ("seventh_risk", "bust risk taken for a seventh number", "7枚目を狙うバースト率"),
        ("behind_by", "gap that counts as behind", "劣勢とみなす点差"),
        ("behind_risk", "bust risk taken when behind", "劣勢で許すバースト率"),
        ("close_above", "score that counts as near the end", "終盤とみなす得点"),
        ("close_risk", "bust risk taken near the end", "終盤に許すバースト率"),
        ("switch_at", "score to turn aggressive at", "強気に変わる得点"),
        ("targeting", "choice of target", "狙う相手の選び方"),
        ("risk", "likeliest to bust", "バーストしそうな相手"),
        ("bust_above", "bust risk that draws a Flip Three", "フリップスリーで狙うバースト率"),
        ("self_below", "bust risk to take a Flip Three under", "フリップスリーを自分に使うバースト率"),
        ("freeze_self_above", "bust risk to freeze oneself above", "フリーズを自分に使うバースト率"),
        ("swing", "expected swing of a round", "1ラウンドで動く点差の見込み"),
    ],
    japanese: &[
        ("Flip 7", "フリップ7"),
        ("bust rate", "バースト率"),
        ("points per round", "1ラウンドの得点"),
        ("hit", "ヒット"),
        ("stay", "ステイ"),
        ("freeze", "フリーズ"),
        ("give", "譲る"),
        ("Freeze", "フリーズ"),
        ("Flip Three", "フリップスリー"),
        ("Second Chance", "セカンドチャンス"),
        ("cards on the table", "場のカード"),
        ("cautious", "慎重"),
        ("aggressive", "強気"),
        ("expected_value", "期待値重視"),
        ("adaptive", "切り替え型"),
        ("leader", "トップの相手"),
        ("depth", "先読みの深さ"),
    ],
    sentences: &[
        ("target", "the first to {value} points wins", "先に{value}点に達した人の勝ち"),
        (
            "flip7_bonus",
            "seven different numbers earn {value} extra points",
            "違う数字を7枚そろえると{value}点のボーナス",
        ),
        ("modifier_copies", "the deck has {value} of each modifier", "修正カードは各{value}枚"),
        ("freeze_copies", "the deck has {value} Freeze cards", "フリーズは{value}枚"),
        ("flip_three_copies", "the deck has {value} Flip Three cards", "フリップスリーは{value}枚"),
        ("second_chance_copies", "the deck has {value} Second Chance cards", "セカンドチャンスは{value}枚"),
        ("max_rounds", "a game is stopped after {value} rounds", "{value}ラウンドで打ち切る"),
        ("heuristic.kind", "stay once your numbers add up to {threshold}", "数字の合計が{threshold}以上ならステイする"),
        (
            "cautious.kind",
            "stay once your hand scores more than {max_score}, or the chance of a bust is above {max_risk}",
            "手札の得点が{max_score}点を超えるか、バースト率が{max_risk}を超えたらステイする",
        ),
        (
            "aggressive.kind",
            "stay once the chance of a bust is above {max_risk}; with six numbers, from {seventh_risk}",
            "バースト率が{max_risk}を超えたらステイする。数字が6枚なら{seventh_risk}以上でステイする",
        ),
        (
            "probabilistic.kind",
            "stay once the chance of a bust is above {max_risk}; above {behind_risk} when far behind, and {close_risk} near the end",
            "バースト率が{max_risk}を超えたらステイする。大きく負けていれば{behind_risk}、終盤は{close_risk}を基準にする",
        ),
        (
            "expected_value.kind",
            "stay once your hand's score, times the chance of a bust, is as much as one more card adds on average",
            "「手札の得点×バースト率」が、もう1枚引いて増える得点の平均以上になったらステイする",
        ),
        (
            "adaptive.kind",
            "stay once one more card would not raise your average score; once anyone has {switch_at} points, hit until the chance of a bust is above {max_risk}",
            "もう1枚引いても得点の期待値が増えないならステイする。誰かが{switch_at}点に達したら、バースト率が{max_risk}を超えるまでヒットする",
        ),
        (
            "to_win.kind",
            "stay when that gives the best chance of winning the game, looking {depth} cards ahead",
            "{depth}枚先まで読み、ゲームに勝つ確率が最も高くなるならステイする",
        ),
        ("heuristic.threshold", "stay once your numbers add up to {value}", "数字の合計が{value}以上ならステイする"),
        (
            "cautious.max_score",
            "stay once your hand scores more than {value}",
            "手札の得点が{value}点を超えたらステイする",
        ),
        (
            "probabilistic.behind_by",
            "count as behind when you trail by more than {value} points",
            "トップとの差が{value}点を超えたら劣勢とみなす",
        ),
        (
            "probabilistic.behind_risk",
            "when behind, stay once the chance of a bust is above {value}",
            "劣勢なら、バースト率が{value}を超えたらステイする",
        ),
        (
            "probabilistic.close_above",
            "count as near the end with more than {value} points",
            "得点が{value}点を超えたら終盤とみなす",
        ),
        (
            "probabilistic.close_risk",
            "near the end, stay once the chance of a bust is above {value}",
            "終盤は、バースト率が{value}を超えたらステイする",
        ),
        (
            "adaptive.switch_at",
            "turn aggressive once anyone has {value} points",
            "誰かが{value}点に達したら強気に変わる",
        ),
        (
            "adaptive.max_risk",
            "when aggressive, stay once the chance of a bust is above {value}",
            "強気のときは、バースト率が{value}を超えたらステイする",
        ),
        ("to_win.depth", "look {value} cards ahead", "{value}枚先まで読む"),
        ("to_win.swing", "expect a round to move a lead by {value} points", "1ラウンドで点差が{value}点動くと見込む"),
    ],
};

/// Settings that several agents share. A sentence is filed under each agent that has the setting, and has none yet.
const SHARED: [(&str, &str, &str); 5] = [
    ("max_risk", "stay once the chance of a bust is above {value}", "バースト率が{value}を超えたらステイする"),
    (
        "seventh_risk",
        "with six numbers, hit while the chance of a bust is below {value}",
        "数字が6枚なら、バースト率が{value}未満のときヒットする",
    ),
    (
        "bust_above",
        "aim Flip Three at an opponent whose chance of a bust is above {value}",
        "フリップスリーは、バースト率が{value}を超える相手に使う",
    ),
    (
        "self_below",
        "take a Flip Three yourself when your chance of a bust is below {value}",
        "バースト率が{value}未満なら、フリップスリーを自分に使う",
    ),
    (
        "freeze_self_above",
        "when leading, freeze yourself if your chance of a bust is above {value}",
        "リード中にバースト率が{value}を超えたら、フリーズを自分に使う",
    ),
];

pub(super) fn added_to(info: GameInfo) -> GameInfo {
    let mut info = WORDING.added_to(info);
    let kinds = super::bots::kinds();
    for (setting, english, japanese) in SHARED {
        for kind in kinds.iter().filter(|kind| kind.params.iter().any(|param| param.name == setting)) {
            let key = format!("{}.{setting}", kind.name);
            if info.sentences.iter().all(|(known, _)| *known != key) {
                info.sentences.push((key, english.to_owned()));
            }
        }
        info.japanese.push((english.to_owned(), japanese.to_owned()));
    }
    info
}
