//! Games of training, and what the learner can take from each of its decisions.

use serde::{Deserialize, Serialize};

use super::course::{Course, any_seating};
use super::league::{League, Meeting};
use lab_agents::learned::{Briefing, ItemId, ItemKind, Layout, Network, Prompt, Thought};
use lab_engine::{Fault, Observation, Seat, SeatSet, Stream};
use lab_sim::{Coach, Decision, Ending, SeatEnding, SeedKey, Setup};

/// The share of games against an earlier self.
const MEETS_LEAGUE: f64 = 0.3;
/// The chance that a seat must do without one card or action; and else, without cards. Half of those bans are of one
/// card, and the rest of this share of them.
const BANS_ANYTHING: f64 = 0.05;
const BANS_CARDS: f64 = 0.35;
const SHARE_BANNED: f64 = 0.3;
/// How much a decision is credited with what follows the next. Lower, a player grabs points and builds nothing.
const LAMBDA: f32 = 0.9;

/// One decision of the learner.
pub(crate) struct Step {
    pub prompt: Prompt,
    pub choice: usize,
    /// The chance that it had of making that choice.
    pub chance: f32,
    /// How much better things went than it expected.
    pub advantage: f32,
    /// What it should have expected.
    pub target: f32,
}

/// What a seat's reward is made of.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Rewarding {
    /// The weight of the final lead, beside the win. It shows the way while wins are rare or lucky.
    pub weight_of_lead: f32,
    pub usual_lead: f32,
    pub spread_of_lead: f32,
}

impl Rewarding {
    fn reward(self, ending: SeatEnding) -> f32 {
        let lead = (ending.lead - self.usual_lead) / self.spread_of_lead.max(1e-6);
        let squashed = if lead.is_finite() { lead / (1.0 + lead.abs()) } else { 0.0 };
        ending.share + self.weight_of_lead * squashed
    }
}

/// All that a round's games are played with.
pub(crate) struct Rollout<'a> {
    pub course: Course<'a>,
    pub layout: &'a Layout,
    pub network: &'a Network,
    pub league: &'a League,
    pub rewarding: Rewarding,
    pub most_moves: u32,
    /// The share of the decisions that are kept to learn from. It is below 1 only in very long games.
    pub kept: f64,
}

#[derive(Default)]
pub(crate) struct Experience {
    pub steps: Vec<Step>,
    pub meetings: Vec<Meeting>,
    /// The learner's, in each of its seats.
    pub leads: Vec<f32>,
    /// In all its decisions, kept or not.
    pub inputs: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Occupant {
    Learner,
    Member(usize),
    /// One of the agents that it is trained against.
    Agent,
}

struct Place {
    occupant: Occupant,
    briefing: Briefing,
    has_bans: bool,
    moments: Vec<Moment>,
}

struct Moment {
    value: f32,
    /// Its place among the steps, if it was kept.
    step: Option<usize>,
}

struct Sparring<'a> {
    rollout: &'a Rollout<'a>,
    setup: &'a Setup,
    briefing: Briefing,
    luck: Stream,
    places: Vec<Place>,
    experience: Experience,
    sight: Observation,
    prompt: Prompt,
    thought: Thought,
}

impl Rollout<'_> {
    /// Some games of one variant.
    pub fn play(&self, key: SeedKey, games: u64) -> Result<Experience, Fault> {
        let mut luck = key.chance();
        let setup = self.course.any_setup(&mut luck);
        let mut practice = self.course.game.practice(setup, self.layout)?;
        let mut sparring = Sparring {
            rollout: self,
            setup,
            briefing: self.layout.briefing(&setup.rules),
            luck,
            places: Vec::new(),
            experience: Experience::default(),
            sight: Observation::default(),
            prompt: Prompt::default(),
            thought: Thought::default(),
        };
        for game in 0..games {
            let ending = practice.play(key.child(game), self.most_moves, &mut sparring)?;
            sparring.conclude(&ending);
        }
        Ok(sparring.experience)
    }
}

impl Sparring<'_> {
    /// Who sits in the seats that are not the learner's side.
    fn rival(&mut self) -> Occupant {
        if !self.setup.agents.is_empty() {
            return Occupant::Agent;
        }
        let meets_league = self.luck.happens(MEETS_LEAGUE);
        let member = self.rollout.league.draw(&mut self.luck).filter(|_| meets_league);
        member.map_or(Occupant::Learner, Occupant::Member)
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
    fn conclude(&mut self, ending: &Ending) {
        for (place, &of_seat) in self.places.iter().zip(&ending.seats) {
            let mut next_value = self.rollout.rewarding.reward(of_seat);
            let mut advantage = 0.0;
            for moment in place.moments.iter().rev() {
                advantage = next_value - moment.value + LAMBDA * advantage;
                next_value = moment.value;
                if let Some(step) = moment.step {
                    self.experience.steps[step].advantage = advantage;
                    self.experience.steps[step].target = moment.value + advantage;
                }
            }
            self.experience.leads.extend((place.occupant == Occupant::Learner).then_some(of_seat.lead));
        }
        let learner = self.places.iter().position(|place| place.occupant == Occupant::Learner && !place.has_bans);
        let member = self.places.iter().find_map(|place| match place.occupant {
            Occupant::Member(member) => Some(member),
            _ => None,
        });
        self.experience
            .meetings
            .extend(learner.zip(member).map(|(seat, member)| Meeting { member, share: ending.seats[seat].share }));
    }
}

impl Coach for Sparring<'_> {
    fn begin(&mut self, sides: &[SeatSet]) -> Vec<usize> {
        let own = self.luck.pick(sides);
        let rival = self.rival();
        self.places.clear();
        for seat in Seat::all(self.setup.players) {
            let occupant = if own.contains(seat) { Occupant::Learner } else { rival };
            let bans = self.bans();
            let has_bans = !bans.is_empty();
            self.places.push(Place {
                occupant,
                briefing: self.briefing.banning(self.rollout.layout, bans),
                has_bans,
                moments: Vec::new(),
            });
        }
        any_seating(self.setup, &mut self.luck)
    }

    fn decide(&mut self, decision: &mut dyn Decision) -> Result<usize, Fault> {
        let seat = decision.seat();
        let place = &mut self.places[seat.index()];
        let network = match place.occupant {
            Occupant::Agent => return decision.ask_agent(),
            Occupant::Learner => self.rollout.network,
            Occupant::Member(member) => &self.rollout.league.networks[member],
        };
        decision.look(self.luck.bits(), &mut self.sight)?;
        self.prompt.pose(self.rollout.layout, &self.sight, seat, &place.briefing);
        network.think(&self.prompt, &mut self.thought);
        if place.occupant != Occupant::Learner {
            return Ok(self.prompt.place_of(self.thought.decide(&mut self.luck)));
        }
        let choice = self.thought.explore(&mut self.luck);
        let steps = &mut self.experience.steps;
        let step = self.luck.happens(self.rollout.kept).then_some(steps.len());
        if step.is_some() {
            let chance = self.thought.chances[choice];
            steps.push(Step { prompt: self.prompt.kept(), choice, chance, advantage: 0.0, target: 0.0 });
        }
        place.moments.push(Moment { value: self.thought.value, step });
        self.experience.inputs += self.prompt.size();
        Ok(self.prompt.place_of(choice))
    }
}
