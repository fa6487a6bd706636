//! Tells when files have changed, by comparing what they hold.
//!
//! Reading them again and again sees every way that an editor saves, on every system, where a
//! watcher of the file's inode or of its time of change misses some.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use crate::source::Contents;

/// Waits for one change, on a thread of its own so that the window can sleep. Dropping it ends the thread.
#[derive(Debug)]
pub(crate) struct Watch {
    has_news: Arc<AtomicBool>,
}

impl Watch {
    /// `known` is what `look` gave last. `ring` is called when there is news.
    pub fn start(
        period: Duration,
        known: Vec<Contents>,
        look: impl Fn() -> Vec<Contents> + Send + 'static,
        ring: impl FnOnce() + Send + 'static,
    ) -> Self {
        let has_news = Arc::new(AtomicBool::new(false));
        let watch = Arc::downgrade(&has_news);
        thread::spawn(move || {
            let looks = std::iter::from_fn(|| {
                thread::sleep(period);
                watch.upgrade().map(|_| look())
            });
            if settles_on_a_change(&known, looks)
                && let Some(has_news) = watch.upgrade()
            {
                has_news.store(true, Ordering::Release);
                ring();
            }
        });
        Self { has_news }
    }

    pub fn has_news(&self) -> bool {
        self.has_news.load(Ordering::Acquire)
    }
}

/// Two looks in a row must agree, so that a save in progress is not reported.
fn settles_on_a_change<T: PartialEq>(known: &T, mut looks: impl Iterator<Item = T>) -> bool {
    let mut before = None;
    looks.any(|seen| {
        let is_news = seen != *known && before.as_ref() == Some(&seen);
        before = Some(seen);
        is_news
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_in_progress_is_not_reported() {
        let reports = |looks: &[&str]| settles_on_a_change(&"old", looks.iter().copied());
        assert!(!reports(&["old", "old", "", "new"]));
        assert!(!reports(&["old", "", "old", "old"]));
        assert!(reports(&["old", "", "new", "new"]));
    }
}
