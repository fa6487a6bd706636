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
    comes_back: bool,
}

/// The answer either comes back to a mirror from behind; or with `is_a_maze` it never does, but winds among pillars.
pub(super) fn candidate(draws: &mut Draws, turns: u32, is_a_maze: bool) -> Option<Candidate> {
    let Region { width, height, .. } = largest_field(turns);
    let width = if turns <= 2 { width - SPACING } else { width };
    let field = Field::new(width, height, width / 2)?;
    let board = field.board;
    let mut nodes: Vec<Cell> =
        field.region.cells().filter(|cell| cell.x % SPACING == 0 && cell.y % SPACING == 0).collect();
    nodes.shuffle(draws.dice);
    let beacon = nodes.remove(nodes.iter().position(|node| node.x == 0)?);
    let is_a_maze = is_a_maze && turns > 2;
    nodes.truncate((turns + if is_a_maze { 6 } else { 3 } + draws.pick(2) as u32).min(11) as usize);
    let links: Vec<Cell> =
        field.region.grown(-1).cells().filter(|cell| (cell.x + cell.y) % 2 == 1 && cell.y < height - 1).collect();
    let pillars: Vec<Cell> = links.sample(draws.dice, if is_a_maze { 1 } else { 0 }).copied().collect();

    let mut optics =
        Optics { cells: Grid::new(field.region, Optic::Clear), beacon, heading: Direction::East, crystals: 0 };
    for &cell in pillars.iter().chain([&beacon]) {
        optics.cells[cell] = Optic::Opaque;
    }
    for (number, &mirror) in nodes.iter().enumerate() {
        optics.cells[mirror] = Optic::Mirror(number);
    }
    let beam_of = |setting: u32| {
        optics.trace(|mirror| setting >> mirror & 1 == 1).fold(
            Beam { cells: 0, mirrors: 0, last: 0, comes_back: false },
            |beam, ray| {
                let new =
                    if let Optic::Mirror(mirror) = optics.cells[ray.at] { 1 << mirror & !beam.mirrors } else { 0 };
                Beam {
                    cells: beam.cells | board.bit(ray.at),
                    mirrors: beam.mirrors | new,
                    last: if new == 0 { beam.last } else { new },
                    comes_back: beam.comes_back || new == 0 && ray.comes != ray.goes,
                }
            },
        )
    };
    // By setting; and each different beam once, with the first setting that gives it.
    let (mut beams, mut routes): (Vec<Beam>, Vec<(u32, Beam)>) = (Vec::with_capacity(1 << nodes.len()), Vec::new());
    for setting in 0..1 << nodes.len() {
        let unmet =
            |bit: Bits| Some(beams[setting as usize ^ bit as usize]).filter(|beam| beam.mirrors & bit as u32 == 0);
        let beam = each_bit(setting.into()).find_map(unmet).unwrap_or_else(|| {
            routes.push((setting, beam_of(setting)));
            routes[routes.len() - 1].1
        });
        beams.push(beam);
    }
    let fitting = || routes.iter().map(|(_, beam)| beam).filter(|beam| !(is_a_maze && beam.comes_back));
    let longest = fitting().map(|beam| beam.mirrors.count_ones()).max().filter(|&most| most >= turns)?;
    let long: Vec<&Beam> = fitting().filter(|beam| beam.mirrors.count_ones() >= turns.max(longest - 1)).collect();
    let answer = **long.choose(draws.dice)?;

    let mut crystals: Bits = 0;
    let solving = |crystals: Bits| routes.iter().filter(move |(_, beam)| beam.cells & crystals == crystals);
    let solutions = |crystals: Bits| solving(crystals).count();
    let mut spots: Vec<Bits> = each_bit(answer.cells & !board.bits(nodes.iter().copied())).collect();
    spots.shuffle(draws.dice);
    while crystals.count_ones() < 3
        && let Some(spot) = spots.iter().copied().min_by_key(|&spot| solutions(crystals | spot))
        && solutions(crystals | spot) < solutions(crystals)
    {
        crystals |= spot;
    }
    let start = (0..40).map(|_| draws.pick(beams.len()) as u32).find(|start| {
        solving(crystals).map(|(setting, beam)| ((setting ^ start) & beam.mirrors).count_ones()).min() == Some(turns)
    })?;

    // A mirror that no beam ever meets is left out.
    let met = routes.iter().fold(0, |mirrors, (_, beam)| mirrors | beam.mirrors);
    let mirrors = (0..).zip(&nodes).filter(|(number, _)| met >> number & 1 == 1);
    let invention = Invention::new(field.region.cells().filter(|cell| !pillars.contains(cell)), field.entrance, turns)
        .with(mirrors.map(|(number, &at)| (at, Piece::Part(Part::Mirror { is_rising: start >> number & 1 == 1 }))))
        .with(field.cells(crystals).map(|at| (at, Piece::Part(Part::Crystal))))
        .with([(beacon, Piece::Part(Part::Beacon(Direction::East)))]);

    let is_tiny = turns <= 2;
    let faults = 2 * u32::from(
        !is_tiny && (yields_to_greed(&beams, crystals, start) || yields_to_mending(&beams, crystals, start, turns)),
    ) + 3 * u32::from(!is_tiny && crystals.count_ones() < 2)
        + u32::from(!is_tiny && beams[start as usize].mirrors.count_ones() < 2)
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
