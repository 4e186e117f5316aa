//! The game's own agents: the rungs of one contestant's ladder. None looks at the pending move.

mod beam;
mod first_order;
mod monte_carlo;

use lab_engine::{Agent, AgentKind, Fault, Luck, Pace, Seat, Settings};

use super::config::Potions;
use super::state::{Move, State};
use beam::Beam;
use monte_carlo::MonteCarlo;

pub(super) fn kinds() -> Vec<AgentKind> {
    vec![
        AgentKind::new("first_order", "makes whatever the first order lacks", Vec::new()),
        AgentKind::new("monte_carlo", "the move that wins most random playouts", MonteCarlo::params())
            .paced(Pace::Slow),
        AgentKind::new("beam", "beam search over its own moves", Beam::params()).paced(Pace::Slow),
    ]
}

pub enum Bot {
    FirstOrder,
    MonteCarlo(MonteCarlo),
    Beam(Box<Beam>),
}

impl Bot {
    pub(super) fn new(game: &Potions, kind: &str, settings: &Settings) -> Self {
        match kind {
            "monte_carlo" => Self::MonteCarlo(MonteCarlo::new(settings.int("playouts"), settings.int("learn_turns"))),
            "beam" => Self::Beam(Box::new(Beam::new(game, settings))),
            _ => Self::FirstOrder,
        }
    }
}

impl Agent<Potions> for Bot {
    #[inline(always)]
    fn choose(&mut self, game: &Potions, state: &State, seat: Seat, luck: &mut Luck) -> Result<Move, Fault> {
        Ok(match self {
            Self::FirstOrder => first_order::choose(game, state, seat.index()),
            Self::MonteCarlo(bot) => bot.choose(game, state, seat.index(), luck.stream()),
            Self::Beam(bot) => bot.choose(game, state, seat.index(), luck),
        })
    }
}
