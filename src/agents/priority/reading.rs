//! From the text of a priority line to a [`Line`], and on to its definition.

use super::line::{Feature, Line};
use crate::AgentSpec;
use crate::vocabulary::Vocabulary;
use lab_engine::{ActionId, FeatureId, Invalid, Term, Value, WordRole, nearest, suggest};
use lab_expr::{Expr, Meaning, Parser, quoted_texts};
use lab_text::language::tr;

fn position(terms: &[Term], name: &str) -> Option<usize> {
    terms.iter().position(|term| term.name == name)
}

fn form() -> String {
    tr!(
        "a line is `ACTION [CARD] [if CONDITION] [by SCORE]`",
        "各行は `アクション [カード] [if 条件] [by 点数]` の形で書きます"
    )
}

fn with_form(error: Invalid) -> Invalid {
    if error.help.is_some() { error } else { error.help(form()) }
}

impl Vocabulary<'_> {
    pub(super) fn lines(self, spec: &AgentSpec) -> Result<Vec<Line>, Invalid> {
        let vars = spec.settings.value("vars");
        let compile = |(index, text)| self.line(text, vars).map_err(|error| error.under(index).under("list"));
        spec.settings.texts("list").enumerate().map(compile).collect()
    }

    fn line(self, text: &str, vars: &Value) -> Result<Line, Invalid> {
        let mut parser = Parser::new(text)?;
        let mut line = self.moves_of_line(&mut parser)?;
        if parser.keyword("if") {
            let condition = parser.expression(&mut |name| self.meaning(name, vars, &mut line)).map_err(with_form)?;
            line.condition = Some(condition);
        }
        let tests_moves = line.tests_moves;
        if parser.keyword("by") {
            let score = parser.expression(&mut |name| self.meaning(name, vars, &mut line)).map_err(with_form)?;
            line.score = Some(score);
        }
        parser.finish().map_err(with_form)?;
        let unknown =
            quoted_texts(text).into_iter().find(|quoted| !line.names.is_empty() && !self.knows(quoted, WordRole::Data));
        unknown.map_or(Ok(Line { tests_moves, ..line }), |word| Err(self.unknown_text(word)))
    }

    fn unknown_text(self, word: &str) -> Invalid {
        let help = match nearest(word, &self.known(WordRole::Data)) {
            Some(near) => tr!("did you mean `{near}`?", "`{near}` の間違いではありませんか？"),
            None => tr!("check its spelling", "つづりを確認してください"),
        };
        Invalid::new(tr!(
            "no move, card or state has the word `{word}`",
            "`{word}` という語は、どの手・カード・状態にもありません"
        ))
        .help(help)
    }

    /// Reads the action, and any words after it.
    fn moves_of_line(self, parser: &mut Parser<'_>) -> Result<Line, Invalid> {
        let actions = &self.info.actions;
        let (name, place) = parser.name(&tr!("an action", "アクション名")).map_err(with_form)?;
        let mut line = match position(actions, name) {
            Some(action) => Line::of(ActionId(action)),
            // With no actions declared, all moves have the first, and the name is one more word of theirs.
            None if actions.is_empty() && self.knows(name, WordRole::InMove) => {
                Line { words: vec![name.into()], ..Line::of(ActionId(0)) }
            }
            None => {
                let help = if actions.is_empty() {
                    suggest(name, self.known(WordRole::InMove))
                } else {
                    suggest(name, actions.iter().map(|term| &term.name))
                };
                return Err(Invalid::new(tr!("unknown action `{name}`", "`{name}` というアクションはありません"))
                    .help(help)
                    .within(place));
            }
        };
        while let Some((word, place)) = self.script.and_then(|_| parser.word()) {
            if let Some(unknown) = word.as_text().filter(|text| !self.knows(text, WordRole::InMove)) {
                let refusal =
                    Invalid::new(tr!("no move has the word `{unknown}`", "`{unknown}` という語を含む手はありません"));
                return Err(refusal.help(suggest(unknown, self.known(WordRole::InMove))).within(place));
            }
            line.words.push(word);
        }
        Ok(line)
    }

    /// A declared feature, else a variable, else whatever the script has under that name.
    fn meaning(self, name: &str, vars: &Value, line: &mut Line) -> Result<Meaning<Feature>, Invalid> {
        let info = self.info;
        if let Some(index) = position(&info.features, name) {
            return Ok(Meaning::Variable(Feature::OfState(FeatureId(index))));
        }
        if let Some(index) = position(&info.move_features, name) {
            line.tests_moves = true;
            return Ok(Meaning::Variable(Feature::OfMove(FeatureId(index))));
        }
        if let Some(number) = vars.get(name.strip_prefix("vars.").unwrap_or(name)).and_then(Value::as_number) {
            return Ok(Meaning::Constant(number));
        }
        let mut keys = name.split('.');
        let first = keys.next().unwrap_or_default();
        let starts_well =
            ["move", "option", "card", "rules", "me"].contains(&first) || self.knows(first, WordRole::Field);
        if let Some(script) = self.script.filter(|_| starts_well) {
            if let Some(unknown) = keys.find(|key| key.parse::<u8>().is_err() && !script.knows(key, WordRole::Data)) {
                return Err(self.unknown_text(unknown));
            }
            script.find_seat_lists(&info.table_sizes().collect::<Vec<_>>());
            line.tests_moves = true;
            line.names.push(name.to_owned());
            return Ok(Meaning::Variable(Feature::Named(line.names.len() - 1)));
        }
        let features = info.features.iter().chain(&info.move_features).map(|term| term.name.clone());
        let mut known: Vec<String> = vars.entries().map(|(name, _)| name.to_owned()).chain(features).collect();
        known.extend(self.known(WordRole::Field));
        let is_rule = self.script.is_some() && info.params.iter().any(|param| param.name == first);
        let help = if is_rule {
            tr!("for the rule, write `rules.{name}`", "ルールの値なら `rules.{name}` と書いてください")
        } else {
            suggest(name, known)
        };
        Err(Invalid::new(tr!("unknown feature or variable `{name}`", "`{name}` という特徴量や変数はありません"))
            .help(help))
    }

    /// The lines of a list as data. `None` if they do not compile.
    pub(crate) fn definitions(self, spec: &AgentSpec) -> Option<Value> {
        let lines = self.lines(spec).ok()?;
        Some(Value::list(
            lines.iter().enumerate().map(|(index, line)| self.definition(line, division_by_zero(spec, index))),
        ))
    }

    fn definition(self, line: &Line, refusal: String) -> Value {
        let variable = |feature: &Feature| {
            Value::list(match *feature {
                Feature::OfState(id) => ["feature", &self.info.features[id.0].name],
                Feature::OfMove(id) => ["move_feature", &self.info.move_features[id.0].name],
                Feature::Named(index) => ["named", &line.names[index]],
            })
        };
        let clause = |key, expr: &Option<Expr<Feature>>| Some((key, expr.as_ref()?.as_data(&variable)));
        let mut entries = vec![
            ("action", Value::Int(line.action.0 as i64 + 1)),
            ("words", Value::list(line.words.iter().cloned())),
            ("tests_moves", line.tests_moves.into()),
            ("refusal", refusal.as_str().into()),
        ];
        entries.extend(clause("condition", &line.condition));
        entries.extend(clause("score", &line.score));
        Value::table(entries)
    }
}

pub(super) fn division_by_zero(spec: &AgentSpec, line: usize) -> String {
    tr!(
        "division by zero in line {} of the agent `{}`: `{}`. Divide by something that cannot be 0, such as `max(x, 1)`",
        "エージェント `{1}` の{0}行目 `{2}` で、0 で割っています。`max(x, 1)` のように、0 にならないもので割ってください",
        line + 1,
        spec.name,
        spec.settings.texts("list").nth(line).unwrap_or_default(),
    )
}
