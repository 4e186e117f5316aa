//! The figures behind a goal's miss: where each stands against its `target`, or its range in `within`.

use lab_results::{BandInfo, Deviation, EstimateColumn, FigureName, Row, Sense, schema};
use lab_stats::Estimate;
use lab_text::language::{agent_name, local, tr};
use lab_text::words::seat_words;

use super::measures::{scale_of, target_range_words};
use super::numbers::Scale;
use super::terms::{first_few, tag_words, team_words, value_words};
use super::turns::turn_words;
use super::view::View;

/// Figures that miss, after the worst.
const MOST_STRAYS: usize = 4;

/// One of the figures that a band stands for.
#[derive(Clone, Copy)]
struct BandFigure<'a> {
    name: &'a FigureName,
    figure: Estimate,
    scale: Scale,
}

impl BandFigure<'_> {
    /// "鬼 47.1%".
    fn short(&self) -> String {
        tr!("{} {}", "{}の{}", self.subject(), self.scale.value(self.figure))
    }

    /// Who or what it is of.
    fn subject(&self) -> String {
        match self.name {
            FigureName::TagWinRate { tag, value } | FigureName::TagShare { tag, value } => value_words(tag, value),
            FigureName::TeamWinRate { team } => team_words(team),
            FigureName::CardUse { card } => local(card),
            FigureName::AgentWinRate { agent } => agent_name(agent),
            FigureName::SeatWinRate { seat } => seat_words(*seat),
            FigureName::TurnWinRate { turn } => turn_words(*turn),
            name => name.words(),
        }
    }
}

/// How far a figure is outside a band; below zero if it is inside.
fn outside(band: &BandInfo, member: &BandFigure<'_>) -> f64 {
    member.figure.beyond(band.low, band.high).value
}

impl<'a> View<'a> {
    /// "the players win 52% (51 to 53)", or "rounds 12.3 (12.1 to 12.5)".
    pub fn figure_words(&self, name: &FigureName, figure: &str) -> String {
        match name {
            FigureName::WinRate if self.answer.players == 1 => {
                tr!("the player wins {figure}", "プレイヤーの勝率は{figure}です")
            }
            FigureName::WinRate => tr!("the players win {figure}", "プレイヤー側の勝率は{figure}です"),
            FigureName::TeamWinRate { team } => tr!("{} wins {figure}", "{}の勝率は{figure}です", team_words(team)),
            FigureName::TagWinRate { tag, value } if !self.has_one_side() => {
                tr!("{} wins {figure}", "{}の勝率は{figure}です", value_words(tag, value))
            }
            FigureName::AgentWinRate { agent } => tr!("{} wins {figure}", "{}の勝率は{figure}です", agent_name(agent)),
            FigureName::SeatWinRate { seat } => tr!("{} wins {figure}", "{}の勝率は{figure}です", seat_words(*seat)),
            FigureName::TurnWinRate { turn } => tr!("{} wins {figure}", "{}の勝率は{figure}です", turn_words(*turn)),
            FigureName::Decisions => tr!("a game lasts {figure} decisions", "1ゲームは平均{figure}手です"),
            FigureName::Rounds if local("rounds") == tr!("rounds", "ラウンド数") => {
                tr!("a game lasts {figure} rounds", "1ゲームは平均{figure}ラウンドです")
            }
            FigureName::CardUse { card } => {
                tr!("{} is taken by {figure} of players", "「{}」を取るプレイヤーは{figure}です", local(card))
            }
            name => tr!("{} is {figure}", "{}は{figure}です", name.words()),
        }
    }

