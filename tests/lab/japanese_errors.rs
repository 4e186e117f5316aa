//! With `lang = 'ja'`, bad input is refused in Japanese, with no sentence half in English.

use encoding_rs::WINDOWS_1252;

use crate::support::Lab;

const ENGLISH: [&str; 8] = [" the ", " is ", " must ", " has ", " not ", "did you mean", "unknown", "choices"];

fn in_japanese(text: &str) -> Lab {
    Lab::new(&format!("lang = 'ja'\ngame = 'tavern'\n{text}"))
}

fn with_cards(cards: impl AsRef<[u8]>) -> Lab {
    let lab = in_japanese("rules.customers = 'cards.csv'");
    lab.write("cards.csv", cards);
    lab
}

/// The message and any help, without the user's own lines between them.
#[track_caller]
fn refusal(lab: &Lab) -> Vec<String> {
    let failed = lab.call(&["check", "x.toml"]);
    assert_eq!(failed.status, Some(2), "{}", failed.err);
    let (message, excerpt) = failed.err.split_once('╭').unwrap_or((&failed.err, ""));
    let help = excerpt.rsplit_once('╰').and_then(|(_, end)| end.split_once('\n')).map_or("", |(_, help)| help);
    [message, help].into_iter().filter(|part| !part.trim().is_empty()).map(str::to_owned).collect()
}

#[track_caller]
fn assert_japanese(text: &str) {
    assert!(text.contains(|letter| ('ぁ'..='ヿ').contains(&letter)), "no Japanese in\n{text}");
    assert_eq!(ENGLISH.iter().find(|words| text.contains(**words)), None, "{text}");
}

#[track_caller]
fn assert_refused_in_japanese(lab: &Lab, words: &str) {
    let parts = refusal(lab);
    parts.iter().for_each(|part| assert_japanese(part));
    // A long line may be broken anywhere.
    let unbroken = |text: &str| text.replace(|c: char| c.is_whitespace() || c == '│', "");
    assert!(unbroken(&parts.concat()).contains(&unbroken(words)), "{words} not in {parts:?}");
}

#[test]
fn a_mistake_in_an_experiment_is_told_in_japanese() {
    for (text, words) in [
        ("gmaes = 5", "`games` の間違いではありませんか"),
        ("games = 'many'", "整数を指定してください"),
        ("players = 5", "2 から 4 まで"),
        ("rules = 3", "テーブル"),
        ("[rules]\nbonsu = 2", "`bonsu` というルールはありません"),
        ("[rules]\nseed = 2", "ファイルの先頭"),
        ("rules.bonus.seat1.tiles = true", "`tiles` という項目はありません"),
        ("rules.customers.grain_fsh.points = 4", "`grain_fish` の間違い"),
        ("rules.customers = 'absent.csv'", "ファイルが見つかりません"),
        ("table.agents = ['huose']", "というエージェントはありません"),
        ("table = { agents = ['house', 'random'], seating = 'fixed' }", "エージェントは2体"),
        ("agents.bot.kind = 'priority'", "`list` が必要です"),
        ("agents.greedy.sample = 3", "`greedy` に `sample` という設定はありません"),
        ("agents.bot = { kind = 'priority', list = ['3'] }", "アクション名が必要"),
        ("table.agents = ['learned']\nagents.learned.file = 'x.toml'", "保存したプレイヤーではありません"),
        ("[sweep]\nrules.display = 3", "値のリストか範囲"),
        ("[sweep]\nrules.display = { from = 4, to = 1 }", "範囲が逆です"),
        ("[sweep]\nbonus = [1, 2]", "`rules.bonus`"),
        ("[sweep]\nrules.customers.'zz*'.points = [1, 2]", "当てはまる設定がありません"),
        ("goal.minimize = 'seat*_win_rate'", "`within` で使えます"),
        ("goal.require = ['rounds <']", "数か名前が必要"),
        ("goal.require = ['rounds = 3']", "`==` で比べて"),
        ("goal.seat_targets = [0.5, 0.5]", "値は2個"),
        ("goal.team_targets = { red = 1 }", "チームのないゲーム"),
        ("search.method = 'race'", "レースには `budget` が必要です"),
        ("[[case]]\nname = 'a'\n[[case]]\nname = 'a'", "2つあります"),
    ] {
        assert_refused_in_japanese(&in_japanese(text), words);
    }
}

#[test]
fn a_mistake_in_a_card_list_is_told_in_japanese() {
    for (cards, words) in [
        ("", "中身が空です"),
        ("name,order,points\n", "カードがありません"),
        ("name,order,points\nstew,fish,many\n", "2行目のC列: `many` は数として読めません"),
        ("name,order,points\nstew,beef,1\n", "\"beef\" は指定できません"),
        ("name,order,pionts\nstew,fish,1\n", "`points` のことなら"),
        ("name,order,points\nstew,fish,1\nstew,fish,2\n", "`points` が違います"),
        ("name,order,points\n\"stew,fish,1\n", "閉じられていません"),
    ] {
        assert_refused_in_japanese(&with_cards(cards), words);
    }
}

#[test]
fn a_guessed_encoding_is_doubted_only_if_the_message_quotes_letters_that_could_be_misread() {
    let is_doubted = |points: &str| {
        let cards = format!("name,order,points\ncrème brûlée,fish,{points}\n");
        refusal(&with_cards(WINDOWS_1252.encode(&cards).0)).concat().contains("UTF")
    };
    assert!(is_doubted("très"));
    assert!(!is_doubted("many"));
}

#[test]
fn a_file_that_is_not_toml_gets_japanese_help() {
    for (text, words) in [("games = 40,000", "カンマ"), ("games\u{3000}= 5", "全角"), ("title = 酒場", "引用符")]
    {
        let parts = refusal(&in_japanese(text));
        // The parser's own English follows in brackets.
        assert_japanese(parts[0].split('（').next().unwrap());
        assert_japanese(&parts[1]);
        assert!(parts[1].contains(words), "{parts:?}");
    }
}
