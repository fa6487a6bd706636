//! A floor's dungeon and circuit, to and from a snapshot.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::checks::{Checked, cell, floor_cell, require, xy};
use super::format::{
    SavedDoor, SavedFloor, SavedHolder, SavedPart, SavedPassage, SavedPiece, SavedPuzzle, SavedRoom, SavedStanding,
    SavedVisit, Snapshot,
};
use super::terrain::{saved_props, saved_terrain};
use crate::catalog::Catalog;
use crate::dungeon::{
    Door, Dungeon, KindName, LockId, LockPuzzle, Nature, Neighborhood, NeighborhoodId, Passage, Piece, Points,
    Questions, RolledKind, Room, Rulebook, Thing, WiredPiece,
};
use crate::grid::{Cell, Region};
use crate::runtime::{Floor, HintMark, Standing, Visit};
use crate::source::Span;

fn lock(index: usize, dungeon: &Dungeon) -> Checked<LockId> {
    dungeon.locks().nth(index).ok_or_else(|| "it names a lock that it doesn't hold".to_owned())
}

impl SavedFloor {
    pub fn of(floor: &Floor) -> Self {
        let dungeon = &floor.dungeon;
        let rooms = dungeon.rooms().map(|(_, room)| SavedRoom {
            name: room.name.clone(),
            form: room.form,
            neighborhood: room.neighborhood.map(|id| id.0),
            cells: room.cells().iter().copied().map(xy).collect(),
        });
        let neighborhoods = dungeon
            .neighborhoods
            .iter()
            .map(|Neighborhood { name, region, .. }| (name.clone(), [region.x, region.y, region.width, region.height]));
        let barrier = |asked: &Questions| asked.renamed(|&room| Ok::<_, ()>(xy(room)), |lock| Ok(lock.index())).ok();
        let puzzles = dungeon.puzzles.iter().map(|puzzle| SavedPuzzle {
            kind: puzzle.kind,
            lock: puzzle.lock.index(),
            room: puzzle.room.and_then(|room| dungeon.layout.get(room)).map(|room| xy(room.heart())),
            length: puzzle.length,
            prize: puzzle
                .prize
                .as_ref()
                .map(|prize| (prize.kind.to_string(), prize.points.map(|points| [points.min, points.max]))),
        });
        Self {
            name: dungeon.name.clone(),
            seed: dungeon.seed,
            depth: dungeon.depth,
            theme: dungeon.theme.to_string(),
            light: dungeon.light,
            size: [dungeon.map().width, dungeon.map().height],
            neighborhoods: neighborhoods.collect(),
            locks: dungeon.lock_names.clone(),
            rooms: rooms.collect(),
            passages: dungeon.passages.iter().map(|passage| saved_passage(passage, floor)).collect(),
            pieces: floor.wiring().pieces.iter().map(|wired| saved_piece(wired, floor)).collect(),
            start: dungeon.start.map(xy),
            signals: dungeon.signals.clone().into_iter().collect(),
            relics: dungeon.relics.iter().map(ToString::to_string).collect(),
            barriers: dungeon.barriers.iter().filter_map(barrier).collect(),
            ice: dungeon.ice.iter().copied().map(xy).collect(),
            puzzles: puzzles.collect(),
            terrain: saved_terrain(dungeon),
            props: saved_props(dungeon),
            themes: match dungeon.neighborhoods.iter().any(|stage| stage.theme.is_some()) {
                true => dungeon.neighborhoods.iter().map(|stage| stage.theme.as_deref().map(str::to_owned)).collect(),
                false => Vec::new(),
            },
        }
    }

    /// With its rooms and passages, and no things.
    fn bare_dungeon(&self) -> Checked<Dungeon> {
        let [width, height] = self.size;
        require(
            self.size.iter().all(|side| (1..=1024).contains(side)) && self.light <= 1024,
            "its map's size is out of range",
        )?;
        let map = Region::new(0, 0, width, height);
        let mut dungeon = Dungeon {
            seed: self.seed,
            depth: self.depth,
            lock_names: self.locks.clone(),
            signals: self.signals.iter().cloned().collect(),
            relics: self.relics.iter().map(|kind| kind.as_str().into()).collect(),
            ..Dungeon::new(&self.name, map, self.theme.as_str().into(), self.light)
        };
        for (name, [x, y, width, height]) in self.neighborhoods.iter().cloned() {
            let theme =
                self.themes.get(dungeon.neighborhoods.len()).and_then(|theme| theme.as_deref().map(KindName::from));
            dungeon.neighborhoods.push(Neighborhood {
                name,
                region: Region::new(x, y, width, height),
                theme,
                span: Span::default(),
            });
        }
        for saved in &self.rooms {
            require(
                saved.neighborhood.is_none_or(|index| index < self.neighborhoods.len()),
                "a room is in a neighborhood that it doesn't hold",
            )?;
            let mut room = Room::new(saved.form, saved.cells.iter().copied().map(cell).collect(), Span::default());
            (room.name, room.neighborhood) = (saved.name.clone(), saved.neighborhood.map(NeighborhoodId));
            dungeon.layout.add(room);
        }
        for saved in &self.passages {
            let (from, to, door) =
                (cell(saved.from), cell(saved.to), saved.door.map(|door| self.door(door, &dungeon)).transpose()?);
            require(map.contains(from) && map.contains(to), "a passage is off the map")?;
            dungeon.passages.add(Passage { one_way: saved.one_way, door, ..Passage::plain(from, to) });
        }
        for asked in &self.barriers {
            let asked = asked.renamed(|&room| Ok(cell(room)), |&index| lock(index, &dungeon))?;
            dungeon.barriers.push(asked);
        }
        dungeon.start = self.start.map(|start| floor_cell(start, &dungeon)).transpose()?;
        dungeon.ice = self.ice.iter().map(|&ice| floor_cell(ice, &dungeon)).collect::<Checked<_>>()?;
        dungeon.puzzles = self.puzzles.iter().map(|saved| puzzle(saved, &dungeon)).collect::<Checked<_>>()?;
        Ok(dungeon)
    }

