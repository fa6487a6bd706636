//! A step written in Rust, used from a level like any other, and proved with no window.
//!
//! `cargo run --example own_step --no-default-features`

use dotdelve::{BuildStepper, Cell, Direction, Dungeon, Language, Report, StepError, StepSite, TileFinder, TileKind};

const LEVEL: &str = r#"
Level(name: "The Snail", size: (44, 19), steps: [
    Within(region: (x: 0, y: 0, width: 22, height: 19), steps: [
        Spiral(name: "shell", arms: 6..=8, prize: "Chest"),
    ]),
    Room(name: "garden", shape: Cave(cells: 60), at: (33, 9)),
    Path(from: "shell", to: "garden"),
    Start(place: In("garden")),
])"#;

/// A corridor that winds out from the middle of the active region, with a prize at its heart.
fn spiral(site: &mut StepSite) -> Result<String, StepError> {
    let region = site.region();
    let heart = Cell::new(region.x + region.width / 2, region.y + region.height / 2);
    let arms = site.number("arms")? as usize;
    let headings = [Direction::East, Direction::South, Direction::West, Direction::North];

    let (mut tip, mut cells) = (heart, vec![heart]);
    for (arm, heading) in headings.into_iter().cycle().take(arms).enumerate() {
        for _ in 0..3 * (arm / 2 + 1) {
            tip = tip.step(heading);
            cells.push(tip);
        }
    }
    site.add_room(cells)?;
    if site.has("prize") {
        site.place(site.text("prize")?, heart)?;
    }
    Ok(format!("a spiral of {arms} arms"))
}

fn letter(dungeon: &Dungeon, cell: Cell) -> char {
    match dungeon.tile(cell) {
        _ if dungeon.start() == Some(cell) => '@',
        _ if dungeon.way_down() == Some(cell) => '>',
        _ if dungeon.things().any(|thing| thing.at() == cell) => '$',
        TileKind::Room | TileKind::Hall => '.',
        TileKind::Wall => '#',
        TileKind::Edge => ' ',
    }
}

fn main() -> Result<(), Report> {
    let language = Language::new().with_step("Spiral", &["arms", "name?", "prize?"], spiral);
    let level = language.parse("snail.ron", LEVEL)?;

    let mut stepper = BuildStepper::new(&level, 1);
    while let Some(step) = stepper.step()? {
        println!("line {}: {}", step.line, step.summary);
    }
    let (dungeon, map) = (stepper.dungeon(), stepper.dungeon().map());
    for y in 0..map.height {
        println!("{}", (0..map.width).map(|x| letter(dungeon, Cell::new(x, y))).collect::<String>());
    }

    let proved = (0..1000).filter(|&seed| BuildStepper::new(&level, seed).finish().is_ok()).count();
    println!("{proved} of 1000 seeds are proved winnable");
    Ok(())
}

#[test]
fn the_snail_is_proved() {
    main().unwrap();
}
