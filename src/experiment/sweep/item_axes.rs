//! Reads axes that pick among items: `choose` some cards of a deck or items of a list, or `reorder` a list.

use indexmap::IndexSet;
use lab_engine::{Value, suggest};
use lab_text::language::tr;

use super::axis_spec::AxisSpec;
use super::combinatorics::{MOST_ORDERED, Permutations, Subsets};
use super::item_levels::{PermutationLevels, SubsetItem, SubsetLevels, value};
use super::space::Space;
use crate::input::assign::Ranges;
use crate::input::source::InputError;
use crate::settings::patch::PatchCompiler;
use crate::settings::resolved::is_deck;

pub(crate) fn selection(
    axis: &AxisSpec,
    base: &Space,
    compiler: &mut PatchCompiler,
) -> Result<SubsetLevels, InputError> {
    let node = &axis.node;
    node.allow_keys(&axis.name, &["choose", "from", "except"])?;
    let is_of_cards = is_deck(base.game.info(), &axis.path());
    let items = if is_of_cards { cards(axis, base)? } else { list_items(axis, base, compiler)? };
    let chosen = node.read("choose", |node, key| node.int(key, &(1..=items.len() as i64)))?.unwrap_or(1);
    let subsets = Subsets::new(items.len(), chosen as usize).ok_or_else(|| {
        let error = node.span.error(tr!(
            "there are too many ways to choose {chosen} of {}",
            "{}個から{chosen}個を選ぶ組み合わせは多すぎます",
            items.len()
        ));
        error.help(tr!("list fewer in `from`", "`from` の候補を減らしてください"))
    })?;
    let patch = axis.patch(value(&items, &subsets.members(0), is_of_cards), compiler)?;
    Ok(SubsetLevels { subsets, items, is_of_cards, patch })
}

/// Those of `from`, or else the whole deck, less those of `except`. The rest of the deck stays as it is.
fn cards(axis: &AxisSpec, base: &Space) -> Result<Vec<SubsetItem>, InputError> {
    let deck = base.present(&axis.path()).unwrap_or_else(|| Value::table::<&str>([]));
    let all: IndexSet<&str> = deck.entries().map(|(name, _)| name).collect();
    let named = |key: &str| -> Result<IndexSet<&str>, InputError> {
        let mut names = IndexSet::new();
        for node in axis.node.items(key)? {
            let name = node.text(key)?;
            if !all.contains(name) {
                return Err(node
                    .span
                    .error(tr!("the deck has no card `{name}`", "デッキに `{name}` というカードはありません"))
                    .help(suggest(name, &all)));
            }
            names.insert(name);
        }
        Ok(names)
    };
    let offered = if axis.node.get("from").is_some() { named("from")? } else { all.clone() };
    let left_out = named("except")?;
    let copies = |name| deck.get(name).and_then(|card| card.get("copies")?.as_int()).unwrap_or(0);
    let cards: Vec<SubsetItem> =
        offered.difference(&left_out).map(|&name| SubsetItem { name: name.into(), copies: copies(name) }).collect();
    if cards.is_empty() {
        Err(axis.node.span.error(tr!("there are no cards to choose from", "選べるカードがありません")))
    } else {
        Ok(cards)
    }
}

/// Those of `from`, or else of the list as it is now.
fn list_items(axis: &AxisSpec, base: &Space, compiler: &mut PatchCompiler) -> Result<Vec<SubsetItem>, InputError> {
    let present = present_list(axis, base, compiler)?;
    let listed = |key| axis.node.items(key).map(|items| items.iter().map(|item| item.to_value()).collect::<Vec<_>>());
    let mut offered = if axis.node.get("from").is_some() { listed("from")? } else { present.clone() };
    let left_out = listed("except")?;
    offered.retain(|item| !left_out.contains(item));
    if offered.is_empty() {
        return Err(axis
            .node
            .span
            .error(tr!("there is nothing to choose from", "選べるものがありません"))
            .help(tr!("list the items in `from`", "`from` に候補を書いてください")));
    }
    Ok(offered.into_iter().map(|name| SubsetItem { copies: present.contains(&name).into(), name }).collect())
}

fn present_list(axis: &AxisSpec, base: &Space, compiler: &mut PatchCompiler) -> Result<Vec<Value>, InputError> {
    if let Some(Value::List(items)) = base.present(&axis.path()) {
        return Ok(items.to_vec());
    }
    // This says what is wrong with a setting that is misspelt, or is no list.
    base.resolve(&base.as_written(), Some(&axis.patch(Value::list::<Value>([]), compiler)?), Ranges::Ignored)?;
    Err(axis
        .node
        .span
        .error(tr!("`{}` is not a list", "`{}` はリストではありません", axis.name))
        .help(tr!("write it out outside [sweep] first", "先に [sweep] の外でリストを書いてください")))
}

pub(crate) fn reordering(
    axis: &AxisSpec,
    base: &Space,
    compiler: &mut PatchCompiler,
) -> Result<PermutationLevels, InputError> {
    let node = &axis.node;
    node.allow_keys(&axis.name, &["reorder"])?;
    if node.read("reorder", |node, key| node.flag(key))? != Some(true) {
        return Err(node
            .span
            .error(tr!("`reorder = false` sweeps nothing", "`reorder = false` では何も変わりません"))
            .help(tr!("remove this line", "この行を消してください")));
    }
    let items = present_list(axis, base, compiler)?;
    if !(2..=MOST_ORDERED).contains(&items.len()) {
        let error = node.span.error(tr!("`{}` has {} items", "`{}` の要素は{}個です", axis.name, items.len()));
        return Err(error.help(tr!(
            "`reorder` takes a list of 2 to {MOST_ORDERED}",
            "`reorder` で並べ替えられるのは、要素が2〜{MOST_ORDERED}個のリストです"
        )));
    }
    Ok(PermutationLevels {
        orders: Permutations(items.len()),
        patch: axis.patch(Value::list(items.clone()), compiler)?,
        items,
    })
}
