//! The search tree. A node is a sequence of moves, whatever chance did between them, and a move competes only on
//! the visits in which it was legal.
//!
//! Every tie goes by a lot that the move's key draws, so the order in which the rules list their moves decides nothing.

use std::cmp::Ordering;

use super::evaluator::Rewards;
use lab_engine::{Fault, Seat};

#[derive(Clone, Copy)]
pub(super) struct NodeId(usize);

#[derive(Default)]
struct Node {
    /// The move that leads here, and who makes it.
    key: u64,
    mover: Seat,
    visits: f64,
    legal_visits: f64,
    reward: f64,
    prior: f64,
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
}

/// A move, by its place among the legal ones, and the node that it leads to.
pub(super) struct Selected {
    pub place: usize,
    pub node: NodeId,
}

/// A legal move that has no node yet.
struct Untried {
    place: usize,
    key: u64,
    lot: u64,
}

/// How far the search came to favour a move. The first field decides first.
#[derive(Default)]
pub(super) struct Support {
    visits: f64,
    reward: f64,
    lot: u64,
}

impl Support {
    pub fn compare(&self, other: &Self) -> Ordering {
        self.visits.total_cmp(&other.visits).then(self.reward.total_cmp(&other.reward)).then(self.lot.cmp(&other.lot))
    }
}

#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    /// The seed of this search's lots.
    seed: u64,
}

impl Tree {
    pub const ROOT: NodeId = NodeId(0);

    pub fn restart(&mut self, seed: u64) {
        self.seed = seed;
        self.nodes.clear();
        self.nodes.push(Node::default());
    }

    #[inline]
    pub fn is_visited(&self, node: NodeId) -> bool {
        self.nodes[node.0].visits > 0.0
    }

    #[inline]
    fn lot(&self, parent: NodeId, key: u64) -> u64 {
        xxhash_rust::xxh3::xxh3_64_with_seed(&key.to_le_bytes(), self.seed.wrapping_add(parent.0 as u64))
    }

    #[inline]
    fn child(&self, parent: NodeId, mover: Seat, key: u64) -> Option<NodeId> {
        let first = self.nodes[parent.0].first_child;
        let mut children = std::iter::successors(first, |child| self.nodes[child.0].next_sibling);
        children.find(|child| self.nodes[child.0].key == key && self.nodes[child.0].mover == mover)
    }

    /// Among the moves with these keys, an untried one at random, or else the best by UCB1 (Auer and others, 2002).
    #[inline]
    pub fn select_by_ucb1(
        &mut self,
        parent: NodeId,
        mover: Seat,
        keys: impl Iterator<Item = u64>,
        exploration: f64,
    ) -> Selected {
        let mut best = Selected { place: 0, node: Self::ROOT };
        let mut best_bound = f64::MIN;
        let mut untried: Option<Untried> = None;
        for (place, key) in keys.enumerate() {
            let Some(child) = self.child(parent, mover, key) else {
                let lot = self.lot(parent, key);
                if untried.as_ref().is_none_or(|earlier| lot > earlier.lot) {
                    untried = Some(Untried { place, key, lot });
                }
                continue;
            };
            let node = &mut self.nodes[child.0];
            node.legal_visits += 1.0;
            let bound = node.reward / node.visits + exploration * (libm::log(node.legal_visits) / node.visits).sqrt();
            if bound > best_bound
                || bound == best_bound && self.lot(parent, key) > self.lot(parent, self.nodes[best.node.0].key)
            {
                best = Selected { place, node: child };
                best_bound = bound;
            }
        }
        match untried {
            Some(Untried { place, key, .. }) => Selected { place, node: self.add(parent, mover, key) },
            None => best,
        }
    }

    /// Among the moves with these keys, the best by PUCT (Rosin, 2011; Silver and others, 2017). An untried move is
    /// taken to be as good as the tried ones are on average.
    pub fn select_by_puct(
        &mut self,
        parent: NodeId,
        mover: Seat,
        keys: impl Iterator<Item = u64>,
        prior: impl FnOnce() -> Result<Vec<f64>, Fault>,
        exploration: f64,
    ) -> Result<Selected, Fault> {
        let known = self.nodes.len();
        let children: Vec<NodeId> =
            keys.map(|key| self.child(parent, mover, key).unwrap_or_else(|| self.add(parent, mover, key))).collect();
        if self.nodes.len() > known {
            children.iter().zip(prior()?).for_each(|(child, chance)| self.nodes[child.0].prior = chance);
        }
        let nodes = || children.iter().map(|child| &self.nodes[child.0]);
        let visits: f64 = nodes().map(|node| node.visits).sum();
        let average = nodes().map(|node| node.reward).sum::<f64>() / visits.max(1.0);
        let bounds = nodes().map(|node| {
            let value = if node.visits > 0.0 { node.reward / node.visits } else { average };
            value + exploration * node.prior * (visits + 1.0).sqrt() / (1.0 + node.visits)
        });
        let lot = |place: usize| self.lot(parent, self.nodes[children[place].0].key);
        let place = bounds
            .enumerate()
            .max_by(|a, b| a.1.total_cmp(&b.1).then_with(|| lot(a.0).cmp(&lot(b.0))))
            .map_or(0, |(place, _)| place);
        Ok(Selected { place, node: children[place] })
    }

    fn add(&mut self, parent: NodeId, mover: Seat, key: u64) -> NodeId {
        let child = NodeId(self.nodes.len());
        let next_sibling = self.nodes[parent.0].first_child.replace(child);
        self.nodes.push(Node { key, mover, legal_visits: 1.0, next_sibling, ..Node::default() });
        child
    }

    /// Gives each node of a playout the reward of its mover.
    pub fn back_up(&mut self, path: &[NodeId], rewards: &Rewards) {
        for visited in path {
            let node = &mut self.nodes[visited.0];
            node.visits += 1.0;
            node.reward += rewards[node.mover.index()];
        }
    }

    /// For a first move.
    pub fn support(&self, mover: Seat, key: u64) -> Support {
        let lot = self.lot(Self::ROOT, key);
        let Some(child) = self.child(Self::ROOT, mover, key) else { return Support { lot, ..Support::default() } };
        let Node { visits, reward, .. } = self.nodes[child.0];
        Support { visits, reward, lot }
    }
}
