//! The thread that writes the player's files, so that no frame waits for the disk.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use bevy::prelude::*;

use crate::events::{Announcement, Bell};

type Order = Box<dyn FnOnce() -> Option<Announcement> + Send>;

/// Carries out its orders one by one, in the order given. Dropping it waits for the last.
#[derive(Resource)]
pub(crate) struct Writer {
    orders: Sender<Order>,
    news: Mutex<Receiver<Announcement>>,
    thread: Option<JoinHandle<()>>,
}

impl FromWorld for Writer {
    fn from_world(world: &mut World) -> Self {
        let ((orders, waiting), (tell, news)) = (channel::<Order>(), channel());
        let bell = world.get_resource_or_init::<Bell>().clone();
        let thread = thread::spawn(move || {
            for announcement in waiting.into_iter().filter_map(|order| order()) {
                _ = tell.send(announcement);
                bell.ring();
            }
        });
        Self { orders, news: Mutex::new(news), thread: Some(thread) }
    }
}

impl Writer {
    /// What the order gives is shown in the crawl.
    pub fn order(&self, order: impl FnOnce() -> Option<Announcement> + Send + 'static) {
        self.orders.send(Box::new(order)).expect("the writer's thread outlives its orders");
    }

    /// Returns once every order so far has been carried out.
    pub fn wait(&self) {
        let (done, is_done) = channel();
        self.order(move || done.send(()).ok().and(None));
        _ = is_done.recv();
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        // With no sender left, the thread ends after its last order.
        self.orders = channel().0;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

pub(super) fn tell_the_news(writer: Res<Writer>, mut crawl: MessageWriter<Announcement>) {
    if let Ok(news) = writer.news.lock() {
        crawl.write_batch(news.try_iter());
    }
}
