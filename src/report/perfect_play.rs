//! What a solved game comes to, in words.

use lab_engine::Side;
use lab_results::{ExactResult, FigureName, Sense, fairest};
use lab_solve::script::{Method, PerfectPlay};
use lab_stats::Verdict;
use lab_text::language::tr;
use lab_text::words::{Noun, grouped, seat_words};

use crate::learned::move_words;
use crate::numbers::{Scale, capitalised, trimmed};
use crate::passage::Passage::{self, Aside, Lead, Line, Rows};
use crate::terms::{first_few, team_words, verdict_words};
use crate::view::View;

const MOST_OPENINGS: usize = 8;
const MOST_ROWS: usize = 12;
/// Figures are stored to seven places, so one nearer than this to 0 or 1 is certain.
const CERTAIN: f64 = 1e-7;

/// The solved variants of one question.
pub struct ExactAnswer<'a> {
    pub variants: Vec<ExactVariant<'a>>,
    /// Those that are not solved.
    pub unsolved: usize,
    pub tolerance: f64,
}

pub struct ExactVariant<'a> {
    pub result: &'a ExactResult,
    pub label: String,
    pub is_baseline: bool,
}

/// "53.059%".
pub(crate) fn percent(share: f64) -> String {
    format!("{}%", trimmed(100.0 * share, 3))
}

/// "seat 1", or its team.
pub(crate) fn side_words(play: &PerfectPlay, side: Side) -> String {
    let index = usize::from(side == Side::Second);
    play.teams.get(index).map_or_else(|| seat_words(index + 1), |team| team_words(team))
}

/// Who wins and how often, as a clause.
pub(crate) fn outcome(play: &PerfectPlay) -> String {
    let chances = play.chances;
    let is_certain = |chance: f64| chance > 1.0 - CERTAIN;
    let [first, second] = [Side::First, Side::Second].map(|side| side_words(play, side));
    if play.has_one_side() {
        return match chances.first {
            chance if is_certain(chance) => tr!("the game can always be won", "必ず勝てます"),
            chance if is_certain(1.0 - chance) => tr!("the game cannot be won", "勝つことはできません"),
            chance => tr!("the game is won {} of the time", "勝率は{}です", percent(chance)),
        };
    } else if is_certain(chances.first) || is_certain(chances.second) {
        return tr!("{} always wins", "{}が必ず勝ちます", if is_certain(chances.first) { first } else { second });
    } else if is_certain(chances.endless) {
        return tr!(
            "the game never ends, since neither side can afford to end it",
            "どちらも終わらせると損になるため、ゲームは終わりません"
        );
    } else if is_certain(chances.draw) {
        return tr!("every game is a draw", "必ず引き分けになります");
    }
    let (of_first, of_second) = (percent(chances.first), percent(chances.second));
    let mut words = tr!(
        "{first} wins {of_first} of games and {second} {of_second}",
        "{first}が{of_first}、{second}が{of_second}勝ちます"
    );
    if chances.draw > CERTAIN {
        words += &tr!(", and {} are drawn", "。引き分けは{}です", percent(chances.draw));
    }
    if chances.nobody > CERTAIN {
        words += &tr!(", and nobody wins {}", "。勝者なしは{}です", percent(chances.nobody));
    }
    words
}

fn starter(play: &PerfectPlay) -> Option<Passage> {
    let share = percent((1.0 + play.starters_lead?) / 2.0);
    Some(Line(tr!(
        "Chance decides who starts. Whoever does takes {share} of the wins.",
        "先手は運で決まります。先手の勝率は{share}です。"
    )))
}

fn openings(play: &PerfectPlay) -> Option<Passage> {
    let opener = side_words(play, play.opener?);
    let (best, all) = (play.best_openings(), play.openings.len());
    let named = first_few(&best.iter().map(|opening| move_words(&opening.words)).collect::<Vec<_>>(), MOST_OPENINGS);
    Some(Line(match best.len() {
        _ if all < 2 => return None,
        kept if kept == all => tr!(
            "It makes no difference which of its {all} opening moves {opener} takes.",
            "{opener}の初手は、{all}通りのどれを選んでも同じ結果です。"
        ),
        kept => tr!(
            "The best opening for {opener} ({kept} of its {all} moves): {named}.",
            "{opener}の最善の初手（{all}通りのうち{kept}通り）: {named}。"
        ),
    }))
}

fn basis(play: &PerfectPlay) -> Passage {
    let positions = grouped(play.positions);
    Aside(match play.method {
        Method::EveryPosition => {
            tr!("This is exact: it comes from all {positions} positions.", "全{positions}局面を調べた厳密な結果です。")
        }
        Method::Proof => {
            tr!(
                "This is exact: it was proved with {positions} positions.",
                "{positions}局面を使って証明した厳密な結果です。"
            )
        }
    })
}

