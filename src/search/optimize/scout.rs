//! Looks for promising points in the model, where a try costs no games. It is a small evolutionary search.

use indexmap::IndexSet;
use rayon::prelude::*;

use super::candidate::{Appraiser, Candidate};
use super::demand::Caution;
use super::refusals::Refusals;
use super::wish::{Merit, Wish};
use lab_engine::Stream;
use lab_experiment::{Dimension, Point};

/// The points that each generation keeps, and the new ones that it tries.
const KEPT: usize = 96;
const CHILDREN: usize = 160;
const FEWEST_GENERATIONS: usize = 5;
const MOST_GENERATIONS: usize = 30;
/// Points near the best that are offered whatever the model expects of them, since it may know nothing of them.
const WILD_CARDS: usize = 32;
/// The most played variants that are offered again.
const VETERANS: usize = 48;
/// With `prefer`, there is no gain in more room than this.
const COMFORT: Caution = Caution(1.6);

pub(super) struct Scout<'a> {
    pub appraiser: &'a Appraiser<'a>,
    pub wish: &'a Wish,
    pub refusals: &'a mut Refusals,
    pub stream: &'a mut Stream,
    /// For each dimension, its weight when one is picked to change.
    pub relevance: Vec<f64>,
}

impl Scout<'_> {
    /// The points to choose this round's games among, best first. `earlier` is last round's pool.
    pub fn pool(&mut self, played: Vec<Candidate>, earlier: Vec<Point>) -> Vec<Candidate> {
        let mut tried: IndexSet<Point> = played.iter().map(|candidate| candidate.point.clone()).collect();
        let like = tried[0].clone();
        let known = tried.len();
        let mut veterans = self.sorted(played);
        veterans.truncate(VETERANS);
        let mut population = [veterans.clone(), self.appraised(earlier, &mut tried)].concat();
        let generations = (FEWEST_GENERATIONS + self.appraiser.opening.width() / 4).min(MOST_GENERATIONS);
        for _ in 0..generations {
            population = self.survivors(population);
            let children = (0..CHILDREN).map(|_| self.child(&population, &like)).collect();
            population.extend(self.appraised(children, &mut tried));
        }
        let mut pool = self.survivors(population);

        let wild: Vec<Point> = (0..WILD_CARDS).map(|_| self.wild_card(&pool)).collect();
        pool.retain(|candidate| candidate.variant.is_none());
        tried.truncate(known);
        tried.extend(pool.iter().map(|candidate| candidate.point.clone()));
        pool.extend(veterans);
        pool.extend(self.appraised(wild, &mut tried));
        self.sorted(pool)
    }

    /// Those that are new.
    fn appraised(&self, mut points: Vec<Point>, tried: &mut IndexSet<Point>) -> Vec<Candidate> {
        points.retain(|point| !self.refusals.contains(point) && tried.insert(point.clone()));
        points.into_par_iter().filter_map(|point| self.appraiser.appraise(point, None)).collect()
    }

    fn survivors(&mut self, population: Vec<Candidate>) -> Vec<Candidate> {
        let space = &self.appraiser.case.space;
        let sorted = self.sorted(population).into_iter();
        sorted.filter(|it| it.variant.is_some() || self.refusals.may_pass(space, &it.point)).take(KEPT).collect()
    }

    /// With `prefer`, first come those that nothing beats on both counts, so that points with few changes live on
    /// while they still miss.
    fn sorted(&self, candidates: Vec<Candidate>) -> Vec<Candidate> {
        let caution = if self.wish.prefers { COMFORT } else { Caution(1.0) };
        let rate = |candidate: Candidate| Rated {
            layer: 0,
            merit: self.wish.merit(&candidate.figures, &candidate, caution),
            candidate,
        };
        let mut rated: Vec<Rated> = candidates.into_iter().map(rate).collect();
        if self.wish.prefers {
            peel(&mut rated);
        }
        rated.sort_by(|a, b| a.layer.cmp(&b.layer).then(a.merit.order(&b.merit)));
        rated.into_iter().map(|rated| rated.candidate).collect()
    }

    /// The better that one is, the likelier it is picked.
    fn parent<'c>(&mut self, sorted: &'c [Candidate]) -> &'c Point {
        let among = 1 + self.stream.below(sorted.len());
        &sorted[self.stream.below(among)].point
    }

    fn child(&mut self, population: &[Candidate], like: &Point) -> Point {
        let opening = self.appraiser.opening;
        if self.stream.happens(0.1) {
            let share = self.stream.pick(&[1.0, 0.5, 0.2]);
            return opening.draw(like, share, self.stream);
        }
        let mut child = self.parent(population).clone();
        if self.stream.happens(0.2) {
            let other = self.parent(population);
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
        let dimensions = &self.appraiser.opening.dimensions;
        let is_away = |it: &&Dimension| point.positions()[it.axis] != it.home;
        let away: Vec<&Dimension> = dimensions.iter().filter(is_away).collect();
        if !away.is_empty() && self.stream.happens(0.5) {
            let dimension = self.stream.pick(&away);
            let is_undone = dimension.can_stay && dimension.width() == 1 && self.stream.happens(0.4);
            let now = point.positions()[dimension.axis];
            return point
                .set(dimension.axis, if is_undone { dimension.home } else { dimension.near(now, self.stream) });
        }
        let dimension = &dimensions[self.relevant()];
        let now = point.positions()[dimension.axis];
        let jumps = dimension.width() == 1 && self.stream.happens(0.3);
        point.set(
            dimension.axis,
            if jumps { dimension.anywhere(self.stream) } else { dimension.near(now, self.stream) },
        );
    }

    fn relevant(&mut self) -> usize {
        let mut left: f64 = self.relevance.iter().sum();
        for (index, &weight) in self.relevance.iter().enumerate() {
            if self.stream.happens(weight / left) {
                return index;
            }
            left -= weight;
        }
        self.stream.below(self.relevance.len())
    }

    fn wild_card(&mut self, sorted: &[Candidate]) -> Point {
        let dimensions = &self.appraiser.opening.dimensions;
        let mut point = self.parent(&sorted[..sorted.len().min(8)]).clone();
        loop {
            let dimension = &dimensions[self.stream.below(dimensions.len())];
            point.set(dimension.axis, dimension.anywhere(self.stream));
            if self.stream.happens(0.5) {
                return point;
            }
        }
    }
}

struct Rated {
    candidate: Candidate,
    merit: Merit,
    /// 0 if no other is as good both on `prefer` and on its miss, 1 if only those of layer 0 are, and so on.
    layer: usize,
}

fn peel(rated: &mut [Rated]) {
    let preference = |rated: &Rated| rated.candidate.traits.preference;
    let miss = |Rated { merit, .. }: &Rated| merit.tables_missed as f64 + if merit.fails { merit.cost } else { 0.0 };
    rated.sort_by(|a, b| preference(a).total_cmp(&preference(b)).then(a.merit.order(&b.merit)));
    let mut least_misses: Vec<f64> = Vec::new();
    for one in rated {
        one.layer = least_misses.partition_point(|&least| least <= miss(one));
        match least_misses.get_mut(one.layer) {
            Some(least) => *least = miss(one),
            None => least_misses.push(miss(one)),
        }
    }
}
