//! The strongly connected components of a graph: the sets of positions that can each lead to all the others.

use super::graph::{Graph, Node};

const UNSEEN: u32 = 0;
const DONE: u32 = u32::MAX;

/// Each comes after all those that it can lead to.
#[derive(Default)]
pub(super) struct Components {
    nodes: Vec<Node>,
    ends: Vec<u32>,
}

struct Visit {
    node: Node,
    /// When it was first seen.
    order: u32,
    successors_done: u32,
}

impl Components {
    /// Tarjan's algorithm (1972), with a stack of its own, since a game can be millions of positions deep.
    pub fn of(graph: &Graph) -> Self {
        let mut components = Self::default();
        // For each node, the earliest that it is known to reach.
        let mut low = vec![UNSEEN; graph.len()];
        let mut open = vec![Node::ROOT];
        let mut visits = vec![Visit { node: Node::ROOT, order: 1, successors_done: 0 }];
        let mut seen = 1;
        low[Node::ROOT.index()] = seen;
        while let Some(visit) = visits.last_mut() {
            let node = visit.node;
            if let Some(&next) = graph.successors(node).get(visit.successors_done as usize) {
                if low[next.index()] == UNSEEN {
                    seen += 1;
                    low[next.index()] = seen;
                    open.push(next);
                    visits.push(Visit { node: next, order: seen, successors_done: 0 });
                } else {
                    low[node.index()] = low[node.index()].min(low[next.index()]);
                    visit.successors_done += 1;
                }
                continue;
            }
            if low[node.index()] == visit.order {
                while let Some(member) = open.pop() {
                    low[member.index()] = DONE;
                    components.nodes.push(member);
                    if member == node {
                        break;
                    }
                }
                components.ends.push(components.nodes.len() as u32);
            }
            visits.pop();
        }
        components
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Node]> {
        let starts = std::iter::once(0).chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.nodes[start as usize..end as usize])
    }
}
