//! What `lab solve second_best` reports.

use lab_engine::{Invalid, Settings, Value};
use lab_solve::{ChartData, Exact, ExactChart, ExactTable, Solution, SolveRequest};
use lab_text::language::tr;
use lab_text::words::grouped;
use serde_json::json;

use super::board::{Board, Colour, STONES, Step};
use super::census::{Census, FirstMove};
use super::rules::Rules;
use super::solved::{POSITIONS, Solved};

const TABLED_PLIES: u32 = 4;
const CHARTED_PLIES: usize = 3;

pub fn analyse(rules: &Settings, request: &SolveRequest<'_>) -> Result<Solution, Invalid> {
    let position = request.position.map(|text| parse_position(text, request.to_move)).transpose()?;
    let solved = Solved::new(Rules::new(rules), |done| (request.progress)(done, POSITIONS));
    Ok(position.map_or_else(|| whole_game(&solved), |(board, mover)| one_position(&solved, board, mover)))
}

fn parse_position(text: &str, to_move: Option<&str>) -> Result<(Board, Colour), Invalid> {
    let board = Board::parse(text).map_err(|problem| {
        Invalid::new(tr!("that is no board: {problem}", "盤面として読めません: {problem}")).help(tr!(
            "write the stacks of spots 0 to 7, each from the bottom up, as in B/WB/-/-/-/-/-/-",
            "マス0から7の石を、B/WB/-/-/-/-/-/- のように下から順に書いてください"
        ))
    })?;
    let usual = Colour::after(board.stones());
    let mover = to_move
        .map_or(Some(usual), Colour::parse)
        .ok_or_else(|| Invalid::new(tr!("--to-move is B or W", "--to-move は B か W です")))?;
    if mover != usual && board.stones() < STONES {
        let message = tr!(
            "with {} stones down it is the turn of {usual}, not {mover}",
            "石が{}個のときは、{mover} ではなく {usual} の手番です",
            board.stones()
        );
        return Err(Invalid::new(message).help(tr!(
            "--to-move is needed only when all 16 are down",
            "--to-move が必要なのは、16個すべてを置いた後だけです"
        )));
    }
    Ok((board, mover))
}

/// The winner under perfect play, and in how many plies.
fn winner(value: Exact, mover: Colour) -> Option<(Colour, u16)> {
    Some((if matches!(value, Exact::Win(_)) { mover } else { mover.other() }, value.plies()?))
}

fn result_words(value: Exact, mover: Colour) -> String {
    let who = |colour| if colour == Colour::Black { "the first player (B)" } else { "the second player (W)" };
    match winner(value, mover) {
        None => "neither side can force a win".to_owned(),
        Some((colour, 0)) => format!("the game is over, and {} has won", who(colour)),
        Some((colour, plies)) => {
            format!("{} wins in {plies} {}", who(colour), if plies == 1 { "ply" } else { "plies" })
        }
    }
}

/// The step to veto, if any can be, and the step that then stands; `None` once the game is over.
fn best_play(solved: &Solved, board: Board, mover: Colour) -> Option<(Option<Step>, Step)> {
    let (rules, steps) = (solved.positions.rules, solved.ranked_steps(board, mover));
    let rank = rules.choice.among(steps.len()).filter(|_| rules.winner(board, mover).is_none())?;
    Some(((rank > 1).then_some(steps[0].0), steps[rank - 1].0))
}

/// One optimal line, each vetoed step in brackets. A drawn position has none.
fn line(solved: &Solved, mut board: Board, mut mover: Colour) -> Vec<String> {
    let plies = solved.value(board, mover).plies().unwrap_or(0);
    let play = |_| {
        let (vetoed, step) = best_play(solved, board, mover)?;
        (board, mover) = (board.after(mover, step), mover.other());
        Some(vetoed.map_or(step.to_string(), |vetoed| format!("({vetoed}){step}")))
    };
    (0..plies).map_while(play).collect()
}

fn line_words(line: &[String]) -> String {
    let rows: String = line.chunks(10).map(|row| format!("\n  {}", row.join(" "))).collect();
    if line.is_empty() { String::new() } else { format!("\nOne optimal line, with any vetoed move in brackets:{rows}") }
}

fn one_position(solved: &Solved, board: Board, mover: Colour) -> Solution {
    let (value, label, play) =
        (solved.value(board, mover), solved.label(board, mover), best_play(solved, board, mover));
    let steps = if play.is_some() { solved.ranked_steps(board, mover).to_vec() } else { Vec::new() };
    let (veto, line) = (play.and_then(|(vetoed, _)| vetoed), line(solved, board, mover));
    let mut text = format!("{board}, {mover} to move: {label}, so {}.", result_words(value, mover));
    if let Some((_, standing)) = play {
        text += &format!("\nEach move's value for {mover}, if it stands:");
        text.extend(steps.iter().map(|(step, value)| format!("\n  {:4} {value}", step.to_string())));
        text += &veto.map_or(format!("\nPlay {standing}."), |veto| {
            format!("\nThe move to veto is {veto}; then {mover} plays {standing}.")
        });
    }
    let json = json!({
        "board": board.to_string(),
        "to_move": mover.to_string(),
        "value": label,
        "winner": winner(value, mover).map(|(colour, _)| colour.to_string()),
        "plies": value.plies(),
        "moves": steps.iter().map(|(step, value)| json!({ "move": step.to_string(), "value": value.to_string() })).collect::<Vec<_>>(),
        "veto": veto.map(|step| step.to_string()),
        "line": line,
    });
    Solution { text: text + &line_words(&line), json, ..Solution::default() }
}

