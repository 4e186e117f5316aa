//! What a comparison with real games found.

use lab_report::{Scale, aligned, capitalised, roughly, trimmed};
use lab_results::FigureName;
use lab_stats::Estimate;
use lab_text::language::{local, tr};
use lab_text::words::Noun;

use crate::{FigureComparison, Playtests, Quantity, Simulation};

/// More figures than this are only in the table's files.
const MOST_SHOWN: usize = 24;
/// More disagreements than this get no sentence of their own.
const MOST_TOLD: usize = 8;
/// A difference in a win rate that a designer would care about.
const WORTH_SEEING: f64 = 0.05;

pub(crate) struct PlaytestFindings<'a> {
    pub simulation: &'a Simulation<'a>,
    pub real: &'a Playtests,
    pub figures: &'a [FigureComparison],
}

pub(crate) fn scale_of(figure: &FigureComparison) -> Scale {
    if figure.quantity.is_rate() { Scale::Percent } else { Scale::Plain }
}

impl PlaytestFindings<'_> {
    pub(crate) fn games(&self) -> u64 {
        self.real.counts().values().sum()
    }

    pub(crate) fn disagreements(&self) -> Vec<&FigureComparison> {
        self.figures.iter().filter(|figure| figure.disagrees()).collect()
    }

    pub(crate) fn headline(&self) -> String {
        let games = Noun::Game.counted(self.games());
        match (self.disagreements().len(), self.figures.len()) {
            (0, _) => tr!(
                "In {games}, real play is not shown to disagree with the simulation",
                "実際の{games}では、シミュレーションとの食い違いは確認できませんでした"
            ),
            (some, all) => tr!(
                "In {games}, real play disagrees with the simulation on {some} of {all} figures",
                "実際の{games}は、{all}個の指標のうち{some}個でシミュレーションと食い違います"
            ),
        }
    }

    /// In their own order. Where there are too many, those that disagree are kept first.
    pub(crate) fn shown(&self) -> Vec<&FigureComparison> {
        let mut places: Vec<usize> = (0..self.figures.len()).collect();
        places.sort_by_key(|&place| !self.figures[place].disagrees());
        places.truncate(MOST_SHOWN);
        places.sort_unstable();
        places.into_iter().map(|place| &self.figures[place]).collect()
    }

    pub(crate) fn not_shown(&self) -> Option<String> {
        let more = self.figures.len().checked_sub(MOST_SHOWN).filter(|&more| more > 0)?;
        Some(tr!("And {more} more, in the table's files.", "ほか{more}個の指標は表のファイルにあります。"))
    }

    pub(crate) fn lines(&self) -> Vec<String> {
        let manifest = &self.simulation.results.manifest;
        let disagreements = self.disagreements();
        let mut lines = vec![manifest.heading(), tr!("{}.", "{}。", self.headline())];
        lines.extend(disagreements.iter().take(MOST_TOLD).map(|figure| format!("  {}", disagreement(figure))));
        if let Some(more) = disagreements.len().checked_sub(MOST_TOLD).filter(|&more| more > 0) {
            lines.push(tr!("  And {more} more.", "  ほか{more}個。"));
        }
        lines.extend(self.blind_spot());
        lines.extend(cautions(&disagreements));
        lines.extend(self.games_left_out());
        lines.push(String::new());
        lines.extend(self.table());
        lines.push(String::new());
        lines.extend(self.basis());
        lines.extend(manifest.game.caveat.as_deref().map(local));
        lines.push(String::new());
        lines
    }

    /// Of the sides' win rates that rest on the most games, the one in which a difference is hardest to see.
    fn main_figure(&self) -> Option<&FigureComparison> {
        let of_sides = self.figures.iter().filter(|figure| figure.quantity.is_of_a_side());
        of_sides.max_by(|a, b| a.games.cmp(&b.games).then(a.could_miss.total_cmp(&b.could_miss)))
    }

    /// That agreement is no proof, and how much could be missed.
    pub(crate) fn doubt(&self) -> String {
        let Some(figure) = self.main_figure() else {
            return tr!("Agreement is not proof.", "食い違いが見えなくても、一致の証明にはなりません。");
        };
        tr!(
            "Agreement is not proof: {} could well miss a difference of up to {} in a win rate.",
            "食い違いが見えなくても、一致の証明にはなりません。{}では、勝率に最大{}の差があっても見逃すことがあります。",
            Noun::Game.counted(figure.games),
            missable(figure)
        )
    }

    fn blind_spot(&self) -> Vec<String> {
        let points = Scale::Points.exact(WORTH_SEEING);
        let needed = |figure: &FigureComparison| match figure.games_to_show(WORTH_SEEING) {
            Some(games) => tr!(
                "It takes about {} to see a difference of {points}.",
                "{points}の差を見つけるには、約{}が必要です。",
                Noun::Game.counted(roughly(games))
            ),
            None => tr!(
                "No number of real games would show {points}, because the simulation has too few. Run it with more --games.",
                "シミュレーションのゲーム数が少ないため、実際のゲームを増やしても{points}の差は見つけられません。--games を増やして実行してください。"
            ),
        };
        [self.doubt()].into_iter().chain(self.main_figure().map(needed)).collect()
    }

    fn table(&self) -> Vec<String> {
        let mut rows = vec![vec![
            String::new(),
            String::new(),
            tr!("games", "ゲーム数"),
            tr!("real", "実際"),
            tr!("simulated", "シミュレーション"),
            tr!("could miss", "見逃しうる差"),
        ]];
        for figure in self.shown() {
            rows.push(vec![
                if figure.disagrees() { "*" } else { "" }.to_owned(),
                figure.quantity.words(),
                figure.games.to_string(),
                scale_of(figure).full(figure.real),
                scale_of(figure).full(figure.simulated),
                missable(figure),
            ]);
        }
        let mut lines = aligned(&rows);
        lines.extend(self.not_shown());
        lines.push(tr!(
            "* marks a disagreement. The 95% intervals hold for all the figures at once.",
            "* は食い違いです。95%区間は、すべての指標について同時に成り立ちます。"
        ));
        lines
    }
}

