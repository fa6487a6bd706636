//! Invents a hall of mirrors.
//!
//! The mirrors stand on a lattice, so that a beam which is turned the wrong way mostly meets another mirror, and
//! following it doesn't tell right from wrong. It traces the beam for every way to set them, takes a long one for the
//! answer, and puts crystals on that until few other beams light them all.

use rand::seq::{IndexedRandom, SliceRandom};

use super::invention::{Candidate, Field, Invention};
use crate::building::services::draws::Draws;
use crate::dungeon::{Part, Piece};
use crate::grid::{Bits, Cell, Direction, Grid, Region, each_bit};
use crate::mechanism::{Optic, Optics};

const SPACING: i32 = 2;

pub(super) fn largest_field(turns: u32) -> Region {
    if turns > 5 { Region::new(0, 0, 9, 8) } else { Region::new(0, 0, 7, 6) }
}

/// The cells that a beam crosses, and the mirrors that it meets.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Beam {
    cells: Bits,
    mirrors: u32,
    /// The bit of the last that it meets for the first time.
    last: u32,
}

pub(super) fn candidate(draws: &mut Draws, turns: u32) -> Option<Candidate> {
    let Region { width, height, .. } = largest_field(turns);
    let width = if turns <= 2 { width - SPACING } else { width };
    let field = Field::new(width, height, width / 2)?;
    let board = field.board;
    let mut nodes: Vec<Cell> =
        field.region.cells().filter(|cell| cell.x % SPACING == 0 && cell.y % SPACING == 0).collect();
    nodes.shuffle(draws.dice);
    let beacon = nodes.remove(nodes.iter().position(|node| node.x == 0)?);
    nodes.truncate((turns + 3 + draws.pick(2) as u32).min(11) as usize);

    let mut optics =
        Optics { cells: Grid::new(field.region, Optic::Clear), beacon, heading: Direction::East, crystals: 0 };
    optics.cells[beacon] = Optic::Opaque;
    for (number, &mirror) in nodes.iter().enumerate() {
        optics.cells[mirror] = Optic::Mirror(number);
    }
    let beam_of = |setting: u32| {
        optics.trace(|mirror| setting >> mirror & 1 == 1).fold(Beam { cells: 0, mirrors: 0, last: 0 }, |beam, ray| {
            let new = if let Optic::Mirror(mirror) = optics.cells[ray.at] { 1 << mirror & !beam.mirrors } else { 0 };
            Beam {
                cells: beam.cells | board.bit(ray.at),
                mirrors: beam.mirrors | new,
                last: if new == 0 { beam.last } else { new },
            }
        })
    };
    let beams: Vec<Beam> = (0..1 << nodes.len()).map(beam_of).collect();
    let longest = beams.iter().map(|beam| beam.mirrors.count_ones()).max().filter(|&most| most >= turns)?;
    let long: Vec<&Beam> = beams.iter().filter(|beam| beam.mirrors.count_ones() >= turns.max(longest - 1)).collect();
    let answer = **long.choose(draws.dice)?;

    let mut crystals: Bits = 0;
    let solutions = |crystals: Bits| beams.iter().filter(|beam| beam.cells & crystals == crystals).count();
    let mut spots: Vec<Bits> = each_bit(answer.cells & !board.bits(nodes.iter().copied())).collect();
    spots.shuffle(draws.dice);
    while crystals.count_ones() < 3
        && let Some(spot) = spots.iter().copied().min_by_key(|&spot| solutions(crystals | spot))
        && solutions(crystals | spot) < solutions(crystals)
    {
        crystals |= spot;
    }
    let solved: Vec<u32> =
        (0..).zip(&beams).filter(|(_, beam)| beam.cells & crystals == crystals).map(|(setting, _)| setting).collect();
    let start = (0..40)
        .map(|_| draws.pick(beams.len()) as u32)
        .find(|start| solved.iter().map(|setting| (setting ^ start).count_ones()).min() == Some(turns))?;

    // A mirror that no beam ever meets is left out.
    let met = beams.iter().fold(0, |mirrors, beam| mirrors | beam.mirrors);
    let mirrors = (0..).zip(&nodes).filter(|(number, _)| met >> number & 1 == 1);
    let invention = Invention::new(field.region.cells(), field.entrance, turns)
        .with(mirrors.map(|(number, &at)| (at, Piece::Part(Part::Mirror { is_rising: start >> number & 1 == 1 }))))
        .with(field.cells(crystals).map(|at| (at, Piece::Part(Part::Crystal))))
        .with([(beacon, Piece::Part(Part::Beacon(Direction::East)))]);
    let mut routes: Vec<Bits> = beams.iter().map(|beam| beam.cells).collect();
    routes.sort_unstable();
    routes.dedup();
    let is_tiny = turns <= 2;
    let faults = 2 * u32::from(
        !is_tiny && (yields_to_greed(&beams, crystals, start) || yields_to_mending(&beams, crystals, start, turns)),
    ) + u32::from(!is_tiny && crystals.count_ones() < 2)
        + u32::from((routes.len() as u32) < 3 * turns);
    invention.is_walkable().then_some(Candidate { invention, faults })
}

/// Whether it is solved by always turning the mirror that lights the most crystals, or else makes the beam longest.
fn yields_to_greed(beams: &[Beam], crystals: Bits, mut setting: u32) -> bool {
    let merit = |setting: u32| {
        let beam = beams[setting as usize];
        ((beam.cells & crystals).count_ones(), beam.mirrors.count_ones())
    };
    while let Some(better) =
        (0..beams.len().ilog2()).map(|mirror| setting ^ 1 << mirror).max_by_key(|&next| merit(next))
        && merit(better) > merit(setting)
    {
        setting = better;
    }
    merit(setting).0 == crystals.count_ones()
}

/// Whether it is solved by always turning the last mirror, at which the beam seems to go astray.
fn yields_to_mending(beams: &[Beam], crystals: Bits, start: u32, turns: u32) -> bool {
    let settings = std::iter::successors(Some(start), |&setting| Some(setting ^ beams[setting as usize].last));
    settings.take(turns as usize + 3).any(|setting| beams[setting as usize].cells & crystals == crystals)
}
