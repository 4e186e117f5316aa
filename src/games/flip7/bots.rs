//! The game's own agents: the six of the study, and `to_win`.

use lab_engine::{Agent, AgentKind, Fault, Luck, Pace, Param, Seat, Settings};

use super::config::Flip7;
use super::state::{Decision, Move, SEVEN, State};
use super::targeting::Targeting;
use super::to_win::ToWin;

pub(super) fn kinds() -> Vec<AgentKind> {
    let risk = |name, default, help| Param::number(name, default, 0.0..=1.0, help);
    let points = |name, default, help| Param::int(name, default, 0..=100_000, help);
    let aggressive = || {
        vec![
            risk("max_risk", 0.3, "stay above this risk"),
            risk("seventh_risk", 0.5, "with six numbers, hit below this risk"),
        ]
    };
    let study =
        |name, help, own: Vec<Param>| AgentKind::new(name, help, own.into_iter().chain(Targeting::params()).collect());
    vec![
        study(
            "cautious",
            "stays early",
            vec![
                points("max_score", 30, "stay when the hand scores more than this"),
                risk("max_risk", 0.1, "stay above this risk"),
            ],
        ),
        study("aggressive", "takes risks, and chases the seven", aggressive()),
        study(
            "probabilistic",
            "takes more risk when behind, and less near the end",
            vec![
                risk("max_risk", 0.2, "stay above this risk"),
                points("behind_by", 50, "it is behind when its banked total trails the top one by more"),
                risk("behind_risk", 0.4, "when behind, stay above this risk"),
                points("close_above", 180, "it is close when it has banked more"),
                risk("close_risk", 0.05, "when close, stay above this risk"),
            ],
        ),
        study(
            "heuristic",
            "stays at a fixed sum",
            vec![points("threshold", 27, "stay when the numbers sum to this or more")],
        ),
        study("expected_value", "hits when one more card raises the mean score", Vec::new()),
        study(
            "adaptive",
            "expected_value, then aggressive in the last round",
            [aggressive(), vec![points("switch_at", 200, "turn aggressive once anyone has banked this")]].concat(),
        ),
        AgentKind::new("to_win", "hits, stays and aims for the best chance of winning the game", ToWin::params())
            .paced(Pace::Moderate),
    ]
}

#[derive(Clone, Copy)]
struct Aggressive {
    max_risk: f64,
    seventh_risk: f64,
}

impl Aggressive {
    #[inline(always)]
    fn hits(self, state: &State) -> bool {
        let risk = state.risk(state.hand());
        (risk <= self.max_risk) | ((state.hand().count() + 1 == SEVEN) & (risk < self.seventh_risk))
    }
}

enum Style {
    Cautious { max_score: i32, max_risk: f64 },
    Aggressive(Aggressive),
    Probabilistic { max_risk: f64, behind_by: i32, behind_risk: f64, close_above: i32, close_risk: f64 },
    ExpectedValue,
    Adaptive { switch_at: i32, then: Aggressive },
}

pub struct Study {
    /// It hits below this sum, and with a Second Chance. That is the whole of `heuristic`.
    threshold: u8,
    /// Its other reasons to hit. The box keeps the test above out of their jump table, which is slow.
    style: Option<Box<Style>>,
    targeting: Targeting,
}

pub enum Bot {
    Study(Study),
    ToWin(Box<ToWin>),
}

impl Bot {
    pub(super) fn new(kind: &str, settings: &Settings) -> Self {
        let (number, int) = (|name| settings.number(name), |name| settings.int(name));
        let aggressive = || Aggressive { max_risk: number("max_risk"), seventh_risk: number("seventh_risk") };
        let study = |threshold, style| Self::Study(Study { threshold, style, targeting: Targeting::new(settings) });
        let style = match kind {
            "to_win" => return Self::ToWin(Box::new(ToWin::new(settings))),
            "cautious" => Style::Cautious { max_score: int("max_score"), max_risk: number("max_risk") },
            "aggressive" => Style::Aggressive(aggressive()),
            "probabilistic" => Style::Probabilistic {
                max_risk: number("max_risk"),
                behind_by: int("behind_by"),
                behind_risk: number("behind_risk"),
                close_above: int("close_above"),
                close_risk: number("close_risk"),
            },
            "heuristic" => return study(u8::try_from(int("threshold")).unwrap_or(u8::MAX), None),
            "adaptive" => Style::Adaptive { switch_at: int("switch_at"), then: aggressive() },
            _ => Style::ExpectedValue,
        };
        study(0, Some(Box::new(style)))
    }
}

impl Style {
    #[inline(always)]
    fn hits(&self, game: &Flip7, state: &State) -> bool {
        let hand = state.hand();
        match *self {
            Self::Cautious { max_score, max_risk } => {
                (hand.count() == 0) | ((hand.score() <= max_score) & (state.risk(hand) <= max_risk))
            }
            Self::Aggressive(aggressive) => aggressive.hits(state),
            Self::Probabilistic { max_risk, behind_by, behind_risk, close_above, close_risk } => {
                let banked = state.banked(state.actor);
                let usual = if banked > close_above { close_risk } else { max_risk };
                state.risk(hand) <= if state.top - banked > behind_by { behind_risk } else { usual }
            }
            Self::Adaptive { switch_at, then } if state.top >= switch_at => then.hits(state),
            Self::ExpectedValue | Self::Adaptive { .. } => game.total_gain(state, hand) > 0,
        }
    }
}

impl Agent<Flip7> for Bot {
    #[inline(always)]
    fn choose(&mut self, game: &Flip7, state: &State, _: Seat, luck: &mut Luck) -> Result<Move, Fault> {
        Ok(match self {
            Self::Study(study) if state.decision == Decision::HitOrStay => {
                let hand = state.hand();
                let hits = hand.is_under_or_safe(study.threshold)
                    || study.style.as_ref().is_some_and(|style| style.hits(game, state))
                    || !hand.may_stay();
                if hits { Move::Hit } else { Move::Stay }
            }
            Self::Study(study) => study.targeting.aim(state, luck),
            Self::ToWin(to_win) => to_win.choose(game, state),
        })
    }
}
