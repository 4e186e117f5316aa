//! How long a training is, and how its hyperparameters change on the way.

use lab_engine::Pace;
use serde::{Deserialize, Serialize};

use super::context::TrainingContext;
use super::sampling::GameSize;

/// A training has this many phases, and the league gains a snapshot at the end of each.
pub(crate) const PHASES: u64 = 8;
/// The default budget is this many games if each takes a millisecond's work. A larger game gets fewer, but more time.
const GAMES: f64 = 20_000.0;
const MILLISECOND: f64 = 1e6;
const GAMES_BY_WORK: f64 = -0.3;
/// Its work in all is within these bounds, unless that leaves too few games.
const LEAST_WORK: f64 = 3e9;
const MOST_WORK: f64 = 80e9;
const FEWEST_GAMES: f64 = 1000.0;
/// It is multiplied by these: for a player that must know several variants, for rules that cost next to nothing to
/// play, for a game in which one wrong move can decide every game, and for a player that has been trained before or has
/// others to beat.
const FOR_A_SWEEP: f64 = 2.0;
const FOR_FAST_RULES: f64 = 1.4;
const WITHOUT_LUCK: f64 = 2.0;
const FROM_A_SAVED_PLAYER: f64 = 0.04;
/// For such a player that must find out how to beat given opponents, as a challenger does.
const TO_BEAT_OTHERS: f64 = 0.25;
/// Where on the way through the hyperparameters a training starts that goes on from a saved player, or from its own end.
const START_FROM_SAVED: f32 = 0.75;
const START_AGAIN: f32 = 0.4;
/// With a higher learning rate, or a smaller entropy bonus, a player keeps to the first plan that works.
const LEARNING_RATE: FirstAndLast = FirstAndLast { first: 0.0015, last: 0.00005 };
const ENTROPY_BONUS: FirstAndLast = FirstAndLast { first: 0.15, last: 0.01 };
const LEAD_WEIGHT: FirstAndLast = FirstAndLast { first: 0.5, last: 0.06 };
const ITERATIONS_OF_A_PHASE: u64 = 50;

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Budget {
    Games(u64),
    /// This many times the default.
    Default(f64),
}

/// Where a training stands.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Schedule {
    budget: Budget,
    /// Where on the way from the first hyperparameters to the last it began, from 0 to 1.
    start: f32,
    /// Whether it has been begun again, since the player was weak.
    is_second: bool,
    pub phases_done: u64,
    /// Those of the present phase, and how many of them are done.
    phase_games: u64,
    phase_games_done: u64,
    pub games_done: u64,
}

pub(crate) struct Hyperparameters {
    pub learning_rate: f32,
    /// The weight of the policy's entropy in the objective.
    pub entropy_bonus: f32,
    pub lead_weight: f32,
}

struct FirstAndLast {
    first: f32,
    last: f32,
}

impl FirstAndLast {
    fn linear(&self, share_done: f32) -> f32 {
        self.first + (self.last - self.first) * share_done
    }

    fn geometric(&self, share_done: f32) -> f32 {
        self.first * libm::powf(self.last / self.first, share_done)
    }
}

impl Schedule {
    pub fn new(context: TrainingContext<'_>, game_size: GameSize, work_of_a_game: f64) -> Self {
        let job = context.job;
        let factors = [
            (job.setups.iter().any(|setup| setup.rules != job.setups[0].rules), FOR_A_SWEEP),
            (context.game.info().pace == Pace::Fast, FOR_FAST_RULES),
            (!game_size.has_luck(), WITHOUT_LUCK),
            (job.start.is_some() && job.is_self_play(), FROM_A_SAVED_PLAYER),
            (job.start.is_some() && !job.is_self_play(), TO_BEAT_OTHERS),
        ];
        let times = factors.into_iter().filter_map(|(applies, factor)| applies.then_some(factor)).product();
        let budget = job.config.games.map_or(Budget::Default(times), Budget::Games);
        // Against opponents it must explore afresh, to find what they leave open.
        let start = job.start.as_ref().map_or(0.0, |_| if job.is_self_play() { START_FROM_SAVED } else { START_AGAIN });
        let mut schedule = Self {
            budget,
            start,
            is_second: false,
            phases_done: 0,
            phase_games: 0,
            phase_games_done: 0,
            games_done: 0,
        };
        schedule.plan_phase(work_of_a_game);
        schedule
    }

    /// It is planned afresh for each phase, since better play changes the length of a game.
    fn plan_phase(&mut self, work_of_a_game: f64) {
        self.phase_games_done = 0;
        self.phase_games = self.games_of_a_phase(work_of_a_game);
    }

    pub fn games_of_a_phase(&self, work_of_a_game: f64) -> u64 {
        match self.budget {
            Budget::Games(games) => games * (self.phases_done + 1) / PHASES - games * self.phases_done / PHASES,
            Budget::Default(times) => {
                let games = GAMES * libm::pow(work_of_a_game / MILLISECOND, GAMES_BY_WORK);
                let games = games.clamp(LEAST_WORK / work_of_a_game, MOST_WORK / work_of_a_game).max(FEWEST_GAMES);
                ((times * games) as u64 / PHASES).next_multiple_of(25).max(25)
            }
        }
    }

    /// The same budget again, unless it has had that or its `games` were given.
    pub fn again(self, work_of_a_game: f64) -> Option<Self> {
        let Budget::Default(times) = self.budget else { return None };
        let mut again = Self {
            budget: Budget::Default(times.max(1.0)),
            start: START_AGAIN,
            is_second: true,
            phases_done: 0,
            ..self
        };
        again.plan_phase(work_of_a_game);
        (!self.is_second).then_some(again)
    }

    pub fn is_done(&self) -> bool {
        self.phases_done == PHASES
    }

    /// Whether it is in the first half of a player's first training.
    pub fn is_early(&self) -> bool {
        self.start == 0.0 && self.phases_done <= PHASES / 2
    }

    /// In all, as far as is known.
    pub fn planned_games(&self) -> u64 {
        match self.budget {
            Budget::Games(games) => games,
            Budget::Default(_) => {
                self.games_done - self.phase_games_done + (PHASES - self.phases_done) * self.phase_games
            }
        }
    }

    /// A short phase has smaller iterations, so that it still takes many steps.
    pub fn games_of_next_iteration(&self) -> u64 {
        let usual = (self.phase_games / ITERATIONS_OF_A_PHASE).clamp(16, 256).next_multiple_of(8);
        let left = self.phase_games - self.phase_games_done;
        if left < usual + usual / 2 { left } else { usual }
    }

    /// It says whether that has ended a phase.
    pub fn advance(&mut self, games: u64, work_of_a_game: f64) -> bool {
        self.games_done += games;
        self.phase_games_done += games;
        let ends_phase = self.phase_games_done == self.phase_games;
        if ends_phase {
            self.phases_done += 1;
            self.plan_phase(work_of_a_game);
        }
        ends_phase
    }

    pub fn hyperparameters(&self) -> Hyperparameters {
        let done = (self.phases_done as f32 + self.phase_games_done as f32 / self.phase_games as f32) / PHASES as f32;
        let done = self.start + (1.0 - self.start) * done;
        Hyperparameters {
            learning_rate: LEARNING_RATE.linear(done),
            entropy_bonus: ENTROPY_BONUS.geometric(done),
            lead_weight: LEAD_WEIGHT.linear(done),
        }
    }
}
