//! JUnit XML: a suite for each file, and a case for each function. Only a proof passes; what is undecided or not
//! checked is skipped, with the reason.

use std::collections::BTreeMap;
use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::text::Page;
use crate::{Report, Style, Survey, Unchecked, Verdict, plain};

type Xml = Writer<Vec<u8>>;

struct Case {
    name: String,
    seconds: f64,
    outcome: Outcome,
    output: Vec<String>,
}

enum Outcome {
    Passed,
    Failed { rule: String, message: String, evidence: String },
    Skipped(String),
}

pub fn render(survey: &Survey) -> String {
    let mut suites: BTreeMap<&str, Vec<Case>> = BTreeMap::new();
    survey.results.iter().for_each(|report| suites.entry(&report.file).or_default().push(Case::of(report)));
    survey.unchecked.iter().for_each(|left| suites.entry(&left.file).or_default().push(Case::left_out(left)));
    let notes: Vec<_> = survey.notes.iter().cloned().chain(survey.own_warnings.iter().map(|it| it.line())).collect();
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    let write = |xml: &mut Xml| {
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        let mut totals = counts("verify", suites.values().flatten());
        // The common schema allows this count only on a suite.
        totals.retain(|(key, _)| *key != "skipped");
        element(xml, "testsuites", &totals, |xml| {
            suites.iter().try_for_each(|(file, cases)| {
                element(xml, "testsuite", &counts(file, cases.iter()), |xml| {
                    cases.iter().try_for_each(|case| case.write(xml, file))?;
                    output(xml, &notes)
                })
            })
        })
    };
    write(&mut xml).expect("a vector takes any bytes");
    String::from_utf8(xml.into_inner()).expect("only text was written") + "\n"
}

fn counts<'a>(name: &str, cases: impl Iterator<Item = &'a Case> + Clone) -> Vec<(&'static str, String)> {
    let count = |test: fn(&Outcome) -> bool| cases.clone().filter(|case| test(&case.outcome)).count().to_string();
    vec![
        ("name", name.to_owned()),
        ("tests", count(|_| true)),
        ("failures", count(|outcome| matches!(outcome, Outcome::Failed { .. }))),
        ("errors", "0".to_owned()),
        ("skipped", count(|outcome| matches!(outcome, Outcome::Skipped(_)))),
        ("time", format!("{:.3}", cases.clone().fold(0.0, |sum, case| sum + case.seconds))),
    ]
}

impl Case {
    fn of(report: &Report) -> Self {
        let outcome = match report.violations.iter().min_by_key(|violation| violation.is_note()) {
            Some(worst) => {
                let mut page = Page::new(Style::default());
                report.violations.iter().for_each(|violation| page.violation(violation));
                Outcome::Failed { rule: worst.rule.clone(), message: worst.sentence(), evidence: page.text }
            }
            None if report.verdict == Verdict::Successful => Outcome::Passed,
            None => Outcome::Skipped(format!("UNKNOWN, {}: {}", report.state.name(), report.why_undecided())),
        };
        let assumptions = report.assumptions.iter().map(|assumption| format!("Assumed: {assumption}"));
        let warnings = report.warnings.iter().map(|warning| format!("Warning: {warning}"));
        let output = warnings.chain(assumptions).chain([format!("Bounds: {}.", report.bounds.describe())]).collect();
        let name = report.function.clone().unwrap_or_else(|| report.file.clone());
        Self { name, seconds: report.stats.seconds, outcome, output }
    }

    fn left_out(left: &Unchecked) -> Self {
        let name = left.function.as_ref().map_or(left.file.clone(), |name| format!("{name} (line {})", left.line));
        Self { name, seconds: 0.0, outcome: Outcome::Skipped(format!("Not checked: {}", left.reason)), output: vec![] }
    }

    fn write(&self, xml: &mut Xml, file: &str) -> io::Result<()> {
        let class = file.trim_start_matches("./").trim_end_matches(".py").trim_start_matches('/').replace('/', ".");
        let attributes = [("name", self.name.clone()), ("classname", class), ("time", format!("{:.3}", self.seconds))];
        element(xml, "testcase", &attributes, |xml| {
            match &self.outcome {
                Outcome::Passed => {}
                Outcome::Failed { rule, message, evidence } => {
                    let attributes = [("type", rule.clone()), ("message", message.clone())];
                    element(xml, "failure", &attributes, |xml| text(xml, evidence.trim_end().lines()))?;
                }
                Outcome::Skipped(why) => {
                    element(xml, "skipped", &[("message", why.clone())], |xml| text(xml, [why.as_str()]))?;
                }
            }
            output(xml, &self.output)
        })
    }
}

fn output(xml: &mut Xml, lines: &[String]) -> io::Result<()> {
    if lines.is_empty() {
        return Ok(());
    }
    element(xml, "system-out", &[], |xml| text(xml, lines.iter().map(String::as_str)))
}

fn element(
    xml: &mut Xml,
    name: &str,
    attributes: &[(&str, String)],
    contents: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let attributes: Vec<_> = attributes.iter().map(|(key, value)| (*key, allowed(value))).collect();
    let element =
        xml.create_element(name).with_attributes(attributes.iter().map(|(key, value)| (*key, value.as_str())));
    element.write_inner_content(contents).map(drop)
}

fn text<'a>(xml: &mut Xml, lines: impl IntoIterator<Item = &'a str>) -> io::Result<()> {
    xml.write_event(Event::Text(BytesText::new(&lines.into_iter().map(allowed).collect::<Vec<_>>().join("\n"))))
}

/// Spells out the characters that XML cannot hold at all.
fn allowed(text: &str) -> String {
    plain(text).replace('\u{fffe}', "\\ufffe").replace('\u{ffff}', "\\uffff")
}
