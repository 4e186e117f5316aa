//! What the cells of a sheet are taken to mean.

use lab_playtests::WinningSide;

use super::*;

/// The winners of a sheet's one game, as "1+2" or "team crew".
#[track_caller]
fn winners(text: &str, simulation: &Simulation<'_>) -> String {
    let words = |side: &WinningSide| match side {
        WinningSide::Seat(seat) => seat.number().to_string(),
        WinningSide::Team(team) => format!("team {team}"),
        WinningSide::Table => "all".to_owned(),
    };
    read(text, simulation).unwrap().games[0].winners.iter().map(words).collect::<Vec<_>>().join("+")
}

#[track_caller]
fn assert_refused(text: &str, simulation: &Simulation<'_>, expected: &[&str]) {
    let Err(invalid) = read(text, simulation) else { panic!("{text} was accepted") };
    let said = format!("{}\n{}", invalid.message, invalid.help.unwrap());
    assert!(expected.iter().all(|words| said.contains(words)), "{expected:?} not in\n{said}");
}

/// The real value and the number of games of the figure with these words.
fn real(figures: &[FigureComparison], words: &str) -> Option<(f64, u64)> {
    figures.iter().find(|figure| figure.quantity.words() == words).map(|figure| (figure.real.value, figure.games))
}

#[test]
fn a_winner_is_a_seat_several_seats_a_draw_or_a_character() {
    let run = Run::new(HEROES, "games = 300");
    let simulation = run.simulation();
    let spellings: [(&str, &[&str]); 5] = [
        ("2", &["2", "2.0", "seat 2", "Seat2", "P2", "２Ｐ", "2番手", "2番席", "player 2", "Ice Mage", "ice_mage"]),
        ("1", &["knight", "騎士"]),
        ("1+2", &["1+2", "2, 1", "1 2", "P1 & P2", "seats 1 and 2", "1番手と2番手", "１、２", "knight/ice mage"]),
        ("1+2+3", &["draw", "Tie", "引き分け"]),
        ("", &["nobody", "なし"]),
    ];
    for (expected, typed) in spellings {
        for typed in typed {
            let sheet = format!("勝者\t1番手の英雄\tＨｅｒｏ２\n{typed}\t騎士\tice mage");
            assert_eq!(winners(&sheet, &simulation), expected, "{typed}");
        }
    }
    assert_eq!(winners("winner,score1,P2 score,3番席の得点\ndraw,7,3,7", &simulation), "1+3");
    assert_eq!(winners("seat1_win,seat2_win,seat3_win\n0.5,0,0.5", &simulation), "1+3");
}

#[test]
fn a_mistake_is_refused_at_its_cell_with_the_fix() {
    let run = Run::new(HEROES, "games = 300");
    let simulation = run.simulation();
    let refused = |sheet, expected: &[&str]| assert_refused(sheet, &simulation, expected);
    refused("My games\nwiner,rounds\n1,2", &["row 2, column A: unknown column", "mean `winner`?", "put # in front"]);
    refused("winner,seat2_heor\n1,rogue", &["row 1, column B", "mean `seat2_hero`?"]);

    refused("rounds\n1", &["row 1 has no `winner`"]);
    refused("winner,score1,seat1_score\n1,2,3", &["column C", "repeats the heading at row 1, column B"]);
    refused("winner\n", &["no games"]);
    refused("winner\n1\nAlice", &["row 3, column A: unknown winner `Alice`", "seat 3"]);
    refused("winner\ndarw", &["mean `draw`?"]);
    refused("winner\n1+draw", &["unknown winner"]);
    refused("winner\n4", &["row 2, column A: there is no seat 4 in a game of 3 players"]);
    refused("winner\n1,2", &["row 2, column B", "no heading"]);
    refused("winner,score4\n1,5", &["row 2, column B: there is no seat 4"]);
    refused("seat1_win,seat4_win\n0,1", &["row 2, column B: there is no seat 4"]);
    refused("winner,rounds\n1,2.5", &["row 2, column B", "whole number"]);
    refused("winner,rounds\n1,5\n,5", &["row 3, column A: this game has no winner"]);
    refused("winner,hero1\n1,knigt", &["row 2, column B", "never had the hero `knigt`", "mean `knight`?"]);
    refused("winner,hero1\nrogue,knight", &["`rogue` at no seat"]);
    refused("winner,hero1,hero3\nrogue,rogue,rogue", &["more than one winner", "`seat 1` or `seat 3`"]);
    refused("winner,seat2_win\n1,1", &["not the winner that"]);
}

