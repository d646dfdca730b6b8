//! A test run as JUnit XML, which CI systems display.

use std::io;
use std::path::Path;

use anyhow::{Result, anyhow};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::report::{Report, Run, SOME_RUNS_FAILED, Verdict};
use crate::console::printable;

/// Replaces an old report with one that has no runs yet. A pipe gets only the final report.
pub(super) fn begin(path: &Path, report: &Report) -> Result<()> {
    let is_stream = path.exists() && !path.is_file() && !path.is_dir();
    if is_stream { Ok(()) } else { write(path, report) }
}

pub(super) fn write(path: &Path, report: &Report) -> Result<()> {
    whole_file::write(path, render(report)?).map_err(|error| {
        let fix = whole_file::advice("--junit", &error);
        anyhow!(error).context(format!("cannot write {}; {fix}", path.display()))
    })
}

fn render(report: &Report) -> io::Result<Vec<u8>> {
    // Any other failure gets a test case of its own, so that no CI system shows the file as a pass.
    let failure = report.failure.as_deref().filter(|&failure| failure != SOME_RUNS_FAILED);
    let summary = report.summary();
    let counts = [
        ("tests", report.runs.len() + usize::from(failure.is_some())),
        ("failures", summary.failed),
        ("errors", summary.timed_out + summary.crashed + usize::from(failure.is_some())),
        ("skipped", summary.waived),
    ];
    let counts = counts.map(|(name, count)| (name, count.to_string()));
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let suite = xml.create_element("testsuite").with_attribute(("name", "cuda-samples-rs"));
    suite
        .with_attributes(counts.iter().map(|(name, count)| (*name, count.as_str())))
        .write_inner_content(|xml| {
            xml.create_element("properties").write_inner_content(|xml| {
                report.facts().iter().try_for_each(|(name, value)| {
                    xml.create_element("property")
                        .with_attributes([("name", name.as_str()), ("value", value)])
                        .write_empty()
                        .map(drop)
                })
            })?;
            report.runs.iter().try_for_each(|run| test_case(xml, run))?;
            failure.map_or(Ok(()), |failure| whole_run(xml, failure))
        })?;
    Ok(xml.into_inner())
}

fn test_case(xml: &mut Writer<Vec<u8>>, run: &Run) -> io::Result<()> {
    let title = run.title();
    let seconds = format!("{:.3}", run.seconds);
    let status = run.status.to_string();
    let case = xml.create_element("testcase").with_attributes([
        ("classname", &*run.sample),
        ("name", &title),
        ("time", &seconds),
    ]);
    let (element, message) = match run.status {
        Verdict::Passed => return case.write_empty().map(drop),
        Verdict::Waived => ("skipped", run.last_words()),
        Verdict::Failed => ("failure", &*status),
        Verdict::TimedOut | Verdict::Crashed => ("error", &*status),
    };
    let detail = |xml: &mut Writer<_>| {
        xml.create_element(element)
            .with_attribute(("message", message))
            .write_text_content(BytesText::new(&run.output))
            .map(drop)
    };
    case.write_inner_content(detail).map(drop)
}

fn whole_run(xml: &mut Writer<Vec<u8>>, failure: &str) -> io::Result<()> {
    let case = xml.create_element("testcase");
    let case = case.with_attributes([("classname", "samples"), ("name", "the whole test run")]);
    let error = |xml: &mut Writer<_>| {
        let error = xml.create_element("error").with_attribute(("message", &*printable(failure)));
        error.write_empty().map(drop)
    };
    case.write_inner_content(error).map(drop)
}
