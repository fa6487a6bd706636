//! What `--kit` stands for.

use super::stop::Stop;
use crate::catalog::Catalog;

pub(super) fn find_kit(name: &str, catalog: &Catalog) -> Result<usize, Stop> {
    catalog.kit_index(name).ok_or_else(|| {
        let known: Vec<&str> = catalog.kits().map(|kit| &*kit.name).collect();
        Stop::Failed(format!("there is no kit called {name:?}; the kits are {}", known.join(", ")))
    })
}
