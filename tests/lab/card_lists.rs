//! Decks from spreadsheets, and files as people save them.

use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1252};

use crate::support::Lab;
use crate::workbooks::{ods, xlsx};

const EXPERIMENT: &str = "title = \"酒場の表\"\ngame = \"my game.luau\"\nrules.cards = \"カード 一覧.csv\"\n";
const SCRIPT: &str = r#"-- 一枚だけのゲーム
local fields = { cost = 0, odds = { default = 0.5 }, rare = false, kind = { default = "ale", choices = { "ale", "stew" } }, tags = { default = { "a" } } }
local game = { players = 1, params = { cards = { fields = fields, cards = { unused = {} } } } }
function game.setup(rules)
	for _, name in lab.deck(rules.cards) do
		local card = rules.cards[name]
		lab.say(name, card.cost, card.odds, card.rare, card.kind, table.concat(card.tags, "+"))
	end
	return { seat = 1 }
end
function game.moves() return { "end" } end
function game.play(state) state.seat = nil end
function game.score() return 0 end
return game
"#;
const CARDS: &str = "name,cost,odds,rare,kind,tags,copies\n表ソース,3,0.25,true,stew,\"x, y\",2\nplain,,,,,,1\n";
const DEALT: &str =
    "plain 0 0.5 false ale a\n表ソース 3 0.25 true stew x+y\n表ソース 3 0.25 true stew x+y\nseat 1 plays";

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
        |text| SHIFT_JIS.encode(text).0.into(),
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

/// The list is `c`, whatever its kind, and `cards` is the setting that names it.
fn with_list(cards: &str, list: impl AsRef<[u8]>) -> Lab {
    let lab = Lab::scripted(SCRIPT, &format!("games = 2\nsearch.confirm = 0\nrules.cards = {cards}"));
    lab.write("c", list);
    lab
}

/// A line for each copy: its name, cost, odds, rarity, kind and tags.
#[track_caller]
fn deck(lab: &Lab, flags: &[&str]) -> Vec<String> {
    let replay = lab.succeed(&[&["replay", "x.toml"], flags].concat());
    assert_eq!(replay.err, "");
    let (_, dealt) = replay.out.split_once("random\n").unwrap();
    dealt.lines().take_while(|line| !line.starts_with("seat 1 plays")).map(str::to_owned).collect()
}

