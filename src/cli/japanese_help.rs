//! `--help` in Japanese. clap has only English, so each of its phrases is replaced.

const PHRASES: &[(&str, &str)] = &[
    ("A balancing lab for board-game designers", "ボードゲームデザイナーのためのバランス調整ツール"),
    (
        "Play an experiment, print the answer, and write tables, charts and a report",
        "実験を実行して結論を表示し、表、グラフ、レポートを書き出す",
    ),
    (
        "Validate an experiment and estimate its time, without writing anything",
        "実験を検査して所要時間を見積もる。何も書き出さない",
    ),
    ("Train a learned player, say how it plays, and save it", "プレイヤーを学習させ、遊び方を説明して保存する"),
    (
        "List the games, or one game's parameters, cards, agents, metrics, actions and features",
        "ゲームの一覧、または1つのゲームのルール、カード、エージェントなどを表示する",
    ),
    ("A game's name, such as tavern, or the path of a script", "tavern などのゲーム名、またはスクリプトのパス"),
    ("Write a starter game and experiment that run as they are", "そのまま動くゲームと実験のひな形を作る"),
    (
        "The files' name: NAME.toml, and NAME.luau for a game of your own",
        "ファイルの名前。NAME.toml と、自作ゲーム用の NAME.luau ができる",
    ),
    ("Write only an experiment, for this built-in game", "この同梱ゲームの実験ファイルだけを作る"),
    ("Write the folder of example experiments instead", "代わりに、実験の例のフォルダを作る"),
    ("Print one game of an experiment, move by move", "実験の中の1ゲームを、1手ずつ表示する"),
    (
        "Print the answer, and redraw the charts and the report from stored results, without playing",
        "保存済みの結果から結論を表示し、グラフとレポートを作り直す",
    ),
    (
        "Show what a change did to each figure, or set real games beside the simulation",
        "変更の前後を比べる。または、実際のプレイ記録をシミュレーションと比べる",
    ),
    (
        "Group the games that `lab run --per-game` stored, and get win rates and means",
        "`lab run --per-game` で保存したゲームを分類し、勝率と平均を出す",
    ),
    ("Join shards, play the confirmation, and report", "分割実行の結果をまとめ、確認用のゲームを行ってレポートを作る"),
    ("Solve a small game exactly", "小さなゲームを厳密に解く"),
    ("Take a seat against an experiment's agents", "実験のエージェントと自分で対戦する"),
    ("Type the cards as they fall at a real table, and get advice", "実際の卓で出たカードを入力し、助言を受ける"),
    ("Print the script that completes commands and flags in a shell", "シェルの入力補完用スクリプトを表示する"),
    ("One task of a job array", "ジョブ配列の1タスク"),
    ("A results/NAME folder", "results/NAME フォルダ"),
    ("A results/NAME folder that has games.parquet", "games.parquet のある results/NAME フォルダ"),
    (
        "A script, an experiment on one, or second_best or blackjack",
        "スクリプト、その実験ファイル、または second_best か blackjack",
    ),
    (
        "Also write a row for every game, to games.parquet. No earlier game is reused",
        "1ゲーム1行の記録も games.parquet に書く。以前のゲームは再利用しない",
    ),
    (
        "Change a rule, such as rules.target=150; may be repeated",
        "rules.target=150 のようにルールを変える。複数回指定できる",
    ),
    (
        "Change a rule, such as rules.veto=false; may be repeated",
        "rules.veto=false のようにルールを変える。複数回指定できる",
    ),
    (
        "Columns, tags or settings to group by. A seat's own, such as agent, team or seat, groups seats",
        "分類に使う列、タグ、設定。agent、team、seat などを指定すると、席ごとに集計する",
    ),
    ("Draw into ROOT/plots/NAME, instead of beside the results", "結果の隣ではなく ROOT/plots/NAME に描く"),
    ("Exit with status 1 unless the goal is shown to be met", "目標の達成を確認できなければ、終了コード 1 で終わる"),
    ("Forget the games of earlier runs, and play them all again", "以前の実行のゲームを捨て、すべてやり直す"),
    (
        "Games for each variant (a number, or auto), or with `train` of training, instead of the file's",
        "各案のゲーム数（数か auto）。`train` では学習のゲーム数。ファイルの指定より優先",
    ),
    (
        "In second_best, value this position and its moves, and write nothing",
        "second_best で、この局面と各手を評価する。何も書き出さない",
    ),
    ("Let a group hold games of several variants", "複数の案のゲームを同じグループにまとめてよい"),
    (
        "Let the experiment start the programs that its `process` agents name",
        "`process` エージェントが指定するプログラムの起動を許可する",
    ),
    ("Open the report in a browser", "レポートをブラウザで開く"),
    ("Options for sbatch, such as --partition=short", "--partition=short など、sbatch に渡すオプション"),
    (
        "Override any setting of the file, such as rules.display=5; may be repeated",
        "rules.display=5 のようにファイルの設定を上書きする。複数回指定できる",
    ),
    ("Play share I of N of a grid, for `lab merge`", "全体を N 分割した I 番目を実行する。`lab merge` でまとめる"),
    ("Play the games on a cluster", "クラスタでゲームを実行する"),
    (
        "Players at the table; seat 1 is dealt the first card [default: the game's usual number]",
        "人数。1番手に最初のカードが配られる [既定: そのゲームの標準の人数]",
    ),
    ("Print JSON instead of words", "文章の代わりに JSON を表示する"),
    ("Print the job script, and submit nothing", "ジョブスクリプトを表示するだけで、投入しない"),
    ("Print the saved game from its start, and change nothing", "保存したゲームを最初から表示する。何も変えない"),
    ("Save the player here, for an agent's `file`", "プレイヤーをここに保存する。エージェントの `file` に使える"),
    ("Set the saved game aside, and begin another", "保存したゲームを退避し、新しく始める"),
    ("Show no progress", "進み具合を表示しない"),
    ("Take only the games, or seats, that meet this condition", "この条件に合うゲームや席だけを集計する"),
    ("The case whose baseline they were played with", "プレイに使ったルールのケース"),
    (
        "The encoding of a text file, such as shift_jis or windows-1252 [default: detected]",
        "shift_jis や windows-1252 など、テキストファイルの文字コード [既定: 自動判定]",
    ),
    (
        "The experiment file, or a script alone for its default experiment",
        "実験ファイル。スクリプトだけを指定すると、標準の実験になる",
    ),
    (
        "The figures to print and chart; * stands for any text [default: the win rates]",
        "表示してグラフにする指標。* は任意の文字列 [既定: 勝率]",
    ),
    ("The folder name under results/ and plots/", "results/ と plots/ の下のフォルダ名"),
    ("the experiment file's name", "実験ファイルの名前"),
    ("The game's number, from 0", "ゲームの番号（0から）"),
    (
        "The game's number, which fixes the deal [default: a new one each time]",
        "ゲームの番号。これで配札が決まる [既定: 毎回変わる]",
    ),
    ("The game: flip7", "ゲーム: flip7"),
    ("The language of the answer and the chart [default: the run's]", "結論とグラフの言語 [既定: その実行の言語]"),
    ("The line-up of a round robin, from 0", "総当たりの組み合わせの番号（0から）"),
    ("0 with --game, or else a new one each time", "--game があれば 0、なければ毎回変わる"),
    ("The name of a robustness table [default for that stage: the first]", "[[robustness]] の名前 [既定: 最初のもの]"),
    (
        "The one from after it; or a sheet of real games (.csv, .tsv, .xlsx or .ods)",
        "変更後のフォルダ、または実際のプレイ記録（.csv、.tsv、.xlsx、.ods）",
    ),
    (
        "The results/NAME folder from before the change. Alone, its last two different runs are compared",
        "変更前の results/NAME フォルダ。これだけなら、直近の異なる2回の実行を比べる",
    ),
    ("The results/NAME folders that `lab run --shard` wrote", "`lab run --shard` が書いた results/NAME フォルダ"),
    ("The seed, instead of the file's", "乱数のシード。ファイルの指定より優先"),
    ("The sheet of a workbook [default: the first]", "ブックのシート [既定: 最初のシート]"),
    ("The tasks of each job array", "各ジョブ配列のタスク数"),
    ("The variant that the games were played with [default: the baseline]", "プレイに使った案 [既定: 元の設定]"),
    ("The variant's number in summary.csv [default: the baseline]", "summary.csv の案の番号 [既定: 元の設定]"),
    ("The variant's number in summary.csv, from 0", "summary.csv の案の番号（0から）"),
    (
        "Threads to play on [default: all cores]. Results do not depend on it",
        "スレッド数 [既定: すべてのコア]。結果には影響しない",
    ),
    ("Where results/ and plots/ go", "results/ と plots/ を置く場所"),
    (
        "Where results/ goes. The player is kept there too, for `lab run` to find",
        "results/ を置く場所。`lab run` が使えるよう、プレイヤーもそこに保存する",
    ),
    (
        "Where the game is saved [default: NAME.play.log or GAME.advise.log, here]",
        "ゲームの保存先 [既定: このフォルダの NAME.play.log か GAME.advise.log]",
    ),
    (
        "Which agent [default: the experiment's only learned one, or else `learned`]",
        "対象のエージェント [既定: 実験でただ1つの学習エージェント、なければ `learned`]",
    ),
    ("Which stage's game", "どの段階のゲームか"),
    ("Whose turn it is, where the position does not say", "局面から分からないときの、手番の側"),
    ("Write in this language, instead of the experiment's", "実験の指定に代えて、この言語で書く"),
    (
        "Write in this language, instead of the experiment's or that of LAB_LANG",
        "実験や LAB_LANG の指定に代えて、この言語で書く",
    ),
    ("Your seat, from 1", "自分の席（1から）"),
    ("Print this message or the help of the given subcommand(s)", "この説明、または指定したコマンドの説明を表示する"),
    ("Print help", "説明を表示する"),
    ("Print version", "バージョンを表示する"),
    ("Several machines:", "複数のマシン:"),
    ("With a sheet of real games:", "プレイ記録と比べるとき:"),
    ("Usage:", "使い方:"),
    ("Commands:", "コマンド:"),
    ("Arguments:", "引数:"),
    ("Options:", "オプション:"),
    ("Examples:", "例:"),
    ("Start with:", "最初の一歩:"),
    ("[default:", "[既定:"),
    ("[possible values:", "[選べる値:"),
];

pub(super) fn translated(help: &str) -> String {
    // A phrase may be the start of a longer one.
    let mut phrases = PHRASES.to_vec();
    phrases.sort_by_key(|(english, _)| std::cmp::Reverse(english.len()));
    phrases.iter().fold(help.to_owned(), |help, (english, japanese)| help.replace(english, japanese))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::Cli;

    #[test]
    fn every_command_and_flag_has_its_japanese() {
        let lab = Cli::command();
        let commands = lab.get_subcommands().chain([&lab]);
        let texts = commands.flat_map(|command| {
            let headings =
                command.get_arguments().filter_map(clap::Arg::get_help_heading).map(|heading| format!("{heading}:"));
            command
                .get_arguments()
                .filter_map(clap::Arg::get_help)
                .chain(command.get_about())
                .map(ToString::to_string)
                .chain(headings)
        });
        let is_english =
            |text: &String| text.is_ascii() || [" the ", " of ", " a "].iter().any(|word| text.contains(word));
        let english: Vec<String> = texts.map(|text| translated(&text)).filter(is_english).collect();
        assert!(english.is_empty(), "{english:#?}");
    }
}
