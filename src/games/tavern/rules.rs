//! The rulebook. Each step does what needs no decision, then either asks the acting player or is done.

use super::board::{Area, Space};
use super::cards::Cards;
use super::pantry::{Ingredient, Pantry};
use super::state::{Action, Actions, Decision, MAX_MARKETING_HELD, Move, Occasion, State};
use super::{BONUSES, Tavern};
use crate::engine::{CardId, Host, Seat};

const PICKS_A_ROUND: u8 = 4;
const MARKETING_BONUS: u16 = 1;
const INGREDIENT_BONUS: u16 = 2;
const TILE_BONUS: u16 = 4;

/// The decision that a step stopped at, or `None` when the acting player's part is done.
type Pending = Option<Decision>;

impl Tavern {
    #[inline(always)]
    pub(super) fn set_up(&self, host: &mut impl Host) -> State {
        let mut state = State::new(self);
        self.refill(&mut state, host);
        for space in state.building_sites() {
            let Some(tile) = state.tiles.draw("tiles", host) else { break };
            host.narrate(|| format!("tile {} is laid on {space}", self.decks.tiles.name(tile)));
            self.lay(&mut state, tile, space);
        }
        state.decision = self.take_bonuses(&mut state, host);
        state
    }

    pub(super) fn list_moves(&self, state: &State, moves: &mut Vec<Move>) {
        let me = &state.me;
        match state.decision {
            Decision::Pick => {
                moves.extend(Action::ALL.into_iter().filter(|&action| !state.taken.contains(action)).map(Move::Pick));
            }
            Decision::Serve => {
                let servable = state.display.slots().filter(|&slot| me.hand.covers(state.display.order(slot)));
                moves.extend(servable.map(Move::Serve).chain([Move::Pass]));
            }
            Decision::Walk => moves.extend(self.tiles_in_reach(state).chain([Space::START]).map(Move::Walk)),
            Decision::Lay => moves.extend(state.building_sites().map(Move::Lay)),
            Decision::Gain => moves.extend(Ingredient::all().map(Move::Gain)),
            Decision::Play => {
                let affordable = (0..me.held).filter(|&position| self.can_pay_for(state, position));
                moves.extend(affordable.map(Move::Play).chain([Move::Keep]));
            }
            Decision::Pay => moves.extend(me.hand.kinds().map(Move::Pay)),
            Decision::Discard => moves.extend(me.hand.kinds().map(Move::Discard)),
            Decision::Over => {}
        }
    }

    #[inline(always)]
    pub(super) fn play(&self, state: &mut State, chosen: Move, host: &mut impl Host) {
        let pending = match chosen {
            Move::Pick(action) => {
                state.action = action;
                state.taken.add(action);
                state.picks[action as usize] += 1;
                state.again = matches!(action, Action::Research | Action::Develop);
                self.perform(state, host)
            }
            Move::Serve(slot) => {
                let (order, points) = (state.display.order(slot), state.display.points(slot));
                host.credit(state.actor, || self.decks.customers.name(state.display.card(slot)));
                state.display.remove(slot);
                state.me.hand -= order;
                state.me.score += points + i32::from(state.is_picker());
                self.upkeep(state)
            }
            Move::Pass => self.upkeep(state),
            Move::Walk(space) => {
                state.pawns = (state.pawns - Area::of(state.me.pawn)) | Area::of(space);
                state.me.pawn = space;
                self.upkeep(state)
            }
            Move::Lay(space) => {
                self.lay(state, state.in_hand, space);
                state.me.score += self.tile_points;
                match state.occasion {
                    Occasion::Bonus => Some(self.next_bonus(state, host)),
                    _ if std::mem::take(&mut state.again) => self.develop(state, host),
                    _ => self.upkeep(state),
                }
            }
            Move::Gain(kind) => {
                state.me.hand += Pantry::one(kind);
                state.choices -= 1;
                match state.occasion {
                    _ if state.choices > 0 => Some(Decision::Gain),
                    Occasion::Upkeep => self.discard(state),
                    Occasion::Action => self.upkeep(state),
                    Occasion::Bonus => self.tile_bonus(state, host).or_else(|| Some(self.next_bonus(state, host))),
                }
            }
            Move::Play(position) => {
                let me = &mut state.me;
                let position = usize::from(position) % MAX_MARKETING_HELD;
                let card = me.marketing[position];
                me.marketing[0] = me.marketing[1 - position];
                me.held -= 1;
                state.in_hand = card;
                host.credit(state.actor, || self.decks.marketing.name(card));
                state.debt = self.decks.marketing[card].cost;
                self.pay(state, host)
            }
            Move::Keep => self.discard(state),
            Move::Pay(kind) => {
                state.me.hand -= Pantry::one(kind);
                state.debt -= 1;
                self.pay(state, host)
            }
            Move::Discard(kind) => {
                state.me.hand -= Pantry::one(kind);
                self.discard(state)
            }
        };
        state.decision = match pending {
            Some(decision) => decision,
            None => match self.after_upkeep(state, host) {
                Some(decision) => decision,
                None => self.skip_to_decision(state, host),
            },
        };
    }

