use super::*;
use crate::data::Data;
use crate::testing::catalog;

#[test]
fn the_stock_has_each_wanted_sheet_once_as_it_would_be_painted_on_the_spot() {
    let (art, stock) = (Arc::new(Art::parse(&Art::files(&Data::default())).unwrap()), Stock::default());
    let [wanted, other] = [0, 1].map(|theme| SheetKey::Stone(Layer::Ground, catalog().themes()[theme].clone()));
    stock.fill(art.clone(), catalog(), |key| *key == wanted).join().unwrap();
    assert_eq!(stock.take(&wanted), Some(wanted.paint(&art, &catalog())));
    assert_eq!([stock.take(&wanted), stock.take(&other)], [None, None]);
}
