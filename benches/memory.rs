//! How a build's memory grows with the map. It is apart from the timings, which counting would slow.

mod common;

use common::{plain_text, report};
use dotdelve::{BuildStepper, Level};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The most that any of a few builds holds at once, in kilobytes.
fn peak(width: u32, height: u32, rooms: u32) -> f64 {
    let level = Level::parse("bench.ron", &plain_text(width, height, rooms)).unwrap();
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    (0..5).for_each(|seed| _ = BuildStepper::new(&level, seed).finish().unwrap());
    (HEAP.peak_usage() - before) as f64 / 1000.0
}

fn main() {
    report("ten times the area and rooms, against plain", "kB", peak(202, 177, 140), peak(64, 56, 14), 12.0);
    println!("1,024 by 1,024 with 2,000 rooms holds {:.0} MB", peak(1024, 1024, 2000) / 1000.0);
}
