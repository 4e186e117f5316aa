//! A decision in a game of any type, as a [`Decider`] needs it: to read, to try moves in, and to search from.

use lab_engine::{Fault, Observation, Playable, Scores, Seat, Sides, SlotValue, Stream, TriedMove};

use super::decider::{Decider, Decision, Purpose};
use super::encoder::Encoder;
use super::input_builder::Viewpoint;
use super::policy::Policy;
use crate::avoid::Avoided;
use crate::mcts::{Evaluator, MoveLog, Rewards, SearchSettings, TreeSearch};
use crate::moves::list_moves;

const DEEPEST: usize = 60;
const EXPLORATION: f64 = 1.0;
/// This share of a search's prior is spread evenly, since a trained policy is too sure of itself.
const EVEN_SHARE: f64 = 0.3;

pub struct GameDecision<'a, G: Playable> {
    pub encoder: &'a Encoder,
    pub game: &'a G,
    pub state: &'a G::State,
    pub seat: Seat,
    /// The legal ones.
    pub moves: &'a [G::Move],
}

impl<G: Playable> Decision for GameDecision<'_, G> {
    fn try_moves(&mut self, places: &[usize], seed: u64, tried: &mut Observation) -> Result<(), Fault> {
        let Self { encoder, game, state, seat, moves } = *self;
        if let Some(script) = game.as_script() {
            script.try_moves(state, places, seed, tried);
            return game.take_fault().map_or(Ok(()), Err);
        }
        let guess = encoder.guess(game, state, seat, !seed);
        tried.0.clear();
        for &place in places {
            let mut next = guess.as_ref().unwrap_or(state).clone();
            game.apply(&mut next, moves[place], &mut Stream::new(seed));
            let sides = Sides::of(game, &next, encoder.condition, encoder.players);
            let status = match game.turn(&next) {
                None => sides.share(game.outcome(&next), seat) as f32,
                Some(mover) if mover == seat => TriedMove::MOVES_AGAIN,
                Some(_) => TriedMove::GOES_ON,
            };
            let lead = Scores::of(game, &next, encoder.players).by_side(&sides).lead(seat) as f32;
            tried.0.extend([
                Observation::NEXT_MOVE,
                SlotValue { slot: 0, value: status },
                SlotValue { slot: 0, value: lead },
            ]);
        }
        Ok(())
    }

    fn observe(&mut self, seed: u64, observation: &mut Observation) -> Result<(), Fault> {
        let Self { encoder, game, state, seat, moves } = *self;
        if let Some(script) = game.as_script() {
            script.observe(state, &encoder.reading_plan, seed, observation);
            return game.take_fault().map_or(Ok(()), Err);
        }
        encoder.read_features(game, state, seat, moves, seed, observation);
        Ok(())
    }

    fn may_have_secrets(&self) -> bool {
        let Self { encoder, game, state, seat, .. } = *self;
        let of_rust_game = || encoder.guess(game, state, seat, 0).is_some() && encoder.may_have_secrets.get();
        game.as_script().map_or_else(of_rust_game, |script| script.may_keep_secrets(state))
    }

    fn search(&mut self, policy: &Policy, view: Viewpoint<'_>, luck: &mut Stream) -> Result<usize, Fault> {
        let Self { encoder, game, state, seat, moves } = *self;
        let settings = SearchSettings {
            kind: "learned",
            simulations: policy.style.simulations,
            max_depth: DEEPEST,
            exploration: EXPLORATION,
        };
        let evaluator = |luck: &mut Stream| NetworkEvaluator {
            encoder,
            policy,
            view,
            decider: Decider::default(),
            luck: Stream::new(luck.bits()),
        };
        let mut search = TreeSearch::new(settings, encoder.condition, encoder.players, Avoided::default());
        let best = search.best_move(game, state, seat, luck, evaluator)?;
        Ok(moves.iter().position(|&legal| legal == best).unwrap_or(0))
    }
}

/// For a game of one side or two, in which the mover's value gives everyone's.
struct NetworkEvaluator<'a> {
    encoder: &'a Encoder,
    policy: &'a Policy,
    view: Viewpoint<'a>,
    decider: Decider,
    luck: Stream,
}

impl NetworkEvaluator<'_> {
    fn evaluate_prior<G: Playable>(
        &mut self,
        game: &G,
        state: &G::State,
        seat: Seat,
        moves: &[G::Move],
    ) -> Result<(), Fault> {
        let mut decision = GameDecision { encoder: self.encoder, game, state, seat, moves };
        self.decider
            .draw(self.policy, Viewpoint { seat, ..self.view }, &mut decision, Purpose::Training, &mut self.luck)
            .map(drop)
    }
}

impl<G: Playable> Evaluator<G> for NetworkEvaluator<'_> {
    fn has_prior(&self) -> bool {
        true
    }

    fn prior(&mut self, game: &G, state: &G::State, mover: Seat, moves: &[G::Move]) -> Result<Vec<f64>, Fault> {
        let mut prior = vec![EVEN_SHARE / moves.len() as f64; moves.len()];
        self.evaluate_prior(game, state, mover, moves)?;
        for (drawn, &probability) in self.decider.probabilities().iter().enumerate() {
            prior[self.decider.move_index(drawn)] += (1.0 - EVEN_SHARE) * f64::from(probability);
        }
        Ok(prior)
    }

    fn value(
        &mut self,
        game: &G,
        leaf: &mut G::State,
        _: usize,
        _: &mut Stream,
        _: MoveLog<'_>,
    ) -> Result<Rewards, Fault> {
        let sides = Sides::of(game, leaf, self.encoder.condition, self.encoder.players);
        let mut rewards = Rewards::default();
        let seats = Seat::all(sides.players()).zip(&mut rewards);
        let Some(mover) = game.turn(leaf) else {
            let outcome = game.outcome(leaf);
            seats.for_each(|(seat, reward)| *reward = sides.share(outcome, seat));
            return Ok(rewards);
        };
        let mut moves = Vec::new();
        self.evaluate_prior(game, leaf, mover, list_moves(game, leaf, mover, &mut moves)?)?;
        let value = f64::from(self.decider.value()).clamp(0.0, 1.0);
        seats.for_each(|(seat, reward)| *reward = if sides.allies(mover).contains(seat) { value } else { 1.0 - value });
        Ok(rewards)
    }
}
