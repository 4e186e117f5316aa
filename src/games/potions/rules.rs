//! The rulebook.

use arrayvec::ArrayVec;
use lab_engine::{CardId, Host, Seat};

use super::config::Potions;
use super::state::{Known, Move, Page, State, Urgency, Witch};

impl Potions {
    pub(super) fn set_up(&self, host: &mut impl Host) -> State {
        let witch = Witch {
            stock: self.starting_stock,
            score: 0,
            brewed: 0,
            book: ArrayVec::new(),
            exhausted: 0,
            disqualified: false,
        };
        let mut state = State {
            witches: [witch.clone(), witch],
            tome: ArrayVec::new(),
            orders: ArrayVec::new(),
            urgency: self.urgency,
            tome_deck: self.decks.tome,
            order_deck: self.decks.order_pile,
            next_id: self.decks.first_own_id(),
            turns: 0,
            pending: None,
            over: false,
        };
        (0..2).for_each(|player| self.decks.basic().for_each(|spell| add_to_book(&mut state, player, spell)));
        (0..2).for_each(|player| self.handed[player].iter().for_each(|&spell| add_to_book(&mut state, player, spell)));
        self.refill_tome(&mut state, host);
        self.refill_orders(&mut state, host);
        self.announce(&state, host);
        state
    }

    /// Every move that does something, which leaves out only [`Move::Wait`]. Brews come first.
    #[inline(always)]
    pub(super) fn each_action(&self, state: &State, player: usize, mut offer: impl FnMut(Move)) {
        let me = &state.witches[player];
        for &order in &state.orders {
            if me.stock.after(self.decks.orders[order.index()].change).is_some() {
                offer(Move::Brew(order));
            }
        }
        for (slot, known) in me.book.iter().enumerate().filter(|(slot, _)| me.is_ready(*slot)) {
            let (spell, mut stock) = (&self.decks.spells[known.spell.index()], me.stock);
            for times in 1..=if spell.repeatable { u8::MAX - 1 } else { 1 } {
                let Some(next) = stock.after(spell.change) else { break };
                stock = next;
                offer(Move::Cast { slot: slot as u8, times });
            }
        }
        state.tome.iter().take(me.stock.tier(0) as usize + 1).for_each(|page| offer(Move::Learn(page.spell)));
        if me.exhausted != 0 {
            offer(Move::Rest);
        }
    }

    /// Carries out both players' moves, each against the table as it stood, and ends the turn.
    pub(super) fn resolve(&self, state: &mut State, moves: [Move; 2], host: &mut impl Host) {
        let (mut learnt, mut brewed) = (ArrayVec::<usize, 2>::new(), ArrayVec::<usize, 2>::new());
        for (player, chosen) in moves.into_iter().enumerate() {
            match chosen {
                Move::Cast { slot, times } => {
                    let me = &mut state.witches[player];
                    let change = self.decks.spells[me.book[usize::from(slot)].spell.index()].change;
                    me.stock = (0..times).fold(me.stock, |stock, _| stock + change);
                    me.exhausted |= 1 << slot;
                }
                Move::Learn(spell) => {
                    host.credit(Seat::new(player), || &self.decks.spells[spell.index()].name);
                    let position = state.page_of(spell);
                    let me = &mut state.witches[player];
                    me.stock = me.stock.after_learning(position, state.tome[position].pile).unwrap_or(me.stock);
                    add_to_book(state, player, spell);
                    learnt.push(position);
                }
                Move::Brew(card) => {
                    let (order, position) = (&self.decks.orders[card.index()], state.place_of(card));
                    let points = order.price + state.bonus(position).points;
                    let me = &mut state.witches[player];
                    (me.stock, me.score, me.brewed) = (me.stock + order.change, me.score + points, me.brewed + 1);
                    brewed.push(position);
                }
                Move::Rest => state.witches[player].exhausted = 0,
                Move::Wait => {}
                Move::Disqualified => (state.witches[player].disqualified, state.witches[player].score) = (true, -1),
            }
        }
        if !learnt.is_empty() {
            self.turn_pages(state, &learnt, host);
        }
        if !brewed.is_empty() {
            self.replace_orders(state, &brewed, host);
        }
        state.turns += 1;
        let ends = |witch: &Witch| witch.disqualified || witch.brewed >= self.potions_to_end;
        state.over = state.turns >= self.max_turns || state.witches.iter().any(ends);
        self.announce(state, host);
    }

    /// Learnt spells leave, new ones join, and then the read-ahead tax lands.
    fn turn_pages(&self, state: &mut State, learnt: &[usize], host: &mut impl Host) {
        remove(&mut state.tome, learnt);
        self.refill_tome(state, host);
        for &position in learnt {
            state.tome.iter_mut().take(position).for_each(|page| page.pile += 1);
        }
    }

    fn replace_orders(&self, state: &mut State, brewed: &[usize], host: &mut impl Host) {
        for &position in brewed {
            if let Some(bonus) = state.urgency.get_mut(position) {
                bonus.uses = (bonus.uses - 1).max(0);
            }
        }
        remove(&mut state.orders, brewed);
        self.refill_orders(state, host);
        if state.urgency[0].uses == 0 {
            state.urgency = [state.urgency[1], Urgency::default()];
        }
    }

    fn refill_tome(&self, state: &mut State, host: &mut impl Host) {
        while state.tome.len() < self.tome_size
            && let Some(spell) = state.tome_deck.draw("tome", host)
        {
            state.tome.push(Page { spell, pile: 0 });
        }
    }

    fn refill_orders(&self, state: &mut State, host: &mut impl Host) {
        while state.orders.len() < self.order_slots
            && let Some(order) = state.order_deck.draw("orders", host)
        {
            state.orders.push(order);
        }
    }

    /// What a player would end on if the game stopped now.
    #[inline(always)]
    pub(super) fn final_score(&self, witch: &Witch) -> i32 {
        witch.score + if witch.disqualified { 0 } else { self.ingredient_points * witch.stock.refined() }
    }

    fn announce(&self, state: &State, host: &mut impl Host) {
        if !state.over {
            host.narrate(|| self.turn_words(state));
        }
    }
}

fn add_to_book(state: &mut State, player: usize, spell: CardId) {
    state.witches[player].book.push(Known { spell, id: state.next_id });
    state.next_id += 1;
}

/// Takes these positions out of a row, which closes up.
fn remove<T, const N: usize>(row: &mut ArrayVec<T, N>, positions: &[usize]) {
    let mut all = 0..;
    row.retain(|_| all.next().is_some_and(|position| !positions.contains(&position)));
}
