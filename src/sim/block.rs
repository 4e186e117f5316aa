//! The hot loop: consecutive games of one series, on one thread, with no allocation between them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use lab_agents::{AnyAgent, OwnAgent, SeatedAgent};
use lab_engine::{Fault, GameInfo, Outcome, Playable};

use super::card_takers::{CardTakers, play_counting_cards};
use super::driver::{Via, can_go_unattended, drive, drive_unattended};
use super::result::Victory;
use super::seating_wins::{SeatOrders, count_forfeit};
use super::seats::{Roster, Seats};
use super::simulator::Simulator;
use super::sparse::Merge;
use super::tally::Recorder;
use super::turn_order::StartDraw;
use super::wins::WinCounter;
use super::{AgentId, Forfeits, GameFault, GameResult, GameRows, Ratio, Series, Setup, Sparse, Tally};

pub(crate) struct Block<'a> {
    pub info: &'a GameInfo,
    pub series: &'a Series,
    pub games: Range<u64>,
    /// Once it is raised, the tally holds the games played so far.
    pub stop: &'a AtomicBool,
    /// How the start player is drawn, if wins are to be counted from them too.
    pub start_draw: Option<StartDraw>,
    /// Gets a row for each game.
    pub rows: Option<&'a mut GameRows>,
}

impl<G: Playable> Simulator<G> {
    /// Has a script's unattended games share its top level, and says whether they will.
    pub fn reuse_top_level(&self, setup: &Setup) -> bool {
        let is_unattended = !setup.counts_cards && can_go_unattended(&self.agents);
        is_unattended && self.game.as_script().is_some_and(|script| script.reuse_top_level())
    }

    pub fn play(self, block: Block<'_>) -> Result<Tally, GameFault> {
        let Self { game, agents, roster, .. } = self;
        if block.series.setup.counts_cards || !agents.iter().all(|agent| matches!(agent, AnyAgent::Own(_))) {
            return block.play::<_, _, true>(&game, Box::new(agents), &roster);
        }
        // With only the game's own agents, the loop compiles to one function with no dispatch.
        let own: Vec<OwnAgent<G>> = agents.into_iter().filter_map(AnyAgent::into_own).collect();
        match <[OwnAgent<G>; 1]>::try_from(own) {
            Ok(only) => block.play::<_, _, false>(&game, Box::new(only), &roster),
            Err(several) => block.play::<_, _, false>(&game, Box::new(several), &roster),
        }
    }
}

impl Block<'_> {
    /// Plays with the newest instructions that this processor has. The results are the same either way.
    /// It is `engine::vectorised` written out, because through a closure Creative Tavern is slower.
    #[inline(never)]
    fn play<G: Playable, A: SeatedAgent<G>, const MAY_COUNT_CARDS: bool>(
        self,
        game: &G,
        agents: Box<impl AsMut<[A]>>,
        roster: &Roster,
    ) -> Result<Tally, GameFault> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2") {
            #[target_feature(enable = "avx2,bmi1,bmi2")]
            fn play_block_avx2<G: Playable, A: SeatedAgent<G>, const MAY_COUNT_CARDS: bool>(
                block: Block<'_>,
                game: &G,
                agents: Box<impl AsMut<[A]>>,
                roster: &Roster,
            ) -> Result<Tally, GameFault> {
                play_block::<G, A, MAY_COUNT_CARDS>(block, game, agents, roster)
            }
            // SAFETY: the function is safe code that needs only the three features just detected.
            #[allow(unsafe_code, reason = "measured in docs/performance.md")]
            return unsafe { play_block_avx2::<G, A, MAY_COUNT_CARDS>(self, game, agents, roster) };
        }
        play_block::<G, A, MAY_COUNT_CARDS>(self, game, agents, roster)
    }
}

