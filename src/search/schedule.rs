//! How many games each stage of a question gets.

use lab_experiment::{Case, GameCount, Method, Plan, Question, Stage};

/// Confirmation, robustness and the run-off each cost the search's games over this.
const SHARE_OF_SEARCH: u64 = 10;
/// An optimiser's few leaders get this share. With `prefer` they get as many games as the whole search, since the
/// simplest variant that meets a goal only just meets it.
const SHARE_OF_OPTIMISING: u64 = 3;
const VARIANTS_A_LEADER: u64 = 100;
const FEWEST_LEADERS: u64 = 10;
/// A small run still gives each finalist this many games, or as many as a variant had in the search.
const FEWEST_FRESH_GAMES: u64 = 1000;
/// The most lists that are played to find which changes are not needed, and how many a forecast of time counts on.
const MOST_SHORTER_LISTS: u64 = 12;
const USUAL_SHORTER_LISTS: u64 = 3;

/// Counts are games for each variant, table and line-up, unless they say otherwise. Where a stage plays until it has
/// decided, they are those of its first look.
#[derive(Clone, Debug)]
pub struct Schedule {
    pub grid_games: u64,
    /// Games for all the variants of a race or a run-off, on each table and line-up.
    pub race_games: u64,
    pub leaders: usize,
    /// A variant's share of the search.
    pub(crate) each_variant: u64,
    /// How many lists may be played that each lack one change of the advised one.
    pub(crate) shorter_lists: u64,
    fresh: FreshGames,
    /// The most games of the search, and of all that follows it.
    pub search_total: u64,
    pub fresh_total: u64,
    /// The part of `fresh_total` that few runs need.
    reserve: u64,
    /// The most that later looks can add to the search, and to all that follows it.
    pub later_search_looks: u64,
    pub later_fresh_looks: u64,
}

#[derive(Clone, Copy, Debug)]
struct FreshGames {
    confirmation: u64,
    /// What `confirmation` would be without `confirm_games`.
    usual: u64,
    robustness: u64,
}

/// What the questions of one case have to share.
#[derive(Clone, Copy, Default)]
struct CaseSize {
    /// Those of every listed variant. A race's budget is shared out by them.
    line_ups: u64,
    /// Whether any question has variants to choose among. If one does, all are confirmed alike.
    has_choice: bool,
}

struct QuestionSize {
    variants: u64,
    leaders: u64,
    /// The leaders and the baseline.
    finalists: u64,
    /// Those that a variant is judged at.
    tables: u64,
    line_ups: u64,
    /// The most line-ups of any one variant.
    widest: u64,
    /// The most changes of any listed variant.
    changes: u64,
}

impl QuestionSize {
    fn of(plan: &Plan, question: &Question) -> Self {
        let case = &plan.cases[question.case];
        let line_ups = || question.variants[..question.listed].iter().map(|&id| plan.variant(id).line_ups);
        let variants = question.variants.len() as u64;
        let leaders = (case.search.confirm as u64).clamp(1, variants);
        Self {
            variants,
            leaders,
            finalists: (leaders + u64::from(question.baseline.is_some())).min(variants),
            tables: case.judged_tables().count() as u64,
            line_ups: line_ups().sum(),
            widest: line_ups().max().unwrap_or(1),
            changes: question.variants.iter().map(|&id| plan.variant(id).changes as u64).max().unwrap_or(0),
        }
    }
}

impl Schedule {
    /// One for each question.
    pub fn all(plan: &Plan) -> Vec<Self> {
        let mut cases = vec![CaseSize::default(); plan.cases.len()];
        for question in &plan.questions {
            cases[question.case].line_ups += QuestionSize::of(plan, question).line_ups;
            cases[question.case].has_choice |= question.variants.len() > 1;
        }
        let schedule = |question: &Question| {
            Self::new(&plan.cases[question.case], cases[question.case], &QuestionSize::of(plan, question))
        };
        plan.questions.iter().map(schedule).collect()
    }