#[test]
fn a_blank_cell_leaves_its_game_out_of_that_figure_only() {
    let run = Run::new(HEROES, "games = 300\nplayers = 2");
    let sheet = "日付,winner,rounds,score1,score2,hero1,hero2,結末,#who
        1/5,1,4,9,5,knight,rogue,short,Ann
        1/6,2,,3,5,rogue,knight,,
        1/7,後手,8,,6,,knight,long,
        1/8,1+2,-,6,6,knight,ice mage,short,
        1/9,,,,,,,,";
    let simulation = run.simulation();
    assert_eq!(read(sheet, &simulation).unwrap().skipped_columns(), ["日付", "#who"]);
    let figures = compared(sheet, &simulation);
    for (words, value, games) in [
        ("seat 1 win rate", 1.5 / 4.0, 4),
        ("tie rate", 0.25, 4),
        ("mean rounds", 6.0, 2),
        ("seat 2 mean score", 16.0 / 3.0, 3),
        ("winner's mean score", 20.0 / 3.0, 3),
        ("mean winning margin", 2.0, 3),
        ("win rate of hero knight", 2.5 / 3.0, 3),
        ("share of hero rogue", 2.0 / 6.0, 3),
        ("share of ending long", 1.0 / 3.0, 3),
    ] {
        assert_eq!(real(&figures, words), Some((value, games)), "{words}");
    }
}

#[test]
fn a_team_is_named_or_found_from_its_seat_and_never_guessed() {
    let run = Run::new(TRAITOR, "games = 300");
    let simulation = run.simulation();
    for (row, expected) in [
        ("Crew,,,", "team crew"),
        ("team 2,,,", "team 2"),
        ("2,crew,2,crew", "team 2"),
        ("1+3,crew,2,crew", "team crew"),
        ("draw,crew,2,crew", "team 2+team crew"),
    ] {
        assert_eq!(winners(&format!("winner,team1,team2,team3\n{row}"), &simulation), expected);
    }
    assert_refused("winner\n2", &simulation, &["more than one winner", "`team 2` or `seat 2`"]);
    assert_refused("winner\n1", &simulation, &["2 or crew", "`seat1_team`"]);
    assert_refused("winner\ndraw", &simulation, &["which teams drew"]);

    // A row with no teams does not say whether there was a traitor to lose.
    let sheet = "winner,team1,team2,team3\ncrew,,,\nteam 2,,,\ncrew,2,crew,crew\ncrew,crew,crew,crew";
    let figures = compared(sheet, &simulation);
    assert_eq!(real(&figures, "team crew win rate"), Some((0.75, 4)));
    assert_eq!(real(&figures, "team 2 win rate"), Some((0.0, 1)));
    assert_eq!(real(&figures, "seat 1 win rate"), None);
}

#[test]
fn one_side_wins_or_loses_and_each_game_meets_its_own_number_of_players() {
    let run = Run::new(COOPERATIVE, "games = 4000\nsweep.players = [1, 3]");
    let simulation = run.simulation();
    let playtests = read("勝敗,人数\n勝ち,1人\nLoss,1\n負け,1\nWIN,3\nwin,4\nwin,", &simulation).unwrap();
    assert_eq!((playtests.unsimulated[&4], &playtests.rows_without_players[..]), (1, &[7][..]));
    let figures = compare(&playtests, &simulation);
    assert_eq!(real(&figures, "win rate"), Some((0.5, 4)));
    // Three games at 30% and one at 70%, within four standard errors.
    assert!((figures[0].simulated.value - 0.4).abs() < 0.024);
    assert_refused("winner,players\n2,3", &simulation, &["unknown winner `2`", "win, loss"]);
    assert_refused("winner\nwin", &simulation, &["1 or 3 players", "headed players"]);
}

#[test]
fn a_draw_has_no_winner_where_the_rules_give_it_none() {
    let rules = "function game.setup() return { seat = 1, lot = lab.roll(3) } end
        function game.winners(state) return if state.lot == 3 then {} else state.lot end";
    assert_eq!(winners("winner\ndraw", &Run::new(rules, "games = 100\nplayers = 2").simulation()), "");
}

