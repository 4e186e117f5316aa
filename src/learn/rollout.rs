//! Rollouts: games of training, and the learner's transitions in them, with their advantages.

use lab_agents::learned::{Activations, Conditioning, Input, InputLayout, ItemId, ItemKind, Network};
use lab_engine::{Fault, Observation, Seat, SeatSet, Stream};
use lab_sim::{Controller, DecisionPoint, Episode, SeatOutcome, SeedKey, Setup};
use serde::{Deserialize, Serialize};

use super::context::{TrainingContext, random_seating};
use super::league::{League, LeagueGame};
use super::move_cap::GameLengths;

/// The share of games against a member of the league.
const LEAGUE_SHARE: f64 = 0.3;
/// The chance that a seat must do without one card or action; and else, without cards. Half of those bans are of one
/// card, and the rest of this share of them.
const BANS_ANYTHING: f64 = 0.05;
const BANS_CARDS: f64 = 0.35;
const SHARE_BANNED: f64 = 0.3;
/// The λ of GAE, with no discount. Lower, a player grabs points and builds nothing.
const GAE_LAMBDA: f32 = 0.9;

/// One decision of the learner.
pub(crate) struct Transition {
    pub input: Input,
    pub choice: usize,
    /// That of the choice, under the policy that made it.
    pub old_probability: f32,
    /// How much better things went than it expected.
    pub advantage: f32,
    /// The λ-return.
    pub value_target: f32,
}

/// A seat's reward comes at the end of the game: its share of the win, plus a bonus for its lead.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct RewardShaping {
    /// The weight of the final lead, beside the win. It shows the way while wins are rare or lucky.
    #[serde(rename = "weight_of_lead")]
    pub lead_weight: f32,
    #[serde(rename = "usual_lead")]
    pub mean_lead: f32,
    /// The mean absolute deviation.
    #[serde(rename = "spread_of_lead")]
    pub lead_deviation: f32,
}

impl RewardShaping {
    fn reward(self, outcome: SeatOutcome) -> f32 {
        let lead = (outcome.lead - self.mean_lead) / self.lead_deviation.max(1e-6);
        let squashed = if lead.is_finite() { lead / (1.0 + lead.abs()) } else { 0.0 };
        outcome.share + self.lead_weight * squashed
    }
}

/// All that an iteration's games are played with.
pub(crate) struct Rollout<'a> {
    pub context: TrainingContext<'a>,
    pub layout: &'a InputLayout,
    pub network: &'a Network,
    pub league: &'a League,
    pub reward_shaping: RewardShaping,
    pub max_moves: u32,
    /// The share of the decisions that are kept to learn from. It is below 1 only in very long games.
    pub keep_rate: f64,
}

#[derive(Default)]
pub(crate) struct Experience {
    pub transitions: Vec<Transition>,
    pub league_games: Vec<LeagueGame>,
    /// The learner's, in each of its seats.
    pub leads: Vec<f32>,
    /// In all its decisions, kept or not.
    pub inputs: usize,
    pub lengths: GameLengths,
}

#[derive(Clone, Copy, PartialEq)]
enum Actor {
    Learner,
    /// A member of the league.
    Snapshot(usize),
    /// One of the agents that it is trained against.
    Agent,
}

struct RolloutSeat {
    actor: Actor,
    conditioning: Conditioning,
    has_bans: bool,
    /// The learner's decisions in this seat.
    trajectory: Vec<TrajectoryStep>,
}

struct TrajectoryStep {
    value: f32,
    /// Its index among the transitions, if it was kept.
    transition: Option<usize>,
}

struct RolloutController<'a> {
    rollout: &'a Rollout<'a>,
    setup: &'a Setup,
    conditioning: Conditioning,
    luck: Stream,
    seats: Vec<RolloutSeat>,
    experience: Experience,
    observation: Observation,
    input: Input,
    activations: Activations,
}

impl Rollout<'_> {
    /// Some games of one variant.
    pub fn play(&self, key: SeedKey, games: u64) -> Result<Experience, Fault> {
        let mut luck = key.chance();
        let setup = self.context.random_setup(&mut luck);
        let mut environment = self.context.game.environment(setup, self.layout)?;
        let mut controller = RolloutController {
            rollout: self,
            setup,
            conditioning: self.layout.conditioning(&setup.rules),
            luck,
            seats: Vec::new(),
            experience: Experience::default(),
            observation: Observation::default(),
            input: Input::default(),
            activations: Activations::default(),
        };
        for game in 0..games {
            let episode = environment.play(key.child(game), self.max_moves, &mut controller)?;
            controller.estimate_advantages(&episode);
            controller.record_result(&episode);
            controller.experience.lengths.add(&episode);
        }
        Ok(controller.experience)
    }
}

