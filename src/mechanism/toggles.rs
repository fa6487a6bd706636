//! Solves puzzles in which the order of the presses doesn't matter: lamps, mirrors and the levers of a riddle.

use super::circuit::{Circuit, DeviceId};
use super::facts::Facts;

impl Circuit {
    /// The fewest firings of those devices after which `is_solved` holds. Each comes round again after `period`.
    pub fn fewest_firings(
        &self,
        devices: &[DeviceId],
        period: usize,
        facts: &Facts,
        is_solved: &dyn Fn(&Facts) -> bool,
    ) -> Option<Vec<DeviceId>> {
        let mut search = ToggleSearch { circuit: self, period, is_solved, facts: facts.clone(), fired: Vec::new() };
        let most = devices.len() * (period - 1);
        (0..=most).any(|count| search.succeeds(devices, count)).then_some(search.fired)
    }
}

struct ToggleSearch<'a> {
    circuit: &'a Circuit,
    period: usize,
    is_solved: &'a dyn Fn(&Facts) -> bool,
    facts: Facts,
    fired: Vec<DeviceId>,
}

impl ToggleSearch<'_> {
    /// Tries every way to share exactly `count` firings among the devices. If none will do, all is as it was.
    fn succeeds(&mut self, devices: &[DeviceId], count: usize) -> bool {
        if count == 0 {
            return (self.is_solved)(&self.facts);
        }
        for (index, &device) in devices.iter().enumerate() {
            for times in 1..self.period {
                self.circuit.fire_alone(device, &mut self.facts);
                self.fired.push(device);
                if times <= count && self.succeeds(&devices[index + 1..], count - times) {
                    return true;
                }
            }
            self.circuit.fire_alone(device, &mut self.facts);
            self.fired.truncate(self.fired.len() + 1 - self.period);
        }
        false
    }
}
