//! The parts of a play, and the words for them.

use crate::dungeon::{Door, Dungeon, Move, Nature, Part, Piece, Signal, WiredPiece};
use crate::grid::{Cell, Direction};

/// A walk to one thing, which is then used.
#[derive(Clone, Debug)]
pub(crate) struct Leg {
    pub purpose: Purpose,
    /// The cell of that thing.
    pub at: Cell,
    /// The cells that Dot steps on, slides over or is brought to. It ends beside a thing that blocks.
    pub path: Vec<Cell>,
    pub moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Purpose {
    Use(WiredPiece),
    Flip {
        signal: Signal,
        is_on: bool,
    },
    /// With the small keys that she had before.
    Open {
        from: Cell,
        door: Door,
        keys: usize,
    },
    /// A passage that she can't simply take back.
    Cross {
        from: Cell,
    },
    Portal,
    Push,
    Slide,
    Reset,
    WayDown,
}

impl Leg {
    /// "take the key for `brass`".
    pub fn instruction(&self, dungeon: &Dungeon) -> String {
        let room = |cell| match dungeon.puzzle_in(cell) {
            Some(puzzle) => format!("the room of the {}", puzzle.kind.name()),
            None => dungeon.layout.room_at(cell).map(ToString::to_string).unwrap_or_default(),
        };
        let beyond = |from| dungeon.destination(from, self.at).map(|beyond| room(beyond.heart())).unwrap_or_default();
        match self.purpose {
            Purpose::Use(wired) => {
                let thing = &dungeon.things[wired.thing];
                let lock = wired.lock.map(|lock| format!(" for `{}`", dungeon.lock_name(lock))).unwrap_or_default();
                let is_held = matches!(thing.nature, Nature::Decor { .. } | Nature::Monster(_));
                let holder = if is_held { format!(" from the {}", thing.kind()) } else { String::new() };
                if let Piece::Relic(relic) = wired.piece {
                    format!("take the {}{holder}", dungeon.relic_kind(relic))
                } else if wired.piece == Piece::SmallKey {
                    format!("take the small key{holder} in {}", room(self.at))
                } else if wired.piece == Piece::Quarry {
                    format!("beat the monsters in {}", room(self.at))
                } else if is_held {
                    format!("get the key{lock}{holder}")
                } else {
                    wired.piece.instruction(&lock)
                }
            }
            Purpose::Flip { signal, is_on } => {
                format!(
                    "turn `{}` {} at the switch in {}",
                    dungeon.signal_name(signal),
                    if is_on { "on" } else { "off" },
                    room(self.at)
                )
            }
            Purpose::Open { from, door: Door::SmallLock, keys } => {
                format!(
                    "spend {} on the door to {}",
                    if keys == 1 { "her only small key" } else { "a small key" },
                    beyond(from)
                )
            }
            Purpose::Open { from, door: Door::Bolted, .. } => format!("draw the bolt of the door to {}", beyond(from)),
            Purpose::Open { from, .. } => format!("open the door to {}", beyond(from)),
            Purpose::Cross { from }
                if dungeon.has_a_way(self.at, self.at.direction_to(from).unwrap_or(Direction::North)) =>
            {
                format!("go on into {}", beyond(from))
            }
            Purpose::Cross { from } => format!("take the one-way passage at {from}, into {}", beyond(from)),
            Purpose::Portal => {
                format!("take the portal at {}, to {}", self.at, room(self.path.last().copied().unwrap_or(self.at)))
            }
            Purpose::Push => format!("push the blocks in {}", room(self.at)),
            Purpose::Slide => format!("slide to {}", self.at),
            Purpose::Reset => format!("reset {}", room(self.at)),
            Purpose::WayDown => "take the Way Down".to_owned(),
        }
    }

    /// "she takes the key for `brass`".
    pub fn told(&self, dungeon: &Dungeon) -> String {
        let instruction = self.instruction(dungeon);
        let (verb, rest) = instruction.split_once(' ').unwrap_or((&instruction, ""));
        format!("she {verb}{} {rest}", if verb.ends_with(['s', 'o']) || verb.ends_with("sh") { "es" } else { "s" })
    }

    /// A word or two for a label on the map.
    pub fn label(&self, dungeon: &Dungeon) -> String {
        match self.purpose {
            Purpose::Use(WiredPiece { piece: Piece::Relic(relic), .. }) => dungeon.relic_kind(relic).to_string(),
            Purpose::Use(WiredPiece { piece: Piece::Part(Part::Seal(kind)), .. }) => kind.name().to_owned(),
            Purpose::Use(wired) => wired.piece.name().replace('_', " "),
            Purpose::Flip { signal, is_on } => {
                format!("{} {}", dungeon.signal_name(signal), if is_on { "on" } else { "off" })
            }
            Purpose::Open { door, .. } => door.name().replace('_', " "),
            Purpose::Cross { .. } => "one way".to_owned(),
            Purpose::Portal => "portal".to_owned(),
            Purpose::Push => "push".to_owned(),
            Purpose::Slide => "slide".to_owned(),
            Purpose::Reset => "reset".to_owned(),
            Purpose::WayDown => "Way Down".to_owned(),
        }
    }
}
