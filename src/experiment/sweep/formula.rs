//! Expressions over a variant's settings, as in `where` and `prefer`.

use indexmap::IndexSet;
use lab_engine::{GameInfo, Invalid, Kind, Value, suggest};
use lab_expr::{Expr, Meaning, Texts, text_code};
use lab_text::language::tr;

use super::point::Position;
use super::space::Space;
use crate::input::assign::Ranges;
use crate::input::document::TomlNode;
use crate::input::keys::Path;
use crate::input::source::{InputError, Span};
use crate::settings::resolved::Resolved;

const CHANGES: &str = "changes";

/// What an expression can know of a variant before any game.
#[derive(Clone, Debug)]
pub(crate) enum Operand {
    Setting(Path),
    /// How many settings differ from the baseline.
    Changes,
}

#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub text: String,
    expr: Expr<Operand>,
    span: Span,
}

impl Formula {
    pub fn parse(node: &TomlNode, key: &str, space: &Space) -> Result<Self, InputError> {
        let text = node.text(key)?;
        let expr = Expr::parse(text, &mut |name| Operand::named(space, name, &[]).map(Meaning::Variable));
        let expr = expr.map_err(|invalid| node.span.refuse(invalid))?;
        expr.check_texts(text, &|operand| operand.texts(space)).map_err(|invalid| node.span.refuse(invalid))?;
        Ok(Self { text: text.to_owned(), expr, span: node.span.clone() })
    }

    /// The value for one variant.
    pub fn eval(&self, space: &Space, resolved: &Resolved) -> Result<f64, InputError> {
        self.expr.eval(&|operand| operand.value(space, resolved)).map_err(|_| {
            let error =
                self.span.error(tr!("division by zero, for one of the variants", "案の1つで、0 で割っています"));
            error.help(tr!(
                "divide by something that cannot be 0, such as `max(x, 1)`",
                "`max(x, 1)` のように、0 にならないもので割ってください"
            ))
        })
    }
}

impl Operand {
    /// `other_names` are those that the expression could have meant too.
    pub fn named(space: &Space, name: &str, other_names: &[String]) -> Result<Self, Invalid> {
        if name == CHANGES { Ok(Self::Changes) } else { setting_named(space, name, other_names).map(Self::Setting) }
    }

    /// The choices that the game declares for it, and any text that the file or the sweep gives it.
    pub fn texts(&self, space: &Space) -> Texts {
        let Self::Setting(path) = self else { return Texts { name: CHANGES.to_owned(), values: Vec::new() } };
        let mut values: IndexSet<String> =
            declared_choices(space.game.info(), path).unwrap_or_default().iter().cloned().collect();
        values.extend(given_values(space, path).iter().filter_map(Value::as_text).map(str::to_owned));
        Texts { name: path.join("."), values: values.into_iter().collect() }
    }

    /// A setting that the variant lacks counts as 0.
    pub fn value(&self, space: &Space, resolved: &Resolved) -> f64 {
        match self {
            Self::Setting(path) => as_number(space.game.info(), resolved, path).unwrap_or(0.0),
            Self::Changes => space.count_changes(resolved) as f64,
        }
    }
}

fn setting_named(space: &Space, name: &str, other_names: &[String]) -> Result<Path, Invalid> {
    if let Some(swept) = space.paths().find(|swept| swept.join(".") == name) {
        return Ok(swept.clone());
    }
    let info = space.game.info();
    let is_single = |path: &Path| as_number(info, &space.baseline, path).is_some();
    let path: Path = name.split('.').map(str::to_owned).collect();
    if is_single(&path) {
        return Ok(path);
    }
    let rules = info.params.iter().map(|param| vec!["rules".to_owned(), param.name.clone()]);
    let paths = space.paths().cloned().chain(rules.filter(is_single)).map(|path| path.join("."));
    let known: IndexSet<String> =
        other_names.iter().cloned().chain(paths).chain(["players".into(), CHANGES.into()]).collect();
    Err(Invalid::new(tr!("unknown name `{name}`", "`{name}` という名前はありません")).help(suggest(name, known)))
}

fn declared_choices<'a>(info: &'a GameInfo, path: &[String]) -> Option<&'a [String]> {
    let (params, name) = match path {
        [root, rule] if root == "rules" => (&info.params, rule),
        [root, deck, _card, field] if root == "rules" => {
            let Kind::Deck(fields) = &info.params.iter().find(|param| param.name == *deck)?.kind else { return None };
            (fields, field)
        }
        _ => return None,
    };
    if let Kind::Choice(names) = &params.iter().find(|param| param.name == *name)?.kind { Some(names) } else { None }
}

/// The baseline's value, and that at each written level of the axes that reach it.
fn given_values(space: &Space, path: &Path) -> Vec<Value> {
    let mut values = Vec::from_iter(space.present(path));
    for (index, axis) in space.axes.iter().enumerate() {
        if !axis.paths.iter().any(|swept| path.starts_with(swept)) {
            continue;
        }
        for level in 0..axis.listed().len() as u64 {
            let point = space.as_written().with(index, Position::Level(level));
            values.extend(match space.resolve(&point, None, Ranges::Ignored) {
                Ok(resolved) => resolved.get(space.game.info(), path),
                // It may be sound only together with another axis.
                Err(_) => space.spelling(&point, path),
            });
        }
    }
    values
}

fn as_number(info: &GameInfo, resolved: &Resolved, path: &Path) -> Option<f64> {
    match resolved.get(info, path)? {
        Value::Bool(flag) => Some(flag.into()),
        Value::Text(text) => Some(text_code(&text)),
        other => other.as_number(),
    }
}