/// Whether the question is about what a solution tells, and not about a character's win rate or a game's length.
pub(crate) fn bears_on_the_goal(view: &View<'_>) -> bool {
    let is_about_sides =
        view.goal.sense == Sense::Fairness || view.goal.sense == Sense::Show && view.goal_side_kind().is_some();
    is_about_sides && view.results.manifest.exact.iter().any(|result| view.answer.variants.contains(&result.variant))
}

impl<'a> ExactAnswer<'a> {
    /// `None` if none of its variants was solved.
    pub(crate) fn of(view: &View<'a>) -> Option<Self> {
        let own = view.results.manifest.exact.iter().filter(|result| view.answer.variants.contains(&result.variant));
        let variant = |result: &'a ExactResult| {
            let label = view.label(view.searched(result.variant)?);
            Some(ExactVariant { result, label, is_baseline: view.answer.baseline == Some(result.variant) })
        };
        let mut variants: Vec<_> = own.filter_map(variant).collect();
        if !bears_on_the_goal(view) {
            variants.sort_by_key(|variant| !variant.is_baseline);
            variants.truncate(1);
        }
        let unsolved = view.answer.variants.len() - variants.len();
        (!variants.is_empty()).then_some(Self { variants, unsolved, tolerance: view.goal.tolerance })
    }

    fn has_choice(&self) -> bool {
        self.variants.len() + self.unsolved > 1
    }

    /// The baseline, or else the first.
    pub(crate) fn focus(&self) -> &ExactVariant<'a> {
        self.variants.iter().find(|variant| variant.is_baseline).unwrap_or(&self.variants[0])
    }

    /// `None` unless there are several to choose among.
    pub(crate) fn fairest(&self) -> Option<&ExactVariant<'a>> {
        let is_baseline = |id| self.variants.iter().any(|it| it.is_baseline && it.result.variant == id);
        let id = fairest(self.variants.iter().map(|it| it.result), is_baseline).filter(|_| self.variants.len() > 1)?;
        self.variants.iter().find(|it| it.result.variant == id)
    }

    /// The first sentence, without its full stop.
    pub(crate) fn finding(&self) -> String {
        let focus = self.focus();
        let outcome = outcome(&focus.result.play);
        match (self.has_choice(), focus.is_baseline) {
            (false, _) => tr!("With perfect play, {outcome}", "最善を尽くすと、{outcome}"),
            (true, true) => tr!("As written and with perfect play, {outcome}", "元の設定で最善を尽くすと、{outcome}"),
            (true, false) => {
                tr!("With {} and perfect play, {outcome}", "「{}」で最善を尽くすと、{outcome}", focus.label)
            }
        }
    }

    pub(crate) fn fairest_words(&self) -> Option<String> {
        let ExactVariant { result, label, .. } = self.fairest()?;
        let (number, outcome) = (result.variant.0, outcome(&result.play));
        let subject = if self.unsolved > 0 {
            tr!("The fairest of those solved", "解けた案の中で最も公平なの")
        } else {
            tr!("The fairest", "最も公平なの")
        };
        let tied = self.variants.iter().filter(|other| other.result.gap == result.gap).count() - 1;
        let others = if tied > 0 {
            tr!(", level with {}", "、同率がほかに{}", Noun::OtherVariant.counted(tied as u64))
        } else {
            String::new()
        };
        Some(if tied + 1 == self.variants.len() {
            tr!("No variant that was solved is fairer than another", "解けた案の間で、公平さに差はありません")
        } else {
            tr!(
                "{subject} is {label} (variant {number}{others}): {outcome}",
                "{subject}は「{label}」（案{number}{others}）です。{outcome}"
            )
        })
    }

    fn verdict(&self, variant: &ExactVariant<'_>) -> Option<Passage> {
        let (gap, tolerance) = (percent(variant.result.gap?), percent(self.tolerance));
        Some(Line(match variant.result.verdict(self.tolerance)? {
            Verdict::Fair => tr!(
                "That is fair: the gap in win rate is {gap}, and up to {tolerance} is allowed.",
                "公平です。勝率の差は{gap}で、許容範囲の{tolerance}以内です。"
            ),
            _ => tr!(
                "That is unfair: the gap in win rate is {gap}, and up to {tolerance} is allowed.",
                "不公平です。勝率の差は{gap}で、許容範囲の{tolerance}を超えています。"
            ),
        }))
    }

    /// The fairest, if there are too many for a screen, in the order of the sweep.
    pub(crate) fn listed(&self, most: usize) -> Vec<&ExactVariant<'a>> {
        let mut listed: Vec<_> = self.variants.iter().collect();
        let rank = |it: &ExactVariant<'_>| if it.is_baseline { -1.0 } else { it.result.gap.unwrap_or(0.0) };
        listed.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        listed.truncate(most);
        listed.sort_by_key(|it| it.result.variant);
        listed
    }

    fn table(&self) -> Vec<Passage> {
        let row = |it: &&ExactVariant<'_>| {
            let verdict = it.result.verdict(self.tolerance).map(verdict_words).unwrap_or_default();
            vec![
                it.result.variant.0.to_string(),
                it.label.clone(),
                percent(it.result.play.win_rate(Side::First)),
                verdict,
            ]
        };
        let rows: Vec<_> = self.listed(MOST_ROWS).iter().map(row).collect();
        let more = self.variants.len() - rows.len();
        let mut passages = vec![Line(format!("{}:", self.rate_words())), Rows(rows)];
        passages.extend(
            (more > 0).then(|| Aside(tr!("and {more} more, in exact.csv", "ほか{more}案は exact.csv にあります"))),
        );
        passages
    }

    /// "Seat 1's share of the wins".
    pub(crate) fn rate_words(&self) -> String {
        let play = &self.focus().result.play;
        if play.has_one_side() {
            return tr!("The chance of winning", "勝率");
        }
        capitalised(&tr!(
            "{}'s share of the wins, with a draw as half",
            "{}の勝率（引き分けは半分と数えます）",
            side_words(play, Side::First)
        ))
    }

    pub(crate) fn passages(&self) -> Vec<Passage> {
        let focus = self.focus();
        let mut passages = vec![Lead(tr!("{}.", "{}。", self.finding()))];
        passages.extend(starter(&focus.result.play));
        passages.extend(openings(&focus.result.play));
        passages.extend(self.verdict(focus).filter(|_| self.fairest().is_none()));
        passages.push(basis(&focus.result.play));
        if let Some((fairest, words)) = self.fairest().zip(self.fairest_words()) {
            passages.push(Lead(tr!("{words}.", "{words}。")));
            passages.extend(self.verdict(fairest));
        }
        passages.extend(if self.variants.len() > 1 { self.table() } else { Vec::new() });
        let unsolved = self.unsolved;
        passages.extend(
            (unsolved > 0)
                .then(|| Aside(tr!("Not solved: {unsolved} of the variants.", "{unsolved}案は解いていません。"))),
        );
        passages
    }

    /// Where the players' figure is furthest from the exact one, if it is shown to be further than half the tolerance.
    pub(crate) fn players_differ(&self, view: &View<'_>) -> Option<String> {
        let miss = |it: &ExactVariant<'_>| {
            let play = &it.result.play;
            let figure = match play.teams.first() {
                _ if play.has_one_side() => FigureName::WinRate,
                Some(team) => FigureName::TeamWinRate { team: team.clone() },
                None => FigureName::SeatWinRate { seat: 1 },
            };
            let (played, exact) =
                (view.figure(view.reported(it.result.variant)?, &figure)?, play.win_rate(Side::First));
            let place = if self.has_choice() { tr!(" with {}", "「{}」で、", it.label) } else { String::new() };
            let who = if play.has_one_side() { tr!("they", "プレイヤー") } else { side_words(play, Side::First) };
            let words = tr!(
                "The players differ from perfect play{place}: in their games {who} won {}, and not {}.",
                "{place}プレイヤーの結果は最善のプレイと異なります。{who}の勝率は{}でしたが、厳密には{}です。",
                Scale::Percent.value(played),
                percent(exact)
            );
            Some(((played.low - exact).max(exact - played.high), words))
        };
        let (distance, words) = self.variants.iter().filter_map(miss).max_by(|a, b| a.0.total_cmp(&b.0))?;
        (distance > self.tolerance / 2.0).then_some(words)
    }

    /// Puts the exact result before what the players' games show.
    pub(crate) fn before(&self, view: &View<'_>, of_players: Vec<Passage>) -> Vec<Passage> {
        if !bears_on_the_goal(view) {
            let finding = Line(tr!("{}.", "{}。", self.finding()));
            return [finding]
                .into_iter()
                .chain(self.players_differ(view).map(Passage::Doubt))
                .chain(of_players)
                .collect();
        }
        let mut passages = self.passages();
        passages.push(Passage::Gap);
        passages.push(match self.players_differ(view) {
            Some(words) => Passage::Doubt(
                words
                    + &tr!(
                        " The other figures hold for these players only.",
                        "ほかの数値は、このプレイヤーに限ったものです。"
                    ),
            ),
            None => {
                Line(tr!("The players' games are in line with that.", "プレイヤーのゲームも、これと食い違いません。"))
            }
        });
        passages
            .extend(of_players.into_iter().map(|passage| if let Lead(text) = passage { Line(text) } else { passage }));
        passages
    }
}
