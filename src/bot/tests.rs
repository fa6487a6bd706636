//! The ways in which the bot keeps from getting stuck, or from fooling itself.

use super::exploring::{LONGEST_PLAN, MOST_IDLE, Memory};
use super::puzzling::Plan;
use super::tactics::react;
use super::weighing::{Stages, best_action};
use crate::catalog::Status;
use crate::events::{Action, PuzzleAction};
use crate::grid::{Cell, Direction};
use crate::runtime::Sighting;
use crate::runtime::tests::Scene;

const EAST: Action = Action::Move(Direction::East);
const WEST: Action = Action::Move(Direction::West);

fn sightings(scene: &Scene) -> Vec<Sighting> {
    scene.outlook().sightings().collect()
}

/// The memory of a bot that has gained nothing for so many actions.
fn idle_for(scene: &Scene, actions: u32) -> Memory {
    let mut memory = Memory::new(&scene.outlook());
    memory.idle = actions;
    memory
}

fn next_step(scene: &Scene, memory: &mut Memory) -> Action {
    memory.next_step(&scene.outlook(), &sightings(scene), false)
}

/// Bars are east of Dot, with the Way Down behind them, and their switch is west of her.
fn behind_bars() -> Scene {
    let steps = r#"Room(Drawn(["...", "..d", "..."], {'d': "doorway"}), "a", (0, 0)), Room(Rectangle(4, 3), "b", (3, 0)),
        Passage("a", "b", open_when: On("red")), Start(At(2, 1)), WayDown(At(6, 2)), Switch("red", At(1, 1))"#;
    Scene::built(7, 3, steps)
}

#[test]
fn in_a_stalemate_it_backs_away_from_armour_and_then_uses_her_move() {
    let actions_against = |kind: &str| -> Vec<Action> {
        let scene = Scene::against(kind, &[">..@x"]);
        let choose = |idle| react(&scene.outlook(), &sightings(&scene), &mut idle_for(&scene, idle));
        (MOST_IDLE + 1..=MOST_IDLE + 32).filter_map(choose).collect()
    };
    assert!(actions_against("Beetle").windows(2).any(|pair| pair == [WEST, Action::Feat(Direction::East)]));
    assert!(actions_against("Skull").iter().all(|&action| action == Action::Wait));
}

#[test]
fn a_throw_that_takes_no_turn_is_no_escape_from_a_blow() {
    let mut scene = Scene::fight(&[">@N.."]);
    scene.give("glove", 0).give("waterFlask", 0).wound(1, 0, 8).afflict(2, 0, Status::Enraged, 9);
    scene.talents().cooldown = 5;
    assert_eq!(best_action(&scene.outlook(), &sightings(&scene), EAST, &mut Stages::default()), EAST);
}

#[test]
fn a_plan_is_dropped_when_its_step_takes_no_turn() {
    let (mut scene, mut plan) = (behind_bars(), Plan::default());
    let mut next = |scene: &Scene| plan.next(&scene.outlook(), |cell| cell == Cell::new(6, 2));
    // A step that is not played looks to the plan like one that was refused.
    assert_eq!([next(&scene), next(&scene), next(&scene)], [Some(WEST), None, Some(WEST)]);
    assert_eq!(next(scene.play("w")), Some(EAST));
}

#[test]
fn plans_that_gain_nothing_take_turns_with_looking_around() {
    let scene = behind_bars();
    let goes_for_the_switch = |idle| next_step(&scene, &mut idle_for(&scene, idle)) == WEST;
    assert_eq!([0, LONGEST_PLAN, 2 * LONGEST_PLAN].map(goes_for_the_switch), [true, false, true]);
}

#[test]
fn it_resets_a_room_whose_ice_has_left_it_no_step() {
    let steps = r#"Room(Drawn(["@---d"], {'@': "start", 'd': "doorway", '-': "Ice"}), "yard", (0, 0)),
        Room(Rectangle(2, 1), "end", (5, 0)), Passage("yard", "end"), WayDown(At(6, 0))"#;
    let mut scene = Scene::built(7, 1, steps);
    scene.put(scene.board().dot(), Cell::new(2, 0));
    // It is so idle that it makes no plan.
    assert_eq!(next_step(&scene, &mut idle_for(&scene, LONGEST_PLAN)), Action::Puzzle(PuzzleAction::Reset));
}

#[test]
fn it_remembers_one_guardian_while_it_sees_another() {
    let steps = r#"Room(Rectangle(30, 3), "a", (0, 0)), Room(Rectangle(2, 3), "b", (30, 0)),
        Passage("a", "b", open_when: Cleared("a")), WayDown(In("b")), Start(At(3, 1)),
        Monsters([(1, "Brazier")], At(0, 1)), Monsters([(1, "Brazier")], At(25, 1))"#;
    let mut scene = Scene::built(32, 3, steps);
    let mut memory = idle_for(&scene, 0);
    memory.note(&scene.outlook(), &sightings(&scene));
    scene.put(scene.board().dot(), Cell::new(22, 1));
    scene.play(".");
    memory.note(&scene.outlook(), &sightings(&scene));
    assert_eq!(memory.guardians, [Cell::new(0, 1), Cell::new(25, 1)]);
}
