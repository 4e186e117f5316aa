//! Compiles `[sweep]` into axes.

use lab_engine::Value;
use lab_text::language::tr;

use super::axis::{Axis, Level, Levels};
use super::axis_spec::{AxisForm, AxisSpec};
use super::group;
use super::item_axes;
use super::range;
use super::space::Space;
use super::wildcard;
use crate::cards::mapping;
use crate::input::document::{Data, NamedLayer, TomlNode};
use crate::input::expect::ExpectedType;
use crate::input::keys::{Path, ROOTS};
use crate::input::source::InputError;
use crate::settings::patch::{Patch, PatchCompiler};

/// The axes of the `sweeps`, in the order they were written. A later one replaces an earlier one of its name.
/// `base` has no axes yet.
pub(crate) fn compile_axes<'a>(
    sweeps: impl Iterator<Item = &'a TomlNode>,
    base: &Space,
    compiler: &mut PatchCompiler,
    warnings: &mut Vec<String>,
) -> Result<Vec<Axis>, InputError> {
    let mut standing: Vec<AxisSpec> = Vec::new();
    for sweep in sweeps {
        for axis in AxisSpec::all(sweep)? {
            match standing.iter_mut().find(|existing| existing.name == axis.name) {
                Some(existing) => *existing = axis,
                None => standing.push(axis),
            }
        }
    }
    let mut axes = Vec::new();
    for spec in standing.iter().flat_map(AxisSpec::groups) {
        let members = wildcard::expand(&spec, &standing, base)?;
        if spec.moves_together()? && !members.is_empty() {
            axes.push(group::together(&spec, &members, base, compiler, warnings)?);
            continue;
        }
        for member in members {
            axes.push(member.compile(base, compiler, warnings)?);
        }
    }
    ensure_apart(&axes)?;
    Ok(axes)
}

impl AxisSpec {
    fn compile(
        &self,
        base: &Space,
        compiler: &mut PatchCompiler,
        warnings: &mut Vec<String>,
    ) -> Result<Axis, InputError> {
        let path = self.path();
        Ok(match self.form() {
            AxisForm::List => self.listed(compiler)?,
            AxisForm::Range => self.axis(vec![path], range::levels(self, base, compiler, warnings)?),
            AxisForm::Choose => {
                let selection = item_axes::selection(self, base, compiler)?;
                self.axis(selection.paths(&path), Levels::Chosen(Box::new(selection)))
            }
            AxisForm::Reorder => {
                self.axis(vec![path], Levels::Reordered(Box::new(item_axes::reordering(self, base, compiler)?)))
            }
        })
    }

    fn axis(&self, paths: Vec<Path>, levels: Levels) -> Axis {
        Axis { name: self.name.clone(), paths, per: false, span: self.node.span.clone(), levels }
    }

    fn listed(&self, compiler: &mut PatchCompiler) -> Result<Axis, InputError> {
        let path = self.path();
        let items = self.items()?;
        if ROOTS.contains(&path[0].as_str()) {
            let levels = items.iter().map(|item| self.level(item, compiler));
            let mut levels = levels.collect::<Result<Vec<_>, _>>()?;
            name_apart(&mut levels, items);
            // To sweep a card list's `sheet` is to sweep its deck.
            let path = levels[0].patch.setting_at(&path).to_vec();
            return Ok(Axis { name: path.join("."), ..self.axis(vec![path], Levels::List(levels)) });
        }
        let mut paths = Vec::new();
        let mut levels = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let NamedLayer { name, layer } = NamedLayer::new(&self.name, item, &ROOTS)?;
            let patch = compiler.patch(&layer)?;
            for root in ROOTS {
                layer.get(root).inspect(|node| add_leaves(vec![root.to_owned()], node, &patch, &mut paths));
            }
            let name = name.unwrap_or_else(|| (index + 1).to_string());
            levels.push(Level { name: Some(name.as_str().into()), patch, span: item.span.clone() });
        }
        Ok(self.axis(paths, Levels::Paired(levels)))
    }

    fn items(&self) -> Result<&[TomlNode], InputError> {
        match &self.node.data {
            Data::List(items) if items.is_empty() => Err(self
                .node
                .span
                .error(tr!("the list for `{}` is empty", "`{}` のリストが空です", self.name))
                .help(tr!("give at least one value", "値を1つ以上書いてください"))),
            Data::List(items) => Ok(items),
            _ => {
                let error = self.node.wrong_type(&self.name, ExpectedType::ListOrRange);
                Err(error.help(tr!(
                    "write [1, 2, 3], {{ from = 1, to = 3 }} or {{ by = 1 }}",
                    "[1, 2, 3]、{{ from = 1, to = 3 }}、{{ by = 1 }} のどれかの形で書いてください"
                )))
            }
        }
    }

    fn level(&self, item: &TomlNode, compiler: &mut PatchCompiler) -> Result<Level, InputError> {
        let patch = compiler.patch(&item.clone().nested(&self.keys))?;
        Ok(Level {
            name: patch.reads_a_deck().then(|| mapping::label(item).as_str().into()),
            patch,
            span: item.span.clone(),
        })
    }
}

/// Card lists of one file and sheet are told apart by their whole mappings.
fn name_apart(levels: &mut [Level], items: &[TomlNode]) {
    let names: Vec<Value> = levels.iter().filter_map(|level| level.name.clone()).collect();
    for (level, item) in levels.iter_mut().zip(items) {
        if level.name.as_ref().is_some_and(|name| names.iter().filter(|other| *other == name).count() > 1) {
            level.name = Some(item.to_value().words().as_str().into());
        }
    }
}

fn add_leaves(path: Path, node: &TomlNode, patch: &Patch, paths: &mut Vec<Path>) {
    if let Data::Table(entries) = &node.data {
        for entry in entries {
            add_leaves([path.as_slice(), std::slice::from_ref(&entry.key)].concat(), &entry.node, patch, paths);
        }
        return;
    }
    let setting = patch.setting_at(&path).to_vec();
    if !paths.contains(&setting) {
        paths.push(setting);
    }
}

/// Fails if two axes set the same thing.
fn ensure_apart(axes: &[Axis]) -> Result<(), InputError> {
    for (index, axis) in axes.iter().enumerate() {
        let overlaps = |a: &Path| axis.paths.iter().any(|b| a.starts_with(b) || b.starts_with(a));
        if let Some(path) = axes[..index].iter().flat_map(|earlier| &earlier.paths).find(|path| overlaps(path)) {
            let error = axis.span.error(tr!("`{}` is set by two axes", "`{}` を2つの軸で変えています", path.join(".")));
            return Err(error.help(tr!(
                "sweep each setting once, and let no card be picked by two `where`s",
                "1つの設定は、[sweep] に1回だけ書いてください。同じカードを2つの `where` で選ぶこともできません"
            )));
        }
    }
    Ok(())
}
