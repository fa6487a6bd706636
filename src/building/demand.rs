//! Lets work on another thread know that nobody wants it any more.

use std::sync::{Arc, Weak};

/// Held by whoever waits for the result. Dropping it cancels the work.
#[derive(Debug, Default)]
pub(crate) struct Interest(Arc<()>);

/// Held by the work. The default never ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Demand(Option<Weak<()>>);

impl Interest {
    pub fn demand(&self) -> Demand {
        Demand(Some(Arc::downgrade(&self.0)))
    }
}

impl Demand {
    #[inline]
    pub fn lasts(&self) -> bool {
        self.0.as_ref().is_none_or(|interest| interest.strong_count() > 0)
    }
}
