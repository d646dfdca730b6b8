//! A worker's side: it hears the parent and answers.

use std::io::{self, BufRead, BufReader, Write};
#[cfg(unix)]
use std::os::fd::OwnedFd;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use crate::line::{self, Attachment};
use crate::{ANSWER, LEAVE};

/// The process that started this one. When that is gone, this one ends at once with status 1.
pub struct Parent {
    orders: Receiver<(String, Attachment)>,
}

impl Parent {
    /// Starts to listen. A thread of its own does that, so that the worker ends with its parent even
    /// while it is waiting for the device.
    pub fn connect() -> Self {
        let (sender, orders) = mpsc::channel();
        thread::spawn(move || {
            let _ = forward_orders(&sender);
            orphaned()
        });
        Self { orders }
    }

    /// Waits for the parent's next line.
    pub fn listen(&self) -> String {
        self.next().0
    }

    /// The parent's lines, until it [dismisses](crate::Crew::dismiss) the worker.
    pub fn orders(&self) -> impl Iterator<Item = String> {
        std::iter::repeat_with(|| self.listen()).take_while(|order| order != LEAVE)
    }

    /// Waits for a file descriptor and its line, from [`Crew::hand_out`](crate::Crew::hand_out).
    #[cfg(unix)]
    pub fn receive(&self) -> anyhow::Result<(OwnedFd, String)> {
        let (line, descriptor) = self.next();
        let problem =
            "no file descriptor came\n  fix: raise the limit on open files, with `ulimit -n`";
        Ok((anyhow::Context::context(descriptor, problem)?, line))
    }

    /// Answers on standard error, since standard output is for the worker's report.
    pub fn answer(&self, text: &str) {
        writeln!(io::stderr(), "{ANSWER}{text}").unwrap_or_else(|_| orphaned());
    }

    fn next(&self) -> (String, Attachment) {
        self.orders.recv().unwrap_or_else(|_| orphaned())
    }
}

fn forward_orders(sender: &Sender<(String, Attachment)>) -> io::Result<()> {
    let mut input = BufReader::new(line::Receiver::open()?);
    let mut line = String::new();
    while input.read_line(&mut line)? > 0 {
        let _ = sender.send((line.trim().to_owned(), input.get_mut().attachment_of(&line)));
        line.clear();
    }
    Ok(())
}

/// Cleaning up would wait for the device, and so perhaps for an event that will never come.
fn orphaned() -> ! {
    std::process::exit(1)
}