#[inline(always)]
#[allow(clippy::boxed_local, reason = "the box forces the move below")]
fn play_block<G: Playable, A: SeatedAgent<G>, const MAY_COUNT_CARDS: bool>(
    Block { info, series, games, stop, start_draw, mut rows }: Block<'_>,
    game: &G,
    agents: Box<impl AsMut<[A]>>,
    roster: &Roster,
) -> Result<Tally, GameFault> {
    let setup = &series.setup;
    // Out of its box, a lone agent lies in this frame, and takes no register to find. Flip 7 gains by it.
    let mut agents = *agents;
    let agents = agents.as_mut();
    let unattended = can_go_unattended(agents);
    let mut tally = Tally::empty(setup);
    tally.metrics = vec![Ratio::default(); setup.metric_count(info)].into();
    let mut orders = SeatOrders::new(series, &games, roster);
    let has_teams_or_tags = GameResult::matters(info);
    let mut counter = WinCounter::default();
    let mut lengths = Lengths::new();
    let mut seats = Seats::empty();
    let counts_cards = MAY_COUNT_CARDS && setup.counts_cards;
    let mut card_takers = CardTakers::new();

    for index in games {
        if stop.load(Ordering::Relaxed) {
            break;
        }
        let key = series.key.child(index);
        let order = orders.next(key);
        let failed = move |fault| GameFault { game: index, fault };
        let start_draw = if G::PLAYS_ROUNDS_IN_SEAT_ORDER { None } else { start_draw };
        let foreseen = start_draw.and_then(|draw| draw.foresee(game, setup.players, key.chance()));
        let mut chance = key.chance();
        let mut state = game.start(&mut chance);
        let playing_order = foreseen.or_else(|| Some(start_draw?.order_from(game.turn(&state), setup.players)));
        // The constants let the compiler drop these branches from loops that never take them.
        let outcome = if counts_cards {
            seats.fill(&order.slots, key);
            play_counting_cards(game, &mut state, agents, &mut seats, key, &mut card_takers)
        } else if G::PLAYS_UNATTENDED && unattended {
            drive_unattended(game, &mut state, agents, &order.slots, key, &chance)
        } else {
            seats.fill(&order.slots, key);
            drive(game, &mut state, agents, &mut seats, &mut chance, Via::PlayOn)
        };
        agents.iter_mut().for_each(|agent| agent.end_game(game, &state));
        if let Some(rows) = &mut rows {
            rows.add(game, &state, info, setup.players, index, outcome.as_ref().ok().copied()).map_err(failed)?;
        }

        tally.games += 1;
        let winners = match outcome {
            Ok(Outcome::Won(winners)) => winners,
            Ok(Outcome::Capped) => {
                tally.capped += 1;
                continue;
            }
            Err(fault) if fault.is_forfeit() => {
                let culprit = order.slots[game.turn(&state).unwrap_or_default().index()];
                tally.forfeits += 1;
                count_forfeit(&order.slots, culprit, roster, &mut counter);
                tally.forfeits_by_agent.merge(&one_forfeit(roster.id(culprit), index, &fault));
                continue;
            }
            Err(fault) => return Err(failed(fault)),
        };
        let victory = if has_teams_or_tags {
            let result = GameResult::of(game, &state, info, setup.players, winners).map_err(failed)?;
            counter.add_teams_and_tags(info, &result);
            tally.split_teams += u64::from(result.splits_a_team);
            result.victory
        } else {
            Victory::new(winners, winners.len())
        };
        if counts_cards {
            card_takers.iter().for_each(|(&card, &takers)| counter.add_card(card, takers, victory));
        }
        if let Some(playing_order) = &playing_order {
            counter.add_turns(playing_order, victory);
        }
        order.add(victory);
        tally.ties += u64::from(victory.is_tie());

        lengths.add(game.length(&state));
        game.measure(&state, &mut Recorder(tally.metrics.iter_mut()));
        if let Some(fault) = game.take_fault() {
            return Err(failed(fault));
        }
    }

    orders.finish(roster, &mut counter);
    tally.wins = counter.finish();
    tally.lengths = lengths.finish();
    let decisions = roster.ids().zip(agents).map(|(id, agent)| (id, agent.decisions(game)));
    tally.decisions.merge(&decisions.filter(|(_, counts)| !counts.is_empty()).collect());
    Ok(tally)
}

#[cold]
fn one_forfeit(culprit: AgentId, game: u64, fault: &Fault) -> Sparse<AgentId, Forfeits> {
    Sparse::from_iter([(culprit, Forfeits::new(1, game, fault.to_string()))])
}

/// Finished games by their number of rounds. The usual numbers have an array, which is faster.
struct Lengths {
    usual: [u64; 256],
    longer: BTreeMap<u32, u64>,
}

impl Lengths {
    #[inline]
    fn new() -> Self {
        Self { usual: [0; _], longer: BTreeMap::new() }
    }

    #[inline(always)]
    fn add(&mut self, rounds: u32) {
        match self.usual.get_mut(rounds as usize) {
            Some(games) => *games += 1,
            None => *self.longer.entry(rounds).or_default() += 1,
        }
    }

    fn finish(self) -> Sparse<u32, u64> {
        (0..).zip(self.usual).filter(|(_, games)| *games > 0).chain(self.longer).collect()
    }
}
