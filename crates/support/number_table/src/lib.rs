//! Tables of numbers in text files, as people, spreadsheets and scripts save them.
//!
//! [`Table::open`] splits a file into cells. A sample then asks for the shape that it needs:
//! [named columns](Table::columns), a [signal](Table::signal) or a [matrix](Table::matrix). Every error
//! names the file and the fix, and the line and the value if one is at fault.
//!
//! ```
//! use number_table::Table;
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("options.csv");
//! std::fs::write(&path, "Strike;Rate\n1.250,5;2%\n")?;
//! let table = Table::open("--input", &path)?;
//! let [strike, rate] = table.columns([&["strike"], &["rate", "r"]])?;
//! assert_eq!(strike.numbers::<f32>()?, [1250.5]);
//! assert_eq!(rate.numbers::<f64>()?, [0.02]);
//! # anyhow::Ok(())
//! ```

mod cells;
mod columns;
pub mod flags;
mod matrix;
mod notation;
mod npy;
mod table;
mod write;

pub use columns::Column;
pub use matrix::Matrix;
pub use notation::Number;
pub use npy::write_npy;
pub use table::{MOST_BYTES, MOST_CELLS, Table};
pub use write::{EXTENSIONS, write_columns, write_matrix, write_signal};
