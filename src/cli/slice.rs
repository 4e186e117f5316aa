//! `lab slice`.

use super::args::SliceArgs;
use super::progress::Meter;
use super::telling::tell;
use crate::api::{Error, Slicing};
use crate::tables::Query;

pub(super) fn slice(args: &SliceArgs) -> Result<(), Error> {
    let condition = args.condition.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned);
    let slicing = Slicing {
        folder: args.dir.clone(),
        query: Query { by: names(&args.by), condition, show: names(&args.show), pool: args.pool },
        language: args.lang,
        root: args.out.clone(),
        name: args.name.clone(),
    };
    tell(&slicing.run(&Meter::new(true).options())?, false)
}

/// The names in some lists, whose commas may be those of a Japanese keyboard.
fn names(lists: &[String]) -> Vec<String> {
    let names = lists.iter().flat_map(|list| list.split([',', '，', '、'])).map(str::trim);
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}