#[test]
fn a_log_gives_the_same_figures_however_it_is_kept() {
    let run = Run::new(HEROES, "games = 300\nplayers = 2");
    let simulation = run.simulation();
    for log in [
        "winner,score1,score2\n1,12+3-2,9\n2,10,12\n1,8,2\nTotal,31,23",
        "Date,Winner,First Player,P1,P2,P1 score,P2 score,Location\n5/3,Red,Red,Red,Blue,13,9,Home\n5/4,Red,Blue,Red,Blue,12,10,Pub\n5/5,blue,Blue,Red,Blue,2,8,",
        "Play,Player,Seat,Score,Won\n1,Red,1,13,1\n1,Blue,2,9,0\n2,Red,2,12,1\n2,Blue,1,10,0\n3,Red,2,2,\n3,Blue,1,8,yes",
        "ゲーム番号,名前,先手,得点,順位\n1,赤,○,13,1位\n,青,,9,2位\n2,赤,,12,1位\n,青,○,10,2位\n3,赤,,2,2位\n,青,○,8,1位",
        "Winner,Starter,Red,Blue,Green score\nRed,Red,13,9,\nRed,Green,12,,10\nBlue,Blue,2,8,",
        "play,seat,winner,score\n1,1,1,13\n1,2,1,9\n2,1,2,10\n2,2,2,12\n3,1,1,8\n3,2,1,2",
        "play,seat,first player,score,won\n1,1,yes,13,1\n1,2,,9,0\n2,1,,12,1\n2,2,yes,10,0\n3,1,yes,8,1\n3,2,,2,0",
        "勝者,スタート,佐藤さん,鈴木さん,Total score\n佐藤,佐藤,13,9,22\n佐藤,鈴木,12,10,22\n鈴木,鈴木,2,8,10",
        "先手,後手,勝者,score1,score2\n赤,青,赤,13,9\n青,赤,赤,10,12\n青,赤,青,8,2",
    ] {
        let figures = compared(log, &simulation);
        assert_eq!(real(&figures, "seat 1 win rate"), Some((2.0 / 3.0, 3)), "{log}");
        assert_eq!(real(&figures, "seat 2 mean score"), Some((23.0 / 3.0, 3)), "{log}");
    }
    let figures = compared("winner,first player\nAnn,Ann\nAnn,Bo\nBo,Bo", &simulation);
    assert_eq!(real(&figures, "seat 2 win rate"), Some((1.0 / 3.0, 3)));
}

#[test]
fn seats_are_compared_only_as_far_as_the_log_gives_the_order_of_play() {
    let run = Run::new(HEROES, "games = 300");
    let simulation = run.simulation();
    for log in [
        "winner,P1,P2,P3,score1,score2,score3\nAnn,Ann,Bo,Cy,9,5,1\ndraw,Ann,Bo,Cy,4,4,4",
        "play,player,score,won\n1,Ann,9,1\n1,Bo,5,0\n1,Cy,1,0\n2,Ann,4,1\n2,Bo,4,1\n2,Cy,4,1",
    ] {
        let figures = compared(log, &simulation);
        assert_eq!((real(&figures, "seat 1 win rate"), real(&figures, "seat 1 mean score")), (None, None), "{log}");
        assert_eq!(real(&figures, "mean winning margin"), Some((2.0, 2)), "{log}");
    }
    let figures = compared("winner\tplayers\tfirst player\nBo\tAnn, Bo, Cy\tBo\nBo\tAnn, Bo, Cy\tCy", &simulation);
    assert_eq!((real(&figures, "seat 1 win rate"), real(&figures, "seat 2 win rate")), (Some((0.5, 2)), None));
}

#[test]
fn a_log_that_could_be_misread_is_refused_or_noted() {
    let run = Run::new(HEROES, "games = 300\nplayers = 2");
    let simulation = run.simulation();
    let refused = |sheet, expected: &[&str]| assert_refused(sheet, &simulation, expected);
    refused("player,won\nAnn,1\nBo,0", &["no column says of which game", "`play`"]);
    refused("play,player,won\n1,Ann,1\n1,Bo,0\n1,Ann,0", &["`Ann` is in this game twice"]);
    refused("play,seat,won\n1,1,1\n1,1,0", &["no seat 2"]);
    refused("winner,P1,P2,first player\nAnn,Ann,Bo,Cy", &["`Cy` starts this game"]);
    refused("winner,Ann,Bo\nAnn,5,3", &["`Bo` may be a player who never won"]);
    refused("game,winner\nFlip 7,1\nGo,2", &["both `Flip 7` and `Go`"]);
    refused("play,player,won\n1,Ann,1\n2,Ann,1\n1,Cy,0", &["game `1` comes back"]);
    refused("winner,score1,score2\n1,12-10,3", &["not a number"]);
    assert_eq!(read("winner,score1,score2\n1,5,3\n2,5,3", &simulation).unwrap().rows_won_from_behind, [3]);
}
