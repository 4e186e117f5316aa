//! The game's own agents: a way to play, combined with a way to bet.

use std::sync::Arc;

use lab_engine::{Agent, AgentKind, Fault, Invalid, Luck, Param, Seat, Settings};
use lab_text::language::tr;

use super::betting::{BettingPlan, MOST_STEPS};
use super::config::{Blackjack, MAX_BET};
use super::odds::Spot;
use super::policy::Policy;
use super::rules::{Move, Phase, State};
use super::solved::Strategy;

pub(super) fn kinds() -> Vec<AgentKind> {
    let kind = |name, help, mut params: Vec<Param>| {
        params.push(Param::choice("betting", &["flat", "kelly", "optimal", "streak"], "how it bets"));
        params.push(Param::int("bet", 100, 0..=MAX_BET, "the flat bet, as far as the chips and `max_bet` allow"));
        AgentKind::new(name, help, params)
    };
    let threshold = vec![
        Param::int("limit", 17, 0..=22, "it hits below this total"),
        Param::flag("aces_low", false, "count every ace as 1"),
    ];
    let bug = Param::flag("ace_bug", false, "count an ace as 11 if it fits when it comes, and never reduce it");
    vec![
        kind("threshold", "hits below a fixed total", threshold),
        kind("tutorial", "hits on 11, and whenever it is not ahead of what the dealer shows", vec![bug]),
        kind("optimal", "the best expected return, worked out exactly for the rules in force", Vec::new()),
    ]
}

enum Betting {
    Flat(u32),
    Kelly,
    /// The plan is fetched at the first bet, so that checking settings stays quick.
    Optimal(Option<Arc<BettingPlan>>),
    Streak,
}

pub struct Bot {
    policy: Policy,
    betting: Betting,
    /// By streak, as far as they have been needed.
    strategies: Vec<Arc<Strategy>>,
}

impl Bot {
    pub(super) fn new(game: &Blackjack, kind: &str, settings: &Settings) -> Result<Self, Invalid> {
        let policy = match kind {
            "threshold" => Policy::Threshold { limit: settings.int("limit"), aces_low: settings.flag("aces_low") },
            "tutorial" => Policy::Tutorial { ace_bug: settings.flag("ace_bug") },
            _ => Policy::Optimal,
        };
        let betting = match settings.text("betting") {
            "flat" => Betting::Flat(settings.int("bet")),
            "kelly" => Betting::Kelly,
            "streak" => Betting::Streak,
            _ if BettingPlan::steps(game.hands, game.max_bet) <= MOST_STEPS => Betting::Optimal(None),
            _ => {
                return Err(Invalid::new(tr!(
                    "optimal bets would take too long to work out for such a match",
                    "この規模の試合では、最適なベットの計算に時間がかかりすぎます"
                ))
                .help(tr!(
                    "lower `hands` or `max_bet`: 40 hands at 400 are within reach, and so are 5 at 7,000",
                    "`hands` か `max_bet` を減らしてください。40ハンドで400、5ハンドで7,000なら計算できます"
                ))
                .under("betting"));
            }
        };
        Ok(Self { policy, betting, strategies: Vec::new() })
    }

    fn strategy(&mut self, game: &Blackjack, streak: u32) -> &Strategy {
        while self.strategies.len() <= streak as usize {
            self.strategies.push(game.strategy(self.policy, self.strategies.len() as u32));
        }
        &self.strategies[streak as usize]
    }

    fn bet(&mut self, game: &Blackjack, state: &State, luck: &mut Luck) -> u32 {
        match &mut self.betting {
            Betting::Flat(bet) => *bet,
            Betting::Kelly => {
                let (chances, odds) =
                    (self.strategy(game, state.streak).chances, game.payout(state.streak).times() - 1.0);
                let edge = chances.win * odds - (1.0 - chances.win - chances.push);
                if edge > 0.0 { (edge / (odds * (1.0 - chances.push)) * f64::from(state.chips)) as u32 } else { 0 }
            }
            Betting::Optimal(plan) => {
                let plan = plan.get_or_insert_with(|| game.betting_plan(self.policy));
                plan.at(game.hands - state.hand + 1, state.streak, state.chips).0
            }
            Betting::Streak => {
                let (least, most) = match state.chips / 2 {
                    half if state.streak > 0 => (half, half),
                    half if half < game.max_bet => (1, half.max(1)),
                    _ => (game.max_bet / 2, game.max_bet),
                };
                least + luck.stream().below((most - least + 1) as usize) as u32
            }
        }
    }
}

impl Agent<Blackjack> for Bot {
    fn choose(&mut self, game: &Blackjack, state: &State, _: Seat, luck: &mut Luck) -> Result<Move, Fault> {
        if state.phase == Phase::Betting {
            return Ok(Move::Bet(self.bet(game, state, luck).min(game.highest_bet(state))));
        }
        let ((dealer, shoe), player) = (game.as_seen(state), state.player.count);
        let hits = (self.policy.hits(player, dealer)).unwrap_or_else(|| {
            self.strategy(game, state.streak).hits.contains(&Spot { player, dealer, shoe }.by_the_rules())
        });
        Ok(if hits { Move::Hit } else { Move::Stand })
    }
}
