//! How a build's memory grows with the map. It is apart from the timings, which counting would slow.

mod common;

use common::{Tenfold, plain_text, report, tenfold_levels};
use dotdelve::{BuildStepper, Level};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The most that any of a few builds holds at once, in kilobytes.
fn peak(text: &str) -> f64 {
    let level = Level::parse("bench.ron", text).unwrap();
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    (0..5).for_each(|seed| _ = BuildStepper::new(&level, seed).finish().unwrap());
    (HEAP.peak_usage() - before) as f64 / 1000.0
}

fn main() {
    for Tenfold { what, small, large } in tenfold_levels() {
        report(&format!("ten times the {what}"), "kB", peak(&large), peak(&small), 12.0);
    }
    println!("1,024 by 1,024 with 2,000 rooms holds {:.0} MB", peak(&plain_text(1024, 1024, 2000)) / 1000.0);
}
