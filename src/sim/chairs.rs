use super::SeedKey;
use crate::engine::{Agent, Fault, Game, Luck, MAX_SEATS, Seat};

/// Who sits in each seat of one game, and the seat's own luck.
///
/// The arrays have a power-of-two length, so that finding a seat needs no bounds check.
#[derive(Clone)]
pub(super) struct Chairs {
    agents: [usize; CHAIRS],
    luck: [Luck; CHAIRS],
}

const CHAIRS: usize = MAX_SEATS.next_power_of_two();

impl Chairs {
    pub fn new(agents: &[usize], key: SeedKey) -> Self {
        let mut chairs = Self { agents: [0; CHAIRS], luck: std::array::from_fn(|_| Luck::new(0)) };
        chairs.seat(agents, key);
        chairs
    }

    #[inline(always)]
    pub fn seat(&mut self, agents: &[usize], key: SeedKey) {
        for (seat, &agent) in Seat::all(agents.len()).zip(agents) {
            (self.agents[seat.index()], self.luck[seat.index()]) = (agent, key.luck(seat));
        }
    }

    #[inline(always)]
    pub fn ask<G: Game, A: Agent<G>>(
        &mut self,
        agents: &mut [A],
        game: &G,
        state: &G::State,
        seat: Seat,
    ) -> Result<G::Move, Fault> {
        let chair = seat.index() % CHAIRS;
        let agent = if let [only] = agents { only } else { &mut agents[self.agents[chair]] };
        agent.choose(game, state, seat, &mut self.luck[chair])
    }
}
