//! Finds out which outcomes of each test in the source some input reaches.

use std::collections::BTreeMap;

use goto::{Function, Instruction, Span};
use irep::{Location, Property, PropertyKind, TermId};
use report::{Branch, Coverage, Unknown};
use smt::Answer;

use crate::{Checker, Replay, Run};

/// A test in the job's file, and one of its two outcomes.
pub type Edge = (u32, u32, u32, u32, bool);

pub(super) fn edge(span: Span, taken: bool) -> Edge {
    (span.line, span.column, span.end_line, span.end_column, taken)
}

/// The two edges of each test that a function has in its source, the steps of its `for` loops included.
pub(super) fn tests_of(function: &Function) -> impl Iterator<Item = [Edge; 2]> {
    let is_test = |instruction: &Instruction| {
        matches!(instruction, Instruction::Branch { written: true, .. } | Instruction::Next { .. })
    };
    let tests = function.instructions.iter().zip(&function.sites).filter(move |(instruction, _)| is_test(instruction));
    tests.map(|(_, site)| [true, false].map(|taken| edge(site.span, taken)))
}

impl Checker<'_> {
    fn edge_of(&mut self, property: &Property) -> Option<Edge> {
        let PropertyKind::Branch { taken } = property.kind else { return None };
        let Location { line, column, end_line, end_column, ref file, .. } = property.location;
        (self.workspace.sources.name(file) == self.program.file).then_some((line, column, end_line, end_column, taken))
    }

    /// The edges that a concrete run took.
    pub fn edges_taken(&mut self, replay: &Replay) -> Vec<Edge> {
        replay.outcome.equation.properties.iter().filter_map(|property| self.edge_of(property)).collect()
    }

    /// The inputs that take each edge. It lists all of the job's own code, and whatever else of its file runs.
    pub fn edges(&mut self, run: &mut Run) -> BTreeMap<Edge, TermId> {
        let mut edges: BTreeMap<_, _> =
            run.group(|property| self.edge_of(property)).into_iter().map(|group| (group.key, group.guard)).collect();
        let function = self.job.function();
        let holds_edge = |span: Span, edges: &BTreeMap<Edge, TermId>| {
            edges.range((span.line, 0, 0, 0, false)..).next().is_some_and(|(edge, _)| edge.0 <= span.end_line)
        };
        for definition in &self.program.definitions {
            let is_own = function.is_none_or(|name| definition.is_within(name));
            if !is_own && definition.is_function() && !holds_edge(definition.span, &edges) {
                continue;
            }
            for both in tests_of(definition.code.function()) {
                if function.is_some() && !definition.is_function() {
                    edges.retain(|known, _| !both.contains(known));
                } else if is_own || both.iter().any(|it| edges.contains_key(it)) {
                    both.into_iter().for_each(|edge| _ = edges.entry(edge).or_insert(TermId::FALSE));
                }
            }
        }
        edges
    }

    /// Whether every input was followed to its end, so that an edge that none takes is unreachable.
    pub fn is_exhaustive(&mut self, run: &mut Run) -> bool {
        let checks_unwinding = self.job.bounds.unwinding_assertions;
        let cuts = run.cuts(|reason| checks_unwinding || reason != irep::Reason::Unwind);
        matches!(self.reach(run, &cuts), Answer::Unsat)
    }

    /// Where the run was cut off on what may be some input.
    pub fn obstacles(&mut self, run: &mut Run) -> Vec<Unknown> {
        let cuts = run.cuts(|_| true).into_iter().map(|group| group.key);
        cuts.map(|cut| Unknown::new(cut.reason, cut.detail, self.place(&cut.location))).collect()
    }

    /// Adds the coverage of every edge to the report. An edge is reached only once a replay has taken it.
    pub fn report_coverage(&mut self, run: &mut Run) {
        let (edges, is_exhaustive) = (self.edges(run), self.is_exhaustive(run));
        let mut reached = Vec::new();
        for (edge, guard) in edges {
            let answer = if reached.contains(&edge) { None } else { Some(self.session.solve(&mut run.terms, guard)) };
            if let Some(Answer::Sat(model)) = &answer {
                let replay = self.replay(smt::inputs(&run.terms, &run.equation.draws, model));
                reached.extend(self.edges_taken(&replay));
            }
            let coverage = match answer {
                _ if reached.contains(&edge) => Coverage::Reached,
                Some(Answer::Unsat) if is_exhaustive => Coverage::Unreachable,
                _ => Coverage::Undecided,
            };
            let branch = self.branch(edge, coverage);
            self.ledger.draft.branches.push(branch);
        }
    }

    pub fn branch(&mut self, edge: Edge, coverage: Coverage) -> Branch {
        let (line, column, end_line, end_column, taken) = edge;
        let place = self.program.place(Span { line, column, end_line, end_column });
        Branch { condition: place.parts()[1].to_owned(), place, taken, coverage }
    }
}