    fn member(&self, column: &EstimateColumn, row: Row<'_>) -> Option<BandFigure<'a>> {
        let info = self.results.manifest.figures.get(column)?;
        Some(BandFigure { name: &info.name, figure: row.get(column)?, scale: scale_of(&info.name, info.unit) })
    }

    /// Lowest first.
    fn members(&self, band: &BandInfo, row: Row<'_>) -> Vec<BandFigure<'a>> {
        let mut members: Vec<_> = band.columns.iter().filter_map(|column| self.member(column, row)).collect();
        members.sort_by(|a, b| a.figure.value.total_cmp(&b.figure.value));
        members
    }

    /// "builder wins too often: 83% (82 to 84)". It is said only of a figure that is shown to be outside.
    fn diagnosis(&self, member: &BandFigure<'_>, low: f64, high: f64) -> String {
        let BandFigure { name, figure, scale } = member;
        let is_high = figure.low > high;
        let figures = scale.full(*figure);
        if !is_high && figure.high >= low {
            return self.figure_words(name, &figures);
        }
        let who = member.subject();
        let is_win_rate = match name {
            FigureName::TagWinRate { .. } => !self.has_one_side(),
            other => matches!(
                other,
                FigureName::SeatWinRate { .. }
                    | FigureName::TurnWinRate { .. }
                    | FigureName::AgentWinRate { .. }
                    | FigureName::TeamWinRate { .. }
            ),
        };
        let plain = self.figure_words(name, &figures);
        match (name, is_high) {
            (_, true) if is_win_rate => {
                tr!("{who} wins too often: {figures}", "{who}が勝ちすぎています。勝率は{figures}です")
            }
            (_, false) if is_win_rate => {
                tr!("{who} wins too seldom: {figures}", "{who}が勝てていません。勝率は{figures}です")
            }
            (FigureName::WinRate, true) => tr!("the game is too easy: {plain}", "簡単すぎます。{plain}"),
            (FigureName::WinRate, false) => tr!("the game is too hard: {plain}", "難しすぎます。{plain}"),
            (FigureName::CardUse { .. }, true) => {
                tr!(
                    "{who} is taken too often: by {figures} of players",
                    "{who}が取られすぎています。使用率は{figures}です"
                )
            }
            (FigureName::CardUse { .. }, false) => {
                tr!(
                    "{who} is taken too seldom: by {figures} of players",
                    "{who}がほとんど取られません。使用率は{figures}です"
                )
            }
            (FigureName::Rounds | FigureName::Decisions, true) => {
                tr!("the game is too long: {plain}", "長すぎます。{plain}")
            }
            (FigureName::Rounds | FigureName::Decisions, false) => {
                tr!("the game is too short: {plain}", "短すぎます。{plain}")
            }
            (_, true) => tr!("{} is too high: {figures}", "{}が高すぎます（{figures}）", name.words()),
            (_, false) => tr!("{} is too low: {figures}", "{}が低すぎます（{figures}）", name.words()),
        }
    }

    /// "builder wins too often: 83% (82 to 84); the aim is 50%", for the target that is missed most.
    pub fn target_words(&self, row: Row<'_>) -> Option<String> {
        let target_ranges = self.results.manifest.target_ranges_at_one_table(self.goal);
        let mut deviations: Vec<Deviation<'_>> = target_ranges
            .iter()
            .filter_map(|&target_range| Some(Deviation { target_range, figure: row.get(target_range.column)? }))
            .collect();
        deviations.sort_by(|a, b| b.excess().total_cmp(&a.excess()));
        let member = |deviation: &Deviation<'a>| BandFigure {
            name: deviation.target_range.name,
            figure: deviation.figure,
            scale: scale_of(deviation.target_range.name, deviation.target_range.unit),
        };
        let (worst, others) = deviations.split_first()?;
        let figure = self.diagnosis(&member(worst), worst.target_range.low, worst.target_range.high);
        let words = tr!("{figure}; the aim is {}", "{figure}。目標は{}です", target_range_words(&worst.target_range));
        let with_target = |deviation: &Deviation<'a>| {
            tr!("{} (aim {})", "{}（目標{}）", member(deviation).short(), target_range_words(&deviation.target_range))
        };
        let strays: Vec<String> = others.iter().filter(|deviation| deviation.excess() > 0.0).map(with_target).collect();
        Some(match (others.is_empty(), strays.is_empty()) {
            (true, _) => words,
            (false, true) => tr!(
                "{words}. The others are nearer: {}",
                "{words}。ほかはもっと近い値です（{}）",
                first_few(&others.iter().map(with_target).collect::<Vec<_>>(), MOST_STRAYS)
            ),
            (false, false) => {
                tr!("{words}. Also off: {}", "{words}。ほかに外れているのは、{}です", first_few(&strays, MOST_STRAYS))
            }
        })
    }

    /// The goal's own figures in few words, for a row or a title. `None` if the goal ranks by a figure, not a miss.
    pub fn targets_in_short(&self, row: Row<'_>) -> Option<String> {
        let named = |member: &BandFigure<'_>| format!("{} {}", member.name.words(), member.scale.value(member.figure));
        let mut parts = Vec::new();
        for target in self.goal.targets() {
            let column = self.results.manifest.column_of(&target.figure);
            parts.extend(column.and_then(|column| self.member(column, row)).as_ref().map(named));
        }
        for band in self.goal.within.iter().filter(|_| self.goal.sense == Sense::Within) {
            match &self.members(band, row)[..] {
                [] => {}
                [only] => parts.push(named(only)),
                [lowest, .., highest] => parts.push(tr!("{} to {}", "{}〜{}", lowest.short(), highest.short())),
            }
        }
        (!parts.is_empty()).then(|| first_few(&parts, MOST_STRAYS))
    }

