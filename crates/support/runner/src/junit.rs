//! Results as JUnit XML, which CI systems display.

use std::io;
use std::path::Path;

use anyhow::{Result, anyhow};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::console::printable;
use crate::machine;

/// All of one command's results.
#[derive(Default)]
pub struct Suite {
    /// What was examined.
    pub facts: Vec<(String, String)>,
    pub cases: Vec<Case>,
    /// A failure that no case shows. It gets one of its own, so that no CI system sees a pass.
    pub failure: Option<String>,
}

#[derive(Default)]
pub struct Case {
    pub class: String,
    pub name: String,
    pub seconds: f64,
    /// Each measurement's name, with its unit, and its value.
    pub numbers: Vec<(String, f64)>,
    /// `None` if it passed.
    pub mark: Option<Mark>,
    /// Why it has that mark, in a line and in full.
    pub message: String,
    pub output: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Skipped,
    Failure,
    Error,
}

impl Suite {
    /// Replaces an old report with this unfinished one. A pipe gets only the final report.
    pub fn begin(&self, path: &Path) -> Result<()> {
        let is_stream = path.exists() && !path.is_file() && !path.is_dir();
        if is_stream { Ok(()) } else { self.write(path) }
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        whole_file::write(path, self.render()?).map_err(|error| {
            let fix = whole_file::advice("--junit", &error);
            anyhow!(error).context(format!("cannot write {}; {fix}", path.display()))
        })
    }

    fn render(&self) -> io::Result<Vec<u8>> {
        let whole_run = self.failure.as_ref().map(|failure| Case {
            class: "samples".into(),
            name: "the whole test run".into(),
            mark: Some(Mark::Error),
            message: failure.clone(),
            ..Case::default()
        });
        let cases: Vec<_> = self.cases.iter().chain(&whole_run).collect();
        let count = |mark| cases.iter().filter(|case| case.mark == Some(mark)).count().to_string();
        let attributes = [
            ("name", "cuda-samples-rs".into()),
            ("tests", cases.len().to_string()),
            ("failures", count(Mark::Failure)),
            ("errors", count(Mark::Error)),
            ("skipped", count(Mark::Skipped)),
            ("hostname", machine::host()),
        ];
        let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        xml.create_element("testsuite")
            .with_attributes(attributes.iter().map(|(name, value)| (*name, value.as_str())))
            .write_inner_content(|xml| {
                properties(xml, &self.facts)?;
                cases.iter().try_for_each(|case| case.render(xml))
            })?;
        Ok(xml.into_inner())
    }
}

impl Case {
    fn render(&self, xml: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let case = xml.create_element("testcase").with_attributes([
            ("classname", &*self.class),
            ("name", &self.name),
            ("time", &format!("{:.3}", self.seconds)),
        ]);
        if self.mark.is_none() && self.numbers.is_empty() {
            return case.write_empty().map(drop);
        }
        case.write_inner_content(|xml| self.render_content(xml)).map(drop)
    }

    fn render_content(&self, xml: &mut Writer<Vec<u8>>) -> io::Result<()> {
        properties(xml, &self.numbers)?;
        let element = match self.mark {
            None => return Ok(()),
            Some(Mark::Skipped) => "skipped",
            Some(Mark::Failure) => "failure",
            Some(Mark::Error) => "error",
        };
        xml.create_element(element)
            .with_attribute(("message", &*printable(&self.message)))
            .write_text_content(BytesText::new(&printable(&self.output)))
            .map(drop)
    }
}

fn properties(xml: &mut Writer<Vec<u8>>, pairs: &[(String, impl ToString)]) -> io::Result<()> {
    if pairs.is_empty() {
        return Ok(());
    }
    xml.create_element("properties").write_inner_content(|xml| {
        for (name, value) in pairs {
            let name = printable(name);
            let value = printable(&value.to_string());
            let property = xml.create_element("property");
            property.with_attributes([("name", &*name), ("value", &*value)]).write_empty()?;
        }
        Ok(())
    })?;
    Ok(())
}
