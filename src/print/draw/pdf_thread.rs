//! A PDF that is made on a thread of its own, since writing a page takes as long as laying one out.

use super::drawing::Drawing;
use super::geometry::Paper;
use super::pdf::Pdf;
use crate::base::Result;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

/// So many pages may wait, which bounds the memory that they take.
const WAITING: usize = 4;

pub struct PdfThread {
    pages: SyncSender<Drawing>,
    thread: JoinHandle<Result<Vec<u8>>>,
}

impl PdfThread {
    pub fn start(title: &str, paper: Paper) -> Result<Self> {
        let (title, (pages, waiting)) = (title.to_owned(), sync_channel(WAITING));
        let thread = thread::Builder::new().spawn(move || {
            let mut pdf = Pdf::new(&title);
            waiting.iter().for_each(|page| pdf.add_page(paper, &page));
            pdf.finish()
        });
        let thread = thread.map_err(|error| {
            error!(Io, "the PDF could not be begun: {error}", "Close some other programs.")
        })?;
        Ok(Self { pages, thread })
    }

    pub fn add_page(&self, page: Drawing) {
        // It fails only if the thread has, which `finish` then passes on.
        self.pages.send(page).ok();
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        drop(self.pages);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
