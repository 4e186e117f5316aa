//! What a run expects of a real game, at each number of players.

use std::collections::BTreeMap;
use std::path::Path;

use indexmap::{IndexMap, IndexSet};
use lab_engine::{Invalid, Rivalry, Seat, SeatSet, Sides};
use lab_results::{FigureName, Frame, Results, Row, TableName, TagInfo, schema};
use lab_stats::{Confidence, Estimate};
use lab_study::Measure;
use lab_text::language::tr;

use super::quantity::Quantity;
use super::scores::{self, Expected};
use super::variants::{VariantChoice, choose};

/// Shares that add up to within this of 1 leave no game out.
const ROUNDING: f64 = 1e-9;

pub struct Simulation<'a> {
    pub results: &'a Results,
    /// By number of players.
    pub variants: BTreeMap<usize, Simulated<'a>>,
}

/// The variant that stands for one number of players. Its figures are from the games of the search.
pub struct Simulated<'a> {
    results: &'a Results,
    pub summary: Row<'a>,
    pub players: usize,
    teams: Frame,
    tags: Frame,
    /// What the design table and `games.parquet` add.
    scores: IndexMap<Quantity, Expected>,
}

impl<'a> Simulation<'a> {
    pub fn new(results: &'a Results, choice: VariantChoice<'_>) -> Result<Self, Invalid> {
        let chosen = choose(results, choice)?.into_iter();
        let mut variants: BTreeMap<_, _> =
            chosen.map(|(players, row)| (players, Simulated::new(results, players, row))).collect();
        variants.retain(|_, variant| variant.finished() > 0.0);
        if variants.is_empty() {
            return Err(Invalid::new(tr!(
                "this run has no finished games to compare",
                "この実行結果には、比べられる終了済みのゲームがありません"
            ))
            .help(tr!("run it to the end first", "先に最後まで実行してください")));
        }
        Ok(Self { results, variants })
    }

    /// Takes the scores of the stored games, if the run kept them in `folder`.
    pub fn read_scores(&mut self, folder: &Path) -> Result<(), Invalid> {
        for variant in self.variants.values_mut() {
            let stored = scores::stored(folder, variant.summary.variant(), &variant.sides(), variant.has_margins())?;
            variant.scores.extend(stored);
        }
        Ok(())
    }

    /// Whether any variant at all was played at a table of this size.
    pub fn has_run(&self, players: usize) -> bool {
        self.results.manifest.answers.iter().any(|answer| answer.players == players)
    }

    pub(crate) fn tags(&self) -> &'a [TagInfo] {
        &self.results.manifest.game.tags
    }

    pub(crate) fn teams(&self) -> Vec<String> {
        distinct(self.variants.values().flat_map(Simulated::teams))
    }

    pub(crate) fn values(&self, tag: &str) -> Vec<String> {
        distinct(self.variants.values().flat_map(|variant| variant.values(tag)).map(|row| row.get(schema::TAG_VALUE)))
    }
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    names.collect::<IndexSet<_>>().into_iter().map(str::to_owned).collect()
}

impl<'a> Simulated<'a> {
    fn new(results: &'a Results, players: usize, summary: Row<'a>) -> Self {
        let long = |table| results.table(table).of_variant(summary.variant());
        let mut variant = Self {
            results,
            summary,
            players,
            teams: long(TableName::Teams),
            tags: long(TableName::Tags),
            scores: IndexMap::new(),
        };
        if variant.has_margins() {
            variant.scores = studied_scores(&long(TableName::Design));
        }
        variant
    }

    pub fn finished(&self) -> f64 {
        let rate = |name| self.figure(&name).map_or(0.0, |estimate| estimate.value);
        let share = 1.0 - rate(FigureName::CappedRate) - rate(FigureName::ForfeitRate);
        (self.summary.get(schema::GAMES) as f64 * share).round()
    }

    fn figure(&self, name: &FigureName) -> Option<Estimate> {
        self.summary.get(self.results.manifest.column_of(name)?)
    }

    pub(crate) fn has_one_side(&self) -> bool {
        self.results.manifest.game.rivalry.has_one_side(self.players)
    }

    pub(crate) fn has_teams(&self) -> bool {
        self.results.manifest.game.rivalry == Rivalry::Teams && !self.has_one_side()
    }

    /// Those of a game without teams.
    pub(crate) fn sides(&self) -> Sides {
        Sides::before_teams(self.results.manifest.game.win_condition(), self.players)
    }

    /// Whether each seat plays for itself against others.
    pub(crate) fn has_margins(&self) -> bool {
        !self.has_teams() && !self.has_one_side()
    }

