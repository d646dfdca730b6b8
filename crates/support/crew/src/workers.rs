//! The parent's side: it starts the workers and talks to them.

use std::io::{BufRead, BufReader, PipeReader, Write};
#[cfg(unix)]
use std::os::fd::OwnedFd;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, bail};
use harness::Result;

use crate::{ANSWER, LEAVE, line};

/// How long to wait for any worker to answer.
const TIMEOUT: Duration = Duration::from_secs(120);

enum News {
    Answer(String),
    /// The worker has ended, and these were its other lines, such as an error.
    Ended(String),
}

/// The workers, numbered from 1. Dropping it kills those that are left.
pub struct Crew {
    workers: Vec<Child>,
    /// Their standard inputs.
    lines: Vec<line::Sender>,
    /// One channel for all, so that the parent hears of a dead worker while another is stuck on its event.
    news: Receiver<(u32, News)>,
}

impl Crew {
    /// Runs this program `count` times more, with the same flags and so on the same device.
    pub fn start(count: u32) -> Result<Self> {
        let (sender, news) = mpsc::channel();
        let mut crew = Self { workers: Vec::new(), lines: Vec::new(), news };
        for number in 1..=count {
            let (reader, writer) = std::io::pipe()?;
            let (line, input) = line::new()?;
            crew.lines.push(line);
            let worker = Command::new(env::current_exe()?)
                .arg(format!("--worker={number}"))
                .args(env::args_os().skip(1))
                .stdin(input)
                .stdout(Stdio::null())
                .stderr(writer)
                .spawn();
            crew.workers.push(worker.with_context(|| format!("starting worker {number}"))?);

            let sender = sender.clone();
            thread::spawn(move || forward_news(number, reader, &sender));
        }
        Ok(crew)
    }

    /// The name and the id of each process, for a report's facts.
    pub fn process_ids(&self) -> Vec<(String, String)> {
        let mut ids = vec![("parent".to_owned(), std::process::id().to_string())];
        for (number, worker) in (1..).zip(&self.workers) {
            ids.push((format!("worker {number}"), worker.id().to_string()));
        }
        ids
    }

    /// Sends a worker a line, and waits for its answer.
    pub fn ask(&mut self, number: u32, line: &str) -> Result<String> {
        self.tell(number, line);
        self.hear()
    }

    /// Sends each worker the line for its number, and waits until all have answered. That is a barrier
    /// between the processes.
    pub fn ask_all(&mut self, mut line: impl FnMut(u32) -> String) -> Result<()> {
        let count = self.workers.len() as u32;
        (1..=count).for_each(|number| self.tell(number, &line(number)));
        (1..=count).try_for_each(|_| self.hear().map(drop))
    }

    /// Sends a worker a line, and goes on.
    pub fn tell(&mut self, number: u32, line: &str) {
        // This fails only if the worker has ended, and then the news says how.
        let _ = writeln!(self.lines[number as usize - 1], "{line}");
    }

    /// Sends every worker a file descriptor with a line, for [`Parent::receive`](crate::Parent::receive),
    /// and waits until all have answered.
    #[cfg(unix)]
    pub fn hand_out(&mut self, descriptor: OwnedFd, line: &str) -> Result<()> {
        for (number, sender) in (1..).zip(&self.lines) {
            line::send_descriptor(sender, &descriptor)
                .with_context(|| format!("sending worker {number} a file descriptor"))?;
        }
        self.ask_all(|_| line.to_owned())
    }

    /// Waits for the next answer from any worker.
    pub fn hear(&mut self) -> Result<String> {
        match self.next_news()? {
            (_, News::Answer(text)) => Ok(text),
            (from, news) => self.fail(from, &news),
        }
    }

    /// Tells the workers to exit, from last to first, and waits for each. One that fails is an error.
    pub fn dismiss(mut self) -> Result<()> {
        (1..=self.workers.len() as u32).rev().try_for_each(|number| self.dismiss_one(number))
    }

    fn dismiss_one(&mut self, number: u32) -> Result<()> {
        self.tell(number, LEAVE);
        match self.next_news()? {
            (from, News::Ended(_)) if from == number && self.worker(from).wait()?.success() => {
                Ok(())
            }
            (from, news) => self.fail(from, &news),
        }
    }

    /// Kills a worker, to show what its death does.
    pub fn kill(&mut self, number: u32) -> Result<()> {
        Ok(self.worker(number).kill()?)
    }

    fn next_news(&self) -> Result<(u32, News)> {
        self.news.recv_timeout(TIMEOUT).ok().with_context(|| {
            format!("no worker has answered for {TIMEOUT:?}\n  fix: stop other programs that use the device")
        })
    }

    fn fail<T>(&mut self, number: u32, news: &News) -> Result<T> {
        match news {
            News::Answer(text) => bail!("worker {number} said {text:?} out of turn"),
            News::Ended(words) => {
                let status = self.worker(number).wait()?;
                bail!("worker {number} ended before its work was done ({status}){words}")
            }
        }
    }

    fn worker(&mut self, number: u32) -> &mut Child {
        &mut self.workers[number as usize - 1]
    }
}

/// Reads a worker's standard error until it ends, and passes on what it says.
fn forward_news(number: u32, pipe: PipeReader, sender: &Sender<(u32, News)>) {
    let mut other_lines = String::new();
    for line in BufReader::new(pipe).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        match line.strip_prefix(ANSWER) {
            Some(text) => _ = sender.send((number, News::Answer(text.into()))),
            None => other_lines += &format!("\n  {line}"),
        }
    }
    let _ = sender.send((number, News::Ended(other_lines)));
}

impl Drop for Crew {
    fn drop(&mut self) {
        for worker in self.workers.iter_mut().rev() {
            // Neither does anything to a worker that has been waited for.
            let _ = worker.kill().and_then(|()| worker.wait());
        }
    }
}