    fn door(&self, saved: SavedDoor, dungeon: &Dungeon) -> Checked<Door> {
        Ok(match saved {
            SavedDoor::Open => Door::Open,
            SavedDoor::Closed => Door::Closed,
            SavedDoor::Hidden => Door::Hidden,
            SavedDoor::Locked(index) => Door::Locked(lock(index, dungeon)?),
            SavedDoor::SmallLock => Door::SmallLock,
            SavedDoor::Bolted => Door::Bolted,
            SavedDoor::Cracked => Door::Cracked,
            SavedDoor::Window => Door::Window,
            SavedDoor::Barrier(index) => {
                require(index < self.barriers.len(), "it names a barrier that it doesn't hold")?;
                Door::Barrier { index, is_open: false }
            }
        })
    }
}

fn saved_passage(passage: &Passage, floor: &Floor) -> SavedPassage {
    let door = passage.door.map(|door| match door {
        Door::Open | Door::Breached => SavedDoor::Open,
        Door::Closed => SavedDoor::Closed,
        Door::Hidden => SavedDoor::Hidden,
        Door::Locked(lock) => SavedDoor::Locked(lock.index()),
        Door::SmallLock => SavedDoor::SmallLock,
        Door::Bolted => SavedDoor::Bolted,
        Door::Cracked => SavedDoor::Cracked,
        Door::Window => SavedDoor::Window,
        Door::Barrier { index, .. } => SavedDoor::Barrier(index),
    });
    let wired = floor.wiring().door_between(&floor.dungeon, passage.from, passage.to);
    SavedPassage {
        from: xy(passage.from),
        to: xy(passage.to),
        one_way: passage.one_way,
        door,
        is_found: wired.is_some_and(|wired| wired.finder.is_some() && floor.facts().has(wired.found())),
        has_yielded: wired.is_some_and(|wired| floor.facts().has(wired.opened())),
    }
}

fn saved_piece(wired: &WiredPiece, floor: &Floor) -> SavedPiece {
    let nature = &floor.dungeon.things[wired.thing].nature;
    let holder = if let Nature::Decor { blocks, .. } = *nature {
        Some(SavedHolder::Decor { blocks })
    } else {
        matches!(nature, Nature::Monster(_)).then_some(SavedHolder::Monster)
    };
    SavedPiece {
        at: xy(wired.at),
        piece: wired.piece,
        lock: wired.lock.map(LockId::index),
        value: floor.facts()[wired.fact],
        holder,
    }
}

fn puzzle(saved: &SavedPuzzle, dungeon: &Dungeon) -> Checked<LockPuzzle> {
    let prize = saved.prize.as_ref().map(|(kind, points)| RolledKind {
        kind: kind.as_str().into(),
        points: points.map(|[min, max]| Points { min, max: max.max(min) }),
    });
    let room = saved.room.and_then(|room| dungeon.layout.owner(cell(room)));
    Ok(LockPuzzle { kind: saved.kind, lock: lock(saved.lock, dungeon)?, room, length: saved.length, prize })
}

