//! What exports and the workshop tell of a mechanism.

use super::model::Dungeon;
use super::passage::Passage;
use super::piece::{Piece, PieceRole};
use super::question::Question;
use super::thing::Thing;
use crate::grid::Cell;

impl Dungeon {
    /// The key, small key or relic that a thing is or holds.
    pub(crate) fn carried_by(&self, thing: &Thing) -> Option<&str> {
        let piece = thing.piece().filter(|piece| matches!(piece.role(), PieceRole::Key | PieceRole::Carried))?;
        if let Piece::Relic(relic) = piece {
            self.relics.get(usize::from(relic.0)).map(|kind| &**kind)
        } else {
            Some(piece.name())
        }
    }

    pub(crate) fn signal_of(&self, thing: &Thing) -> Option<&str> {
        if let Piece::Switch(signal) = thing.piece()? { Some(self.signal_name(signal)) } else { None }
    }

    /// Where a portal leads.
    pub(crate) fn exit_of(&self, thing: &Thing) -> Option<Cell> {
        let Piece::Portal { pair, leads: true } = thing.piece()? else { return None };
        let is_its_mate = |other: &&Thing| {
            other.at != thing.at && matches!(other.piece(), Some(Piece::Portal { pair: its, .. }) if its == pair)
        };
        self.things().find(is_its_mate).map(Thing::at)
    }

    /// The tests of a barrier, there and back, as a level writes them.
    pub(crate) fn tests_of(&self, passage: &Passage) -> [Option<String>; 2] {
        [passage.from, passage.to].map(|end| self.question_at(passage, end).map(|question| self.written(question)))
    }

    /// The test of terrain that comes and goes, as a level writes it.
    pub(crate) fn terrain_test(&self, index: usize) -> String {
        self.written(&self.barriers[index].forth)
    }

    fn written(&self, question: &Question) -> String {
        let each = |parts: &[Question]| parts.iter().map(|part| self.written(part)).collect::<Vec<_>>().join(", ");
        match question {
            Question::On(signal) => format!("On({:?})", self.signal_name(*signal)),
            Question::Has(relic) => format!("Has({:?})", self.relic_kind(*relic)),
            Question::Opened(lock) => format!("Opened({:?})", self.lock_name(*lock)),
            Question::Cleared(cell) => match self.layout.room_at(*cell).map(|room| (room.name(), room.number)) {
                Some((Some(name), _)) => format!("Cleared({name:?})"),
                Some((None, Some(number))) => format!("Cleared({number})"),
                Some((None, None)) | None => format!("Cleared(At{cell})"),
            },
            Question::Not(part) if let Question::On(signal) = **part => format!("Off({:?})", self.signal_name(signal)),
            Question::Not(part) => format!("Not({})", self.written(part)),
            Question::All(parts) if parts.is_empty() => "Always".to_owned(),
            Question::All(parts) => format!("All([{}])", each(parts)),
            Question::Any(parts) => format!("Any([{}])", each(parts)),
        }
    }
}