    fn new(case: &Case, whole: CaseSize, size: &QuestionSize) -> Self {
        let grid_games = if case.search.method == Method::Grid { case.games.fewest() } else { 0 };
        let race_games = race_games(case, whole, size);
        let searched = if grid_games > 0 { grid_games * size.variants } else { race_games };
        let fresh = fresh_games(case, whole, size, searched);
        let each_finalist = fresh.confirmation + case.robustness.len() as u64 * fresh.robustness;
        let each_variant = searched / size.variants;
        let can_shorten = size.changes > 1 && size.variants > 1 && !case.goal.only_shows();
        let shorter_lists = if can_shorten { size.changes.min(MOST_SHORTER_LISTS) } else { 0 };
        let each_list = (each_finalist + each_variant * size.tables).saturating_mul(size.widest);
        let of_finalists = (size.finalists * size.widest).saturating_mul(each_finalist);
        let later = |stage| case.looks(stage).map_or(0, |looks| looks.ceiling - looks.first);
        let fresh_tables = u64::from(fresh.confirmation > 0) + case.robustness.len() as u64;
        Self {
            later_search_looks: (size.line_ups * size.tables).saturating_mul(later(Stage::Search)),
            later_fresh_looks: (size.finalists * size.widest * fresh_tables).saturating_mul(later(Stage::Confirmation)),
            each_variant,
            shorter_lists,
            reserve: shorter_lists.saturating_sub(USUAL_SHORTER_LISTS).saturating_mul(each_list),
            grid_games,
            race_games,
            leaders: size.leaders as usize,
            fresh,
            search_total: (grid_games * size.line_ups + race_games * size.widest).saturating_mul(size.tables),
            fresh_total: of_finalists.saturating_add(shorter_lists.saturating_mul(each_list)),
        }
    }

    /// Fresh games for a finalist at its own table, or at a robustness table.
    pub fn fresh_games(&self, robustness: Option<usize>) -> u64 {
        if robustness.is_some() { self.fresh.robustness } else { self.fresh.confirmation }
    }

    /// What a search may count on. It ignores `confirm_games`, so that raising that reuses the whole search.
    pub fn usual_confirmation(&self) -> u64 {
        self.fresh.usual
    }

    /// About how many games a run plays, up to its first looks.
    pub fn total(&self) -> u64 {
        self.search_total.saturating_add(self.fresh_total - self.reserve)
    }
}

/// Among so many variants, a grid's leaders are the luckiest of those that are nearly as good as the best.
fn is_vast(case: &Case, size: &QuestionSize) -> bool {
    size.variants > VARIANTS_A_LEADER * size.leaders.max(FEWEST_LEADERS)
        && case.search.confirm > 0
        && !case.goal.only_shows()
}

fn race_games(case: &Case, whole: CaseSize, size: &QuestionSize) -> u64 {
    match (case.search.method, case.games) {
        // When every variant is a leader, a run-off has nothing to decide.
        (Method::Grid, GameCount::Fixed(games))
            if case.goal.prefer.is_some() && size.variants > size.leaders || is_vast(case, size) =>
        {
            games * size.variants / SHARE_OF_SEARCH
        }
        (Method::Grid, _) => 0,
        (Method::Race { budget } | Method::Optimize { budget }, _) => {
            let share = u128::from(budget) * u128::from(size.line_ups) / u128::from(whole.line_ups);
            (share as u64 / (size.tables * size.widest)).max(size.variants)
        }
    }
}

/// `searched` is the search's games on one table and line-up, over all the variants.
fn fresh_games(case: &Case, whole: CaseSize, size: &QuestionSize, searched: u64) -> FreshGames {
    let each_variant = searched / size.variants;
    let first_look = case.looks(Stage::Confirmation).map(|looks| looks.first);
    if case.search.confirm == 0 || !whole.has_choice || case.goal.only_shows() {
        return FreshGames { confirmation: 0, usual: 0, robustness: first_look.unwrap_or(each_variant) };
    }
    let part = match case.search.method {
        Method::Optimize { .. } if case.goal.prefer.is_some() => 1,
        Method::Optimize { .. } => SHARE_OF_OPTIMISING,
        Method::Grid | Method::Race { .. } => SHARE_OF_SEARCH,
    };
    let shared_by = |tables: u64| {
        let share = searched * size.tables / part / (size.finalists * tables);
        share.clamp(FEWEST_FRESH_GAMES.min(each_variant), Plan::MAX_GAMES / size.widest)
    };
    let usual = shared_by(if case.goal.worst_case { size.tables } else { 1 });
    let checks = if case.goal.worst_case { size.tables } else { case.robustness.len().max(1) as u64 };
    let given = case.search.confirm_games.or(first_look);
    FreshGames { confirmation: given.unwrap_or(usual), usual, robustness: given.unwrap_or(shared_by(checks)) }
}
