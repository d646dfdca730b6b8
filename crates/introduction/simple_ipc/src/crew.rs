//! Starts the workers and talks to them over pipes. There is no CUDA here.

use std::io::{BufRead, BufReader, PipeReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, bail};
use harness::Result;

/// The prefix of a worker's answer, which sets it apart from other lines on its standard error.
pub(crate) const ANSWER: &str = "answer: ";

/// Tells a worker to wait for its stream, and then to answer.
pub(crate) const FINISH: &str = "finish";

/// How long to wait for any worker to answer.
const TIMEOUT: Duration = Duration::from_secs(120);

enum News {
    Answer(String),
    /// The worker has ended, and these were its other lines, such as an error.
    Ended(String),
}

/// The workers, numbered from 1. Dropping it kills those that are left.
pub(crate) struct Crew {
    workers: Vec<Child>,
    /// One channel for all, so that the parent hears of a dead worker while another is stuck on its event.
    news: Receiver<(u32, News)>,
}

impl Crew {
    /// Runs this program `count` times more, with the same flags and so on the same device.
    pub(crate) fn start(count: u32) -> Result<Self> {
        let (sender, news) = mpsc::channel();
        let mut crew = Self { workers: Vec::new(), news };
        for number in 1..=count {
            let (reader, writer) = std::io::pipe()?;
            let worker = Command::new(env::current_exe()?)
                .arg(format!("--worker={number}"))
                .args(env::args_os().skip(1))
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(writer)
                .spawn();
            crew.workers.push(worker.with_context(|| format!("starting worker {number}"))?);

            let sender = sender.clone();
            thread::spawn(move || forward_news(number, reader, &sender));
        }
        Ok(crew)
    }

    pub(crate) fn process_ids(&self) -> Vec<(String, String)> {
        let mut ids = vec![("parent".to_owned(), std::process::id().to_string())];
        for (number, worker) in (1..).zip(&self.workers) {
            ids.push((format!("worker {number}"), worker.id().to_string()));
        }
        ids
    }

    /// Sends a worker a line, and waits for its answer.
    pub(crate) fn ask(&mut self, number: u32, line: &str) -> Result<String> {
        self.tell(number, line);
        self.hear()
    }

    pub(crate) fn tell(&mut self, number: u32, line: &str) {
        if let Some(pipe) = &mut self.worker(number).stdin {
            // This fails only if the worker has ended, and then the news says how.
            let _ = writeln!(pipe, "{line}");
        }
    }

    /// Waits for the next answer from any worker.
    pub(crate) fn hear(&mut self) -> Result<String> {
        match self.next_news()? {
            (_, News::Answer(text)) => Ok(text),
            (from, news) => self.fail(from, &news),
        }
    }

    /// Tells a finished worker to exit, and waits until it has.
    pub(crate) fn dismiss(&mut self, number: u32) -> Result<()> {
        self.tell(number, "leave");
        match self.next_news()? {
            (from, News::Ended(_)) if from == number && self.worker(from).wait()?.success() => {
                Ok(())
            }
            (from, news) => self.fail(from, &news),
        }
    }

    pub(crate) fn kill(&mut self, number: u32) -> Result<()> {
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
