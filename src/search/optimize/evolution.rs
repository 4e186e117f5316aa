//! Optimises the acquisition function at the posterior mean, where an evaluation costs no games.
//!
//! It is a (μ + λ) evolutionary algorithm (Beyer and Schwefel, "Evolution strategies: a comprehensive introduction",
//! 2002), with rank selection, uniform crossover and local mutations.

use indexmap::IndexSet;
use lab_engine::Stream;
use lab_experiment::{Dimension, Point};
use rayon::prelude::*;

use super::acquisition::{Acquisition, AcquisitionValue};
use super::candidate::{Candidate, CandidateBuilder};
use super::constraint::SafetyFactor;
use super::refusals::Refusals;

/// μ and λ: the points that each generation keeps, and the new ones that it tries.
const POPULATION: usize = 96;
const OFFSPRING: usize = 160;
const FEWEST_GENERATIONS: usize = 5;
const MOST_GENERATIONS: usize = 30;
/// Random neighbours of the best that join the pool whatever their posterior mean, since their variance may be large.
const EXPLORATORY_POINTS: usize = 32;
/// The most candidates of the pool that have been played already.
const PLAYED_CANDIDATES: usize = 48;
/// With `prefer`, there is no gain in more slack than this.
const SAFETY_WITH_PREFERENCE: SafetyFactor = SafetyFactor(1.6);

pub(super) struct EvolutionarySearch<'a> {
    pub builder: &'a CandidateBuilder<'a>,
    pub acquisition: &'a Acquisition,
    pub refusals: &'a mut Refusals,
    pub stream: &'a mut Stream,
    /// For each dimension, its weight when one is picked to change.
    pub relevance: Vec<f64>,
}

