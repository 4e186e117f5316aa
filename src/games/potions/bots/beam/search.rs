//! The beam search itself.

use super::outlook::{NEVER, Outlook, Rival};
use crate::potions::state::{MAX_ROW, Move};
use crate::potions::stock::Stock;

/// Later than this, the tome will have changed too much to plan on.
const LAST_LEARNING_TURN: usize = 3;
/// The worth of a ready spell, which only breaks ties.
const READY: f32 = 0.02;

#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub width: usize,
    pub depth: usize,
    pub nodes: usize,
}

/// The end of one line of play.
#[derive(Clone, Copy)]
struct Node {
    stock: Stock,
    ready: u64,
    /// For each order position, a byte with the turn on which it was brewed, or 0.
    brewed_on: u64,
    /// What has been gained on the way, discounted.
    gained: f32,
    /// That, and what is still held.
    value: f32,
    score: i32,
    first: Move,
    /// Tome positions and order positions, a bit each.
    learnt: u8,
    brewed: u8,
}

impl Node {
    #[inline(always)]
    fn position(&self) -> (u64, u64) {
        (self.stock.bits() | u64::from(self.learnt) << 48 | u64::from(self.brewed) << 56, self.ready)
    }
}

pub(super) struct Found {
    pub first: Move,
    /// What the other player should expect of this one.
    pub as_rival: Rival,
    pub nodes: usize,
}

pub(super) struct Search {
    merge: bool,
    beam: Vec<Node>,
    next: Vec<Node>,
    /// By the hash of a position, its place in `next`. An entry may be stale, so it is checked.
    places: Vec<u32>,
}

/// One turn of a search.
struct Layer<'a> {
    outlook: &'a Outlook<'a>,
    turn: usize,
    discount: f32,
    /// Order positions that the rival is expected to have taken by now.
    gone: u8,
    next: &'a mut Vec<Node>,
    places: Option<&'a mut [u32]>,
    best_ending: &'a mut Option<Node>,
    found: &'a mut Found,
    reach: i32,
}

impl Search {
    pub fn new(merge: bool) -> Self {
        Self { merge, beam: Vec::new(), next: Vec::new(), places: Vec::new() }
    }

    /// With `learning`, the first move is to learn.
    pub fn run(&mut self, outlook: &Outlook<'_>, budget: Budget, learning: bool) -> Found {
        let Outlook { stock, ready, score, .. } = *outlook;
        let root = Node {
            stock,
            ready,
            score,
            brewed_on: 0,
            gained: 0.0,
            value: 0.0,
            first: Move::Wait,
            learnt: 0,
            brewed: 0,
        };
        self.beam.clear();
        self.beam.push(root);
        // Stale entries from another search would make a choice depend on earlier games.
        self.places.clear();
        self.places.resize((budget.width * 32).next_power_of_two(), 0);
        let reach = vec![score + outlook.game.ingredient_points * stock.refined()];
        let mut found =
            Found { first: Move::Wait, as_rival: Rival { takes: [NEVER; MAX_ROW], reach, ends: NEVER }, nodes: 0 };
        let (mut best_ending, mut discount) = (None, 1.0);
        for turn in 1..=budget.depth {
            discount *= outlook.weights.discount;
            self.next.clear();
            let mut layer = Layer {
                outlook,
                turn,
                discount,
                gone: (0..MAX_ROW).fold(0, |gone, at| gone | u8::from(outlook.rival.takes[at] < turn) << at),
                next: &mut self.next,
                places: self.merge.then_some(&mut self.places),
                best_ending: &mut best_ending,
                reach: found.as_rival.reach_after(turn),
                found: &mut found,
            };
            self.beam.iter().for_each(|node| layer.expand(node, learning && turn == 1));
            let reach = layer.reach;
            found.as_rival.reach.push(reach);
            if self.next.len() > budget.width {
                self.next.select_nth_unstable_by(budget.width, |a, b| b.value.total_cmp(&a.value));
                self.next.truncate(budget.width);
            }
            std::mem::swap(&mut self.beam, &mut self.next);
            if self.beam.is_empty() || found.nodes >= budget.nodes {
                break;
            }
        }
        let best =
            self.beam.iter().copied().chain(best_ending).max_by(|a, b| a.value.total_cmp(&b.value)).unwrap_or(root);
        found.first = best.first;
        found.as_rival.takes = best.brewed_on.to_le_bytes().map(|turn| if turn == 0 { NEVER } else { turn.into() });
        found
    }
}

