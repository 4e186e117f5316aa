//! One compiled line of a priority list.

use super::gate::Gate;
use crate::engine::{ActionId, FeatureId, Game, GameInfo, Invalid, Term, Value, suggest};
use crate::expr::{DivisionByZero, Expr, Meaning, Parser};

#[derive(Clone, Copy)]
pub(super) enum Feature {
    OfState(FeatureId),
    OfMove(FeatureId),
}

pub(super) struct Line {
    action: ActionId,
    /// The condition, if it is a simple one.
    gate: Gate,
    /// The condition, if it is not. It is tested for each move.
    filter: Option<Expr<Feature>>,
    score: Option<Expr<Feature>>,
}

/// A set of actions that may also hold some others, in a game with more than 64.
#[derive(Clone, Copy)]
pub(super) struct Actions(u64);

impl Actions {
    #[inline(always)]
    pub fn of<G: Game>(game: &G, state: &G::State, moves: &[G::Move]) -> Self {
        let bit = |&listed: &G::Move| 1 << (game.action(state, listed).0 % 64);
        Self(match moves {
            [first, second] => bit(first) | bit(second),
            _ => moves.iter().fold(0, |bits, listed| bits | bit(listed)),
        })
    }
}

impl Line {
    pub fn new(text: &str, info: &GameInfo, vars: &Value) -> Result<Self, Invalid> {
        let position = |terms: &[Term], name: &str| terms.iter().position(|term| term.name == name);
        let mut resolve = |name: &str| {
            let of_state = position(&info.features, name).map(|index| Feature::OfState(FeatureId(index)));
            let of_move = position(&info.move_features, name).map(|index| Feature::OfMove(FeatureId(index)));
            let var = vars.get(name.strip_prefix("vars.").unwrap_or(name)).and_then(Value::as_number);
            of_state.or(of_move).map(Meaning::Variable).or(var.map(Meaning::Constant)).ok_or_else(|| {
                let features = info.features.iter().chain(&info.move_features).map(|term| term.name.as_str());
                let known = vars.entries().map(|(name, _)| name).chain(features);
                Invalid::new(format!("unknown feature or variable `{name}`")).help(suggest(name, known))
            })
        };
        let with_form = |error: Invalid| match error.help {
            Some(_) => error,
            None => error.help("a line is `ACTION [if CONDITION] [by SCORE]`"),
        };
        let mut parser = Parser::new(text)?;
        let (name, place) = parser.name("an action").map_err(with_form)?;
        let action = position(&info.actions, name).map(ActionId).ok_or_else(|| {
            let known = info.actions.iter().map(|term| &term.name);
            Invalid::new(format!("unknown action `{name}`")).help(suggest(name, known)).within(place)
        })?;
        let mut clause = |keyword| parser.keyword(keyword).then(|| parser.expression(&mut resolve)).transpose();
        let condition = clause("if").map_err(with_form)?;
        let score = clause("by").map_err(with_form)?;
        parser.finish().map_err(with_form)?;
        let gate = condition.as_ref().and_then(Gate::new);
        Ok(Self { action, filter: condition.filter(|_| gate.is_none()), gate: gate.unwrap_or(Gate::OPEN), score })
    }

    /// The move that this line yields among the legal `moves`, whose actions are `open`: the
    /// highest-scoring, the first on a tie.
    #[inline(always)]
    pub fn choose<G: Game>(
        &self,
        game: &G,
        state: &G::State,
        moves: &[G::Move],
        open: Actions,
    ) -> Result<Option<G::Move>, DivisionByZero> {
        if open.0 >> (self.action.0 % 64) & 1 == 0 || !self.gate.passes(game, state) {
            return Ok(None);
        }
        if self.filter.is_some() || self.score.is_some() {
            return self.best(game, state, moves);
        }
        Ok(moves.iter().copied().find(|&candidate| game.action(state, candidate) == self.action))
    }

    #[inline(never)]
    fn best<G: Game>(&self, game: &G, state: &G::State, moves: &[G::Move]) -> Result<Option<G::Move>, DivisionByZero> {
        let mut best: Option<(G::Move, f64)> = None;
        for &candidate in moves.iter().filter(|&&candidate| game.action(state, candidate) == self.action) {
            if let Some(expr) = &self.filter
                && evaluate(expr, game, state, candidate)? == 0.0
            {
                continue;
            }
            let Some(score) = &self.score else { return Ok(Some(candidate)) };
            let score = evaluate(score, game, state, candidate)?;
            if best.is_none_or(|(_, top)| score > top) {
                best = Some((candidate, score));
            }
        }
        Ok(best.map(|(chosen, _)| chosen))
    }
}

fn evaluate<G: Game>(expr: &Expr<Feature>, game: &G, state: &G::State, chosen: G::Move) -> Result<f64, DivisionByZero> {
    expr.eval(&|feature| match *feature {
        Feature::OfState(id) => game.feature(state, id),
        Feature::OfMove(id) => game.move_feature(state, chosen, id),
    })
}