    /// "45% to 55%".
    fn range_words(&self, band: &BandInfo) -> String {
        let figure = band.columns.first().and_then(|column| self.results.manifest.figures.get(column));
        // Only a pattern of teams or values can match nothing, and those are rates.
        let scale = figure.map_or(Scale::Percent, |figure| figure.unit.into());
        tr!("{} to {}", "{}〜{}", scale.exact(band.low), scale.exact(band.high))
    }

    /// "every character's win rate".
    fn subject_words(&self, band: &BandInfo) -> String {
        let manifest = &self.results.manifest;
        let names: Vec<_> =
            band.columns.iter().filter_map(|column| Some(&manifest.figures.get(column)?.name)).collect();
        if let [only] = names[..] {
            return only.words();
        }
        let families: Vec<_> = names.iter().map(|name| family_words(name)).collect();
        let shared = families.first().filter(|first| families.iter().all(|family| family == *first));
        shared.cloned().flatten().unwrap_or_else(|| tr!("every one of them", "どの数値も"))
    }

    /// Each band as a condition: "every character's win rate 45% to 55%".
    pub fn band_conditions(&self) -> Vec<String> {
        let condition = |band| tr!("{} {}", "{}が{}", self.subject_words(band), self.range_words(band));
        self.goal.within.iter().map(condition).collect()
    }

    /// Where the figures of each band stand.
    pub fn band_words(&self, row: Row<'_>) -> Vec<String> {
        self.goal.within.iter().map(|band| self.standing_in(band, row)).collect()
    }

    fn standing_in(&self, band: &BandInfo, row: Row<'_>) -> String {
        let members = self.members(band, row);
        let range = self.range_words(band);
        let subject = self.subject_words(band);
        let Some(worst) = members.iter().max_by(|a, b| outside(band, a).total_cmp(&outside(band, b))) else {
            return tr!("no game gave a figure for {}", "{} にあたる数値は得られませんでした", band.key);
        };
        let figure = self.figure_words(worst.name, &worst.scale.full(worst.figure));
        let mut strays: Vec<_> = members.iter().filter(|member| outside(band, member) > 0.0).collect();
        strays.sort_by(|a, b| outside(band, b).total_cmp(&outside(band, a)));
        if let Some((worst, others)) = strays.split_first() {
            let words =
                tr!("{}; the aim is {range}", "{}。目標は{range}です", self.diagnosis(worst, band.low, band.high));
            let others = first_few(&others.iter().map(|member| member.short()).collect::<Vec<_>>(), MOST_STRAYS);
            return if strays.len() == 1 {
                words
            } else {
                tr!("{words}. Also outside: {others}", "{words}。ほかに範囲外なのは、{others}です")
            };
        }
        let [lowest, .., highest] = &members[..] else {
            return tr!("{figure}, within the range {range}", "{figure}。目標範囲の{range}に入っています");
        };
        let ends = tr!("from {} to {}", "{}から{}まで", lowest.short(), highest.short());
        if row.get(schema::BAND_MISS).is_some_and(|miss| miss.high <= 0.0) {
            tr!("{subject} is within {range}: {ends}", "{subject}が{range}に入っています（{ends}）")
        } else {
            tr!("{subject} seems to be within {range}: {ends}", "{subject}が{range}に入っているようです（{ends}）")
        }
    }

    /// Whether the words for the goal give this figure.
    pub fn goal_gives(&self, name: &FigureName) -> bool {
        let column = self.results.manifest.column_of(name);
        let is_alone_in = |band: &BandInfo| matches!(&band.columns[..], [only] if Some(only) == column);
        self.goal.is_about(name) && !self.goal.worst_case
            || self.goal.targets().iter().any(|target| target.figure == *name)
            || self.goal.sense == Sense::Within && self.goal.within.iter().any(is_alone_in)
    }
}

/// What the figures of its kind are called together.
fn family_words(name: &FigureName) -> Option<String> {
    Some(match name {
        FigureName::TagWinRate { tag, .. } => tr!("every {}'s win rate", "すべての{}の勝率", tag_words(tag)),
        FigureName::TagShare { tag, .. } => tr!("every {}'s share", "すべての{}の割合", tag_words(tag)),
        FigureName::TeamWinRate { .. } => tr!("every team's win rate", "すべてのチームの勝率"),
        FigureName::SeatWinRate { .. } => tr!("every seat's win rate", "すべての手番の勝率"),
        FigureName::TurnWinRate { .. } => tr!("every turn's win rate", "すべての行動順の勝率"),
        FigureName::AgentWinRate { .. } => tr!("every agent's win rate", "すべてのエージェントの勝率"),
        FigureName::CardUse { .. } => tr!("every card's use rate", "すべてのカードの使用率"),
        _ => return None,
    })
}
