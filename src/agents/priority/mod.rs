//! The `priority` agent: lines of `ACTION [if CONDITION] [by SCORE]`, tried from the top.

mod gate;
mod line;

use super::{AgentSpec, AnyAgent};
use crate::engine::{Agent, Fault, Game, GameInfo, Invalid, Luck, Seat};
use crate::expr::DivisionByZero;
use line::{Actions, Line};

pub(crate) struct Priority<G: Game> {
    lines: Vec<Line>,
    pub(super) fallback: AnyAgent<G>,
    /// Decisions made by each line, then by the fallback.
    counts: Vec<u64>,
    spec: AgentSpec,
    moves: Vec<G::Move>,
}

impl<G: Game> Priority<G> {
    pub fn new(info: &GameInfo, spec: &AgentSpec, fallback: AnyAgent<G>) -> Result<Self, Invalid> {
        let vars = spec.settings.value("vars");
        let is_feature = |name: &str| info.features.iter().chain(&info.move_features).any(|term| term.name == name);
        if let Some((name, _)) = vars.entries().find(|(name, _)| is_feature(name)) {
            let clash = Invalid::new(format!("`{name}` is a feature of this game already"));
            return Err(clash.help("give the variable another name").under(name).under("vars"));
        }
        let compile = |(index, text)| Line::new(text, info, vars).map_err(|error| error.under(index).under("list"));
        let lines = spec.lines().into_iter().enumerate().map(compile).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { counts: vec![0; lines.len() + 1], lines, fallback, spec: spec.clone(), moves: Vec::new() })
    }

    #[cold]
    fn division_by_zero(&self, line: usize) -> Fault {
        Fault::new(format!(
            "division by zero in line {} of the agent `{}`: `{}`. Divide by something that cannot be 0, such as `max(x, 1)`",
            line + 1,
            self.spec.name,
            self.spec.lines()[line],
        ))
    }

    #[inline(never)]
    fn fall_back(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        self.counts[self.lines.len()] += 1;
        self.fallback.choose(game, state, seat, luck)
    }
}

impl<G: Game> Agent<G> for Priority<G> {
    #[inline(always)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        self.moves.clear();
        game.legal_moves(state, &mut self.moves);
        let open = Actions::of(game, state, &self.moves);
        for (index, line) in self.lines.iter().enumerate() {
            match line.choose(game, state, &self.moves, open) {
                Ok(None) => {}
                Ok(Some(chosen)) => {
                    self.counts[index] += 1;
                    return Ok(chosen);
                }
                Err(DivisionByZero) => return Err(self.division_by_zero(index)),
            }
        }
        self.fall_back(game, state, seat, luck)
    }

    fn rule_counts(&self) -> &[u64] {
        &self.counts
    }
}
