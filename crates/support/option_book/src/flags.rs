//! The flags that the finance samples have in common. A sample takes each with `#[command(flatten)]`.

use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use harness::{Gpu, OutputFile, Report, count};
use number_table::{EXTENSIONS, Number, Table};
use rand::RngExt;

use crate::{Book, Contract};

/// One of an option's terms: its column's names, and the values for which prices fit in an `f32`.
struct Term {
    names: &'static [&'static str],
    allowed: RangeInclusive<f64>,
    fix: &'static str,
}

const SPOT: Term = Term {
    names: &["spot", "spot price", "stock", "stock price", "underlying price", "s"],
    allowed: 1e-9..=1e12,
    fix: "give a price from 1e-9 to 1e12",
};
const STRIKE: Term = Term { names: &["strike", "strike price", "k", "x"], ..SPOT };
const YEARS: Term = Term {
    names: &["years", "years to expiry", "time to expiry", "maturity", "t"],
    allowed: 1e-9..=100.0,
    fix: "give the years to expiry, above 0 and up to 100",
};
const RATE: Term = Term {
    names: &["rate", "interest rate", "risk-free rate", "r"],
    allowed: -0.2..=0.99,
    fix: "give a rate from -20% to 99%, such as 0.05 or 5%",
};
const VOLATILITY: Term = Term {
    names: &["volatility", "vol", "implied volatility", "sigma"],
    allowed: 1e-4..=5.0,
    fix: "give a volatility from 0.01% to 500%, such as 0.3 or 30%",
};

/// `--input`, or else `--options` for generated ones, and the market that they are priced in.
#[derive(clap::Args, Debug)]
pub struct Input {
    /// A CSV file of options, with the columns spot, strike, years, rate and volatility
    #[arg(long, value_name = "FILE", conflicts_with = "options")]
    input: Option<PathBuf>,

    /// How many options to generate [default: what suits the device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    options: Option<usize>,

    /// One riskless rate for all, in place of the column [default for generated options: 2%]
    #[arg(long, allow_hyphen_values = true, value_parser = |text: &str| RATE.parse(text))]
    rate: Option<f64>,

    /// One volatility for all, in place of the column [default for generated options: 30%]
    #[arg(long, value_parser = |text: &str| VOLATILITY.parse(text))]
    volatility: Option<f64>,
}

impl Input {
    /// The options, if there is room for `bytes_each`. `options` is how many to generate by default.
    pub fn book(&self, gpu: &Gpu, options: usize, bytes_each: usize) -> Result<Book> {
        if let Some(path) = &self.input {
            let book = self.read(path)?;
            gpu.require_memory("--input's rows", book.spot.len(), bytes_each)?;
            return Ok(book);
        }
        let options = self.options.unwrap_or(options);
        gpu.require_memory("--options", options, bytes_each)?;
        let mut rng = harness::rng(1);
        let mut random = |low, high| (0..options).map(|_| rng.random_range(low..high)).collect();
        Ok(Book {
            spot: random(5.0, 30.0),
            strike: random(1.0, 100.0),
            years: random(0.25, 10.0),
            rate: vec![self.rate.unwrap_or(0.02)],
            volatility: vec![self.volatility.unwrap_or(0.3)],
        })
    }

    fn read(&self, path: &Path) -> Result<Book> {
        let table = Table::open("--input", path)?;
        let [spot, strike, years] = table.columns([SPOT.names, STRIKE.names, YEARS.names])?;
        Ok(Book {
            spot: SPOT.read(&spot)?,
            strike: STRIKE.read(&strike)?,
            years: YEARS.read(&years)?,
            rate: RATE.given_or_read(self.rate, &table)?,
            volatility: VOLATILITY.given_or_read(self.volatility, &table)?,
        })
    }
}

impl Term {
    fn parse(&self, text: &str) -> Result<f64, &'static str> {
        let value = match text.trim().strip_suffix('%') {
            Some(percentage) => percentage.trim().parse().map(|number: f64| number / 100.0),
            None => text.trim().parse(),
        };
        value.ok().filter(|value| self.allowed.contains(value)).ok_or(self.fix)
    }

    fn read(&self, column: &number_table::Column) -> Result<Vec<f64>> {
        column.numbers_where(|value| self.allowed.contains(&value), self.fix)
    }

    fn given_or_read(&self, given: Option<f64>, table: &Table) -> Result<Vec<f64>> {
        if let Some(value) = given {
            return Ok(vec![value]);
        }
        // The other names tell the header from a line above it that also has this one.
        let [column, ..] = table
            .columns([self.names, SPOT.names, STRIKE.names, YEARS.names])
            .map_err(|error| anyhow!("{error}; or give --{}, for all rows", self.names[0]))?;
        self.read(&column)
    }
}

/// `--output`.
#[derive(clap::Args, Debug)]
pub struct Output {
    /// Write each option's terms and its prices as CSV
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(EXTENSIONS))]
    output: Option<OutputFile>,
}

impl Output {
    /// Writes `book` with a further column for each of `prices`, if the flag was given.
    pub fn write<T: Number + Debug>(
        &self,
        report: &mut Report,
        book: &Book,
        prices: &[(&str, &[T])],
    ) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        let column = |term: Term, of: fn(Contract) -> f64| {
            let values: Vec<T> = book.contracts().map(of).filter_map(T::nearest).collect();
            (term.names[0], values)
        };
        let terms = [
            column(SPOT, |option| option.spot),
            column(STRIKE, |option| option.strike),
            column(YEARS, |option| option.years),
            column(RATE, |option| option.rate),
            column(VOLATILITY, |option| option.volatility),
        ];
        let mut columns: Vec<_> = terms.iter().map(|(name, values)| (*name, &values[..])).collect();
        columns.extend(prices);
        number_table::write_columns("--output", path, &columns)?;
        report.show(format!("wrote {}", path.display()));
        Ok(())
    }
}
