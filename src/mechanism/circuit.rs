//! Devices and barriers.

use std::ops::Index;
use std::sync::Arc;

use super::facts::{Change, Fact, Facts, Reading, Test};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DeviceId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BarrierId(usize);

/// What Dot does to fire a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    /// She comes to its cell, by whatever means.
    Enter,
    /// She walks into it, and stays where she is.
    Touch,
    /// Nothing of hers: it answers to another device, to the blocks, or to a fight.
    Driven,
}

/// How a device answers to being fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Response {
    Worked,
    /// It was the wrong one, and has undone its puzzle.
    Reset,
    /// None of its rules applies.
    Idle,
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub when: Test,
    pub changes: Vec<Change>,
    pub response: Response,
}

impl Rule {
    pub fn works(when: Test, changes: impl IntoIterator<Item = Change>) -> Self {
        Self { when, changes: changes.into_iter().collect(), response: Response::Worked }
    }
}

/// How a person can know what to do with a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    Needless,
    /// By firing that other device first.
    From(DeviceId),
    Missing,
}

#[derive(Clone, Debug)]
pub(crate) struct Device {
    pub trigger: Trigger,
    /// The first whose test holds is carried out.
    pub rules: Vec<Rule>,
    /// Its own fact, at the value that it has once it is dealt with.
    pub solved: Reading,
    pub hint: Hint,
    /// The devices that are fired in turn each time it works, such as the doors of a switch.
    pub drives: Arc<[DeviceId]>,
}

/// Something in the way: a door on a border, or a pedestal on a cell.
#[derive(Clone, Debug)]
pub(crate) struct Barrier {
    pub is_open: Test,
    /// What Dot fires by pushing at it.
    pub opener: Option<DeviceId>,
    /// The devices that must be solved before it lets her by.
    pub needs: Arc<[DeviceId]>,
}

/// What came of firing a device.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Firing {
    pub response: Response,
    /// Those of the devices it drives that worked too.
    pub driven: Vec<DeviceId>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Circuit {
    start: Facts,
    devices: Vec<Device>,
    barriers: Vec<Barrier>,
}

impl Circuit {
    pub fn add_fact(&mut self, at_the_start: u8) -> Fact {
        self.start.add(at_the_start)
    }

    /// Adds one that does nothing yet. Devices name each other, so some must have their ids before their rules.
    pub fn add_blank_device(&mut self, solved: Reading) -> DeviceId {
        let (rules, drives) = Default::default();
        self.add_device(Device { trigger: Trigger::Driven, rules, solved, hint: Hint::Needless, drives })
    }

    pub fn rewire(&mut self, id: DeviceId, device: Device) {
        self.devices[id.0] = device;
    }

    /// Fires a device before play begins.
    pub fn fire_at_the_start(&mut self, device: DeviceId) {
        let mut facts = self.start.clone();
        self.fire(device, &mut facts);
        self.start = facts;
    }

    pub fn add_device(&mut self, device: Device) -> DeviceId {
        self.devices.push(device);
        DeviceId(self.devices.len() - 1)
    }

    pub fn add_barrier(&mut self, barrier: Barrier) -> BarrierId {
        self.barriers.push(barrier);
        BarrierId(self.barriers.len() - 1)
    }

    pub fn start(&self) -> &Facts {
        &self.start
    }

    /// The only way in which play changes the facts.
    pub fn fire(&self, device: DeviceId, facts: &mut Facts) -> Firing {
        let response = self.fire_alone(device, facts);
        let mut driven = Vec::new();
        if response == Response::Worked {
            self.drive(device, facts, &mut driven);
        }
        Firing { response, driven }
    }

    /// Takes a device for solved, whatever its rules ask: a puzzle that the proof has solved alone, or that is skipped.
    pub fn concede(&self, device: DeviceId, facts: &mut Facts) -> Firing {
        let mut driven = Vec::new();
        facts.recall(self[device].solved);
        self.drive(device, facts, &mut driven);
        Firing { response: Response::Worked, driven }
    }

    fn drive(&self, device: DeviceId, facts: &mut Facts, driven: &mut Vec<DeviceId>) {
        for &next in self[device].drives.iter() {
            if self.fire_alone(next, facts) == Response::Worked {
                driven.push(next);
                self.drive(next, facts, driven);
            }
        }
    }

    /// All the facts that have a say in whether a barrier yields.
    pub fn facts_read_by(&self, barrier: BarrierId) -> Vec<Fact> {
        let mut facts = Vec::new();
        self[barrier].is_open.list_facts(&mut facts);
        for rule in self[barrier].opener.iter().flat_map(|&opener| &self[opener].rules) {
            rule.when.list_facts(&mut facts);
        }
        facts
    }

    pub(super) fn fire_alone(&self, device: DeviceId, facts: &mut Facts) -> Response {
        let Some(rule) = self.rule_for(device, facts) else { return Response::Idle };
        for &change in &rule.changes {
            facts.apply(change);
        }
        rule.response
    }

    fn rule_for(&self, device: DeviceId, facts: &Facts) -> Option<&Rule> {
        self[device].rules.iter().find(|rule| rule.when.holds(facts))
    }

    /// How it would answer if it were fired now.
    pub fn response(&self, device: DeviceId, facts: &Facts) -> Response {
        self.rule_for(device, facts).map_or(Response::Idle, |rule| rule.response)
    }

    pub fn is_solved(&self, device: DeviceId, facts: &Facts) -> bool {
        Test::Is(self[device].solved).holds(facts)
    }

    /// Whether firing it now would bring its puzzle nearer to being solved.
    pub fn is_due(&self, device: DeviceId, facts: &Facts) -> bool {
        !self.is_solved(device, facts) && self.response(device, facts) == Response::Worked
    }

    /// Whether it is due, and any hint that it needs has been taken.
    pub fn is_known_to_be_due(&self, device: DeviceId, facts: &Facts) -> bool {
        let is_hinted = match self[device].hint {
            Hint::Needless => true,
            Hint::From(hint) => self.is_solved(hint, facts),
            Hint::Missing => false,
        };
        is_hinted && self.is_due(device, facts)
    }

    #[inline]
    pub fn is_open(&self, barrier: BarrierId, facts: &Facts) -> bool {
        self[barrier].is_open.holds(facts)
    }

    /// Whether it is open, or would open if Dot pushed at it.
    #[inline]
    pub fn yields(&self, barrier: BarrierId, facts: &Facts) -> bool {
        self.is_open(barrier, facts)
            || self[barrier].opener.is_some_and(|opener| self.response(opener, facts) == Response::Worked)
    }

    /// The devices that a barrier still waits for.
    pub fn unmet(&self, barrier: BarrierId, facts: &Facts) -> impl Iterator<Item = DeviceId> {
        self[barrier].needs.iter().copied().filter(|&device| !self.is_solved(device, facts))
    }
}

impl Index<DeviceId> for Circuit {
    type Output = Device;

    fn index(&self, id: DeviceId) -> &Device {
        &self.devices[id.0]
    }
}

impl Index<BarrierId> for Circuit {
    type Output = Barrier;

    fn index(&self, id: BarrierId) -> &Barrier {
        &self.barriers[id.0]
    }
}
