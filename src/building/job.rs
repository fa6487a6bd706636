//! Work that may take longer than a frame.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use super::demand::{Demand, Interest};
use crate::events::Bell;

/// Most work is done by then, and so shows in the frame that asked for them.
const PATIENCE: Duration = Duration::from_millis(8);
/// As the main thread has on Linux.
pub(crate) const STACK_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timing {
    /// The frame waits, which is what other programs were promised.
    InTheFrame,
    InTheBackground,
}

/// Dropping it cancels the work.
pub(super) struct Job<T> {
    done: Option<T>,
    result: Mutex<Receiver<T>>,
    _interest: Interest,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(timing: Timing, bell: &Bell, work: impl FnOnce(Demand) -> T + Send + 'static) -> Self {
        let (interest, (sender, result), bell) = (Interest::default(), channel(), bell.clone());
        let demand = interest.demand();
        let done = match timing {
            Timing::InTheFrame => Some(work(demand)),
            Timing::InTheBackground => {
                let run = move || sender.send(work(demand)).ok().inspect(|()| bell.ring());
                thread::Builder::new().stack_size(STACK_BYTES).spawn(run).expect("the system has a thread to spare");
                None
            }
        };
        Self { done, result: Mutex::new(result), _interest: interest }
    }

    /// Holds the frame up a little for it, if `is_watched`. In play a frame on time matters more.
    pub fn awaited_if(mut self, is_watched: bool) -> Self {
        if is_watched && self.done.is_none() {
            self.done = self.result.get_mut().ok().and_then(|result| result.recv_timeout(PATIENCE).ok());
        }
        self
    }

    pub fn take(&mut self) -> Option<T> {
        self.done.take().or_else(|| self.result.get_mut().ok()?.try_recv().ok())
    }
}