impl Snapshot {
    pub(super) fn restored_floor(&self, catalog: &Arc<Catalog>) -> Checked<Floor> {
        let mut dungeon = self.dungeon()?;
        self.floor.lay_terrain(&mut dungeon, catalog)?;
        let rulebook = Rulebook::of(&dungeon);
        let (wiring, mut facts) = (&rulebook.wiring, rulebook.wiring.circuit.start().clone());
        let saved = &self.floor.pieces;
        require(
            wiring.pieces.iter().map(|wired| wired.piece).eq(saved.iter().map(|saved| saved.piece)),
            "its pieces don't fit its barriers",
        )?;
        for (wired, saved) in wiring.pieces.iter().zip(saved) {
            facts.recall(wired.fact.at(saved.value));
        }
        for saved in &self.floor.passages {
            match wiring.door_between(&dungeon, cell(saved.from), cell(saved.to)) {
                Some(door) if saved.has_yielded => facts.recall(door.opened()),
                Some(door) if saved.is_found => facts.recall(door.found()),
                Some(_) | None => {}
            }
        }
        let is_a_block = |part: &SavedPart| matches!(part, SavedPart::Piece(index) if saved.get(*index).is_some_and(|saved| saved.piece == Piece::Block));
        let blocks: BTreeSet<Cell> =
            self.things.iter().filter(|thing| thing.parts.iter().any(is_a_block)).map(|thing| cell(thing.at)).collect();
        for room in &wiring.puzzle_rooms {
            for &cell in dungeon.layout[room.room].cells() {
                if let Some(covering) = room.covering(cell) {
                    facts.recall(covering.fact.at(blocks.contains(&cell).into()));
                }
            }
        }
        match &self.visit {
            Some(visit) => rulebook.recall_entry(&dungeon, cell(visit.entry), &mut facts),
            None => rulebook.forget_entry(&mut facts),
        }
        let mut floor = Floor::with_facts(Arc::new(dungeon), catalog.clone(), rulebook, facts);
        self.alter_landscape(&mut floor)?;
        Ok(floor)
    }

    /// With only the things that the rulebook needs: the pieces, and whatever else is in the way.
    fn dungeon(&self) -> Checked<Dungeon> {
        let mut dungeon = self.floor.bare_dungeon()?;
        let decor = |kind: &str, blocks| Nature::Decor { kind: kind.into(), blocks, loot: None, pain: None };
        let mut things: Vec<Thing> = Vec::new();
        for saved in &self.floor.pieces {
            let (at, opens) =
                (floor_cell(saved.at, &dungeon)?, saved.lock.map(|index| lock(index, &dungeon)).transpose()?);
            let thing = |nature, opens| Thing::new(at, nature, opens, Span::default());
            let monster = Nature::Monster(KindName::default());
            things.push(match (saved.piece, saved.holder) {
                // A guardian may be quarry too.
                (Piece::Quarry, _) if things.last().is_some_and(|last| last.at == at && last.nature == monster) => {
                    continue;
                }
                (Piece::Quarry, _) => thing(monster, None),
                (_, Some(SavedHolder::Monster)) => thing(monster, opens),
                (piece, Some(SavedHolder::Decor { blocks })) => {
                    Thing { holds: Some(piece), ..thing(decor("", blocks), opens) }
                }
                (piece, None) => thing(Nature::Piece(piece), opens),
            });
        }
        for thing in &self.things {
            for part in &thing.parts {
                let nature = if let SavedPart::Decor { kind, blocks: true, .. } = part {
                    decor(kind, true)
                } else if *part == SavedPart::WayDown {
                    Nature::WayDown
                } else {
                    continue;
                };
                things.push(Thing::new(floor_cell(thing.at, &dungeon)?, nature, None, Span::default()));
            }
        }
        dungeon.things = things;
        Ok(dungeon)
    }
}

impl SavedVisit {
    pub fn of(visit: &Visit, floor: &Floor, dot: Cell) -> Option<Self> {
        let standing = |standing: &Standing| SavedStanding {
            dot: xy(standing.dot),
            arrangement: standing.arrangement.iter().map(|&value| char::from(b'0' + value % 10)).collect(),
            moves: standing.moves,
        };
        Some(Self {
            entry: xy(floor.now().entry(dot)?),
            began_as_built: visit.began_as_built,
            moves: visit.moves,
            history: visit.history.iter().map(standing).collect(),
            hint: visit.hint.map(|mark| (xy(mark.at), mark.direction)),
        })
    }

    pub fn restored(&self, floor: &Floor, dot: Cell) -> Checked<Visit> {
        let room = floor
            .now()
            .entry(dot)
            .and(floor.now().puzzle_room_at(dot))
            .ok_or("Dot is not in the room that she is visiting")?;
        let standing = |saved: &SavedStanding| {
            let arrangement: Vec<u8> = saved.arrangement.bytes().map(|digit| digit.wrapping_sub(b'0')).collect();
            let fits = arrangement.len() == room.resets.len()
                && floor.dungeon.layout.owner(cell(saved.dot)) == Some(room.room);
            require(fits, "a move to undo doesn't fit its room").map(|()| Standing {
                dot: cell(saved.dot),
                arrangement,
                moves: saved.moves,
            })
        };
        Ok(Visit {
            room: Some(room.room),
            began_as_built: self.began_as_built,
            history: self.history.iter().map(standing).collect::<Checked<_>>()?,
            moves: self.moves,
            hint: self.hint.map(|(at, direction)| HintMark { at: cell(at), direction }),
        })
    }
}
