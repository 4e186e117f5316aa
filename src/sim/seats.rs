//! Which agent answers for which seat.

use lab_engine::{Agent, Fault, Luck, MAX_SEATS, Playable, Seat};

use super::{AgentId, LineUp, SeedKey, Series, Setup};

/// Which of a setup's agents have been built, in order. An agent's place in it is its slot.
pub(crate) struct Roster(Vec<usize>);

impl Roster {
    pub fn everyone(setup: &Setup) -> Self {
        Self((0..setup.agents.len()).collect())
    }

    pub fn nobody() -> Self {
        Self(Vec::new())
    }

    /// Only those who play: a round robin may seat two of fifty.
    pub fn of(line_up: &LineUp) -> Self {
        let mut agents = line_up.agents().to_vec();
        agents.sort_unstable();
        agents.dedup();
        Self(agents)
    }

    pub fn ids(&self) -> impl Iterator<Item = AgentId> {
        (0..self.0.len()).map(|slot| self.id(slot))
    }

    #[inline]
    pub fn id(&self, slot: usize) -> AgentId {
        AgentId(self.0[slot] as u16)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The slot of each of these agents.
    pub fn slots_of(&self, agents: &[usize]) -> Vec<usize> {
        agents.iter().map(|&agent| self.0.partition_point(|&other| other < agent)).collect()
    }

    /// The slot of the agent in each seat of a game.
    pub fn slots(&self, series: &Series, game: u64) -> Vec<usize> {
        self.slots_of(&series.seats(game))
    }

    /// The seats of a game, before its first move.
    pub fn seats(&self, series: &Series, game: u64) -> Seats {
        let mut seats = Seats::empty();
        seats.fill(&self.slots(series, game), series.key.child(game));
        seats
    }
}

/// A power of two, so that finding a seat needs no bounds check.
const CAPACITY: usize = MAX_SEATS.next_power_of_two();

/// The seats of one game: each one's agent, as a slot of the [`Roster`], and its own luck.
#[derive(Clone)]
pub(crate) struct Seats {
    slots: [usize; CAPACITY],
    luck: [Luck; CAPACITY],
}

impl Seats {
    #[inline]
    pub fn empty() -> Self {
        Self { slots: [0; CAPACITY], luck: std::array::from_fn(|_| Luck::new(0)) }
    }

    /// Seats these agents for the game with this key.
    #[inline(always)]
    pub fn fill(&mut self, slots: &[usize], key: SeedKey) {
        for (seat, &slot) in Seat::all(slots.len()).zip(slots) {
            self.slots[seat.index()] = slot;
            self.luck[seat.index()] = key.luck(seat);
        }
    }

    /// The move of the agent in `seat`.
    #[inline(always)]
    pub fn ask<G: Playable, A: Agent<G>>(
        &mut self,
        agents: &mut [A],
        game: &G,
        state: &G::State,
        seat: Seat,
    ) -> Result<G::Move, Fault> {
        let place = seat.index() % CAPACITY;
        let agent = if let [only] = agents { only } else { &mut agents[self.slots[place]] };
        agent.choose(game, state, seat, &mut self.luck[place])
    }
}
