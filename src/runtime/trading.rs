//! Traders, who take embers for their wares.

use std::sync::Arc;

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use super::board::Board;
use super::floor::Floor;
use super::gifts::GiftDeck;
use super::happenings::{Fumble, Happening, Tell};
use super::inventory;
use super::item::{Item, Ware};
use super::memories::Spotted;
use super::outlook::Outlook;
use super::rules::RunRule;
use super::talents::Talents;
use super::turn::{TakeTurn, Turn, TurnSystems};
use crate::catalog::{Catalog, Kind, Power, Trait};
use crate::events::Action;
use crate::grid::Cell;
use crate::random::Dice;

/// The points of a potion that is sold. Other rolled wares have 1.
const DRAUGHT: u32 = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        TakeTurn,
        buy.in_set(TurnSystems::Act).run_if(|turn: Res<Turn>| matches!(turn.action, Action::Buy(_))),
    );
}

#[derive(Component, Clone, Debug)]
pub(crate) struct Stock(pub Vec<Ware>);

impl Stock {
    /// None for one who doesn't trade.
    pub(super) fn of(trader: &Kind, catalog: &Catalog, gifts: &mut GiftDeck, dice: &mut Dice) -> Option<Self> {
        let tools = trader.find(|part| if let Trait::Trades { tools } = *part { Some(tools) } else { None })?;
        let shelf_of = |kind: &Kind| {
            if kind.does == Some(Power::AnyGift) {
                0
            } else if kind.is_a_potion() {
                1
            } else {
                2
            }
        };
        let mut wares = Vec::new();
        for (shelf, count) in [1, 1, tools as usize].into_iter().enumerate() {
            let kinds: Vec<&Arc<Kind>> =
                catalog.kinds().filter(|kind| kind.price.is_some() && shelf_of(kind) == shelf).collect();
            wares.extend(kinds.sample(dice, count).map(|&kind| Ware {
                item: gifts.unwrap(Item::new(kind.clone(), if kind.is_a_potion() { DRAUGHT } else { 1 })),
                price: kind.price.unwrap_or(0),
            }));
        }
        Some(Self(wares))
    }
}

fn at_hand(floor: &Floor, board: &Board) -> impl Iterator<Item = Entity> {
    let here = board.dot_cell();
    here.sides()
        .into_iter()
        .filter(move |&side| floor.now().within_reach(here, side))
        .filter_map(|side| board.actor_at(side))
}

/// It takes no turn.
fn buy(
    mut commands: Commands,
    (turn, floor, board): (Res<Turn>, Res<Floor>, Res<Board>),
    mut stocks: Query<&mut Stock>,
    mut talents: Single<&mut Talents>,
) {
    let Action::Buy(index) = turn.action else { return };
    let trader = at_hand(&floor, &board).find(|&other| stocks.contains(other));
    let Some(mut stock) = trader.and_then(|trader| stocks.get_mut(trader).ok()) else { return };
    let Some(Ware { item, price }) = stock.0.get(index).cloned() else { return };
    let Some(left) = talents.embers.checked_sub(price) else {
        return commands.tell(Happening::Fumbled { kind: item.kind, why: Fumble::TooDear(price) });
    };
    talents.embers = left;
    stock.0.remove(index);
    commands.run(inventory::give, item);
}

impl<'w> Outlook<'w> {
    /// Those of the trader beside Dot.
    pub fn wares(&self) -> Option<&'w [Ware]> {
        at_hand(self.floor, self.board).find_map(|other| Some(&*self.world.get::<Stock>(other)?.0))
    }

    /// Where she last saw each trader, with its wares.
    pub fn stalls(&self) -> impl Iterator<Item = (Cell, &'w [Ware])> {
        self.things().filter_map(|thing| Some((thing.get::<Spotted>()?.0?, &*thing.get::<Stock>()?.0)))
    }
}
