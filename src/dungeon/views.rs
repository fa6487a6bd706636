//! A dungeon's passages and locks, as another game reads them.

use super::model::Dungeon;
use super::passage::{Door, Passage};
use super::thing::Thing;
use crate::grid::Cell;

/// Two cells, side by side in two rooms, through whose wall there is a way or a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassageView<'a> {
    /// The side from which a one-way passage is taken.
    pub from: Cell,
    /// The other side.
    pub to: Cell,
    /// Whether it leads only from `from` to `to`.
    pub one_way: bool,
    /// Its door as it is at the start, if it has one.
    pub door: Option<DoorKind>,
    /// The name of that door's lock, if it is [`DoorKind::Locked`].
    pub lock: Option<&'a str>,
}

/// What it takes to get by a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DoorKind {
    /// Nothing.
    Open,
    /// A push.
    Closed,
    /// Finding it.
    Hidden,
    /// All that opens its lock.
    Locked,
    /// Any small key, which is used up.
    SmallLock,
    /// Drawing its bolt, from the side of `from`.
    Bolted,
    /// The hammer.
    Cracked,
    /// Nobody gets by it.
    Window,
    /// That its test holds.
    Barrier,
}

/// A named lock.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LockView<'a> {
    /// As the level calls it. A gate's is made from the names of its neighborhoods.
    pub name: &'a str,
    /// The doors that have it.
    pub doors: Vec<PassageView<'a>>,
    /// As [`Dungeon::openers_of`] gives them.
    pub openers: Vec<&'a Thing>,
}

impl Dungeon {
    /// Every passage, in the order in which they were made.
    ///
    /// ```
    /// use dotdelve::{BuildStepper, DoorKind, Level};
    ///
    /// let level = Level::parse("a.ron", r#"Level(name: "A", steps: [
    ///     Room(Rectangle(4, 4), "hall", (0, 0)), Room(Rectangle(4, 4), "vault", (4, 0)),
    ///     Passage("hall", "vault", lock: "iron"), Key("iron", In("hall")),
    /// ])"#)?;
    /// let mut stepper = BuildStepper::new(&level, 1);
    /// let dungeon = stepper.finish()?;
    /// let door = dungeon.passages().next().unwrap();
    /// assert_eq!((door.from.x, door.to.x, door.door), (3, 4, Some(DoorKind::Locked)));
    /// let lock = dungeon.named_locks().next().unwrap();
    /// assert_eq!((lock.name, lock.doors, lock.openers.len()), ("iron", vec![door], 1));
    /// # Ok::<(), dotdelve::Report>(())
    /// ```
    pub fn passages(&self) -> impl Iterator<Item = PassageView<'_>> {
        self.passages.iter().map(|passage @ &Passage { from, to, one_way, door, .. }| PassageView {
            from,
            to,
            one_way,
            door: door.map(kind_of),
            lock: passage.lock().map(|lock| self.lock_name(lock)),
        })
    }

    /// Every lock that has a name, with its doors and what opens them.
    pub fn named_locks(&self) -> impl Iterator<Item = LockView<'_>> {
        self.locks().map(|lock| self.lock_name(lock)).map(|name| LockView {
            name,
            doors: self.passages().filter(|passage| passage.lock == Some(name)).collect(),
            openers: self.openers_of(name).collect(),
        })
    }
}

fn kind_of(door: Door) -> DoorKind {
    match door {
        Door::Open | Door::Breached => DoorKind::Open,
        Door::Closed => DoorKind::Closed,
        Door::Hidden => DoorKind::Hidden,
        Door::Locked(_) => DoorKind::Locked,
        Door::SmallLock => DoorKind::SmallLock,
        Door::Bolted => DoorKind::Bolted,
        Door::Cracked => DoorKind::Cracked,
        Door::Window => DoorKind::Window,
        Door::Barrier { .. } => DoorKind::Barrier,
    }
}
