//! Solves each group of devices alone, so that a search of the dungeon can treat it as one step.
//!
//! Devices whose rules share a fact form a group. Firing them in every order shows whether the group has one final
//! state that can be come to from all the others. If so, no mistake within it matters, and it counts as a single
//! fact that only rises.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;

use super::circuit::{Circuit, DeviceId};
use super::facts::{Fact, Facts, Reading};

/// Eight levers have 6,561.
const MOST_STATES: usize = 20_000;

#[derive(Clone, Debug)]
pub(crate) struct DeviceGroup {
    pub devices: Vec<DeviceId>,
    /// Its final state; none if it can jam, or has too many states to tell.
    pub outcome: Option<Vec<Reading>>,
    /// Whether any one of the devices, fired once, leads there. Otherwise Dot needs them all at hand.
    pub takes_any_one: bool,
}

impl Circuit {
    /// The groups of `devices` that have a wanted one, in the order of their first devices.
    pub fn groups(&self, devices: &[DeviceId], is_wanted: impl Fn(DeviceId) -> bool) -> Vec<DeviceGroup> {
        let mut joined = UnionFind::new(devices.len());
        let mut first_user = BTreeMap::new();
        for (index, &device) in devices.iter().enumerate() {
            for fact in self.facts_of(device) {
                joined.union(*first_user.entry(fact).or_insert(index), index);
            }
        }
        let mut members: BTreeMap<usize, Vec<DeviceId>> = BTreeMap::new();
        for (index, &device) in devices.iter().enumerate() {
            members.entry(joined.find_mut(index)).or_default().push(device);
        }
        members.retain(|_, devices| devices.iter().any(|&device| is_wanted(device)));
        let mut scratch = self.start().clone();
        let mut groups: Vec<DeviceGroup> =
            members.into_values().map(|devices| self.solve_alone(devices, &mut scratch)).collect();
        groups.sort_by_key(|group| group.devices[0]);
        groups
    }

    fn facts_of(&self, device: DeviceId) -> Vec<Fact> {
        let mut facts = Vec::new();
        for rule in &self[device].rules {
            rule.when.list_facts(&mut facts);
            facts.extend(rule.changes.iter().map(|change| change.fact()));
        }
        facts
    }

    /// No other group reads what this one leaves in `scratch`.
    fn solve_alone(&self, devices: Vec<DeviceId>, scratch: &mut Facts) -> DeviceGroup {
        let mut own: Vec<Fact> = devices.iter().flat_map(|&device| self.facts_of(device)).collect();
        own.sort_unstable();
        own.dedup();
        let read = |facts: &Facts| own.iter().map(|&fact| fact.at(facts[fact])).collect::<Vec<Reading>>();

        let mut states = vec![read(scratch)];
        let mut numbers = BTreeMap::from([(states[0].clone(), 0)]);
        let mut moves: Vec<Vec<usize>> = Vec::new();
        while moves.len() < states.len() && states.len() <= MOST_STATES {
            let mut onward = Vec::new();
            for &device in &devices {
                for &reading in &states[moves.len()] {
                    scratch.recall(reading);
                }
                self.fire_alone(device, scratch);
                onward.push(*numbers.entry(read(scratch)).or_insert_with_key(|state| {
                    states.push(state.clone());
                    states.len() - 1
                }));
            }
            moves.push(onward);
        }

        let last = if moves.len() == states.len() { final_state(&moves) } else { None };
        DeviceGroup {
            takes_any_one: moves[0].iter().all(|&next| Some(next) == last),
            outcome: last.map(|last| states.swap_remove(last)),
            devices,
        }
    }
}

/// The state that no move leaves, if every state leads to it.
fn final_state(moves: &[Vec<usize>]) -> Option<usize> {
    let last = (0..moves.len()).find(|&state| moves[state].iter().all(|&next| next == state))?;
    let mut sources = vec![Vec::new(); moves.len()];
    for (state, onward) in moves.iter().enumerate() {
        for &next in onward {
            sources[next].push(state);
        }
    }
    let mut leads_there = vec![false; moves.len()];
    let mut waiting = vec![last];
    while let Some(state) = waiting.pop() {
        if !std::mem::replace(&mut leads_there[state], true) {
            waiting.extend(&sources[state]);
        }
    }
    (!leads_there.contains(&false)).then_some(last)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mechanism::circuit::{Device, Hint, Rule, Trigger};
    use crate::mechanism::facts::{Change, Test};

    /// Two devices of which the second counts only after the first. Out of turn, it sets the first's fact to that.
    fn pair(out_of_turn: u8) -> DeviceGroup {
        let mut circuit = Circuit::default();
        let [first, second] = [0, 0].map(|value| circuit.add_fact(value));
        let rule = |when: Reading, then: Reading| Rule::works(Test::Is(when), [Change::Set(then)]);
        let mut add = |solved, rules| {
            let drives = Default::default();
            circuit.add_device(Device { trigger: Trigger::Enter, rules, solved, hint: Hint::Needless, drives })
        };
        let devices = [
            add(first.at(1), vec![rule(first.at(0), first.at(1))]),
            add(second.at(1), vec![rule(first.at(1), second.at(1)), rule(first.at(0), first.at(out_of_turn))]),
        ];
        let [group] = circuit.groups(&devices, |_| true).try_into().unwrap();
        group
    }

    #[test]
    fn a_group_has_an_outcome_only_if_no_order_of_firing_can_jam_it() {
        let forgiving = pair(0);
        assert!(forgiving.outcome.is_some_and(|outcome| outcome.iter().all(|reading| reading.value == 1)));
        assert!(!forgiving.takes_any_one);
        assert_eq!(pair(2).outcome, None);
    }
}
