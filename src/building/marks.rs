//! What the builder notes of each cell.

use bitfield_struct::bitfield;

/// Packed, since every cell has one and each neighborhood begins with a copy of them all.
#[bitfield(u16)]
pub(super) struct Marks {
    /// Rock that nothing may dig.
    pub reserved: bool,
    /// May get no passage: it is not its drawing's doorway, or a fixed thing blocks it.
    pub barred: bool,
    pub has_passage: bool,
    pub has_fixed_thing: bool,
    pub has_loose_thing: bool,
    pub has_obstacle: bool,
    #[bits(2)]
    pub terrain: Tenure,
    /// No way may count on its terrain, and nothing is put there by chance.
    pub is_impassable: bool,
    /// The same, but only at times.
    pub wavers: bool,
    /// Fixed terrain parts it from every way into its room.
    pub is_marooned: bool,
    #[bits(5)]
    _spare: u8,
}

impl Marks {
    /// Whether a way may count on the cell.
    #[inline]
    pub fn is_open(self) -> bool {
        !self.has_obstacle() && !self.is_impassable() && !self.wavers()
    }

    pub fn gives_way(self) -> bool {
        self.is_impassable() && matches!(self.terrain(), Tenure::Patch | Tenure::River)
    }
}

/// How firmly a cell's terrain holds its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tenure {
    /// None, a shore or a room's floor. Any step may lay its own there.
    #[default]
    Open,
    /// These two give way to passages and fixed things, and a patch then gets its cells back elsewhere.
    Patch,
    River,
    Fixed,
}

impl Tenure {
    const fn into_bits(self) -> u8 {
        self as u8
    }

    const fn from_bits(bits: u8) -> Self {
        [Self::Open, Self::Patch, Self::River, Self::Fixed][bits as usize]
    }
}