fn whole_game(solved: &Solved) -> Solution {
    let (census, openings) = (solved.census(), solved.openings(TABLED_PLIES));
    let (value, line) = (solved.value(Board::EMPTY, Colour::Black), line(solved, Board::EMPTY, Colour::Black));
    let (result, all, longest) = (result_words(value, Colour::Black), census.all, census.by_distance.len() - 1);
    let [positions, win, lose, both, draw] = [all.positions, all.win, all.lose, all.both, all.draw].map(grouped);
    let text = format!(
        "With perfect play, {result} ({value}).\n{positions} positions, up to symmetry. For the side to move:\n  \
         won    {win:>9}\n  lost   {lose:>9}\n  both   {both:>9} (lost, with a line of each colour)\n  drawn  {draw:>9}\n\
         The longest forced result takes {longest} plies.{}",
        line_words(&line)
    );
    let json = json!({
        "value": value.to_string(),
        "winner": winner(value, Colour::Black).map(|(colour, _)| colour.to_string()),
        "plies": value.plies(),
        "positions": all.positions, "win": all.win, "lose": all.lose, "both": all.both, "draw": all.draw,
        "longest": longest,
        "line": line,
    });
    let charts = vec![distance_chart(&census), opening_chart(solved, &openings, &result)];
    Solution { text, json, tables: tables(solved, &census, &openings), charts }
}

impl FirstMove {
    fn mover(&self) -> Colour {
        Colour::after(self.steps.len() as u32)
    }

    fn words(&self) -> String {
        self.steps.iter().map(Step::to_string).collect::<Vec<_>>().join(" ")
    }
}

fn tables(solved: &Solved, census: &Census, openings: &[FirstMove]) -> Vec<ExactTable> {
    let counts = |counts: &[u64]| counts.iter().map(|&count| Value::Int(count as i64)).collect::<Vec<_>>();
    let by_stones = (0..)
        .zip(census.by_stones)
        .map(|(n, t)| counts(&[n, t.positions, t.win, t.lose, t.both, t.draw, t.sum_of_distances]));
    let by_distance = (0..).zip(&census.by_distance).map(|(distance, &[win, lose])| counts(&[distance, win, lose]));
    let opening = |opening: &FirstMove| {
        let texts = [
            opening.words(),
            opening.board.to_string(),
            opening.mover().to_string(),
            solved.label(opening.board, opening.mover()),
        ];
        [
            counts(&[opening.steps.len() as u64]),
            texts.map(|text| text.as_str().into()).into(),
            counts(&[opening.sequences]),
        ]
        .concat()
    };
    vec![
        ExactTable {
            name: "by_stones",
            columns: &["stones", "positions", "win", "lose", "both", "draw", "sum_of_distances"],
            rows: by_stones.collect(),
        },
        ExactTable { name: "by_distance", columns: &["distance", "win", "lose"], rows: by_distance.collect() },
        ExactTable {
            name: "openings",
            columns: &["plies", "moves", "board", "to_move", "value", "sequences"],
            rows: openings.iter().map(opening).collect(),
        },
    ]
}

fn distance_chart(census: &Census) -> ExactChart {
    let unfinished = &census.by_distance[1..];
    let within = |side: usize, plies: usize| unfinished[..plies].iter().map(|counts| counts[side]).sum::<u64>() as f64;
    let longest = unfinished.len();
    let curve = |side| (1..=longest).map(|plies| (plies as f64, within(side, plies) / within(side, longest))).collect();
    let share = |plies| (within(0, plies) + within(1, plies)) / (within(0, longest) + within(1, longest));
    let most = (1..=longest).find(|&plies| share(plies) >= 0.9).unwrap_or(longest);
    ExactChart {
        name: "distances",
        finding: format!("Nine in ten forced results take {most} plies or fewer; the longest takes {longest}"),
        about: format!("all {} positions", grouped(census.all.positions)),
        series: vec!["won for the side to move", "lost for the side to move"],
        axis: "plies to the end, with perfect play",
        data: ChartData::Shares(vec![curve(0), curve(1)], "share that end within so many plies, of those not yet over"),
    }
}

fn opening_chart(solved: &Solved, openings: &[FirstMove], result: &str) -> ExactChart {
    let mut shown: Vec<&FirstMove> =
        openings.iter().filter(|opening| (1..=CHARTED_PLIES).contains(&opening.steps.len())).collect();
    shown.sort_by_key(|opening| opening.words());
    let row = |opening: &FirstMove| {
        let decided = winner(solved.value(opening.board, opening.mover()), opening.mover());
        let (series, plies) =
            decided.map_or((2, 0), |(colour, plies)| (colour as usize, usize::from(plies) + opening.steps.len()));
        (format!("{}: {}", opening.words(), opening.board), series, plies as f64)
    };
    ExactChart {
        name: "openings",
        finding: format!("With perfect play, {result}"),
        about: format!("every distinct opening of up to {CHARTED_PLIES} plies: the spots played, then the board"),
        series: vec!["the first player wins", "the second player wins", "drawn"],
        axis: "plies in the whole game, with perfect play from there",
        data: ChartData::Rows(shown.into_iter().map(row).collect()),
    }
}
