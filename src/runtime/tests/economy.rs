//! Embers, traders, the drawing of gifts, and friends on the stairs.

use std::collections::BTreeSet;

use super::Scene;
use crate::runtime::{Friend, Reward};
use crate::testing::{build, catalog, level_text};

impl Scene {
    fn on_to(&mut self, steps: &str, seed: u64) -> &mut Self {
        assert!(self.has_descended());
        self.game.enter(&build(&level_text(12, 9, steps), seed), &catalog());
        self
    }
}

#[test]
fn kills_pay_but_not_for_what_was_called_up_or_split_off() {
    let mut scene = Scene::against("PinkSlime", &[">@x..."]).tough();
    for _ in 0..30 {
        let is_near = scene.board().actor_at(scene.here().shifted(1, 0)).is_some();
        scene.play(if is_near { "e" } else { "." });
    }
    assert_eq!((scene.all("PinkSlime").len(), scene.talents().embers), (0, 2));
}

#[test]
fn a_trader_sells_each_ware_once_for_its_price() {
    let mut scene = Scene::drawn(&[">@p.."], &[('p', "Pedlar")]);
    let wares = scene.outlook().wares().unwrap().to_vec();
    assert!(wares.len() == 5 && wares[0].item.kind.is_a_gift() && wares[1].item.kind.is_a_potion());
    scene.talents().embers = wares[0].price + 1;
    scene.play("$0").says("A gift").play("$0").says("which Dot doesn't have").play("$9");
    assert_eq!((scene.talents().embers, scene.outlook().wares().unwrap(), scene.outlook().turn()), (1, &wares[1..], 0));
    scene.talents().embers = 99;
    assert_eq!(scene.play("e e e $0").carried(), [""; 0]);
}

#[test]
fn pedestals_offer_gifts_that_differ_and_that_she_lacks() {
    let (mut scene, mut offered) = (Scene::drawn(&["@>"], &[]), BTreeSet::new());
    scene.play("e");
    for seed in 0..20 {
        scene.on_to(
            "Room(Rectangle(9, 7), at: (0, 0)), Start(At(0, 0)), WayDown(At(1, 0)), Reward(place: At(5, 4))",
            seed,
        );
        let gifts: Vec<_> = scene.each::<Reward>().map(|(_, reward)| reward.item.kind.clone()).collect();
        assert_eq!(gifts.iter().map(|gift| &gift.name).collect::<BTreeSet<_>>().len(), 3);
        assert!(gifts.iter().all(|gift| gift.is_a_gift() && !scene.talents().gifts.contains(gift)));
        offered.extend(gifts.iter().map(|gift| gift.name.clone()));
        scene.give(&gifts[0].name, 0).until("e", "Way Down");
    }
    assert!(offered.len() >= 30);
}

#[test]
fn a_friend_who_fights_comes_down_the_stairs_and_others_stay() {
    let mut scene = Scene::drawn(&["hk.@>"], &[('h', "Hound"), ('k', "CatKeeper")]);
    scene.wound(0, 0, 1).play("e").on_to("Room(Round(3))", 0).play("?").says("The hound comes down the stairs");
    let hound = scene.cell_of("Hound");
    assert_eq!((scene.each::<Friend>().count(), scene.health_at(hound.x, hound.y)), (1, 12));
}