    /// Passes over players whose parts need no decision. It is rare, and inlining this loop would make
    /// every other move pay for setting it up.
    #[inline(never)]
    fn skip_to_decision(&self, state: &mut State, host: &mut impl Host) -> Decision {
        loop {
            if let Some(decision) = self.after_upkeep(state, host) {
                return decision;
            }
        }
    }

    /// The face-up tiles that the acting player may move to or stay on.
    #[inline(always)]
    pub(super) fn tiles_in_reach(&self, state: &State) -> Area {
        let (here, steps) = (state.me.pawn, self.move_range + u8::from(state.is_picker()));
        let mut reach = if steps == 0 { Area::of(here) } else { Area::around(here) & state.laid };
        for _ in 1..steps {
            reach = reach.grown() & state.laid;
        }
        (reach & state.face_up) - (state.pawns - Area::of(here))
    }

    #[inline(always)]
    pub(super) fn can_pay_for(&self, state: &State, position: u8) -> bool {
        let card = state.me.marketing[usize::from(position)];
        i16::from(self.decks.marketing[card].cost) <= state.me.hand.size()
    }

    fn has_bonus(&self, seat: Seat, bonus: u16) -> bool {
        self.bonus >> (BONUSES.len() * seat.index()) & bonus != 0
    }

    /// The bonuses of the acting seat and those after it, then the first round.
    fn take_bonuses(&self, state: &mut State, host: &mut impl Host) -> Decision {
        if self.has_bonus(state.actor, MARKETING_BONUS) {
            self.research(state, host);
        }
        if self.has_bonus(state.actor, INGREDIENT_BONUS) {
            state.choices = 1;
            return Decision::Gain;
        }
        self.tile_bonus(state, host).unwrap_or_else(|| self.next_bonus(state, host))
    }

    fn tile_bonus(&self, state: &mut State, host: &mut impl Host) -> Pending {
        if self.has_bonus(state.actor, TILE_BONUS) { draw_tile(state, host) } else { None }
    }

    fn next_bonus(&self, state: &mut State, host: &mut impl Host) -> Decision {
        state.pass_to(state.actor.next(self.players));
        if state.actor == Seat::FIRST { self.begin_round(state, host) } else { self.take_bonuses(state, host) }
    }

    #[inline(always)]
    fn begin_round(&self, state: &mut State, host: &mut impl Host) -> Decision {
        state.round += 1;
        host.narrate(|| self.round_words(state));
        state.taken = Actions::default();
        state.picks_left = PICKS_A_ROUND;
        state.picker = state.start_player;
        state.pass_to(state.picker);
        state.occasion = Occasion::Action;
        Decision::Pick
    }

    /// The acting player's part in the picked action.
    #[inline(always)]
    fn perform(&self, state: &mut State, host: &mut impl Host) -> Pending {
        match state.action {
            Action::Cook => Some(Decision::Serve),
            Action::Harvest => self.harvest(state, host),
            Action::Move => Some(Decision::Walk),
            Action::Research => {
                self.research(state, host);
                self.upkeep(state)
            }
            Action::Develop => self.develop(state, host),
        }
    }

    #[inline(always)]
    fn harvest(&self, state: &mut State, host: &mut impl Host) -> Pending {
        if state.on_face_up_tile() {
            let space = state.me.pawn;
            let tile = &self.decks.tiles[state.tiles_at[space.index()]];
            host.narrate(|| format!("{} harvests {} on {space}", state.actor, tile.produce));
            state.face_up = state.face_up - Area::of(space);
            state.me.hand += tile.produce;
            state.choices = state.is_picker().into();
            if tile.special {
                self.draw_special(state, host);
            }
            if state.choices > 0 {
                state.occasion = Occasion::Action;
                return Some(Decision::Gain);
            }
        }
        self.upkeep(state)
    }

