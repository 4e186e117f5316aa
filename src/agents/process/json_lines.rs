//! The lab's own protocol for outside bots: one JSON object a line. `docs/bots.md` describes it.

use serde_json::{Map, Value, json};

use crate::agents::guess::guess;
use crate::engine::{FeatureId, Game, GameInfo, Outcome, Seat, Stream, Term};

const VERSION: u32 = 1;

pub(super) struct JsonLines {
    pub info: GameInfo,
    pub players: usize,
    pub rules: crate::engine::Value,
}

fn named(terms: &[Term], value: impl Fn(FeatureId) -> f64) -> Map<String, Value> {
    terms.iter().enumerate().map(|(index, term)| (term.name.clone(), value(FeatureId(index)).into())).collect()
}

impl JsonLines {
    pub fn start(&self, seat: Seat) -> String {
        let message = json!({
            "type": "start", "protocol": VERSION, "game": self.info.name,
            "players": self.players, "seat": seat.number(), "rules": self.rules,
        });
        format!("{message}\n")
    }

    pub fn turn<G: Game>(
        &self,
        game: &G,
        state: &G::State,
        seat: Seat,
        moves: &[G::Move],
        luck: &mut Stream,
    ) -> String {
        let listed = |&listed: &G::Move| {
            json!({
                "action": self.info.actions.get(game.action(state, listed).0).map(|action| &action.name),
                "text": game.describe(state, listed),
                "features": named(&self.info.move_features, |feature| game.move_feature(state, listed, feature)),
            })
        };
        let message = json!({
            "type": "turn",
            "round": game.rounds(state),
            // Even the scores may be secret.
            "scores": self.scores(game, &guess(game, state, seat, luck)),
            "view": game.view(state, seat),
            "features": named(&self.info.features, |feature| game.feature(state, feature)),
            "moves": moves.iter().map(listed).collect::<Vec<_>>(),
        });
        format!("{message}\n")
    }

    pub fn end<G: Game>(&self, game: &G, state: &G::State) -> String {
        let winners = match game.turn(state).is_none().then(|| game.outcome(state)) {
            Some(Outcome::Won(winners)) => Some(winners.iter().map(Seat::number).collect::<Vec<_>>()),
            _ => None,
        };
        format!("{}\n", json!({ "type": "end", "winners": winners, "scores": self.scores(game, state) }))
    }

    fn scores<G: Game>(&self, game: &G, state: &G::State) -> Vec<f64> {
        Seat::all(self.players).map(|seat| game.score(state, seat)).collect()
    }
}

/// The move that a reply of the form `{"move": 0}` picks.
pub(super) fn read<M: Copy>(line: &str, moves: &[M]) -> Option<M> {
    let reply: Value = serde_json::from_str(line).ok()?;
    moves.get(usize::try_from(reply.get("move")?.as_u64()?).ok()?).copied()
}