impl EvolutionarySearch<'_> {
    /// The points to choose this round's games among, best first. `earlier` is last round's pool.
    pub fn pool(&mut self, played: Vec<Candidate>, earlier: Vec<Point>) -> Vec<Candidate> {
        let mut tried: IndexSet<Point> = played.iter().map(|candidate| candidate.point.clone()).collect();
        let template = tried[0].clone();
        let known = tried.len();
        let mut best_played = self.sorted(played);
        best_played.truncate(PLAYED_CANDIDATES);
        let mut population = [best_played.clone(), self.new_candidates(earlier, &mut tried)].concat();
        let generations = (FEWEST_GENERATIONS + self.builder.opening.width() / 4).min(MOST_GENERATIONS);
        for _ in 0..generations {
            population = self.survivors(population);
            let children = (0..OFFSPRING).map(|_| self.child(&population, &template)).collect();
            population.extend(self.new_candidates(children, &mut tried));
        }
        let mut pool = self.survivors(population);

        let exploratory: Vec<Point> = (0..EXPLORATORY_POINTS).map(|_| self.exploratory_point(&pool)).collect();
        pool.retain(|candidate| candidate.variant.is_none());
        tried.truncate(known);
        tried.extend(pool.iter().map(|candidate| candidate.point.clone()));
        pool.extend(best_played);
        pool.extend(self.new_candidates(exploratory, &mut tried));
        self.sorted(pool)
    }

    /// The candidates at those points that have not been tried.
    fn new_candidates(&self, mut points: Vec<Point>, tried: &mut IndexSet<Point>) -> Vec<Candidate> {
        points.retain(|point| !self.refusals.contains(point) && tried.insert(point.clone()));
        points.into_par_iter().filter_map(|point| self.builder.build(point, None)).collect()
    }

    fn survivors(&mut self, population: Vec<Candidate>) -> Vec<Candidate> {
        let space = &self.builder.case.space;
        let sorted = self.sorted(population).into_iter();
        sorted.filter(|it| it.variant.is_some() || self.refusals.may_pass(space, &it.point)).take(POPULATION).collect()
    }

    /// Best first. With `prefer` that is by Pareto front, so that points with few changes survive while still
    /// infeasible.
    fn sorted(&self, candidates: Vec<Candidate>) -> Vec<Candidate> {
        let safety = if self.acquisition.has_preference { SAFETY_WITH_PREFERENCE } else { SafetyFactor(1.0) };
        let individual = |candidate: Candidate| Individual {
            front: 0,
            value: self.acquisition.evaluate(&candidate.predicted, &candidate, safety),
            candidate,
        };
        let mut individuals: Vec<Individual> = candidates.into_iter().map(individual).collect();
        if self.acquisition.has_preference {
            assign_fronts(&mut individuals);
        }
        individuals.sort_by(|a, b| a.front.cmp(&b.front).then(a.value.compare(&b.value)));
        individuals.into_iter().map(|individual| individual.candidate).collect()
    }

    /// Rank selection: the better that one is, the likelier it is picked.
    fn select_parent<'c>(&mut self, sorted: &'c [Candidate]) -> &'c Point {
        let cutoff = 1 + self.stream.below(sorted.len());
        &sorted[self.stream.below(cutoff)].point
    }

    fn child(&mut self, population: &[Candidate], template: &Point) -> Point {
        let opening = self.builder.opening;
        if self.stream.happens(0.1) {
            let share = self.stream.pick(&[1.0, 0.5, 0.2]);
            return opening.draw(template, share, self.stream);
        }
        let mut child = self.select_parent(population).clone();
        if self.stream.happens(0.2) {
            // Uniform crossover.
            let other = self.select_parent(population);
            for dimension in opening.dimensions.iter().filter(|_| self.stream.happens(0.5)) {
                child.set(dimension.axis, other.positions()[dimension.axis]);
            }
        }
        loop {
            self.mutate(&mut child);
            if self.stream.happens(0.55) {
                return child;
            }
        }
    }

    fn mutate(&mut self, point: &mut Point) {
        let dimensions = &self.builder.opening.dimensions;
        let is_changed = |it: &&Dimension| point.positions()[it.axis] != it.baseline;
        let changed: Vec<&Dimension> = dimensions.iter().filter(is_changed).collect();
        if !changed.is_empty() && self.stream.happens(0.5) {
            let dimension = self.stream.pick(&changed);
            let is_undone = dimension.can_stay && dimension.width() == 1 && self.stream.happens(0.4);
            let now = point.positions()[dimension.axis];
            return point
                .set(dimension.axis, if is_undone { dimension.baseline } else { dimension.near(now, self.stream) });
        }
        let dimension = &dimensions[self.dimension_by_relevance()];
        let now = point.positions()[dimension.axis];
        let jumps = dimension.width() == 1 && self.stream.happens(0.3);
        point.set(
            dimension.axis,
            if jumps { dimension.anywhere(self.stream) } else { dimension.near(now, self.stream) },
        );
    }

    fn dimension_by_relevance(&mut self) -> usize {
        let mut left: f64 = self.relevance.iter().sum();
        for (index, &weight) in self.relevance.iter().enumerate() {
            if self.stream.happens(weight / left) {
                return index;
            }
            left -= weight;
        }
        self.stream.below(self.relevance.len())
    }

    fn exploratory_point(&mut self, sorted: &[Candidate]) -> Point {
        let dimensions = &self.builder.opening.dimensions;
        let mut point = self.select_parent(&sorted[..sorted.len().min(8)]).clone();
        loop {
            let dimension = &dimensions[self.stream.below(dimensions.len())];
            point.set(dimension.axis, dimension.anywhere(self.stream));
            if self.stream.happens(0.5) {
                return point;
            }
        }
    }
}

struct Individual {
    candidate: Candidate,
    value: AcquisitionValue,
    /// Its Pareto front: 0 if no other dominates it, 1 if only those of front 0 do, and so on.
    front: usize,
}

/// Non-dominated sorting (as in NSGA-II: Deb and others, 2002) on `prefer` and the violation. With two objectives,
/// it takes one sort and a binary search for each individual.
fn assign_fronts(individuals: &mut [Individual]) {
    let preference = |individual: &Individual| individual.candidate.traits.preference;
    let violation = |Individual { value, .. }: &Individual| {
        value.tables_missed as f64 + if value.is_infeasible { value.cost } else { 0.0 }
    };
    individuals.sort_by(|a, b| preference(a).total_cmp(&preference(b)).then(a.value.compare(&b.value)));
    let mut least_violations: Vec<f64> = Vec::new();
    for one in individuals {
        one.front = least_violations.partition_point(|&least| least <= violation(one));
        match least_violations.get_mut(one.front) {
            Some(least) => *least = violation(one),
            None => least_violations.push(violation(one)),
        }
    }
}
