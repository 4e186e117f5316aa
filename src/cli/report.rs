//! `lab report` and `lab compare`.

use super::args::{CompareArgs, ReportArgs};
use super::progress::Meter;
use super::telling::tell;
use crate::api::{self, Error};

pub(super) fn report(args: &ReportArgs) -> Result<(), Error> {
    tell(&api::redraw(&args.dir, args.out.as_deref(), args.lang, &Meter::new(true))?, args.open)
}

pub(super) fn compare(args: &CompareArgs) -> Result<(), Error> {
    let meter = Meter::new(true);
    tell(&api::compare(&args.before, args.after.as_deref(), &args.out, args.name.as_deref(), &meter.options())?, false)
}
