//! The last lines of a game's story: the scores, the teams and tags, and who won.

use super::GameResult;
use crate::engine::{Fault, Game, GameInfo, Name, Outcome, Rivalry, Seat, SeatSet, Sides, TagId};

/// Adds the ending of any game. It stops after the scores if a team or a tag cannot be read.
pub(super) fn tell_ending<G: Game>(
    game: &G,
    state: &G::State,
    info: &GameInfo,
    players: usize,
    outcome: Outcome,
    lines: &mut Vec<String>,
) -> Result<(), Fault> {
    match outcome {
        Outcome::Won(winners) if GameResult::matters(info) => {
            lines.push(score_words(game, state, players));
            let result = GameResult::of(game, state, info, players, winners)?;
            if info.rivalry == Rivalry::Teams {
                let teams: Vec<String> = result.sides.iter().map(|side| team_words(&result.sides, side)).collect();
                lines.push(format!("Teams: {}", teams.join(", ")));
            }
            lines.extend(info.tag_ids().map(|tag| tag_words(info, &result, tag)));
            lines.push(result_words(&result));
        }
        _ => lines.extend(ending_words(game, state, players)),
    }
    Ok(())
}

/// The scores and the result of a game in which each seat plays for itself.
pub(crate) fn ending_words<G: Game>(game: &G, state: &G::State, players: usize) -> [String; 2] {
    let outcome = if game.turn(state).is_some() { Outcome::Capped } else { game.outcome(state) };
    let result = match outcome {
        Outcome::Won(winners) => winning_seats_words(winners),
        Outcome::Capped => "The game is capped, and has no winner".to_owned(),
    };
    [score_words(game, state, players), result]
}

fn score_words<G: Game>(game: &G, state: &G::State, players: usize) -> String {
    let scores: Vec<_> = Seat::all(players).map(|seat| format!("{seat}: {}", game.score(state, seat))).collect();
    format!("\nFinal scores after {} rounds: {}", game.rounds(state), scores.join(", "))
}

fn tag_words(info: &GameInfo, result: &GameResult, tag: TagId) -> String {
    let name = info.tag(tag).name();
    let value = |seat| result.tag(tag, seat).map_or("(none)", Name::as_str);
    if !info.tag(tag).per_seat {
        return format!("Tag {name}: {}", value(Seat::FIRST));
    }
    let values: Vec<String> = Seat::all(result.players).map(|seat| format!("{seat}: {}", value(seat))).collect();
    format!("Tag {name}: {}", values.join(", "))
}

fn result_words(result: &GameResult) -> String {
    let winners = result.victory.seats;
    match result.sides.rivalry() {
        Rivalry::Teams => winning_teams_words(&result.sides, winners),
        Rivalry::Cooperative if winners.is_empty() => "The players lose".to_owned(),
        Rivalry::Cooperative => "The players win".to_owned(),
        Rivalry::Seats => winning_seats_words(winners),
    }
}

fn winning_seats_words(winners: SeatSet) -> String {
    match winners.len() {
        0 => "No seat wins".to_owned(),
        1 => format!("Winner: {}", seat_list(winners)),
        _ => format!("Shared win: {}", seat_list(winners)),
    }
}

fn winning_teams_words(sides: &Sides, winners: SeatSet) -> String {
    let teams: Vec<String> = sides.winning(winners).map(|side| format!("team {}", team_words(sides, side))).collect();
    match teams.len() {
        0 => "No team wins".to_owned(),
        1 => format!("Team {} wins: {}", team_name(sides, winners), seat_list(winners)),
        _ => format!("Shared win: {}", teams.join(", ")),
    }
}

/// "red (seat 1, seat 3)".
fn team_words(sides: &Sides, side: SeatSet) -> String {
    format!("{} ({})", team_name(sides, side), seat_list(side))
}

fn team_name(sides: &Sides, side: SeatSet) -> &'static str {
    side.iter().find_map(|seat| sides.team(seat)).map_or("", Name::as_str)
}

fn seat_list(seats: SeatSet) -> String {
    seats.iter().map(|seat| seat.to_string()).collect::<Vec<_>>().join(", ")
}
