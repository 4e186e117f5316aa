//! Rollouts: games of training, and the learner's transitions in them, with their advantages.

use lab_agents::learned::{Conditioning, Decider, InputLayout, ItemId, ItemKind, Policy, Purpose, Viewpoint};
use lab_engine::{Fault, Seat, SeatSet, Stream};
use lab_sim::{Controller, DecisionPoint, Episode, SeedKey, Setup};

use super::context::{TrainingContext, random_seating};
use super::experience::{Experience, Step};
use super::league::{League, LeagueGame};

/// The share of games against a member of the league.
const LEAGUE_SHARE: f64 = 0.3;
/// The chance that a seat must do without one card or action; and else, without cards. Half of those bans are of one
/// card, and the rest of this share of them.
const BANS_ANYTHING: f64 = 0.05;
const BANS_CARDS: f64 = 0.35;
const SHARE_BANNED: f64 = 0.3;

/// All that an iteration's games are played with.
pub(crate) struct Rollout<'a> {
    pub context: TrainingContext<'a>,
    pub layout: &'a InputLayout,
    pub policy: &'a Policy,
    pub league: &'a League,
    /// The weight of a seat's final lead in its reward, beside its share of the win. It shows the way while wins are rare
    /// or lucky.
    pub lead_weight: f32,
    /// That of GAE.
    pub lambda: f32,
    pub max_moves: u32,
    /// The share of the decisions that are kept to learn from. It is below 1 only in very long games.
    pub keep_rate: f64,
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
    trajectory: Vec<Step>,
}

struct RolloutController<'a> {
    rollout: &'a Rollout<'a>,
    setup: &'a Setup,
    conditioning: Conditioning,
    luck: Stream,
    seats: Vec<RolloutSeat>,
    experience: Experience,
    decider: Decider,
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
            decider: Decider::default(),
        };
        for game in 0..games {
            let episode = environment.play(key.child(game), self.max_moves, &mut controller)?;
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

    fn record_result(&mut self, episode: &Episode) {
        let Rollout { policy, lead_weight, lambda, .. } = *self.rollout;
        for (rollout_seat, outcome) in
            self.seats.iter().zip(&episode.seats).filter(|(it, _)| it.actor == Actor::Learner)
        {
            let reward = outcome.share + lead_weight * policy.style.spreads.squashed_lead(outcome.lead);
            self.experience.add_trajectory(&rollout_seat.trajectory, reward, outcome.lead, lambda);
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
        let view = Viewpoint { layout: self.rollout.layout, conditioning: &rollout_seat.conditioning, seat };
        let (policy, purpose) = match rollout_seat.actor {
            Actor::Agent => return decision.ask_agent(),
            Actor::Learner => (self.rollout.policy, Purpose::Training),
            Actor::Snapshot(member) => (&self.rollout.league.policies[member], Purpose::Play),
        };
        let drawn = self.decider.draw(policy, view, decision.for_player(), purpose, &mut self.luck)?;
        self.experience.work += self.decider.work(purpose);
        if purpose == Purpose::Training {
            let is_kept = self.luck.happens(self.rollout.keep_rate);
            rollout_seat.trajectory.push(self.experience.add_decision(&self.decider, drawn, is_kept));
        }
        Ok(self.decider.move_index(drawn))
    }
}
