//! Makes any [`Game`] [`Playable`].

use super::{
    ActionId, Agent, Fault, FeatureId, Game, Host, Invalid, Luck, Measures, Name, Outcome, Playable, Seat, Settings,
    TagId,
};

/// A game, or one of its own agents, with the defaults of [`Playable`].
pub struct RulesOnly<T>(pub T);

impl<G: Game + 'static> Playable for RulesOnly<G> {}

#[deny(clippy::missing_trait_methods, reason = "a method left out would hide the game's own")]
impl<G: Game> Game for RulesOnly<G> {
    type State = G::State;
    type Move = G::Move;
    type Bot = RulesOnly<G::Bot>;

    const ALWAYS_ENDS: bool = G::ALWAYS_ENDS;

    #[inline(always)]
    fn start(&self, host: &mut impl Host) -> Self::State {
        self.0.start(host)
    }

    #[inline(always)]
    fn turn(&self, state: &Self::State) -> Option<Seat> {
        self.0.turn(state)
    }

    #[inline(always)]
    fn legal_moves(&self, state: &Self::State, moves: &mut impl Extend<Self::Move>) {
        self.0.legal_moves(state, moves);
    }

    #[inline(always)]
    fn apply(&self, state: &mut Self::State, chosen: Self::Move, host: &mut impl Host) {
        self.0.apply(state, chosen, host);
    }

    #[inline(always)]
    fn outcome(&self, state: &Self::State) -> Outcome {
        self.0.outcome(state)
    }

    #[inline(always)]
    fn team(&self, state: &Self::State, seat: Seat) -> Option<Name> {
        self.0.team(state, seat)
    }

    #[inline(always)]
    fn seat_tag(&self, state: &Self::State, tag: TagId, seat: Seat) -> Option<Name> {
        self.0.seat_tag(state, tag, seat)
    }

    #[inline(always)]
    fn game_tag(&self, state: &Self::State, tag: TagId) -> Option<Name> {
        self.0.game_tag(state, tag)
    }

    #[inline(always)]
    fn rounds(&self, state: &Self::State) -> u32 {
        self.0.rounds(state)
    }

    #[inline(always)]
    fn score(&self, state: &Self::State, seat: Seat) -> f64 {
        self.0.score(state, seat)
    }

    #[inline(always)]
    fn describe(&self, state: &Self::State, chosen: Self::Move) -> String {
        self.0.describe(state, chosen)
    }

    #[inline(always)]
    fn view(&self, state: &Self::State, seat: Seat) -> String {
        self.0.view(state, seat)
    }

    #[inline(always)]
    fn is_secret(&self, state: &Self::State, chosen: Self::Move) -> bool {
        self.0.is_secret(state, chosen)
    }

    #[inline(always)]
    fn components(&self, state: &Self::State, count: &mut impl FnMut(&str, u32)) {
        self.0.components(state, count);
    }

    #[inline(always)]
    fn bot(&self, kind: &str, settings: &Settings) -> Result<Self::Bot, Invalid> {
        self.0.bot(kind, settings).map(RulesOnly)
    }

    #[inline(always)]
    fn measure(&self, state: &Self::State, measures: &mut impl Measures) {
        self.0.measure(state, measures);
    }

    #[inline(always)]
    fn action(&self, state: &Self::State, chosen: Self::Move) -> ActionId {
        self.0.action(state, chosen)
    }

    #[inline(always)]
    fn feature(&self, state: &Self::State, feature: FeatureId) -> f64 {
        self.0.feature(state, feature)
    }

    #[inline(always)]
    fn move_feature(&self, state: &Self::State, chosen: Self::Move, feature: FeatureId) -> f64 {
        self.0.move_feature(state, chosen, feature)
    }

    #[inline(always)]
    fn move_key(&self, state: &Self::State, chosen: Self::Move) -> u64 {
        self.0.move_key(state, chosen)
    }

    #[inline(always)]
    fn resample_hidden(&self, state: &mut Self::State, seat: Seat, host: &mut impl Host) {
        self.0.resample_hidden(state, seat, host);
    }

    #[inline(always)]
    fn check(&self, state: &Self::State) -> Result<(), String> {
        self.0.check(state)
    }
}

#[deny(clippy::missing_trait_methods, reason = "a method left out would hide the agent's own")]
impl<G: Game> Agent<RulesOnly<G>> for RulesOnly<G::Bot> {
    #[inline(always)]
    fn choose(&mut self, game: &RulesOnly<G>, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        self.0.choose(&game.0, state, seat, luck)
    }

    fn rule_counts(&self) -> &[u64] {
        self.0.rule_counts()
    }
}
