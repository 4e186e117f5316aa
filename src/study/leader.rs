//! How the scores move: margins, the runaway leader, and the games worth watching.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use lab_engine::{GameInfo, Name, Outcome, Scores, SeatSet, Sides};
use lab_stats::Confidence;

use super::sample::{GameSample, STAGES, SampledGame};
use super::{Highlight, HighlightKind, Measure, MeasureEstimate};

const SURE: Confidence = Confidence::SINGLE;
/// The margins are cut into this many shares of equal numbers.
const MARGIN_STEPS: usize = 20;
/// Fewer wins than this say little of how a team wins.
const FEWEST_WINS: usize = 10;
/// If a larger share of the winners end behind on the scores, something else decides the game.
const MOST_BEHIND: f64 = 0.05;

/// The scores at the start of a game and after each stage, and how it ended.
struct ScoreHistory<'a> {
    sides: &'a Sides,
    scores: Vec<Scores>,
    outcome: Outcome,
}

impl<'a> ScoreHistory<'a> {
    fn real(game: &'a SampledGame) -> Self {
        Self { sides: &game.trace.sides, scores: game.trace.scores.clone(), outcome: Outcome::Won(game.trace.winners) }
    }

    /// A game made of the stages of several, and who would have won it.
    ///
    /// Each stage's gains come from another game with the same agents and teams in the same seats. That keeps
    /// every advantage of seat, team and skill, and removes only what being ahead does to later gains.
    fn shuffled(alike: &[&'a SampledGame], first: usize) -> Self {
        let mut scores = vec![alike[first].trace.scores[0].clone()];
        for stage in 0..STAGES {
            let donor = &alike[(first + stage + 1) % alike.len()].trace.scores;
            let gains = donor[stage + 1].0.iter().zip(&donor[stage].0).map(|(after, before)| after - before);
            scores.push(Scores(scores[stage].0.iter().zip(gains).map(|(score, gain)| score + gain).collect()));
        }
        let sides = &alike[first].trace.sides;
        Self { sides, outcome: Outcome::Won(scores[STAGES].clone().by_side(sides).top()), scores }
    }

    /// The share of the win that went to the leader after `stage`, if one side led.
    fn leaders_share(&self, stage: usize) -> Option<f64> {
        let leader = self.scores[stage].clone().by_side(self.sides).leader()?;
        Some(self.sides.share(self.outcome, leader))
    }
}

pub(crate) fn estimates(sample: &GameSample, info: &GameInfo) -> Vec<MeasureEstimate> {
    let games = &sample.games;
    if !games.iter().any(scores_move_before_the_end) || teams_score_unalike(games) {
        return Vec::new();
    }
    let mut estimates = score_curve(Measure::WinnerScore, games, has_won);
    estimates.extend(score_curve(Measure::OthersScore, games, |game, side| !has_won(game, side)));
    if info.rivalry.has_one_side(sample.players) {
        return estimates;
    }
    if let Some(behind) = won_by_other_means(games) {
        estimates.push(behind);
    } else {
        estimates.extend(margins(games));
        estimates.extend(mean(Measure::LeadChanges, games.iter().map(|game| game.lead_changes as f64).collect()));
        estimates.extend(runaway_leader(games));
    }
    estimates
}

/// How often the winner ends behind on the scores, where that is common, as with a knock-out. A margin then says
/// nothing of how close a game was, and shuffled games, which the scores decide, are no match for the real ones.
fn won_by_other_means(games: &[SampledGame]) -> Option<MeasureEstimate> {
    let has_rivals = |game: &&SampledGame| game.trace.sides.players() > 1;
    let margins: Vec<f64> = games.iter().filter(has_rivals).filter_map(SampledGame::margin).collect();
    let behind = margins.iter().filter(|&&margin| margin < 0.0).count();
    let rate = lab_stats::rate(behind as f64, margins.len() as f64, SURE);
    MeasureEstimate::new(Measure::WinnerBehind, margins.len(), rate.filter(|rate| rate.value > MOST_BEHIND))
}

/// Whether some team mostly wins from behind on the final scores. Its score then measures something else than
/// its rivals' does, as a saboteur's may, and the difference is no lead.
fn teams_score_unalike(games: &[SampledGame]) -> bool {
    let mut margins: BTreeMap<Name, Vec<f64>> = BTreeMap::new();
    for game in games {
        if let Some(team) = game.trace.winners.iter().find_map(|winner| game.trace.sides.team(winner)) {
            margins.entry(team).or_default().extend(game.margin());
        }
    }
    let mostly_behind = |margins: &Vec<f64>| 2 * margins.iter().filter(|&&margin| margin < 0.0).count() > margins.len();
    margins.values().filter(|margins| margins.len() >= FEWEST_WINS).any(mostly_behind)
}

fn has_won(game: &SampledGame, side: SeatSet) -> bool {
    side.iter().any(|seat| game.trace.winners.contains(seat))
}

fn scores_move_before_the_end(game: &SampledGame) -> bool {
    let scores = &game.trace.scores;
    scores[..STAGES].iter().any(|later| later.0 != scores[0].0)
}

fn mean(measure: Measure, values: Vec<f64>) -> Option<MeasureEstimate> {
    MeasureEstimate::new(measure, values.len(), lab_stats::mean_of(values.into_iter(), SURE))
}

fn share_of_game(stage: usize) -> f64 {
    stage as f64 / STAGES as f64
}

/// The mean score of some sides of each game, at each stage.
fn score_curve(
    measure: Measure,
    games: &[SampledGame],
    counts: fn(&SampledGame, SeatSet) -> bool,
) -> Vec<MeasureEstimate> {
    let mut estimates = Vec::new();
    for stage in 0..=STAGES {
        let scores = games.iter().filter_map(|game| mean_score(game, stage, counts));
        estimates.extend(mean(measure, scores.collect()).map(|estimate| estimate.at(share_of_game(stage))));
    }
    estimates
}

fn mean_score(game: &SampledGame, stage: usize, counts: fn(&SampledGame, SeatSet) -> bool) -> Option<f64> {
    let sides = || game.trace.sides.iter().filter(|&side| counts(game, side));
    let total: f64 = sides().map(|side| game.trace.scores[stage].mean(side)).sum();
    let count = sides().count();
    (count > 0).then(|| total / count as f64)
}

/// How many games are won by each margin or less, and then the mean margin.
fn margins(games: &[SampledGame]) -> Vec<MeasureEstimate> {
    let mut margins: Vec<f64> = games.iter().filter_map(SampledGame::margin).collect();
    if margins.is_empty() {
        return Vec::new();
    }
    margins.sort_by(f64::total_cmp);
    let mut steps: Vec<f64> =
        (0..MARGIN_STEPS).map(|step| margins[step * (margins.len() - 1) / MARGIN_STEPS]).collect();
    steps.dedup();
    let mut estimates = Vec::new();
    for within in steps {
        let rate =
            lab_stats::rate(margins.partition_point(|&margin| margin <= within) as f64, margins.len() as f64, SURE);
        estimates.extend(
            MeasureEstimate::new(Measure::MarginWithin, margins.len(), rate).map(|estimate| estimate.at(within)),
        );
    }
    estimates.extend(mean(Measure::Margin, margins));
    estimates
}

/// How often the leader wins, in the real games and in shuffled ones.
fn runaway_leader(games: &[SampledGame]) -> Vec<MeasureEstimate> {
    let mut groups: BTreeMap<_, Vec<&SampledGame>> = BTreeMap::new();
    for game in games.iter().filter(|game| game.trace.sides.iter().count() > 1) {
        groups.entry((game.replicate, &game.seats, game.trace.sides.teams(), game.steps)).or_default().push(game);
    }
    let mut real = Vec::new();
    let mut shuffled = Vec::new();
    // A smaller group would give two stages of one game to the same shuffled one.
    for alike in groups.values().filter(|alike| alike.len() > STAGES) {
        real.extend(alike.iter().map(|game| ScoreHistory::real(game)));
        shuffled.extend((0..alike.len()).map(|first| ScoreHistory::shuffled(alike, first)));
    }
    leader_wins(Measure::LeaderWins, &real).chain(leader_wins(Measure::LeaderWinsShuffled, &shuffled)).collect()
}

fn leader_wins(measure: Measure, histories: &[ScoreHistory<'_>]) -> impl Iterator<Item = MeasureEstimate> {
    (1..STAGES).filter_map(move |stage| {
        let shares: Vec<f64> = histories.iter().filter_map(|history| history.leaders_share(stage)).collect();
        let rate = lab_stats::rate(shares.iter().sum(), shares.len() as f64, SURE);
        Some(MeasureEstimate::new(measure, shares.len(), rate)?.at(share_of_game(stage)))
    })
}

pub(crate) fn highlights(sample: &GameSample) -> Vec<Highlight> {
    let mut games: Vec<&SampledGame> = sample.games.iter().collect();
    games.sort_by(|a, b| a.trace.rounds.cmp(&b.trace.rounds).then_with(|| by_margin(a, b)));
    let Some(usual) = games.get(games.len() / 2).map(|game| game.trace.rounds) else { return Vec::new() };
    let of_usual_length: Vec<_> = games.iter().filter(|game| game.trace.rounds == usual).collect();
    let mut highlights = vec![highlight(HighlightKind::Typical, of_usual_length[of_usual_length.len() / 2])];
    highlights.extend(games.last().map(|game| highlight(HighlightKind::Longest, game)));
    let most_lopsided = games.iter().filter(|game| game.margin().is_some()).max_by(|a, b| by_margin(a, b));
    highlights.extend(most_lopsided.map(|game| highlight(HighlightKind::Lopsided, game)));
    if teams_score_unalike(&sample.games) || won_by_other_means(&sample.games).is_some() {
        highlights.retain(|highlight| highlight.kind != HighlightKind::Lopsided);
        highlights.iter_mut().for_each(|highlight| highlight.margin = None);
    }
    highlights
}

fn by_margin(a: &SampledGame, b: &SampledGame) -> Ordering {
    a.margin().unwrap_or(0.0).total_cmp(&b.margin().unwrap_or(0.0))
}

fn highlight(kind: HighlightKind, game: &SampledGame) -> Highlight {
    Highlight { kind, line_up: game.line_up, game: game.game, rounds: game.trace.rounds, margin: game.margin() }
}