/// What else could explain the figures.
fn cautions(disagreements: &[&FigureComparison]) -> Vec<String> {
    let mut lines = Vec::new();
    lines.push(tr!(
            "Games by one group are not independent: the same people bring the same skill and habits each time. So they show less than these figures say, and a difference may be the group's, or the bots', and not the game's.",
            "同じメンバーのゲームは、腕前や癖が毎回同じなので独立ではありません。そのため実際に分かることはこの数字より少なく、差の原因もゲームではなくメンバーやボットかもしれません。"
        ));
    if disagreements.iter().any(|figure| matches!(figure.quantity, Quantity::Rate(FigureName::TagWinRate { .. }))) {
        lines.push(tr!(
                "A tag's win rate allows for its seat, but not for whom it met. Check whether your games had the simulation's mix of opponents.",
                "タグの勝率は席を考慮していますが、対戦相手は考慮していません。相手の組み合わせが偏っていないか確かめてください。"
            ));
    }
    if disagreements.iter().any(|figure| !figure.quantity.is_rate()) {
        lines.push(tr!(
            "Check that your sheet counts rounds and scores as the game's code does.",
            "ラウンド数や得点の数え方が、表とゲームのコードで同じかどうか確かめてください。"
        ));
    }
    lines
}

/// Rounded up, so that it never claims more than the games show.
fn missable(figure: &FigureComparison) -> String {
    if figure.quantity.is_rate() {
        let points = (figure.could_miss * 100.0).ceil() / 100.0;
        return Scale::Points.value(Estimate::exactly(points));
    }
    trimmed((figure.could_miss * 10.0 - 1e-6).ceil() / 10.0, 1)
}

fn disagreement(figure: &FigureComparison) -> String {
    let name = capitalised(&figure.quantity.words());
    let real = scale_of(figure).value(figure.real);
    let simulated = scale_of(figure).value(figure.simulated);
    let direction = if figure.difference.value > 0.0 { tr!("higher", "高く") } else { tr!("lower", "低く") };
    tr!(
        "{name} is {direction} in real games: {real}, against {simulated} simulated.",
        "{name}は実際には{real}で、シミュレーションの{simulated}より{direction}なっています。"
    )
}
