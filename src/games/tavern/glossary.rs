//! What readers call the cards, rules, agents and figures of Creative Tavern.

use std::collections::BTreeSet;

use crate::wording::Wording;

pub(super) const CAVEAT: &str = "A reconstruction with assumed cards and numbers, not the boxed game.";
use lab_engine::{GameInfo, Settings};

const WORDING: Wording = Wording {
    names: &[
        ("display", "face-up customers", "客の公開枚数"),
        ("cook picks", "times cook is picked", "調理の選択回数"),
        ("harvest picks", "times harvest is picked", "収穫の選択回数"),
        ("move picks", "times move is picked", "移動の選択回数"),
        ("research picks", "times research is picked", "調査の選択回数"),
        ("develop picks", "times develop is picked", "開拓の選択回数"),
        ("go home", "return to the start", "スタートに戻る"),
        ("gain", "take an ingredient", "食材の獲得"),
        ("tile_points", "points for a tile", "タイル配置の得点"),
        ("rotate_start", "rotating start player", "スタートプレイヤーの交代"),
        ("max_rounds", "round limit", "ラウンド数の上限"),
        ("specials", "special ingredients", "特別食材"),
        ("special", "special ingredient drawn", "特別食材を引く"),
        ("choices", "ingredients of choice", "好きな食材の数"),
        ("gives", "ingredients given", "もらえる食材"),
        ("choice", "free choice", "好きな食材"),
        ("house", "house bot", "標準ボット"),
    ],
    japanese: &[
        ("Creative Tavern", "クリエイティブ・タヴァーン"),
        (CAVEAT, "カードと数値を仮定して再構成したもので、製品版とは異なります。"),
        ("bonus", "ボーナス"),
        ("marketing", "マーケティング"),
        ("ingredient", "食材"),
        ("tile", "タイル"),
        ("hand limit", "手札上限"),
        ("move range", "移動距離"),
        ("pick cook", "調理を選ぶ"),
        ("pick harvest", "収穫を選ぶ"),
        ("pick move", "移動を選ぶ"),
        ("pick research", "調査を選ぶ"),
        ("pick develop", "開拓を選ぶ"),
        ("move", "移動"),
        ("develop", "タイル配置"),
        ("grain", "穀物"),
        ("greens", "野菜"),
        ("fish", "魚"),
        ("meat", "肉"),
        ("fruit", "果物"),
        ("serve", "提供"),
        ("pass", "パス"),
        ("play", "カードの使用"),
        ("keep", "カードの温存"),
        ("pay", "支払い"),
        ("discard", "捨てる"),
        ("tiles", "タイル"),
        ("marketing cards", "マーケティングカード"),
        ("cook", "調理"),
        ("harvest", "収穫"),
        ("research", "調査"),
        ("customers", "客"),
        // A customer's order, and the order of the bot's picks. The loanword has both meanings.
        ("order", "オーダー"),
        ("yield", "収穫物"),
        ("flyer", "チラシ"),
        ("market", "市場"),
        ("import", "輸入"),
        ("festival", "祭り"),
    ],
    sentences: &[
        ("bonus.marketing", "{owner} draws one marketing card", "{owner}はマーケティングカードを1枚引く"),
        ("bonus.ingredient", "{owner} takes one ingredient", "{owner}は食材を1つ取る"),
        ("bonus.tile", "{owner} lays one tile", "{owner}はタイルを1枚置く"),
        ("display", "{value} customers are face up", "客を{value}枚公開する"),
        ("hand_limit", "players discard down to {value} ingredients", "食材は{value}個まで持てる"),
        ("move_range", "a move is up to {value} steps", "移動は{value}マスまで"),
        ("tile_points", "laying a tile scores {value}", "タイルを置くと{value}点"),
        ("max_rounds", "a game is stopped after {value} rounds", "{value}ラウンドで打ち切る"),
        ("customers.points", "{owner} is worth {value} points", "{owner}は{value}点"),
        ("customers.copies", "the customer deck has {value} of {owner}", "客の山札に{owner}を{value}枚入れる"),
        ("tiles.copies", "the stack of tiles has {value} of {owner}", "タイルの山に{owner}を{value}枚入れる"),
        ("marketing.cost", "{owner} costs {value} ingredients", "{owner}のコストは食材{value}個"),
        ("marketing.points", "{owner} scores {value} points", "{owner}で{value}点を得る"),
        ("marketing.choices", "{owner} gives {value} ingredients of choice", "{owner}で好きな食材を{value}個得る"),
        (
            "marketing.copies",
            "the marketing deck has {value} of {owner}",
            "マーケティングの山札に{owner}を{value}枚入れる",
        ),
        ("specials.choices", "{owner} adds {value} ingredients of choice", "{owner}で好きな食材を{value}個追加で得る"),
        ("specials.copies", "the special deck has {value} of {owner}", "特別食材の山札に{owner}を{value}枚入れる"),
    ],
};

pub(super) fn added_to(info: GameInfo) -> GameInfo {
    let mut info = WORDING.added_to(info);
    let decks = super::cards::params();
    let rules = Settings::defaults(&decks);
    // A customer and a tile with the same ingredients share a name.
    let cards: BTreeSet<&str> =
        decks.iter().flat_map(|deck| rules.value(&deck.name).entries()).map(|(name, _)| name).collect();
    for card in cards.into_iter().filter(|card| card.contains('_')) {
        let japanese: Vec<&str> = card.split('_').map(part_in_japanese).collect();
        info.names.push((card.to_owned(), card.replace('_', "+")));
        info.japanese.push((card.to_owned(), japanese.join("+")));
    }
    info
}

/// One part of a card's name, such as `fish` or `special` in `fish_special`.
fn part_in_japanese(part: &str) -> &str {
    if part == "special" {
        return "特別食材";
    }
    WORDING.japanese.iter().find(|(english, _)| *english == part).map_or(part, |(_, japanese)| japanese)
}
