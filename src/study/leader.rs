//! How the scores move: margins, the runaway leader, and the games worth watching.

use std::collections::BTreeMap;

use super::sample::{STAGES, Sample, Watched};
use super::{Highlight, Measure, Reading};
use crate::engine::{Outcome, Scores, Seat};
use crate::stats::{self, Confidence};

const SURE: Confidence = Confidence::SINGLE;

/// A game made of the stages of several, and who would have won it.
///
/// Each stage's gains come from another game with the same agents in the same seats. That keeps every
/// advantage of seat and skill, and removes only what being ahead does to later gains.
fn shuffled(alike: &[&Watched], first: usize) -> (Vec<Scores>, Outcome) {
    let mut scores = vec![alike[first].trace.scores[0].clone()];
    for stage in 0..STAGES {
        let donor = &alike[(first + stage + 1) % alike.len()].trace.scores;
        let gains = donor[stage + 1].0.iter().zip(&donor[stage].0).map(|(after, before)| after - before);
        scores.push(Scores(scores[stage].0.iter().zip(gains).map(|(score, gain)| score + gain).collect()));
    }
    let winners = scores[STAGES].top();
    (scores, Outcome::Won(winners))
}

fn leader_wins(measure: Measure, games: &[(Vec<Scores>, Outcome)]) -> impl Iterator<Item = Reading> {
    (1..STAGES).filter_map(move |stage| {
        let shares: Vec<f64> =
            games.iter().filter_map(|(scores, outcome)| Some(outcome.share(scores[stage].leader()?))).collect();
        let rate = stats::rate(shares.iter().sum(), shares.len() as f64, SURE);
        Some(Reading::new(measure, shares.len(), rate)?.at(stage as f64 / STAGES as f64))
    })
}

pub(super) fn readings(sample: &Sample) -> Vec<Reading> {
    let (games, mut readings) = (&sample.games, Vec::new());
    let mean =
        |measure, values: Vec<f64>| Reading::new(measure, values.len(), stats::mean_of(values.into_iter(), SURE));
    let scores_move =
        games.iter().any(|game| game.trace.scores[..STAGES].iter().any(|scores| scores.0 != game.trace.scores[0].0));
    if !scores_move {
        return readings;
    }
    for (measure, won) in [(Measure::WinnerScore, true), (Measure::OthersScore, false)] {
        for stage in 0..=STAGES {
            let of_game = |game: &Watched| {
                let seats: Vec<_> =
                    Seat::all(sample.players).filter(|&seat| game.trace.winners.contains(seat) == won).collect();
                let total: f64 = seats.iter().map(|seat| game.trace.scores[stage].0[seat.index()]).sum();
                (!seats.is_empty()).then(|| total / seats.len() as f64)
            };
            let reading = mean(measure, games.iter().filter_map(of_game).collect());
            readings.extend(reading.map(|reading| reading.at(stage as f64 / STAGES as f64)));
        }
    }
    if sample.players == 1 {
        return readings;
    }

    let mut margins: Vec<f64> = games.iter().map(Watched::margin).collect();
    margins.sort_by(f64::total_cmp);
    let mut steps: Vec<f64> = (0..=20).map(|step| margins[step * (margins.len() - 1) / 20]).take(20).collect();
    steps.dedup();
    for within in steps {
        let rate = stats::rate(margins.partition_point(|&margin| margin <= within) as f64, margins.len() as f64, SURE);
        readings.extend(Reading::new(Measure::MarginWithin, margins.len(), rate).map(|reading| reading.at(within)));
    }
    readings.extend(mean(Measure::Margin, margins));
    readings.extend(mean(Measure::LeadChanges, games.iter().map(|game| game.lead_changes as f64).collect()));

    let mut groups: BTreeMap<_, Vec<&Watched>> = BTreeMap::new();
    games.iter().for_each(|game| groups.entry((&game.seats, game.steps)).or_default().push(game));
    // A smaller group would give two stages of one game to the same shuffled one.
    groups.retain(|_, alike| alike.len() > STAGES);
    let real = groups.values().flatten().map(|game| (game.trace.scores.clone(), Outcome::Won(game.trace.winners)));
    readings.extend(leader_wins(Measure::LeaderWins, &real.collect::<Vec<_>>()));
    let made_up = groups.values().flat_map(|alike| (0..alike.len()).map(|first| shuffled(alike, first)));
    readings.extend(leader_wins(Measure::LeaderWinsShuffled, &made_up.collect::<Vec<_>>()));
    readings
}

pub(super) fn highlights(sample: &Sample) -> Vec<Highlight> {
    let mut games: Vec<&Watched> = sample.games.iter().collect();
    games.sort_by(|a, b| a.trace.rounds.cmp(&b.trace.rounds).then(a.margin().total_cmp(&b.margin())));
    let Some(usual) = games.get(games.len() / 2).map(|game| game.trace.rounds) else { return Vec::new() };
    let of_usual_length: Vec<_> = games.iter().filter(|game| game.trace.rounds == usual).collect();
    let picks = [
        ("typical", Some(of_usual_length[of_usual_length.len() / 2])),
        ("longest", games.last()),
        ("lopsided", games.iter().max_by(|a, b| a.margin().total_cmp(&b.margin()))),
    ];
    let highlight = |(kind, game): (&'static str, Option<&&Watched>)| {
        game.map(|game| Highlight {
            kind,
            line_up: game.line_up,
            game: game.game,
            rounds: game.trace.rounds,
            margin: game.margin(),
        })
    };
    picks.into_iter().filter_map(highlight).collect()
}
