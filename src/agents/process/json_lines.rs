//! The lab's own protocol for outside bots: one JSON object a line. `docs/bots.md` describes it.

use serde_json::{Map, Value, json};

use crate::guess::guess;
use lab_engine::{FeatureId, GameInfo, Name, Outcome, Playable, Rivalry, Seat, Sides, Stream, Term};
use lab_text::language::Language;

const VERSION: u32 = 1;

pub(super) struct JsonLines {
    pub info: GameInfo,
    pub players: usize,
    pub rules: lab_engine::Value,
}

fn named(terms: &[Term], value: impl Fn(FeatureId) -> f64) -> Map<String, Value> {
    terms.iter().enumerate().map(|(index, term)| (term.name.clone(), value(FeatureId(index)).into())).collect()
}

impl JsonLines {
    pub fn start(&self, seat: Seat) -> String {
        let mut message = json!({
            "type": "start", "protocol": VERSION, "game": self.info.name,
            "players": self.players, "seat": seat.number(), "rules": self.rules,
        });
        if self.info.rivalry == Rivalry::Cooperative {
            message["cooperative"] = true.into();
        }
        if self.info.lowest_wins {
            message["lowest_wins"] = true.into();
        }
        format!("{message}\n")
    }

    pub fn turn<G: Playable>(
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
                "text": Language::stored(|| game.describe(state, listed)),
                "features": named(&self.info.move_features, |feature| game.move_feature(state, listed, feature)),
            })
        };
        let guessed = guess(game, state, seat, luck);
        let mut message = json!({
            "type": "turn",
            "round": game.rounds(state),
            "scores": self.scores(game, &guessed),
            "view": Language::stored(|| game.view(state, seat)),
            "features": named(&self.info.features, |feature| game.feature(state, feature)),
            "moves": moves.iter().map(listed).collect::<Vec<_>>(),
        });
        add_teams(&mut message, &self.sides(game, &guessed));
        format!("{message}\n")
    }

    pub fn end<G: Playable>(&self, game: &G, state: &G::State) -> String {
        let outcome = game.turn(state).is_none().then(|| game.outcome(state));
        let mut message = json!({ "type": "end", "winners": null, "scores": self.scores(game, state) });
        if let Some(Outcome::Won(winners)) = outcome {
            let sides = self.sides(game, state);
            message["winners"] = sides.winning_seats(winners).iter().map(Seat::number).collect();
            add_teams(&mut message, &sides);
        }
        format!("{message}\n")
    }

    fn sides<G: Playable>(&self, game: &G, state: &G::State) -> Sides {
        Sides::of(game, state, self.info.win_condition(), self.players)
    }

    fn scores<G: Playable>(&self, game: &G, state: &G::State) -> Vec<f64> {
        Seat::all(self.players).map(|seat| game.score(state, seat)).collect()
    }
}

fn add_teams(message: &mut Value, sides: &Sides) {
    if sides.rivalry() == Rivalry::Teams {
        message["teams"] = sides.teams().iter().map(|team| team.map(Name::as_str)).collect();
    }
}

/// The move that a reply of the form `{"move": 0}` picks.
pub(super) fn read<M: Copy>(line: &str, moves: &[M]) -> Option<M> {
    let reply: Value = serde_json::from_str(line).ok()?;
    moves.get(usize::try_from(reply.get("move")?.as_u64()?).ok()?).copied()
}
