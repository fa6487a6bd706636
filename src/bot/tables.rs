//! What the tables of the bot's summary share.

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub(super) fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

pub(super) fn commonest_first(deaths: &BTreeMap<String, u64>) -> Vec<(&String, u64)> {
    let mut causes: Vec<_> = deaths.iter().map(|(cause, &count)| (cause, count)).collect();
    causes.sort_by_key(|&(_, count)| Reverse(count));
    causes
}
