//! Levels and reporting that the benchmarks share.
#![allow(dead_code, reason = "not every benchmark uses all of it")]

/// `plain`, with that many rooms on a map of that size.
pub fn plain_text(width: u32, height: u32, rooms: u32) -> String {
    format!(
        "Level(name: \"Plain\", size: ({width}, {height}), steps: [
            Repeat(times: {rooms}, steps: [Room(shape: Rectangle(width: 4..=9, height: 4..=9))]),
            Connect(by: Paths),
        ])"
    )
}

/// One line: a figure, the baseline that it is held against, and whether their ratio is within the target.
pub fn report(work: &str, unit: &str, figure: f64, baseline: f64, most: f64) {
    let (ratio, verdict) = (figure / baseline, if figure / baseline <= most { "met" } else { "MISSED" });
    println!(
        "{work:<52}{figure:>10.1} {unit:<3} against {baseline:>9.1}: {ratio:>6.2} times, at most {most:<5.2} {verdict}"
    );
}

pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
