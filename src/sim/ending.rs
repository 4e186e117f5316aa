//! The last lines of a game's story: the scores, the teams and tags, and who won.

use lab_engine::{Fault, GameInfo, Name, Outcome, Playable, Rivalry, Seat, SeatSet, Sides, TagId};
use lab_text::language::{local, tr};

use super::GameResult;
use super::translator::comma;

/// Adds the ending of any game. It stops after the scores if a team or a tag cannot be read.
pub(crate) fn tell_ending<G: Playable>(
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
                lines.push(tr!("Teams: {}", "チーム: {}", teams.join(&comma())));
            }
            lines.extend(info.tag_ids().map(|tag| tag_words(info, &result, tag)));
            lines.push(result_words(&result));
        }
        _ => lines.extend(ending_words(game, state, players)),
    }
    Ok(())
}

/// The scores and the result of a game in which each seat plays for itself.
pub fn ending_words<G: Playable>(game: &G, state: &G::State, players: usize) -> [String; 2] {
    let outcome = if game.turn(state).is_some() { Outcome::Capped } else { game.outcome(state) };
    let result = match outcome {
        Outcome::Won(winners) => winning_seats_words(winners),
        Outcome::Capped => tr!("The game is capped, and has no winner", "打ち切りのため、勝者なし"),
    };
    [score_words(game, state, players), result]
}

fn score_words<G: Playable>(game: &G, state: &G::State, players: usize) -> String {
    let scores: Vec<_> =
        Seat::all(players).map(|seat| format!("{}: {}", seat.words(), game.score(state, seat))).collect();
    let unit = if game.has_rounds(state) { tr!("rounds", "ラウンド") } else { tr!("decisions", "手") };
    tr!("\nFinal scores after {} {unit}: {}", "\n最終得点（{}{unit}）: {}", game.length(state), scores.join(&comma()))
}

fn tag_words(info: &GameInfo, result: &GameResult, tag: TagId) -> String {
    let name = local(info.tag(tag).name());
    let value = |seat| result.tag(tag, seat).map_or_else(|| tr!("(none)", "（なし）"), |value| local(value.as_str()));
    if !info.tag(tag).per_seat {
        return tr!("Tag {name}: {}", "タグ「{name}」: {}", value(Seat::FIRST));
    }
    let values: Vec<String> =
        Seat::all(result.players).map(|seat| format!("{}: {}", seat.words(), value(seat))).collect();
    tr!("Tag {name}: {}", "タグ「{name}」: {}", values.join(&comma()))
}

fn result_words(result: &GameResult) -> String {
    let winners = result.victory.seats;
    match result.sides.rivalry() {
        Rivalry::Teams => winning_teams_words(&result.sides, winners),
        Rivalry::Cooperative if winners.is_empty() => tr!("The players lose", "プレイヤーの負け"),
        Rivalry::Cooperative => tr!("The players win", "プレイヤーの勝ち"),
        Rivalry::Seats => winning_seats_words(winners),
    }
}

fn winning_seats_words(winners: SeatSet) -> String {
    match winners.len() {
        0 => tr!("No seat wins", "勝者なし"),
        1 => tr!("Winner: {}", "勝者: {}", seat_list(winners)),
        _ => tr!("Shared win: {}", "同時勝利: {}", seat_list(winners)),
    }
}

fn winning_teams_words(sides: &Sides, winners: SeatSet) -> String {
    let teams: Vec<String> =
        sides.winning(winners).map(|side| tr!("team {}", "チーム{}", team_words(sides, side))).collect();
    match teams.len() {
        0 => tr!("No team wins", "勝ったチームなし"),
        1 => tr!("Team {} wins: {}", "チーム「{}」の勝ち: {}", team_name(sides, winners), seat_list(winners)),
        _ => tr!("Shared win: {}", "同時勝利: {}", teams.join(&comma())),
    }
}

/// "red (seat 1, seat 3)".
fn team_words(sides: &Sides, side: SeatSet) -> String {
    tr!("{} ({})", "{}（{}）", team_name(sides, side), seat_list(side))
}

fn team_name(sides: &Sides, side: SeatSet) -> String {
    local(side.iter().find_map(|seat| sides.team(seat)).map_or("", Name::as_str))
}

fn seat_list(seats: SeatSet) -> String {
    seats.iter().map(Seat::words).collect::<Vec<_>>().join(&comma())
}
