//! A compiled priority list, at play.

use super::line::Line;
use super::reading;
use super::sieve::{self, Sieve};
use crate::AgentSpec;
use crate::avoid::Avoided;
use crate::vocabulary::Vocabulary;
use lab_engine::{Agent, Fault, Invalid, Luck, Playable, Seat};
use lab_expr::DivisionByZero;
use lab_text::language::tr;

pub struct Priority<G: Playable, Fallback> {
    lines: Vec<Line>,
    sieve: Sieve,
    pub(crate) fallback: Fallback,
    /// Decisions made by each line, then by the fallback.
    counts: Vec<u64>,
    spec: AgentSpec,
    moves: Vec<G::Move>,
}

impl<G: Playable, Fallback: Agent<G>> Priority<G, Fallback> {
    pub(crate) fn new(
        vocabulary: Vocabulary<'_>,
        spec: &AgentSpec,
        avoided: &Avoided,
        fallback: Fallback,
    ) -> Result<Self, Invalid> {
        let info = vocabulary.info;
        let vars = spec.settings.value("vars");
        let is_feature = |name: &str| info.features.iter().chain(&info.move_features).any(|term| term.name == name);
        if let Some((name, _)) = vars.entries().find(|(name, _)| is_feature(name)) {
            let clash = Invalid::new(tr!(
                "`{name}` is a feature of this game already",
                "`{name}` は、このゲームの特徴量の名前としてすでに使われています"
            ));
            return Err(clash
                .help(tr!("give the variable another name", "変数に別の名前を付けてください"))
                .under(name)
                .under("vars"));
        }
        let mut lines = vocabulary.lines(spec)?;
        if !avoided.is_empty() {
            lines.iter_mut().for_each(|line| line.avoided = Some(Box::new(avoided.clone())));
        }
        let sieve = Sieve::new::<G>(&mut lines);
        Ok(Self { sieve, counts: vec![0; lines.len() + 1], lines, fallback, spec: spec.clone(), moves: Vec::new() })
    }

    #[cold]
    fn division_by_zero(&self, line: usize) -> Fault {
        Fault::new(reading::division_by_zero(&self.spec, line))
    }

    #[inline(always)]
    fn try_line(&mut self, index: usize, game: &G, state: &G::State) -> Result<Option<G::Move>, Fault> {
        let chosen = self.lines[index].choose(game, state, &mut self.moves);
        let chosen = chosen.map_err(|DivisionByZero| self.division_by_zero(index))?;
        Ok(chosen.inspect(|_| self.counts[index] += 1))
    }

    /// The lines past the sieve's, and then the fallback.
    #[inline(never)]
    fn fall_back(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        for index in sieve::LINES..self.lines.len() {
            if let Some(chosen) = self.try_line(index, game, state)? {
                return Ok(chosen);
            }
        }
        self.counts[self.lines.len()] += 1;
        self.fallback.choose(game, state, seat, luck)
    }
}

impl<G: Playable, Fallback: Agent<G>> Agent<G> for Priority<G, Fallback> {
    #[inline(always)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, luck: &mut Luck) -> Result<G::Move, Fault> {
        let mut left = self.sieve.lines(game, state);
        while left != 0 {
            if let Some(chosen) = self.try_line(left.trailing_zeros() as usize, game, state)? {
                return Ok(chosen);
            }
            left &= left - 1;
        }
        self.fall_back(game, state, seat, luck)
    }

    fn rule_counts(&self) -> &[u64] {
        &self.counts
    }
}