impl Layer<'_> {
    #[inline(always)]
    fn expand(&mut self, node: &Node, only_learning: bool) {
        let outlook = self.outlook;
        if self.turn <= LAST_LEARNING_TURN {
            self.learn(node);
        }
        if only_learning {
            return;
        }
        let before = self.found.nodes;
        self.brew(node);
        let mut ready = node.ready;
        while ready != 0 {
            let slot = ready.trailing_zeros();
            ready &= ready - 1;
            let (spell, mut child, mut times) = (outlook.spells[slot as usize % 64], *node, 0);
            child.ready ^= 1 << slot;
            while let Some(stock) = child.stock.after(spell.change) {
                (child.stock, times) = (stock, times + 1);
                self.offer(child, Move::Cast { slot: slot as u8, times });
                if !spell.repeatable {
                    break;
                }
            }
        }
        let known = ((1 << outlook.book_len) - 1) | u64::from(node.learnt) << outlook.book_len;
        if node.ready != known {
            self.offer(Node { ready: known, ..*node }, Move::Rest);
        } else if self.found.nodes == before {
            self.offer(*node, Move::Wait);
        }
    }

    fn learn(&mut self, node: &Node) {
        let outlook = self.outlook;
        let unlearnt = outlook.tome.iter().enumerate().filter(|(at, _)| node.learnt >> at & 1 == 0);
        for (position, (at, page)) in unlearnt.enumerate() {
            let Some(stock) = node.stock.after_learning(position, page.pile) else { break };
            // Only the spell learnt now is sure to be there still.
            let gained = node.gained + self.discount * page.worth * if self.turn == 1 { 1.0 } else { 0.5 };
            let (ready, learnt) = (node.ready | 1 << (outlook.book_len + at), node.learnt | 1 << at);
            self.offer(Node { stock, ready, learnt, gained, ..*node }, Move::Learn(page.card));
        }
    }

    #[inline(always)]
    fn brew(&mut self, node: &Node) {
        let outlook = self.outlook;
        for (at, &card) in outlook.state.orders.iter().enumerate() {
            let order = &outlook.game.decks.orders[card.index()];
            let Some(stock) = node.stock.after(order.change).filter(|_| node.brewed >> at & 1 == 0) else { continue };
            let taken = node.brewed | self.gone;
            let bonus = outlook.state.bonus((!taken & ((1 << at) - 1)).count_ones() as usize);
            let points = order.price + if bonus.uses > taken.count_ones() as i32 / 2 { bonus.points } else { 0 };
            let chance = match outlook.rival.takes[at] {
                turn if turn >= self.turn => 1.0,
                1 => 0.0,
                _ => outlook.weights.contested,
            };
            let child = Node {
                stock,
                gained: node.gained + self.discount * chance * (points as f32 + outlook.weights.potion),
                score: node.score + (chance * points as f32) as i32,
                brewed: node.brewed | 1 << at,
                brewed_on: node.brewed_on | (self.turn as u64) << (8 * at),
                ..*node
            };
            self.offer(child, Move::Brew(card));
        }
    }

    #[inline(always)]
    fn offer(&mut self, mut child: Node, chosen: Move) {
        let outlook = self.outlook;
        self.found.nodes += 1;
        if self.turn == 1 {
            child.first = chosen;
        }
        let ending_on = child.score + outlook.game.ingredient_points * child.stock.refined();
        self.reach = self.reach.max(ending_on);
        let finishes = child.brewed.count_ones() >= outlook.potions_left;
        if finishes || self.turn >= outlook.horizon {
            return self.end(child, ending_on, finishes);
        }
        child.value =
            child.gained + self.discount * outlook.stock_worth(child.stock) + READY * child.ready.count_ones() as f32;
        if let Some(places) = &mut self.places {
            let (low, high) = child.position();
            let hash = (low ^ high.wrapping_mul(0xff51_afd7_ed55_8ccd)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
            let place = &mut places[hash as usize & (places.len() - 1)];
            if let Some(twin) = self.next.get_mut(*place as usize).filter(|twin| twin.position() == (low, high)) {
                if child.value > twin.value {
                    *twin = child;
                }
                return;
            }
            *place = self.next.len() as u32;
        }
        self.next.push(child);
    }

    /// A line that ends the game is judged by its margin, trusted less the further off it is.
    #[inline(never)]
    fn end(&mut self, mut child: Node, ending_on: i32, finishes: bool) {
        let outlook = self.outlook;
        if finishes {
            self.found.as_rival.ends = self.found.as_rival.ends.min(self.turn);
        }
        let margin = (ending_on - outlook.rival.reach_after(self.turn)) as f32;
        let certainty = margin / (margin.abs() + 0.05 + 0.7 * (self.turn - 1) as f32);
        let held = (ending_on - child.score) as f32;
        child.value = child.gained + self.discount * (held + outlook.weights.ending * certainty);
        if self.turn == 1 && finishes && margin > 0.0 {
            child.value += 10.0 * outlook.weights.ending;
        }
        if self.best_ending.is_none_or(|best| child.value > best.value) {
            *self.best_ending = Some(child);
        }
    }
}
