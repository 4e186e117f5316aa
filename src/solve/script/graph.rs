//! Every position that can be reached, listed breadth first.

use std::collections::VecDeque;
use std::ops::Range;

use lab_engine::{Abstraction, ExpandedMove, Expansion, Finish, Position, PositionKey, Side, Successor};
use rustc_hash::FxHashMap;

use super::limits::{Budget, Limits};
use super::refusal::Unsolved;
use super::rules::Rules;

/// Positions are expanded this many at a time, or fewer if they have many branches, whatever the number of threads.
const BATCH: usize = 4096;
const BRANCHES_OF_A_BATCH: usize = 200_000;

/// A position, a finish, or one whose value was known already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node(pub u32);

impl Node {
    /// The finishes come first.
    pub const ROOT: Self = Self(Finish::ALL.len() as u32);

    pub fn of(finish: Finish) -> Self {
        Self(finish as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A node's moves, and a move's branches, are ranges of one list each.
#[derive(Default)]
pub(super) struct Graph {
    pub nodes: FxHashMap<PositionKey, Node>,
    pub movers: Vec<Side>,
    first_moves: Vec<u32>,
    first_branches: Vec<u32>,
    targets: Vec<Node>,
    probabilities: Vec<f64>,
    /// The nodes without moves, and their values.
    pub leaves: Vec<(Node, f64)>,
    /// The nodes in the middle of a move, by what their mover sees.
    pub views: FxHashMap<u64, Vec<Node>>,
}

/// What to list.
pub(super) struct Listing<'a> {
    pub rules: &'a dyn Rules,
    pub abstraction: &'a Abstraction,
    pub limits: Limits,
    /// The positions that need not be expanded again.
    pub known: &'a dyn Fn(PositionKey) -> Option<f64>,
}

struct GraphBuilder<'a> {
    graph: Graph,
    listing: &'a Listing<'a>,
    /// What comes next, node by node. A node whose value is known has no position.
    frontier: VecDeque<Option<Position>>,
    frontier_bytes: usize,
    node_count: u32,
}

impl Graph {
    pub fn len(&self) -> usize {
        self.movers.len()
    }

    #[inline]
    pub fn moves(&self, node: Node) -> Range<usize> {
        self.first_moves[node.index()] as usize..self.first_moves[node.index() + 1] as usize
    }

    #[inline]
    pub fn branches(&self, of_move: usize) -> impl Iterator<Item = (Node, f64)> {
        let range = self.first_branches[of_move] as usize..self.first_branches[of_move + 1] as usize;
        self.targets[range.clone()].iter().copied().zip(self.probabilities[range].iter().copied())
    }

    /// Where all of a node's moves can lead.
    #[inline]
    pub fn successors(&self, node: Node) -> &[Node] {
        let moves = self.moves(node);
        &self.targets[self.first_branches[moves.start] as usize..self.first_branches[moves.end] as usize]
    }

    fn end_node(&mut self, mover: Side) {
        self.movers.push(mover);
        self.first_moves.push(self.first_branches.len() as u32 - 1);
    }
}

impl Listing<'_> {
    /// `root` becomes [`Node::ROOT`]. Its successors keep all their moves, in order.
    pub fn graph(&self, root: Expansion) -> Result<Graph, Unsolved> {
        let mut graph = Graph { first_moves: vec![0], first_branches: vec![0], ..Graph::default() };
        for finish in Finish::ALL {
            graph.leaves.push((Node::of(finish), finish.value()));
            graph.end_node(Side::First);
        }
        let node_count = Node::ROOT.0 + 1;
        let mut builder =
            GraphBuilder { graph, listing: self, frontier: VecDeque::new(), frontier_bytes: 0, node_count };
        builder.add_node(root, true);
        let first_positions = builder.node_count as usize;
        let mut budget = Budget(self.limits);
        while !builder.frontier.is_empty() {
            let branches_each = builder.graph.targets.len() / builder.graph.len() + 1;
            let size = (BRANCHES_OF_A_BATCH / branches_each).clamp(1, BATCH.min(builder.graph.len()));
            let batch: Vec<_> = builder.frontier.drain(..size.min(builder.frontier.len())).collect();
            let positions: Vec<&Position> = batch.iter().flatten().collect();
            builder.frontier_bytes -= positions.iter().map(|position| position.bytes.len()).sum::<usize>();
            let mut expansions = self.rules.expand_all(self.abstraction, &positions)?.into_iter();
            for position in &batch {
                let Some(expansion) = position.as_ref().and_then(|_| expansions.next()) else {
                    builder.graph.end_node(Side::First);
                    continue;
                };
                let is_within = budget.spend(&expansion) && u64::from(builder.node_count) <= self.limits.positions;
                if !is_within || builder.frontier_bytes > Limits::FRONTIER_BYTES {
                    return Err(Unsolved::TooLarge);
                }
                builder.add_node(expansion, builder.graph.len() < first_positions);
            }
        }
        Ok(builder.graph)
    }
}

impl GraphBuilder<'_> {
    fn add_node(&mut self, Expansion { mover, view, mut moves }: Expansion, keeps_all_moves: bool) {
        if let Some(view) = view {
            let node = Node(self.graph.len() as u32);
            self.graph.views.entry(view).or_default().push(node);
        } else if let Some(win) = moves.iter().position(|it| !keeps_all_moves && it.wins_at_once(mover)) {
            // Nothing is better, and what else could be done may have no end, as in rolling on past the goal.
            moves = vec![moves.swap_remove(win)];
        }
        for ExpandedMove { branches, .. } in moves {
            for branch in branches {
                let target = self.node_of(branch.successor);
                self.graph.targets.push(target);
                self.graph.probabilities.push(branch.probability);
            }
            self.graph.first_branches.push(self.graph.targets.len() as u32);
        }
        self.graph.end_node(mover);
    }

    fn node_of(&mut self, successor: Successor) -> Node {
        let position = match successor {
            Successor::Finished(finish) => return Node::of(finish),
            Successor::Open(position) => position,
        };
        *self.graph.nodes.entry(position.key).or_insert_with(|| {
            let node = Node(self.node_count);
            self.node_count += 1;
            let known = (self.listing.known)(position.key);
            self.graph.leaves.extend(known.map(|value| (node, value)));
            self.frontier_bytes += if known.is_none() { position.bytes.len() } else { 0 };
            self.frontier.push_back(known.is_none().then_some(position));
            node
        })
    }
}
