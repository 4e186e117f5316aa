//! Restricted play: what cannot be done without, and what nobody wants.

use lab_stats::Estimate;
use lab_study::Measure;
use lab_text::language::{local, tr};

use super::finding::{Finding, quoted};
use super::studied::StudiedVariant;
use crate::learned::rough_percent;
use crate::numbers::Scale;

/// Something cannot be done without if its ban is shown to cost this share of a player's wins.
const NEEDED: f64 = 0.5;
/// A card must also be shown to cost this share more than the middling other card does.
const STANDS_OUT: f64 = 0.2;
/// Nobody wants what is shown to be chosen in under this share of the games in which it could be.
const UNWANTED: f64 = 0.05;
const MOST_NAMED: usize = 8;

pub(super) fn method() -> String {
    let needed = Scale::Percent.exact(NEEDED);
    let unwanted = Scale::Percent.exact(UNWANTED);
    tr!(
        "One side never chooses the card or action while it has another move, and plays against others who may. All are a learned \
         player that has trained with such bans. It cannot be done without if that is shown to cost over {needed} of the side's wins, \
         and for a card, clearly more than the middling card costs. The alarm is for cards that are not in `report.essential`. \
         Nobody wants it if it is chosen in under {unwanted} of the games in which it could be. The intervals hold for all at once. \
         A player can miss a plan, so a card that nobody wants may still have a use.",
        "片方だけが、ほかに手がある限りそのカードやアクションを選ばずに、制限のない相手と対戦します。全員が、こうした制限つきでも学習した\
         プレイヤーです。勝ちの{needed}超を失うと確認でき、カードの場合はさらに中位のカードより明らかに損失が大きいとき、「欠かせない」とみなします。\
         注意を出すのは `report.essential` にないカードだけです。選べたゲームの{unwanted}未満でしか選ばれないものは「不人気」です。\
         区間はすべて同時に成り立ちます。プレイヤーが戦略を見落とすこともあるため、不人気なカードにも使い道はあるかもしれません。"
    )
}

/// A card or an action that has been tried.
pub(crate) struct Banned<'a> {
    pub name: &'a str,
    pub cost: Estimate,
    pub is_card: bool,
    /// The share of the games in which it could be chosen, and was.
    taken: Estimate,
}

impl StudiedVariant<'_> {
    /// From the dearest ban to the cheapest.
    pub fn bans(&self) -> Vec<Banned<'_>> {
        let banned = |(name, cost)| {
            let of_card = self.item(Measure::CardTaken, name);
            let taken = of_card.or(self.item(Measure::ActionTaken, name))?;
            Some(Banned { name, cost, is_card: of_card.is_some(), taken })
        };
        let mut bans: Vec<_> = self.items(Measure::BanCost).into_iter().filter_map(banned).collect();
        bans.sort_by(|a, b| b.cost.value.total_cmp(&a.cost.value));
        bans
    }
}

fn is_needed(banned: &Banned<'_>, all: &[Banned<'_>], par: f64) -> bool {
    let others: Vec<_> = all.iter().filter(|other| other.is_card && other.name != banned.name).collect();
    let middling = others.get(others.len() / 2).filter(|_| banned.is_card).map_or(0.0, |other| other.cost.value);
    banned.cost.low > (NEEDED * par).max(middling + STANDS_OUT * par)
}

fn listed(bans: &[&Banned<'_>], words: impl Fn(&Banned<'_>) -> String) -> String {
    let mut named: Vec<String> = bans.iter().take(MOST_NAMED).map(|banned| words(banned)).collect();
    named.extend(
        bans.len().checked_sub(MOST_NAMED).filter(|&more| more > 0).map(|more| tr!("and {more} more", "ほか{more}件")),
    );
    named.join(&tr!(", ", "、"))
}

fn with_cost(banned: &Banned<'_>) -> String {
    tr!("{} costs {}", "{}は{}", quoted(banned.name), Scale::Points.full(banned.cost))
}

pub(super) fn finding(of: &StudiedVariant<'_>) -> Option<Finding> {
    let bans = of.bans();
    let par = of.one(Measure::UnbannedWinRate).filter(|_| !bans.is_empty())?.value;
    let essential = &of.view.results.manifest.essential;
    // Where there are cards, an action such as "buy" is needed as a matter of course.
    let has_cards = bans.iter().any(|banned| banned.is_card);
    let is_judged =
        |banned: &&Banned<'_>| banned.is_card == has_cards && essential.iter().all(|name| name != banned.name);
    let needed: Vec<_> = bans.iter().filter(is_judged).filter(|banned| is_needed(banned, &bans, par)).collect();
    let unwanted: Vec<_> =
        bans.iter().rev().filter(|banned| banned.taken.high < UNWANTED && banned.cost.low <= 0.0).collect();

    let par = rough_percent(par);
    let mut sentence = if !needed.is_empty() {
        let costs = listed(&needed, with_cost);
        tr!(
            "Cannot be done without: of a win rate of {par}, never choosing {costs}.",
            "欠かせないものがあります。選ばないと、{par}の勝率から、{costs}を失います。"
        )
    } else if let Some(top) = bans.iter().find(is_judged).filter(|top| top.cost.low > 0.0) {
        let cost = with_cost(top);
        tr!(
            "Nothing is shown to be indispensable; at the top, of a win rate of {par}, never choosing {cost}.",
            "欠かせないものは確認できません。最大でも、選ばないと{par}の勝率から、{cost}を失う程度です。"
        )
    } else {
        tr!("No ban is shown to cost a player anything.", "選ばないと損をすると確認できたものはありません。")
    };
    let needed_cards: Vec<&str> = needed.iter().filter(|banned| banned.is_card).map(|banned| banned.name).collect();
    if !needed_cards.is_empty() {
        sentence += &tr!(
            " List any that is meant to be needed in `report.essential`.",
            "意図どおりのカードは `report.essential` に指定してください。"
        );
    }
    if !unwanted.is_empty() {
        sentence += &tr!(
            " At the other end, nobody wants {}.",
            "不人気なもの: {}。",
            listed(&unwanted, |banned| quoted(banned.name))
        );
    }
    let stray: Vec<_> = essential.iter().filter(|name| bans.iter().all(|banned| banned.name != *name)).collect();
    if !stray.is_empty() {
        let names = stray.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
        sentence += &tr!(
            " `report.essential` lists {names}, which no move offered.",
            "`report.essential` の{names}は、どの手にも現れませんでした。"
        );
    }
    let heading = vec![
        tr!("card or action", "カード・アクション"),
        tr!("win rate lost without it", "選ばないと失う勝率"),
        tr!("games in which it is chosen, of those where it can be", "選べたゲームのうち、選ばれた割合"),
    ];
    let rows = bans
        .iter()
        .map(|banned| vec![local(banned.name), Scale::Points.full(banned.cost), Scale::Percent.full(banned.taken)]);
    Some(Finding { rows: [heading].into_iter().chain(rows).collect(), ..Finding::says(sentence) }.blaming(needed_cards))
}
