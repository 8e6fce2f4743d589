//! A TOML plan, parsed one `[[test]]` at a time: the tree of a whole file would take a hundred times its size.

use std::ops::Range;

use toml_parser::lexer::TokenKind;

use super::node::{Content, Node};
use crate::config::{Problem, SourceText};

/// In one test, and in all that is outside the tests.
const MAX_VALUES: usize = 250_000;

pub struct Document {
    source: SourceText,
    /// All but the `[[test]]` tables.
    pub root: Node,
    tests: Vec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Table {
    Test,
    /// Such as `[[test.steps]]`.
    InTest,
    Other,
}

/// From one header to the next.
struct Section {
    table: Table,
    span: Range<usize>,
    values: usize,
}

fn table_named(header: &str) -> Table {
    let name = header.split(']').next().unwrap_or_default().trim_start_matches('[');
    match name.split_once('.') {
        None if name.trim() == "test" && header.starts_with("[[") => Table::Test,
        Some((first, _)) if first.trim() == "test" => Table::InTest,
        _ => Table::Other,
    }
}

/// A test's section takes in the tables inside it. It stops early once a section is too large.
fn sections(text: &str) -> Vec<Section> {
    let (mut ended, mut open) = (Vec::new(), Section { table: Table::Other, span: 0..text.len(), values: 0 });
    let (mut depth, mut is_line_start) = (0usize, true);
    for token in toml_parser::Source::new(text).lex() {
        let start = token.span().start();
        match token.kind() {
            TokenKind::Whitespace => continue,
            TokenKind::LeftSquareBracket if depth == 0 && is_line_start => {
                let table = table_named(&text[start..]);
                if table == Table::Test || open.table == Table::Test && table == Table::Other {
                    open.span.end = start;
                    ended.push(std::mem::replace(&mut open, Section { table, span: start..text.len(), values: 0 }));
                }
                (depth, open.values) = (1, open.values + 1);
            }
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                (depth, open.values) = (depth + 1, open.values + 1)
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth = depth.saturating_sub(1),
            TokenKind::Comment | TokenKind::Newline | TokenKind::Equals | TokenKind::Comma => {}
            _ => open.values += 1,
        }
        is_line_start = token.kind() == TokenKind::Newline;
        if open.values > MAX_VALUES {
            break;
        }
    }
    ended.push(open);
    ended
}

impl Document {
    pub fn parse(source: SourceText) -> Result<Self, Problem> {
        let (tests, others): (Vec<_>, Vec<_>) =
            sections(&source.text).into_iter().partition(|section| section.table == Table::Test);
        let within_limit = |values: usize, at: usize| match values {
            ..=MAX_VALUES => Ok(()),
            _ => Err(source
                .problem_at(at, format!("this has more than the limit of {MAX_VALUES} keys and values; split it up"))),
        };
        tests.iter().try_for_each(|test| within_limit(test.values, test.span.start))?;
        within_limit(others.iter().map(|section| section.values).sum(), 0)?;

        // Blanks stand in for the tests, so that the rest keeps its places.
        let mut rest = String::new();
        for Section { span, .. } in others {
            rest.extend(std::iter::repeat_n(' ', span.start - rest.len()));
            rest.push_str(&source.text[span]);
        }
        let root = Node::parse(&source, &rest, 0)?;
        if let Some(stray) = root.get("test").filter(|_| !tests.is_empty()) {
            return Err(stray.origin.error("this belongs to a test, but does not follow its [[test]]; move it there"));
        }
        Ok(Self { source, root, tests: tests.into_iter().map(|test| test.span).collect() })
    }

    pub fn has_tests(&self) -> bool {
        !self.tests.is_empty() || self.root.get("test").is_some()
    }

    /// The `[[test]]` tables, or the items of `test = [...]`.
    pub fn tests(&self) -> impl Iterator<Item = Result<Node, Problem>> {
        let parsed = self.tests.iter().map(|span| {
            let part = Node::parse(&self.source, &self.source.text[span.clone()], span.start)?;
            Ok(if let Content::Table(entries) = part.content { entries } else { Vec::new() }.pop().map(|entry| entry.1))
        });
        let lists = self.root.get("test").cloned().map(Ok).into_iter().chain(parsed.filter_map(Result::transpose));
        lists.flat_map(|list| match list {
            Ok(Node { content: Content::List(tests), .. }) => tests.into_iter().map(Ok).collect(),
            Ok(other) => vec![Err(other.origin.error("write [[test]], with two brackets"))],
            Err(problem) => vec![Err(problem)],
        })
    }
}
