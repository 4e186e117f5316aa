//! Decks from spreadsheets, and files as people save them.

use crate::support::Lab;

const EXPERIMENT: &str = "title = \"酒場の表\"\ngame = \"my game.luau\"\nrules.cards = \"カード 一覧.csv\"\n";
const SCRIPT: &str = r#"-- 一枚だけのゲーム
local fields = { cost = 0, odds = { default = 0.5 }, rare = false, kind = { default = "ale", choices = { "ale", "stew" } }, tags = { default = { "a" } } }
local game = { players = 1, params = { cards = { fields = fields, cards = { unused = {} } } } }
function game.setup(rules)
	for _, name in lab.deck(rules.cards) do
		local card = rules.cards[name]
		lab.say(name, card.cost, card.odds, card.rare, card.kind, table.concat(card.tags, "+"))
	end
	return {}
end
function game.turn() end
function game.moves() end
function game.play() end
function game.score() return 0 end
return game
"#;
const CARDS: &str = "name,cost,odds,rare,kind,tags,copies\n表ソース,3,0.25,true,stew,\"x, y\",2\nplain,,,,,,1\n";
const DEALT: &str = "plain 0 0.5 false ale a\n表ソース 3 0.25 true stew x+y\n表ソース 3 0.25 true stew x+y\n\nFinal";

fn with_cards(cards: &str, save: impl Fn(&str) -> Vec<u8>) -> Lab {
    let lab = Lab::new("");
    [("x.toml", EXPERIMENT), ("my game.luau", SCRIPT), ("カード 一覧.csv", cards)]
        .iter()
        .for_each(|(name, text)| lab.write(name, save(text)));
    lab
}

#[track_caller]
fn assert_dealt(lab: &Lab) {
    let replay = lab.succeed(&["replay", "x.toml"]).out;
    assert!(replay.contains(&format!("random\n{DEALT}")), "{replay}");
}

#[test]
fn every_usual_encoding_and_line_end_gives_the_same_run() {
    let saves: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| encoding_rs::SHIFT_JIS.encode(text).0.into(),
    ];
    let outputs = saves.map(|save| {
        let lab = with_cards(CARDS, save);
        assert_dealt(&lab);
        assert!(lab.run(&["--games", "3"]).out.starts_with("酒場の表\n"));
        lab.outputs()
    });
    assert!(outputs.iter().all(|other| *other == outputs[0]));
}

#[test]
fn a_spreadsheets_habits_change_nothing() {
    for cards in [
        "name;cost;odds;rare;kind;tags;copies\n表ソース;3;0,25;TRUE;Stew;x, y;2\nplain;;;;;;1\n",
        "Cards, second draft,,\n\n,,\n Name , COST,Odds,Rare,Kind,Tags,Copies,メモ,#art,\n,,,\n表ソース , 3.0,.25,はい,stew,x y,２,強い,a.png,\n\nplain,,,,,,1\n,,,,\n",
        "sep=\t\ncopies\t名前\ttags\tkind\trare\todds\tcost\n2\t表ソース\tx、y\tstew\tyes\t0.25\t3\n1\tplain",
    ] {
        assert_dealt(&with_cards(cards, |text| text.into()));
    }
}

#[test]
fn an_ambiguous_or_mistaken_list_is_refused_at_its_line() {
    for (cards, place, words) in [
        ("name,cost\na,1\nb,\"40,000\"", ".csv:3:", "thousands or a decimal"),
        ("name;odds\na;1.250", ".csv:2:", "thousands or a decimal"),
        ("name,cost\na,40,000", ".csv:2:", "no heading"),
        ("name,cots\na,1", ".csv:1:", "did you mean `cost`?"),
        ("name,cost,Cost\na,1,2", ".csv:1:", "two `cost` columns"),
        ("name,cost\na,1\na,2", ".csv:3:", "two cards called `a`"),
        ("name,cost\na,1\n,1", ".csv:3:", "no `name`"),
        ("name,cost\na,1\nb,2\n合計,3", ".csv:4:", "looks like a total"),
        ("name,cost\nStews,\na,1", ".csv:2:", "may be a heading"),
        ("name,cost\n", ".csv:1:", "no cards"),
        ("name,cost\na,1.5", ".csv:2:", "whole number"),
        ("name,kind\na,soup", ".csv:2:", "ale, stew"),
        ("a,1", "x.toml:3:", "no header row"),
        ("PK\u{3}\u{4}", "x.toml:3:", "Save As"),
    ] {
        with_cards(cards, |text| text.into()).refuse(&["run", "x.toml"], &[place, words]);
    }
    let lab = with_cards("", |text| text.into());
    lab.write("カード 一覧.csv", b"name\ncr\xe8me br\xfbl\xe9e\nso\xdfe");
    assert!(lab.succeed(&["replay", "x.toml"]).out.contains("crème brûlée 0 0.5"));
    lab.write("カード 一覧.csv", b"n\0a\0m\0e\0");
    lab.refuse(&["run", "x.toml"], &["一覧.csv: line 1", "UTF-16 with no byte-order mark"]);
}

#[test]
fn a_built_in_deck_can_be_swept_by_file_and_an_edit_is_played_anew() {
    let lab = Lab::new(
        "game = 'tavern'\ngames = 50\nreport.games = 0\nsearch.confirm = 0\nsweep.rules.customers = ['a.csv', 'b.csv']",
    );
    lab.write("a.csv", "name,order,points,copies\nstew,meat meat grain,6,20");
    lab.write("b.csv", "name,order,points,copies\nstew,meat,1,20");
    lab.run(&[]);
    let rows = lab.table("summary");
    assert_eq!([rows[0].text("label"), rows[1].text("rules.customers")], ["customers = a.csv", "b.csv"]);
    assert!(rows[0].number("seat1_score_low") > rows[1].number("seat1_score_high"));
    lab.write("b.csv", "name,order,points,copies\nstew,fish,1,20");
    assert!(lab.run(&[]).err.contains("Played 50 games"));
}
