//! The value of every position of a graph, a component at a time. A game that never ends is worth 0, as a draw is.
//!
//! Value iteration alone can settle on a wrong answer where a side can wait for ever. So it only gives a start to
//! policy iteration (Hoffman and Karp, 1966). A slight discount makes waiting count, and makes the winner hurry.

use lab_engine::Side;

use super::components::Components;
use super::graph::{Graph, Node};

/// What a decision takes off a value, in a position that can come again.
const DISCOUNT: f64 = 1.0 - 1e-8;
/// A move must be this much better to count as better.
pub(super) const SLIGHT: f64 = 1e-13;
const SETTLED: f64 = 1e-15;
const STARTING_SWEEPS: usize = 1000;
/// Rounding must not keep it going for ever.
const MOST_SWEEPS: usize = 1_000_000;
const MOST_IMPROVEMENTS: usize = 1000;

pub(super) struct Policy<'a> {
    graph: &'a Graph,
    components: Components,
    /// By node: the first side's chance of winning, less the second's.
    pub values: Vec<f64>,
    /// By node, among all the graph's moves.
    chosen: Vec<u32>,
}

#[inline]
pub(super) fn value_of_move(graph: &Graph, values: &[f64], of_move: usize) -> f64 {
    graph.branches(of_move).map(|(target, probability)| probability * values[target.index()]).sum()
}

impl<'a> Policy<'a> {
    pub fn best(graph: &'a Graph) -> Self {
        let components = Components::of(graph);
        let mut solver = ComponentSolver {
            graph,
            values: vec![0.0; graph.len()],
            chosen: (0..graph.len() as u32).map(|node| graph.moves(Node(node)).start as u32).collect(),
            can_end: vec![true; graph.len()],
        };
        graph.leaves.iter().for_each(|&(leaf, value)| solver.values[leaf.index()] = value);
        components.iter().for_each(|component| solver.solve(component));
        Self { graph, components, values: solver.values, chosen: solver.chosen }
    }

    /// The chance that a game from the root comes to this leaf.
    pub fn chance_of(&self, leaf: Node) -> f64 {
        let graph = self.graph;
        let mut solver = ComponentSolver {
            graph,
            values: vec![0.0; graph.len()],
            chosen: self.chosen.clone(),
            can_end: vec![true; graph.len()],
        };
        solver.values[leaf.index()] = 1.0;
        for component in self.components.iter().filter(|component| !graph.moves(component[0]).is_empty()) {
            solver.evaluate(component, 1.0);
        }
        solver.values[Node::ROOT.index()]
    }
}

struct ComponentSolver<'a> {
    graph: &'a Graph,
    values: Vec<f64>,
    chosen: Vec<u32>,
    /// Whether the chosen moves can lead out of the present component. It is true of every node outside it.
    can_end: Vec<bool>,
}

impl ComponentSolver<'_> {
    fn solve(&mut self, component: &[Node]) {
        if let [node] = *component
            && !self.graph.successors(node).contains(&node)
        {
            if !self.graph.moves(node).is_empty() {
                self.improve(node);
                self.values[node.index()] = self.value_of_chosen(node);
            }
            return;
        }
        for _ in 0..STARTING_SWEEPS {
            let mut change: f64 = 0.0;
            for &node in component {
                self.improve(node);
                change = change.max(self.update(node, DISCOUNT));
            }
            if change < SLIGHT {
                break;
            }
        }
        // The second side finds its best reply to each policy of the first's.
        for _ in 0..MOST_IMPROVEMENTS {
            self.evaluate(component, DISCOUNT);
            if !self.improve_all(component, Side::Second) && !self.improve_all(component, Side::First) {
                break;
            }
        }
    }

    #[inline]
    fn value_of_chosen(&self, node: Node) -> f64 {
        value_of_move(self.graph, &self.values, self.chosen[node.index()] as usize)
    }

    /// Gives by how much the node's value has changed.
    #[inline]
    fn update(&mut self, node: Node, discount: f64) -> f64 {
        let value = discount * self.value_of_chosen(node);
        (std::mem::replace(&mut self.values[node.index()], value) - value).abs()
    }

    /// Chooses the node's best move, and says whether that is another.
    #[inline]
    fn improve(&mut self, node: Node) -> bool {
        let sign = self.graph.movers[node.index()].sign();
        let before = self.chosen[node.index()];
        let mut to_beat = sign * self.value_of_chosen(node) + SLIGHT;
        for candidate in self.graph.moves(node).filter(|&candidate| candidate != before as usize) {
            let value = sign * value_of_move(self.graph, &self.values, candidate);
            if value > to_beat {
                (self.chosen[node.index()], to_beat) = (candidate as u32, value);
            }
        }
        self.chosen[node.index()] != before
    }

    fn improve_all(&mut self, component: &[Node], side: Side) -> bool {
        let own = component.iter().filter(|node| self.graph.movers[node.index()] == side);
        own.fold(false, |has_changed, &node| self.improve(node) | has_changed)
    }

    /// The values under the chosen moves, by Gauss-Seidel iteration.
    fn evaluate(&mut self, component: &[Node], discount: f64) {
        component.iter().for_each(|node| self.can_end[node.index()] = false);
        let mut endless = component.to_vec();
        let mut ending = Vec::with_capacity(component.len());
        loop {
            let known = ending.len();
            endless.retain(|&node| {
                let mut branches = self.graph.branches(self.chosen[node.index()] as usize);
                self.can_end[node.index()] = branches.any(|(target, _)| self.can_end[target.index()]);
                ending.extend(self.can_end[node.index()].then_some(node));
                !self.can_end[node.index()]
            });
            if ending.len() == known || endless.is_empty() {
                break;
            }
        }
        for node in endless {
            (self.values[node.index()], self.can_end[node.index()]) = (0.0, true);
        }
        for _ in 0..MOST_SWEEPS {
            if ending.iter().fold(0.0, |change, &node| self.update(node, discount).max(change)) < SETTLED {
                break;
            }
        }
    }
}
