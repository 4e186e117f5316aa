//! No source files import each other in a circle. Cargo sees to that between crates, and this within each.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A path such as `super::tally::Tally`, by its segments.
type ItemPath = Vec<String>;

/// The files that each file imports from.
type Imports = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

struct Module {
    file: PathBuf,
    /// What its `use` lines name.
    uses: Vec<ItemPath>,
    /// Every path in its code, but for those that `pub use` only passes on.
    paths: Vec<ItemPath>,
}

/// A crate's modules, by their paths from its root.
type Crate = BTreeMap<ItemPath, Module>;

/// The paths in some code, with braces multiplied out: `a::{b, c}` is `a::b` and `a::c`.
fn paths(code: &str) -> Vec<ItemPath> {
    fn read(text: &mut &str, mut path: ItemPath, found: &mut Vec<ItemPath>) {
        *text = text.trim_start();
        if let Some(rest) = text.strip_prefix('{') {
            *text = rest;
            while !text.trim_start().starts_with('}') {
                read(text, path.clone(), found);
                *text = text.trim_start_matches(|c| c != ',' && c != '}').trim_start_matches(',');
            }
            *text = &text.trim_start()[1..];
            return;
        }
        let (name, rest) = text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()));
        path.push(name.to_owned());
        *text = rest.strip_prefix("::").unwrap_or(rest);
        if rest.starts_with("::") { read(text, path, found) } else { found.push(path) }
    }
    let (mut text, mut found) = (code, Vec::new());
    while let Some(start) = text.find(is_in_name) {
        text = &text[start..];
        read(&mut text, Vec::new(), &mut found);
    }
    found.retain(|path| path.len() > 1);
    found
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Adds the module in `file`, and those that it declares, leaving out comments and tests.
fn load(file: PathBuf, path: ItemPath, modules: &mut Crate) {
    let text = fs::read_to_string(&file).unwrap().replace("\r\n", "\n").replace("#[cfg(test)]\nmod tests;", "");
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
    let mut module = Module { file: file.clone(), uses: Vec::new(), paths: Vec::new() };
    for statement in code.split(';') {
        match statement.split_whitespace().collect::<Vec<_>>()[..] {
            [.., "mod", name] => {
                let beside = file.with_file_name(format!("{name}.rs"));
                let child = if beside.exists() { beside } else { file.with_file_name(name).join("mod.rs") };
                load(child, [&path[..], &[name.to_owned()]].concat(), modules);
            }
            [visibility, "use", ..] if visibility.starts_with("pub") => module.uses.extend(paths(statement)),
            ["use", ..] => {
                module.uses.extend(paths(statement));
                module.paths.extend(paths(statement));
            }
            _ => module.paths.extend(paths(statement)),
        }
    }
    modules.insert(path, module);
}

/// The file that defines what `path` names in the module `from`. `None` if it is another crate's.
fn defining_file<'a>(modules: &'a Crate, from: &[String], path: &[String]) -> Option<&'a PathBuf> {
    let mut at = from.to_vec();
    for (place, segment) in path.iter().enumerate() {
        let child = [&at[..], std::slice::from_ref(segment)].concat();
        match segment.as_str() {
            "crate" => at.clear(),
            "super" => drop(at.pop()),
            "self" => {}
            _ if modules.contains_key(&child) => at = child,
            _ if place == 0 => return None,
            _ => {
                let Module { file, uses, .. } = &modules[&at];
                let source = uses.iter().find(|used| used.last() == Some(segment));
                return source.map_or(Some(file), |source| defining_file(modules, &at, source));
            }
        }
    }
    Some(&modules[&at].file)
}

fn imports(root: PathBuf) -> Imports {
    let mut modules = Crate::new();
    load(root, Vec::new(), &mut modules);
    let of_module = |(at, module): (&ItemPath, &Module)| {
        let files = module.paths.iter().filter_map(|path| defining_file(&modules, at, path));
        (module.file.clone(), files.filter(|&file| *file != module.file).cloned().collect())
    };
    modules.iter().map(of_module).collect()
}

/// What is left once files that import none, or that none imports, have been taken away again and again.
fn circles(mut imports: Imports) -> Imports {
    loop {
        let imported: BTreeSet<PathBuf> = imports.values().flatten().cloned().collect();
        let before = imports.clone();
        imports.retain(|file, used| !used.is_empty() && imported.contains(file));
        let left: BTreeSet<PathBuf> = imports.keys().cloned().collect();
        imports.values_mut().for_each(|used| used.retain(|file| left.contains(file)));
        if imports == before {
            return imports;
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let folders = fs::read_dir(&source).unwrap().map(|entry| entry.unwrap().path()).chain([source.clone()]);
    let roots = folders.map(|folder| folder.join("lib.rs")).filter(|root| root.exists());
    let mut all: Imports = roots.flat_map(imports).collect();
    let found = circles(all.clone());
    assert!(found.is_empty(), "{found:#?}");

    // It sees through `pub use`, and would find a circle if there were one.
    let (tally, block) = (source.join("sim/tally.rs"), source.join("sim/block.rs"));
    assert!(all[&block].contains(&tally));
    all.get_mut(&tally).unwrap().insert(block.clone());
    assert!(circles(all).contains_key(&block));
}