    #[inline(always)]
    fn research(&self, state: &mut State, host: &mut impl Host) {
        let held = usize::from(state.me.held);
        if held >= MAX_MARKETING_HELD {
            return;
        }
        if state.marketing.is_empty() {
            state.marketing = std::mem::replace(&mut state.played_marketing, Cards::EMPTY);
        }
        if let Some(card) = state.marketing.draw("marketing", host) {
            host.narrate(|| format!("{} draws the marketing card {}", state.actor, self.decks.marketing.name(card)));
            state.me.marketing[held] = card;
            state.me.held += 1;
        }
    }

    #[inline(always)]
    fn develop(&self, state: &mut State, host: &mut impl Host) -> Pending {
        draw_tile(state, host).or_else(|| {
            state.again = false;
            self.upkeep(state)
        })
    }

    #[inline(always)]
    fn lay(&self, state: &mut State, tile: CardId, space: Space) {
        state.tiles_at[space.index()] = tile;
        state.offers.lay(space, self.decks.tiles[tile].offer);
        state.laid = state.laid | Area::of(space);
        state.face_up = state.face_up | Area::of(space);
    }

    #[inline(always)]
    fn draw_special(&self, state: &mut State, host: &mut impl Host) {
        if state.specials.is_empty() {
            state.specials = self.decks.specials.pile;
        }
        if let Some(card) = state.specials.draw("specials", host) {
            host.narrate(|| format!("{} draws the special ingredient {}", state.actor, self.decks.specials.name(card)));
            let special = &self.decks.specials[card];
            state.me.hand += special.gives;
            state.choices += special.choices;
        }
    }

    /// The player may play a marketing card, and then discards.
    #[inline(always)]
    fn upkeep(&self, state: &State) -> Pending {
        if state.me.held > 0 { Some(Decision::Play) } else { self.discard(state) }
    }

    /// The rest of a marketing card's cost, and then its effect.
    #[inline(always)]
    fn pay(&self, state: &mut State, host: &mut impl Host) -> Pending {
        if state.debt > 0 {
            return Some(Decision::Pay);
        }
        let card = &self.decks.marketing[state.in_hand];
        state.played_marketing.add(state.in_hand);
        state.me.score += card.points;
        state.choices = card.choices;
        if card.special {
            self.draw_special(state, host);
        }
        if state.choices > 0 {
            state.occasion = Occasion::Upkeep;
            return Some(Decision::Gain);
        }
        self.discard(state)
    }

    #[inline(always)]
    fn discard(&self, state: &State) -> Pending {
        (state.me.hand.size() > self.hand_limit).then_some(Decision::Discard)
    }

    /// The picker's second research, the next player's part, or the next pick.
    #[inline(always)]
    fn after_upkeep(&self, state: &mut State, host: &mut impl Host) -> Pending {
        if state.again {
            state.again = false;
        } else {
            let next = state.actor.next(self.players);
            if next == state.picker {
                return Some(self.end_action(state, host));
            }
            state.pass_to(next);
        }
        self.perform(state, host)
    }

    #[inline(always)]
    fn end_action(&self, state: &mut State, host: &mut impl Host) -> Decision {
        self.refill(state, host);
        state.picks_left -= 1;
        if state.picks_left > 0 {
            state.picker = state.picker.next(self.players);
            state.pass_to(state.picker);
            return Decision::Pick;
        }
        state.face_up = state.face_up | (state.laid - state.pawns - Area::of(Space::START));
        if !state.display.is_full() || state.round == self.max_rounds {
            return Decision::Over;
        }
        if self.rotate_start {
            state.start_player = state.start_player.next(self.players);
        }
        self.begin_round(state, host)
    }

    #[inline(always)]
    fn refill(&self, state: &mut State, host: &mut impl Host) {
        while !state.display.is_full() {
            let Some(card) = state.customers.draw("customers", host) else { return };
            host.narrate(|| format!("customer {} arrives", self.customer_words(card)));
            state.display.lay(card, &self.decks.customers[card]);
        }
    }
}

/// Draws a tile for the acting player to lay, if there is one and room for it.
#[inline(always)]
fn draw_tile(state: &mut State, host: &mut impl Host) -> Pending {
    if state.building_sites() == Area::EMPTY {
        return None;
    }
    state.in_hand = state.tiles.draw("tiles", host)?;
    Some(Decision::Lay)
}
