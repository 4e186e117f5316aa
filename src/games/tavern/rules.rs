//! The rulebook, in the order of play.
//!
//! It asks for each decision as it comes. When there is no answer yet, every step returns `None`, and the
//! next call finds its way back by the state's [`Step`].

use lab_engine::{CardId, Choose, Host, Seat};
use lab_text::language::tr;

use super::board::{Area, Space};
use super::cards::Cards;
use super::config::{BONUSES, Tavern};
use super::pantry::Pantry;
use super::state::{Action, Actions, Decision, MAX_MARKETING_HELD, Move, State, Step};

const PICKS_A_ROUND: u8 = 4;
const MARKETING_BONUS: u16 = 1;
const INGREDIENT_BONUS: u16 = 2;
const TILE_BONUS: u16 = 4;

/// A game in progress.
pub(super) struct Table<'a, H, C> {
    pub rules: &'a Tavern,
    pub state: &'a mut State,
    pub host: &'a mut H,
    pub choose: C,
}

impl<H: Host, C: Choose<Tavern, H>> Table<'_, H, C> {
    #[inline(always)]
    pub fn set_up(&mut self) {
        self.refill();
        for space in self.state.building_sites() {
            let Some(tile) = self.state.tiles.draw("tiles", self.host) else { break };
            self.host.narrate(|| {
                tr!("tile {} is laid on {space}", "タイル「{}」を{space}に置く", self.rules.decks.tiles.words(tile))
            });
            self.lay(tile, space);
        }
    }

    #[inline(always)]
    pub fn play(&mut self) -> Option<()> {
        while self.state.round == 0 {
            self.take_bonus()?;
        }
        // A paused action is finished apart, so that the usual path has no steps to skip.
        if self.state.step != Step::Begin {
            self.everyone(self.state.action)?;
            self.end_action();
        }
        while self.state.decision != Decision::Over {
            self.pick()?;
            // Each action has a loop of its own, whose branches the processor can learn apart.
            match self.state.action {
                Action::Cook => self.everyone(Action::Cook),
                Action::Harvest => self.everyone(Action::Harvest),
                Action::Move => self.everyone(Action::Move),
                Action::Research => self.everyone(Action::Research),
                Action::Develop => self.everyone(Action::Develop),
            }?;
            self.end_action();
        }
        Some(())
    }

    #[inline(always)]
    fn ask(&mut self, decision: Decision) -> Option<Move> {
        self.state.decision = decision;
        (self.choose)(self.state, self.state.actor, self.host)
    }

    #[inline(always)]
    fn take_bonus(&mut self) -> Option<()> {
        let bonus = self.rules.bonus >> (BONUSES.len() * self.state.actor.index());
        if self.state.step == Step::Begin {
            if bonus & MARKETING_BONUS != 0 {
                self.research();
            }
            self.state.choices = (bonus & INGREDIENT_BONUS != 0).into();
            self.state.step = Step::Act;
        }
        self.gain_choices()?;
        if bonus & TILE_BONUS != 0 {
            self.develop()?;
        }
        self.state.step = Step::Begin;
        self.state.actor = self.state.actor.next(self.rules.players);
        if self.state.actor == Seat::FIRST {
            self.begin_round();
        }
        Some(())
    }

    #[inline(always)]
    fn begin_round(&mut self) {
        let state = &mut *self.state;
        state.round += 1;
        self.host.narrate(|| self.rules.round_words(state));
        state.taken = Actions::default();
        state.picks_left = PICKS_A_ROUND;
        state.picker = state.start_player;
        state.actor = state.picker;
    }

    #[inline(always)]
    fn pick(&mut self) -> Option<()> {
        let Move::Pick(action) = self.ask(Decision::Pick)? else { return None };
        let state = &mut *self.state;
        (state.action, state.step) = (action, Step::Act);
        state.taken.add(action);
        state.picks[action as usize] += 1;
        state.again = matches!(action, Action::Research | Action::Develop);
        Some(())
    }

    /// Each player's part in the action, and their upkeep.
    #[inline(always)]
    fn everyone(&mut self, action: Action) -> Option<()> {
        loop {
            if self.state.step == Step::Act {
                self.perform(action)?;
                self.state.step = Step::Play;
            }
            self.upkeep()?;
            self.state.step = Step::Act;
            if action == Action::Research && std::mem::take(&mut self.state.again) {
                continue;
            }
            let next = self.state.actor.next(self.rules.players);
            if next == self.state.picker {
                return Some(());
            }
            self.state.actor = next;
        }
    }

    #[inline(always)]
    fn perform(&mut self, action: Action) -> Option<()> {
        match action {
            Action::Cook => self.cook()?,
            Action::Harvest => self.harvest()?,
            Action::Move => self.walk()?,
            Action::Research => self.research(),
            Action::Develop => loop {
                self.develop()?;
                if !std::mem::take(&mut self.state.again) {
                    break;
                }
            },
        }
        Some(())
    }

    #[inline(always)]
    fn cook(&mut self) -> Option<()> {
        if let Move::Serve(slot) = self.ask(Decision::Serve)? {
            let state = &mut *self.state;
            self.host.credit(state.actor, || self.rules.decks.customers.name(state.display.card(slot)));
            let (order, points) = (state.display.order(slot), state.display.points(slot));
            state.me_mut().hand -= order;
            state.me_mut().score += points + i32::from(state.is_picker());
            state.display.remove(slot);
        }
        Some(())
    }

    #[inline(always)]
    fn harvest(&mut self) -> Option<()> {
        let state = &mut *self.state;
        if state.on_face_up_tile() {
            let space = state.me().pawn;
            let tile = &self.rules.decks.tiles[state.tiles_at[space.index()]];
            self.host.narrate(|| {
                tr!("{} harvests {} on {space}", "{}: {space}で{}を収穫", state.actor.words(), tile.produce)
            });
            state.face_up = state.face_up - Area::of(space);
            state.me_mut().hand += tile.produce;
            state.choices = state.is_picker().into();
            if tile.special {
                self.draw_special();
            }
        }
        self.gain_choices()
    }

    #[inline(always)]
    fn walk(&mut self) -> Option<()> {
        let Move::Walk(space) = self.ask(Decision::Walk)? else { return None };
        let state = &mut *self.state;
        state.pawns = (state.pawns - Area::of(state.me().pawn)) | Area::of(space);
        state.me_mut().pawn = space;
        Some(())
    }

    #[inline(always)]
    fn research(&mut self) {
        let state = &mut *self.state;
        let held = usize::from(state.me().held);
        if held >= MAX_MARKETING_HELD {
            return;
        }
        if state.marketing.is_empty() {
            state.marketing = std::mem::replace(&mut state.played_marketing, Cards::EMPTY);
        }
        if let Some(card) = state.marketing.draw("marketing", self.host) {
            let name = || self.rules.decks.marketing.words(card);
            self.host.narrate(|| {
                tr!(
                    "{} draws the marketing card {}",
                    "{}: マーケティングカード「{}」を引く",
                    state.actor.words(),
                    name()
                )
            });
            state.me_mut().marketing[held] = card;
            state.me_mut().held += 1;
        }
    }

    /// Draws and lays a tile, if there is one and room for it.
    #[inline(always)]
    fn develop(&mut self) -> Option<()> {
        if self.state.new_tile.is_none() && self.state.building_sites() != Area::EMPTY {
            self.state.new_tile = self.state.tiles.draw("tiles", self.host);
        }
        if let Some(tile) = self.state.new_tile {
            let Move::Lay(space) = self.ask(Decision::Lay)? else { return None };
            self.lay(tile, space);
            self.state.new_tile = None;
            self.state.me_mut().score += self.rules.tile_points;
        }
        Some(())
    }

    #[inline(always)]
    fn lay(&mut self, tile: CardId, space: Space) {
        let state = &mut *self.state;
        state.tiles_at[space.index()] = tile;
        state.offers.lay(space, self.rules.decks.tiles[tile].offer);
        state.laid = state.laid | Area::of(space);
        state.face_up = state.face_up | Area::of(space);
    }

    #[inline(always)]
    fn draw_special(&mut self) {
        let (state, specials) = (&mut *self.state, &self.rules.decks.specials);
        if state.specials.is_empty() {
            state.specials = specials.pile;
        }
        if let Some(card) = state.specials.draw("specials", self.host) {
            self.host.narrate(|| {
                tr!(
                    "{} draws the special ingredient {}",
                    "{}: 特別食材「{}」を引く",
                    state.actor.words(),
                    specials.words(card)
                )
            });
            state.me_mut().hand += specials[card].gives;
            state.choices += specials[card].choices;
        }
    }

    #[inline(always)]
    fn gain_choices(&mut self) -> Option<()> {
        while self.state.choices > 0 {
            let Move::Gain(kind) = self.ask(Decision::Gain)? else { return None };
            self.state.me_mut().hand += Pantry::one(kind);
            self.state.choices -= 1;
        }
        Some(())
    }

    /// The player may play a marketing card, and then discards.
    #[inline(always)]
    fn upkeep(&mut self) -> Option<()> {
        if self.state.step == Step::Play
            && self.state.me().held > 0
            && let Move::Play(position) = self.ask(Decision::Play)?
        {
            self.announce(position);
        }
        if self.state.step == Step::Pay {
            self.pay()?;
        }
        if self.state.step == Step::Gain {
            self.gain_choices()?;
        }
        self.state.step = Step::Discard;
        while self.state.me().hand.size() > self.rules.hand_limit {
            let Move::Discard(kind) = self.ask(Decision::Discard)? else { return None };
            self.state.me_mut().hand -= Pantry::one(kind);
        }
        Some(())
    }

    #[inline(always)]
    fn announce(&mut self, position: u8) {
        let (state, position) = (&mut *self.state, usize::from(position) % MAX_MARKETING_HELD);
        let card = state.me().marketing[position];
        self.host.credit(state.actor, || self.rules.decks.marketing.name(card));
        state.me_mut().marketing[0] = state.me().marketing[1 - position];
        state.me_mut().held -= 1;
        (state.announced, state.debt, state.step) = (card, self.rules.decks.marketing[card].cost, Step::Pay);
    }

    /// The announced card's cost, and then its effect.
    #[inline(always)]
    fn pay(&mut self) -> Option<()> {
        while self.state.debt > 0 {
            let Move::Pay(kind) = self.ask(Decision::Pay)? else { return None };
            self.state.me_mut().hand -= Pantry::one(kind);
            self.state.debt -= 1;
        }
        let state = &mut *self.state;
        let card = &self.rules.decks.marketing[state.announced];
        state.played_marketing.add(state.announced);
        state.me_mut().score += card.points;
        (state.choices, state.step) = (card.choices, Step::Gain);
        if card.special {
            self.draw_special();
        }
        Some(())
    }

    #[inline(always)]
    fn end_action(&mut self) {
        self.refill();
        let (state, rules) = (&mut *self.state, self.rules);
        state.step = Step::Begin;
        state.picks_left -= 1;
        if state.picks_left > 0 {
            state.picker = state.picker.next(rules.players);
            state.actor = state.picker;
            return;
        }
        state.face_up = state.face_up | (state.laid - state.pawns - Area::of(Space::START));
        if !state.display.is_full() || state.round == rules.max_rounds {
            state.decision = Decision::Over;
            return;
        }
        if rules.rotate_start {
            state.start_player = state.start_player.next(rules.players);
        }
        self.begin_round();
    }

    #[inline(always)]
    fn refill(&mut self) {
        while !self.state.display.is_full() {
            let Some(card) = self.state.customers.draw("customers", self.host) else { return };
            self.host.narrate(|| tr!("customer {} arrives", "客の{}が来店", self.rules.customer_words(card)));
            self.state.display.lay(card, &self.rules.decks.customers[card]);
        }
    }
}