/// Such as `axe 2, axe 2, bow 5`.
#[track_caller]
fn costs(lab: &Lab, flags: &[&str]) -> String {
    deck(lab, flags).iter().map(|card| card.trim_end_matches(" 0.5 false ale a")).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn assert_says(said: &str, expected: &[&str]) {
    assert!(expected.iter().all(|words| said.contains(words)), "{expected:?} not in\n{said}");
}

#[test]
fn common_headings_and_extra_rows_and_columns_need_no_mapping() {
    for (list, expected) in [
        ("Title,Cost\naxe,2\nbow,5", "axe 2, bow 5"),
        ("Title,My game\n\nCard,Cost,Qty\naxe,2,2", "axe 2, axe 2"),
        ("Card,Title,Cost\n1,axe,2", "axe 2"),
        ("Title,My game\nname,cost\naxe,2", "axe 2"),
        ("カード名,cost,枚数\n斧,2,２枚", "斧 2, 斧 2"),
        ("name,story,cost,art\naxe,Sharp,2,5*", "axe 2"),
        ("name,cost,# copies\naxe,2,2\nbow,5,1", "axe 2, axe 2, bow 5"),
        ("#,name,#cost,copies\n7,axe,2,1", "axe 0"),
        ("Cost,Copies\n2,1\n3,2", "row2 2, row3 3, row3 3"),
        ("name,cost\naxe,2\nbow,5\naxe,2", "axe 2, axe 2, bow 5"),
        ("name,cost,copies\naxe,2,1\nbow,5,1\nGrand Total,7,2", "axe 2, bow 5"),
        ("name,cost,copies\naxe,2,1\nbow,5,1\nTotal of set,7,2\n,7,2\n合計:,9,9", "axe 2, bow 5"),
        ("name,cost\naxe,2\nbow,5\nTotal War,6\ncap,13", "Total War 6, axe 2, bow 5, cap 13"),
        ("name,cost,art\naxe,2,\n,,redraw\nname,cost,art\nbow,5,", "axe 2, bow 5"),
    ] {
        assert_eq!(costs(&with_list("'c'", list), &[]), expected, "{list}");
    }
}

#[test]
fn a_dash_is_nothing_and_a_point_in_a_file_of_commas_is_a_decimal_point() {
    let list = "name,cost,odds,rare,kind,copies\naxe,-,—,-,-,1\nbow,1,1.125,,,1\ncap,1,,,,-";
    assert_eq!(deck(&with_list("'c'", list), &[]), ["axe 0 0 false ale a", "bow 1 1.125 false ale a"]);
}

#[test]
fn an_item_keeps_its_spaces_where_the_column_shows_that_items_have_them() {
    let tags = |lab: &Lab| -> Vec<String> {
        deck(lab, &[]).iter().map(|card| card.split_once(" ale ").unwrap().1.to_owned()).collect()
    };
    assert_eq!(
        tags(&with_list("'c'", "name,tags\na,Iron Age\nb,Iron Age;Far East")),
        ["Iron Age", "Iron Age+Far East"]
    );
    let words = with_list("'c'", "name,tags\na,red hot\nb,red;cold");
    assert_eq!(tags(&words), ["red+hot", "red+cold"]);
    assert_says(&words.run(&[]).err, &["note: c: took words as separate items, as in `red hot`"]);
}

#[test]
fn names_are_as_typed_in_any_usual_encoding() {
    for (encoding, names) in [
        (WINDOWS_1252, &["KING’S MAP", "Gem ×3", "LÖWE"][..]),
        (WINDOWS_1252, &["KING’S MAP"]),
        (WINDOWS_1252, &["crème brûlée", "soße"]),
        (GBK, &["火球", "长剑", "盾牌"]),
        (EUC_KR, &["기사", "마법사", "도적"]),
        (SHIFT_JIS, &["fire剣"]),
        (SHIFT_JIS, &["金貨", "銀貨"]),
        (SHIFT_JIS, &["SR剣"]),
        (SHIFT_JIS, &["麒麟", "○"]),
    ] {
        let list = format!("name,cost\n{},1", names.join(",1\n"));
        // A few letters could be in many encodings, so a Japanese reader's are taken for Japanese.
        let language = if encoding == SHIFT_JIS { "ja" } else { "en" };
        let dealt = with_list("'c'", encoding.encode(&list).0).succeed(&["check", "x.toml", "--lang", language]).out;
        assert_says(&dealt, names);
    }
    let unmarked: Vec<u8> = "name,cost\n斧,2".encode_utf16().flat_map(u16::to_le_bytes).collect();
    with_list("'c'", &unmarked).refuse(&["run", "x.toml"], &["c: line 1"]);
    assert_eq!(costs(&with_list("{ file = 'c', encoding = 'utf-16le' }", unmarked), &[]), "斧 2");
}

#[test]
fn an_ambiguous_or_mistaken_list_is_refused_at_its_cell() {
    for (list, place, words) in [
        ("name,cost\na,1\nb,\"40,000\"", "row 3, column B", "thousands or a decimal"),
        ("name;odds\na;1.250", "row 2, column B", "thousands or a decimal"),
        ("name,cost\na,40,000", "row 2, column C", "no heading"),
        ("name,cost\na,5*", "row 2, column B", "`5*` is not a number"),
        ("name,cots\na,1", "row 1, column B", "did you mean `cost`?"),
        ("name,odds,Cost (gold)\na,1,1", "row 1, column C", "did you mean `cost`?"),
        ("name,cost,Amount\na,1,1", "row 1, column C", "did you mean `copies`?"),
        ("Unit name,cost\na,1", "row 1, column A", "may be the cards' names"),
        ("名前,値段\na,1", "row 1, column B", "every card would be the same"),
        ("name,cost,Cost\na,1,2", "row 1, column C", "two `cost` columns"),
        ("name,cost\na,1\na,2", "row 3, column A", "differ in `cost`"),
        ("name,copies\na,600\na,600", "row 3, column A", "out of range"),
        ("name,cost\na,1\n,1", "row 3, column A", "no `name`"),
        ("name,cost\nStews,\na,1", "row 2, column A", "may be a heading"),
        ("name,cost,notes\na,1,\"so, so\nb,2,\nc,3,", "row 2, column C", "not closed"),
        ("name,cost\n", "row 1", "no cards"),
        ("name,cost\na,1.5", "row 2, column B", "whole number"),
        ("name,kind\na,soup", "row 2, column B", "ale, stew"),
        ("a,1", "x.toml:5:", "no header row"),
        ("PK\u{3}\u{4}", "x.toml:5:", "not a workbook"),
    ] {
        with_list("'c'", list).refuse(&["run", "x.toml"], &[place, words]);
    }
}

const SHEETS: [(&str, &str); 2] =
    [("Base", "Draft 3\nUnit,値段,Stock,Art\naxe,2,2,=\nbow,5,1"), ("More", "Unit,値段,Stock\ncap,9,1")];
const MAPPING: &str = "{ file = 'c', name = 'Unit', copies = 'Stock', columns = { cost = '値段' } }";

#[test]
fn a_workbook_is_read_through_a_mapping_that_later_layers_can_change() {
    for workbook in [xlsx(&SHEETS, ""), ods(&SHEETS)] {
        let lab = with_list(MAPPING, workbook);
        assert_eq!(costs(&lab, &[]), "axe 2, axe 2, bow 5");
        assert_eq!(costs(&lab, &["--set", "rules.cards.sheet=More"]), "cap 9");
        assert_eq!(costs(&lab, &["--set", "rules.cards.bow.cost=4"]), "axe 2, axe 2, bow 4");
        lab.refuse(&["run", "x.toml", "--set", "rules.cards.sheet=Mroe"], &["did you mean `More`?"]);
        lab.refuse(&["run", "x.toml", "--set", "rules.cards.name=Uint"], &["there is no column `Uint`"]);
        lab.refuse(
            &["run", "x.toml", "--set", "rules.cards={file='c',columns={cost='Art'}}"],
            &["row 3, column D", "no stored value"],
        );
        lab.refuse(&["run", "x.toml", "--set", "rules.cards={file='c',shet='More'}"], &["did you mean `sheet`?"]);
    }
    assert_eq!(
        costs(&with_list("{ file = 'c', columns = { cost = false } }", "name,host,copies\naxe,Al,1"), &[]),
        "axe 0"
    );
}

#[test]
fn a_cell_that_is_merged_down_counts_for_each_of_its_rows() {
    let workbook = xlsx(&[("A", "name,cost,copies\naxe,2,1\nbow,,1\ncap,,1")], "B2:B3");
    assert_eq!(costs(&with_list("'c'", workbook), &[]), "axe 2, bow 2, cap 0");
}

#[test]
fn sheets_can_be_swept_or_set_by_case_and_each_is_read_once() {
    for (layers, labels) in [
        ("sweep.rules.cards.sheet = ['Base', 'More']", Some(["cards = Base", "cards = More"])),
        (
            "sweep.rules.cards = [{ file = 'c', sheet = 'Base' }, { file = 'c', sheet = 'More' }]",
            Some(["cards = c, Base", "cards = c, More"]),
        ),
        ("sweep.set = [{ rules.cards.sheet = 'Base' }, { rules.cards.sheet = 'More' }]", None),
        ("[[case]]\n[[case]]\nrules.cards.sheet = 'More'\n[[case]]", None),
    ] {
        let lab = with_list(&format!("{MAPPING}\n{layers}"), xlsx(&SHEETS, ""));
        assert_eq!(costs(&lab, &["--variant", "0"]), "axe 2, axe 2, bow 5");
        assert_eq!(costs(&lab, &["--variant", "1"]), "cap 9");
        assert_eq!(lab.succeed(&["check", "x.toml"]).out.matches("sheet `More`").count(), 1);
        if let Some(labels) = labels {
            lab.run(&[]);
            let rows = lab.table("summary");
            assert_eq!([rows[0].text("label"), rows[1].text("label")], labels);
        }
    }
}

#[test]
fn a_card_may_be_called_file() {
    let cards = "{ file = { cost = 3 }, columns = { cost = 4 }, unused = { copies = 0 } }";
    assert_eq!(costs(&with_list(cards, ""), &[]), "columns 4, file 3");
    assert_eq!(costs(&with_list("'c'", "name,cost\nfile,1"), &["--set", "rules.cards.file.cost=2"]), "file 2");
}

#[test]
fn a_check_prints_what_was_read_and_a_run_notes_what_was_skipped() {
    let lab = with_list("'c'", SHIFT_JIS.encode("Title,Cost,絵,枚数,メモ\nおの,2,a.png,3\n弓,5,,1\n合計,7,,4").0);
    let check = lab.succeed(&["check", "x.toml"]);
    assert_eq!(check.err, "");
    assert_says(
        &check.out,
        &[
            "rules.cards from c, read as Shift_JIS",
            "name = \"Title\", cost = \"Cost\", copies = \"枚数\"",
            "skipped the columns `絵`",
            "skipped the notes in `メモ`",
            "no card in row 4",
            "2 cards, 4 with copies",
            "おの = { cost = 2,",
        ],
    );
    let run = lab.run(&[]).err;
    assert!(run.contains("note: c: skipped the columns `絵`") && !run.contains("warning"), "{run}");
    let plain = with_list("'c'", "name,cost,notes,#art\naxe,2,sharp,a.png").run(&[]).err;
    assert!(!plain.contains("note") && !plain.contains("warning"), "{plain}");
}

#[test]
fn shards_carry_their_card_lists() {
    let lists = [
        (MAPPING, xlsx(&SHEETS, "")),
        ("{ file = 'c', encoding = 'gbk' }", GBK.encode("name,cost\n抬脖,2").0.into()),
        ("'c'", SHIFT_JIS.encode("name,cost\n斧,2").0.into()),
    ];
    for (cards, list) in lists {
        let lab = with_list(cards, list);
        lab.run(&["--shard", "1/1"]);
        std::fs::remove_file(lab.path("c")).unwrap();
        lab.succeed(&["merge", "results/x/shards/1-of-1"]);
        assert_eq!(lab.table("summary")[0].number("games"), 2.0);
    }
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

#[test]
fn a_sheet_is_read_as_it_is_kept() {
    for (list, expected) in [
        (
            "name,cost,tags\nOtter,1,swims; digs\nToad,2,-",
            &["Otter 1 0.5 false ale swims+digs", "Toad 2 0.5 false ale"][..],
        ),
        ("name,cost,rare\nOwl,1,X\nToad,2,", &["Owl 1 0.5 true ale a", "Toad 2 0.5 false ale a"]),
        ("name,cost,rare\nOwl,1,○\nToad,2,x", &["Owl 1 0.5 true ale a", "Toad 2 0.5 false ale a"]),
        ("name,cost\nOwl,7.000000000000001", &["Owl 7 0.5 false ale a"]),
    ] {
        assert_eq!(deck(&with_list("'c'", list), &[]).iter().map(|card| card.trim()).collect::<Vec<_>>(), expected);
    }
    let groups =
        "name,cost,copies\nBow,1,5\nAxe,2,3\nWeapons total,,8\nCap,1,2\nMail,3,4\nArmour total,,6\nOverall total,,14";
    // A total that is out of date is no card either.
    for list in [
        groups.to_owned(),
        groups.replace(",,6", ",,7"),
        groups.replace("Armour total", "Subtotal (armour)"),
        groups.replace("Overall total,,14", "合　計,,13"),
    ] {
        assert_says(&with_list("'c'", list).succeed(&["check", "x.toml"]).out, &["4 cards, 14 with copies"]);
    }
}

#[test]
fn the_key_that_a_refusal_gives_makes_the_sheet_load() {
    for (list, key, cards) in [
        ("name,cost,Num\nBow,1,5\nAxe,2,3", r#"columns = { copies = "Num" }"#, "2 cards, 8 with copies"),
        ("name,cost\nGuard,1\nGuard,2", r#"name = ["name", "cost"]"#, "Guard 2"),
        ("name,cost,text\nBow,1,Shoot\nAbout weapons,,They stay", r#"skip = ["About weapons"]"#, "no card in row 3"),
    ] {
        with_list("'c'", list).refuse(&["check", "x.toml"], &[key]);
        assert_says(&with_list(&format!("{{ file = 'c', {key} }}"), list).succeed(&["check", "x.toml"]).out, &[cards]);
    }
}
