//! One compiled line of a priority list.

use crate::avoid::Avoided;
use lab_engine::{ActionId, FeatureId, Playable, Value};
use lab_expr::{DivisionByZero, Expr};

#[derive(Clone, Copy)]
pub(super) enum Feature {
    OfState(FeatureId),
    OfMove(FeatureId),
    /// Something that a script has not declared, by its place in [`Line::names`].
    Named(usize),
}

pub(super) struct Line {
    pub action: ActionId,
    /// What a script's move must have in its fields, as `province` in `buy province`.
    pub words: Vec<Value>,
    pub names: Vec<String>,
    /// `None` too once the sieve has taken it over.
    pub condition: Option<Expr<Feature>>,
    /// Whether the condition must be tested for each move.
    pub tests_moves: bool,
    pub score: Option<Expr<Feature>>,
    /// `None` unless its agent avoids something.
    pub avoided: Option<Box<Avoided>>,
}

impl Line {
    /// The line that plays the first move of an action.
    pub fn of(action: ActionId) -> Self {
        Self {
            action,
            words: Vec::new(),
            names: Vec::new(),
            condition: None,
            tests_moves: false,
            score: None,
            avoided: None,
        }
    }

    #[inline(always)]
    fn is_about<G: Playable>(&self, game: &G, state: &G::State, listed: G::Move) -> bool {
        game.action(state, listed) == self.action
            && game.as_script().is_none_or(|script| self.words.iter().all(|word| script.mentions(state, listed, word)))
    }

    /// The move that this line yields: the highest-scoring, the first on a tie. `moves` is scratch space.
    #[inline(always)]
    pub fn choose<G: Playable>(
        &self,
        game: &G,
        state: &G::State,
        moves: &mut Vec<G::Move>,
    ) -> Result<Option<G::Move>, DivisionByZero> {
        if self.condition.is_some() || self.score.is_some() || self.avoided.is_some() {
            return self.best(game, state, moves);
        }
        let mut first = None;
        each_move(game, state, |listed| first = first.or(self.is_about(game, state, listed).then_some(listed)));
        Ok(first)
    }

    #[inline(never)]
    fn best<G: Playable>(
        &self,
        game: &G,
        state: &G::State,
        moves: &mut Vec<G::Move>,
    ) -> Result<Option<G::Move>, DivisionByZero> {
        moves.clear();
        game.legal_moves(state, moves);
        if let Some(avoided) = &self.avoided {
            avoided.narrow(game, state, moves);
        }
        let mut best: Option<(G::Move, f64)> = None;
        for &candidate in moves.iter().filter(|&&candidate| self.is_about(game, state, candidate)) {
            if let Some(condition) = &self.condition
                && (self.tests_moves || best.is_none())
                && self.evaluate(condition, game, state, candidate)? == 0.0
            {
                if self.tests_moves {
                    continue;
                }
                break;
            }
            let Some(score) = &self.score else { return Ok(Some(candidate)) };
            let score = self.evaluate(score, game, state, candidate)?;
            if best.is_none_or(|(_, top)| score > top) {
                best = Some((candidate, score));
            }
        }
        Ok(best.map(|(chosen, _)| chosen))
    }

    fn evaluate<G: Playable>(
        &self,
        expr: &Expr<Feature>,
        game: &G,
        state: &G::State,
        chosen: G::Move,
    ) -> Result<f64, DivisionByZero> {
        expr.eval(&|feature| match *feature {
            Feature::OfState(id) => game.feature(state, id),
            Feature::OfMove(id) => game.move_feature(state, chosen, id),
            Feature::Named(index) => {
                game.as_script().map_or(0.0, |script| script.read(state, chosen, &self.names[index]))
            }
        })
    }
}

/// Looks at each legal move as it is listed, which is quicker than reading a list back.
#[inline(always)]
pub(super) fn each_move<G: Playable>(game: &G, state: &G::State, visit: impl FnMut(G::Move)) {
    struct Visitor<F>(F);

    impl<M, F: FnMut(M)> Extend<M> for Visitor<F> {
        #[inline(always)]
        fn extend<I: IntoIterator<Item = M>>(&mut self, moves: I) {
            moves.into_iter().for_each(&mut self.0);
        }
    }

    game.legal_moves(state, &mut Visitor(visit));
}
