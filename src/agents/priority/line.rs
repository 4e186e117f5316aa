//! One compiled line of a priority list.

use crate::engine::{ActionId, FeatureId, Game, GameInfo, Invalid, Term, Value, suggest};
use crate::expr::{Binary, DivisionByZero, Expr, Meaning, Parser, Unary};

#[derive(Clone, Copy)]
enum Feature {
    OfState(FeatureId),
    OfMove(FeatureId),
}

enum Condition {
    Always,
    /// A feature of the state lies in a closed range. Most lines are like this, and need no tree walk.
    Within(FeatureId, f64, f64),
    /// The opposite of [`Condition::Within`].
    Outside(FeatureId, f64, f64),
    /// Holds for all moves or for none.
    OfState(Expr<Feature>),
    /// Tested for each move.
    OfMove(Expr<Feature>),
}

impl Condition {
    fn new(expr: Expr<Feature>) -> Self {
        const BIG: f64 = f64::INFINITY;
        match &expr {
            Expr::Variable(Feature::OfState(id)) => return Self::Outside(*id, 0.0, 0.0),
            Expr::Unary(Unary::Not, operand) => {
                if let Expr::Variable(Feature::OfState(id)) = **operand {
                    return Self::Within(id, 0.0, 0.0);
                }
            }
            Expr::Binary(op, sides) => {
                if let [Expr::Variable(Feature::OfState(id)), Expr::Constant(limit)] = **sides {
                    match op {
                        Binary::AtMost => return Self::Within(id, -BIG, limit),
                        Binary::Less => return Self::Within(id, -BIG, limit.next_down()),
                        Binary::AtLeast => return Self::Within(id, limit, BIG),
                        Binary::Greater => return Self::Within(id, limit.next_up(), BIG),
                        Binary::Equal => return Self::Within(id, limit, limit),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
        if expr.uses(&|feature| matches!(feature, Feature::OfMove(_))) {
            Self::OfMove(expr)
        } else {
            Self::OfState(expr)
        }
    }
}

pub(super) struct Line {
    action: ActionId,
    condition: Condition,
    score: Option<Expr<Feature>>,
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
        let condition = clause("if").map_err(with_form)?.map_or(Condition::Always, Condition::new);
        let score = clause("by").map_err(with_form)?;
        parser.finish().map_err(with_form)?;
        Ok(Self { action, condition, score })
    }

    /// The move that this line yields among the legal `moves`: the highest-scoring, the first on a tie.
    #[inline(always)]
    pub fn choose<G: Game>(
        &self,
        game: &G,
        state: &G::State,
        moves: &[G::Move],
    ) -> Result<Option<G::Move>, DivisionByZero> {
        let Some(&first) = moves.iter().find(|&&candidate| game.action(state, candidate) == self.action) else {
            return Ok(None);
        };
        let holds = match &self.condition {
            Condition::Always => true,
            Condition::Within(id, low, high) | Condition::Outside(id, low, high) => {
                let value = game.feature(state, *id);
                ((*low <= value) & (value <= *high)) == matches!(self.condition, Condition::Within(..))
            }
            Condition::OfState(expr) => evaluate(expr, game, state, first)? != 0.0,
            Condition::OfMove(_) => return self.best(game, state, moves),
        };
        if holds && self.score.is_some() { self.best(game, state, moves) } else { Ok(holds.then_some(first)) }
    }

    #[inline(never)]
    fn best<G: Game>(&self, game: &G, state: &G::State, moves: &[G::Move]) -> Result<Option<G::Move>, DivisionByZero> {
        let mut best: Option<(G::Move, f64)> = None;
        for &candidate in moves.iter().filter(|&&candidate| game.action(state, candidate) == self.action) {
            if let Condition::OfMove(expr) = &self.condition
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
