//! What readers call the cards, rules, agents and figures of Potions.

use lab_engine::{GameInfo, Settings};

use super::cards;
use crate::wording::Wording;

const WORDING: Wording = Wording {
    names: &[
        ("potions", "potions brewed", "調合数"),
        ("width", "search width", "ビーム幅"),
        ("learn turns", "turns spent learning", "習得ターン数"),
        ("potions_to_end", "potions that end the game", "終了に必要な調合数"),
        ("max_turns", "turn limit", "ターン数の上限"),
        ("capacity", "ingredient limit", "材料の上限"),
        ("inventory", "starting ingredients", "最初の材料"),
        ("tome_size", "face-up spells", "呪文の公開枚数"),
        ("order_slots", "face-up orders", "注文の公開枚数"),
        ("urgency_uses", "times each urgency bonus is paid", "急ぎボーナスの回数"),
        ("ingredient_points", "points for a leftover ingredient", "残った材料の得点"),
        ("delta", "change in ingredients", "材料の増減"),
        ("needs", "ingredients needed", "必要な材料"),
        ("first_order", "first-order chaser", "先頭の注文狙い"),
        ("monte_carlo", "Monte Carlo", "モンテカルロ"),
        ("beam", "beam search", "ビームサーチ"),
        ("playouts", "trial games", "試行回数"),
        ("nodes", "moves tried", "読む手の数"),
        ("opponent_width", "search width for the opponent", "相手を読むビーム幅"),
        ("merge_duplicates", "merging of equal positions", "同じ局面をまとめる"),
        ("discount", "worth of a gain one turn later", "1ターン後の価値"),
        ("ingredient_weight", "worth of ingredients", "材料の評価"),
        ("cap_tiers", "counting only usable ingredients", "使える材料だけ数える"),
        ("potion_weight", "extra worth of a potion", "調合の評価"),
        ("spell_weight", "worth of a new spell", "呪文の評価"),
        ("balance", "penalty for uneven spells", "呪文の偏りの減点"),
        ("contested", "worth of a contested order", "取られそうな注文の評価"),
        ("ending", "worth of ending ahead", "逃げ切りの評価"),
        ("finish_after", "potions before switching to Monte Carlo", "モンテカルロに切り替える調合数"),
    ],
    japanese: &[
        ("Potions", "ポーション"),
        ("spells learnt", "習得した呪文数"),
        ("brew", "調合"),
        ("cast", "詠唱"),
        ("learn", "習得"),
        ("rest", "休憩"),
        ("wait", "待機"),
        ("spell", "呪文"),
        ("ingredients", "材料"),
        ("learnt spells", "習得した呪文"),
        ("urgency_bonus", "急ぎボーナス"),
        ("starting_spells", "最初に持つ追加の呪文"),
        ("basic_spells", "基本呪文"),
        ("tome", "魔導書"),
        ("orders", "注文"),
        ("price", "報酬"),
        ("depth", "先読みの深さ"),
    ],
    sentences: &[
        (
            "potions_to_end",
            "the game ends once a player has brewed {value} potions",
            "誰かが{value}個調合したらゲーム終了",
        ),
        ("max_turns", "the game ends after turn {value}", "{value}ターンでゲーム終了"),
        ("capacity", "a player holds up to {value} ingredients", "材料は{value}個まで持てる"),
        ("tome_size", "{value} spells are face up", "呪文を{value}枚公開する"),
        ("order_slots", "{value} orders are face up", "注文を{value}枚公開する"),
        (
            "ingredient_points",
            "each leftover ingredient above tier 0 scores {value}",
            "残ったランク1以上の材料は1個につき{value}点",
        ),
        ("tome.copies", "the tome has {value} of {owner}", "魔導書に{owner}を{value}枚入れる"),
        ("orders.price", "{owner} is worth {value} points", "{owner}は{value}点"),
        ("orders.copies", "the order deck has {value} of {owner}", "注文の山札に{owner}を{value}枚入れる"),
        ("monte_carlo.playouts", "try {value} random games for each decision", "1手ごとにランダムに{value}回試す"),
        (
            "monte_carlo.learn_turns",
            "spend the first {value} turns learning spells",
            "最初の{value}ターンは呪文の習得に使う",
        ),
        ("beam.width", "keep the best {value} lines of play", "有望な手順を{value}通り残す"),
        ("beam.depth", "look {value} turns ahead", "{value}ターン先まで読む"),
        ("beam.nodes", "look no deeper after trying {value} moves", "{value}手試したら先読みをやめる"),
        (
            "beam.learn_turns",
            "only learn spells for the first {value} turns",
            "最初の{value}ターンは呪文の習得だけをする",
        ),
        ("beam.opponent_width", "keep the opponent's best {value} lines of play", "相手の手順を{value}通り残す"),
        (
            "beam.discount",
            "value a gain one turn later at {value} times as much",
            "1ターン後の利益を{value}倍に見積もる",
        ),
        ("beam.ingredient_weight", "value ingredients at {value} times their worth", "材料の価値を{value}倍に見積もる"),
        ("beam.potion_weight", "value a potion at {value} more than its price", "調合を報酬より{value}点高く見積もる"),
        ("beam.spell_weight", "value a new spell at {value} times its gain", "新しい呪文を利益の{value}倍に見積もる"),
        ("beam.balance", "weigh unevenness among your spells by {value}", "呪文の偏りを重み{value}で減点する"),
        (
            "beam.contested",
            "value an order that the opponent should take first at {value} times its worth",
            "相手に先に取られそうな注文を{value}倍に見積もる",
        ),
        ("beam.ending", "value ending the game ahead at {value} points", "リードして終えることを{value}点に見積もる"),
        (
            "beam.finish_after",
            "switch to Monte Carlo after {value} potions",
            "{value}個調合したらモンテカルロに切り替える",
        ),
        (
            "beam.playouts",
            "after switching, try {value} random games for each decision",
            "切り替えた後は、1手ごとにランダムに{value}回試す",
        ),
    ],
};

pub(super) fn added_to(info: GameInfo) -> GameInfo {
    let mut info = WORDING.added_to(info);
    let rules = Settings::defaults(&cards::params());
    for (deck, prefix, japanese) in [("tome", "spell_", "呪文"), ("orders", "order_", "注文")] {
        info.japanese
            .extend(rules.value(deck).entries().map(|(name, _)| (name.to_owned(), name.replace(prefix, japanese))));
    }
    info.japanese.extend((1..=cards::MAX_BASIC).map(|number| (format!("basic_{number}"), format!("基本呪文{number}"))));
    info
}
