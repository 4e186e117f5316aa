//! One compiled line of a priority list.

use std::cell::Cell;

use crate::engine::{ActionId, FeatureId, Game, GameInfo, Invalid, Term, Value, suggest};
use crate::expr::{DivisionByZero, Expr, Meaning, Parser};

#[derive(Clone, Copy)]
pub(super) enum Feature {
    OfState(FeatureId),
    OfMove(FeatureId),
}

pub(super) struct Line {
    pub action: ActionId,
    /// `None` too once the sieve has taken it over.
    pub condition: Option<Expr<Feature>>,
    /// Whether the condition must be tested for each move.
    tests_moves: bool,
    score: Option<Expr<Feature>>,
}

impl Line {
    pub fn new(text: &str, info: &GameInfo, vars: &Value) -> Result<Self, Invalid> {
        let position = |terms: &[Term], name: &str| terms.iter().position(|term| term.name == name);
        let names_a_move = Cell::new(false);
        let mut resolve = |name: &str| {
            let of_state = position(&info.features, name).map(|index| Feature::OfState(FeatureId(index)));
            let of_move = position(&info.move_features, name).map(|index| Feature::OfMove(FeatureId(index)));
            names_a_move.update(|named| named || of_move.is_some());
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
        let tests_moves = names_a_move.get();
        let score = clause("by").map_err(with_form)?;
        parser.finish().map_err(with_form)?;
        Ok(Self { action, condition, tests_moves, score })
    }

    /// The move that this line yields: the highest-scoring, the first on a tie. `moves` is scratch space.
    #[inline(always)]
    pub fn choose<G: Game>(
        &self,
        game: &G,
        state: &G::State,
        moves: &mut Vec<G::Move>,
    ) -> Result<Option<G::Move>, DivisionByZero> {
        if self.condition.is_some() || self.score.is_some() {
            return self.best(game, state, moves);
        }
        let mut first = None;
        each_move(game, state, |listed| {
            first = first.or((game.action(state, listed) == self.action).then_some(listed))
        });
        Ok(first)
    }

    #[inline(never)]
    fn best<G: Game>(
        &self,
        game: &G,
        state: &G::State,
        moves: &mut Vec<G::Move>,
    ) -> Result<Option<G::Move>, DivisionByZero> {
        moves.clear();
        game.legal_moves(state, moves);
        let mut best: Option<(G::Move, f64)> = None;
        for &candidate in moves.iter().filter(|&&candidate| game.action(state, candidate) == self.action) {
            if let Some(condition) = &self.condition
                && (self.tests_moves || best.is_none())
                && evaluate(condition, game, state, candidate)? == 0.0
            {
                if self.tests_moves {
                    continue;
                }
                break;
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

/// Looks at each legal move as it is listed, which is quicker than reading a list back.
#[inline(always)]
pub(super) fn each_move<G: Game>(game: &G, state: &G::State, visit: impl FnMut(G::Move)) {
    struct Visitor<F>(F);

    impl<M, F: FnMut(M)> Extend<M> for Visitor<F> {
        #[inline(always)]
        fn extend<I: IntoIterator<Item = M>>(&mut self, moves: I) {
            moves.into_iter().for_each(&mut self.0);
        }
    }

    game.legal_moves(state, &mut Visitor(visit));
}

fn evaluate<G: Game>(expr: &Expr<Feature>, game: &G, state: &G::State, chosen: G::Move) -> Result<f64, DivisionByZero> {
    expr.eval(&|feature| match *feature {
        Feature::OfState(id) => game.feature(state, id),
        Feature::OfMove(id) => game.move_feature(state, chosen, id),
    })
}