impl RolloutController<'_> {
    /// Who sits in the seats that are not the learner's side.
    fn rival(&mut self) -> Actor {
        if !self.setup.agents.is_empty() {
            return Actor::Agent;
        }
        let plays_league = self.luck.happens(LEAGUE_SHARE);
        let member = self.rollout.league.sample_opponent(&mut self.luck).filter(|_| plays_league);
        member.map_or(Actor::Learner, Actor::Snapshot)
    }

    /// Now and then a seat must do without something. It then has to find other plans, and its opponents meet those.
    fn bans(&mut self) -> Vec<ItemId> {
        let layout = self.rollout.layout;
        let all: Vec<ItemId> = layout.item_ids().collect();
        let mut cards = all.clone();
        cards.retain(|item| layout.items[item.0].kind == ItemKind::Card);
        if !all.is_empty() && self.luck.happens(BANS_ANYTHING) {
            return vec![self.luck.pick(&all)];
        }
        if cards.is_empty() || !self.luck.happens(BANS_CARDS) {
            return Vec::new();
        }
        if self.luck.happens(0.5) {
            return vec![self.luck.pick(&cards)];
        }
        cards.retain(|_| self.luck.happens(SHARE_BANNED));
        cards
    }

    /// Generalised advantage estimation (Schulman and others, 2016), along each seat's own decisions.
    fn estimate_advantages(&mut self, episode: &Episode) {
        for (rollout_seat, &outcome) in self.seats.iter().zip(&episode.seats) {
            let mut next_value = self.rollout.reward_shaping.reward(outcome);
            let mut advantage = 0.0;
            for step in rollout_seat.trajectory.iter().rev() {
                advantage = next_value - step.value + GAE_LAMBDA * advantage;
                next_value = step.value;
                if let Some(transition) = step.transition {
                    self.experience.transitions[transition].advantage = advantage;
                    self.experience.transitions[transition].value_target = step.value + advantage;
                }
            }
        }
    }

    /// For the reward shaping and the league.
    fn record_result(&mut self, episode: &Episode) {
        for (rollout_seat, outcome) in self.seats.iter().zip(&episode.seats) {
            self.experience.leads.extend((rollout_seat.actor == Actor::Learner).then_some(outcome.lead));
        }
        let learner =
            self.seats.iter().position(|rollout_seat| rollout_seat.actor == Actor::Learner && !rollout_seat.has_bans);
        let member = self.seats.iter().find_map(|rollout_seat| match rollout_seat.actor {
            Actor::Snapshot(member) => Some(member),
            _ => None,
        });
        self.experience
            .league_games
            .extend(learner.zip(member).map(|(seat, member)| LeagueGame { member, share: episode.seats[seat].share }));
    }
}

impl Controller for RolloutController<'_> {
    fn begin(&mut self, sides: &[SeatSet]) -> Vec<usize> {
        let own = self.luck.pick(sides);
        let rival = self.rival();
        self.seats.clear();
        for seat in Seat::all(self.setup.players) {
            let actor = if own.contains(seat) { Actor::Learner } else { rival };
            let bans = self.bans();
            let has_bans = !bans.is_empty();
            self.seats.push(RolloutSeat {
                actor,
                conditioning: self.conditioning.with_bans(self.rollout.layout, bans),
                has_bans,
                trajectory: Vec::new(),
            });
        }
        random_seating(self.setup, &mut self.luck)
    }

    fn decide(&mut self, decision: &mut dyn DecisionPoint) -> Result<usize, Fault> {
        let seat = decision.seat();
        let rollout_seat = &mut self.seats[seat.index()];
        let network = match rollout_seat.actor {
            Actor::Agent => return decision.ask_agent(),
            Actor::Learner => self.rollout.network,
            Actor::Snapshot(member) => &self.rollout.league.networks[member],
        };
        decision.observe(self.luck.bits(), &mut self.observation)?;
        self.input.encode(self.rollout.layout, &self.observation, seat, &rollout_seat.conditioning);
        network.forward(&self.input, &mut self.activations);
        if rollout_seat.actor != Actor::Learner {
            return Ok(self.input.move_index(self.activations.sample_min_p(&mut self.luck)));
        }
        let choice = self.activations.sample(&mut self.luck);
        let transitions = &mut self.experience.transitions;
        let transition = self.luck.happens(self.rollout.keep_rate).then_some(transitions.len());
        if transition.is_some() {
            let old_probability = self.activations.policy[choice];
            transitions.push(Transition {
                input: self.input.to_stored(),
                choice,
                old_probability,
                advantage: 0.0,
                value_target: 0.0,
            });
        }
        rollout_seat.trajectory.push(TrajectoryStep { value: self.activations.value, transition });
        self.experience.inputs += self.input.size();
        Ok(self.input.move_index(choice))
    }
}