    pub fn has_seat_scores(&self) -> bool {
        self.expects(&Quantity::SeatScore(Seat::FIRST), Seat::FIRST).is_some()
    }

    pub(crate) fn teams(&self) -> impl Iterator<Item = &str> {
        self.teams.rows().map(|row| row.get(schema::TEAM))
    }

    pub(crate) fn always_has_team(&self, team: &str) -> bool {
        self.team(team).is_some_and(|row| share(row) > 1.0 - ROUNDING)
    }

    fn team(&self, team: &str) -> Option<Row<'_>> {
        self.teams.rows().find(|row| row.get(schema::TEAM) == team)
    }

    /// Whether the rules end a drawn game with no winner, rather than with a shared win.
    pub(crate) fn draws_have_no_winner(&self) -> bool {
        let wins: f64 = if self.has_teams() {
            self.teams.rows().map(|row| share(row) * row.point_estimate(schema::WIN_RATE).unwrap_or(0.0)).sum()
        } else {
            let rates = (1..=self.players).filter_map(|seat| self.figure(&FigureName::SeatWinRate { seat }));
            rates.map(|rate| rate.value).sum()
        };
        wins < 1.0 - ROUNDING && self.figure(&FigureName::TieRate).is_some_and(|ties| ties.value == 0.0)
    }

    fn values<'s>(&'s self, tag: &str) -> impl Iterator<Item = Row<'s>> {
        self.tags.rows().filter(move |row| row.get(schema::TAG) == tag)
    }

    /// The share of seats that have any value of the tag.
    fn coverage(&self, tag: &str) -> f64 {
        self.values(tag).map(share).sum()
    }

    /// Whether every seat of every game has a value of the tag.
    pub(crate) fn always_has_tag(&self, tag: &str) -> bool {
        self.coverage(tag) > 1.0 - ROUNDING
    }

    /// The seats that ever have a value of the tag.
    pub(crate) fn seats_with_tag(&self, tag: &str) -> SeatSet {
        let has_any = |&seat: &Seat| self.values(tag).any(|row| row.get(&schema::seat_win_rate(seat)).is_some());
        Seat::all(self.players).filter(has_any).collect()
    }

    /// `seat` is the one that has the value, for a tag's win rate.
    pub(crate) fn expects(&self, quantity: &Quantity, seat: Seat) -> Option<Expected> {
        let Some(name) = quantity.figure() else { return self.scores.get(quantity).copied() };
        let estimate = match &name {
            // Results of the first release have it only under this name.
            FigureName::WinRate => self.figure(&FigureName::SeatWinRate { seat: 1 }),
            // A log's seats are in the order of play, which is not the script's where the start player is drawn.
            &FigureName::SeatWinRate { seat } => {
                self.figure(&FigureName::TurnWinRate { turn: seat }).or_else(|| self.figure(&name))
            }
            FigureName::TagShare { tag, value } => self.share_among_values(tag, value),
            FigureName::TagWinRate { tag, value } => self.value(tag, value)?.get(&schema::seat_win_rate(seat)),
            _ => self.figure(&name),
        };
        let summarised = estimate.map(|estimate| Expected { estimate, games: self.finished() });
        summarised.or_else(|| self.scores.get(quantity).copied())
    }

    fn value(&self, tag: &str, value: &str) -> Option<Row<'_>> {
        self.values(tag).find(|row| row.get(schema::TAG_VALUE) == value)
    }

    /// Seats with no value are left out, as the blank cells of a sheet are.
    fn share_among_values(&self, tag: &str, value: &str) -> Option<Estimate> {
        let coverage = Some(self.coverage(tag)).filter(|&coverage| coverage > 0.0)?;
        let never = || lab_stats::rate(0.0, self.finished(), Confidence::SINGLE);
        let share = self.value(tag, value).map_or_else(never, |row| row.get(schema::SHARE))?;
        Some(share.times(1.0 / coverage))
    }
}

fn share(row: Row<'_>) -> f64 {
    row.point_estimate(schema::SHARE).unwrap_or(0.0)
}

fn studied_scores(design: &Frame) -> IndexMap<Quantity, Expected> {
    let mut scores = IndexMap::new();
    for (quantity, measure) in [(Quantity::WinnerScore, Measure::WinnerScore), (Quantity::Margin, Measure::Margin)] {
        let is_final = |row: &Row<'_>| row.has(schema::MEASURE, measure) && row.get(schema::AT).unwrap_or(1.0) == 1.0;
        if let Some(row) = design.rows().find(is_final)
            && let Some(estimate) = row.get(schema::VALUE)
        {
            scores.insert(quantity, Expected { estimate, games: row.get(schema::GAMES) as f64 });
        }
    }
    scores
}
