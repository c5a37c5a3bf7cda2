//! The ways in which a judge would refuse a set, unless its caps were raised.

use crate::judges::{Caps, Judge};
use crate::languages::Conditions;
use crate::process::Limits;
use crate::streams::eprint;

pub fn warn_past_the_caps(conditions: &Conditions, tests: u32) {
    let Judge { name, caps: Some(Caps { mebibytes: most_mebibytes, total_time }), .. } =
        &conditions.judge
    else {
        return;
    };
    let Limits { time, mebibytes, .. } = conditions.limits;
    let [each, total, cap] = [time, time * tests, *total_time].map(|it| it.as_secs_f64());
    if total > cap {
        eprint(format_args!(
            "warning: {tests} tests of {each} s make {total} s, past {name}'s default cap of {cap} \
             s, for Java as for every language"
        ));
    }
    if mebibytes > *most_mebibytes {
        eprint(format_args!(
            "warning: {mebibytes} MiB is past {name}'s default cap of {most_mebibytes} MiB"
        ));
    }
}
