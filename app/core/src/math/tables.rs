//! Matrices, cases, and lines that are aligned.

use super::{
    Node,
    parser::{Parsed, Parser, missing, unexpected},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout<'a> {
    /// Outside an environment. Line breaks and `&` are taken as if one had been begun.
    Loose,
    Gathered,
    Aligned,
    Matrix,
    Cases,
    /// With its columns, as in `lc|r`.
    Array(&'a str),
}

struct Line {
    ruled: bool,
    cells: Vec<Vec<Node>>,
}

impl Parser<'_> {
    /// What follows `\begin`.
    pub fn environment(&mut self) -> Parsed<Node> {
        let name = self.verbatim()?;
        let (layout, left, right) = match name.trim_end_matches('*') {
            "matrix" | "smallmatrix" => (Layout::Matrix, "", ""),
            "pmatrix" => (Layout::Matrix, "(", ")"),
            "bmatrix" => (Layout::Matrix, "[", "]"),
            "Bmatrix" => (Layout::Matrix, "{", "}"),
            "vmatrix" => (Layout::Matrix, "|", "|"),
            "Vmatrix" => (Layout::Matrix, "‖", "‖"),
            "cases" | "dcases" => (Layout::Cases, "{", ""),
            "rcases" => (Layout::Cases, "", "}"),
            "array" | "subarray" => (Layout::Array(self.verbatim()?), "", ""),
            "align" | "aligned" | "split" | "eqnarray" | "flalign" => (Layout::Aligned, "", ""),
            "alignat" | "alignedat" => (self.verbatim().map(|_| Layout::Aligned)?, "", ""),
            "gather" | "gathered" | "multline" => (Layout::Gathered, "", ""),
            "equation" | "displaymath" => (Layout::Loose, "", ""),
            _ => return Err(unexpected(&format!("\\begin{{{name}}}"))),
        };
        let table = self.lines(layout)?;
        if !self.eat("\\end") || self.verbatim()? != name {
            return Err(missing(&format!("\\end{{{name}}}")));
        }
        Ok(table.fenced(left, right))
    }

    /// Reads up to whatever closes a group or an environment.
    pub fn lines(&mut self, layout: Layout) -> Parsed<Node> {
        let mut lines = vec![self.line()?];
        while ["\\\\", "\\cr", "\\newline"].iter().any(|end| self.eat(end)) {
            // As in `\\[4pt]`. Other brackets belong to the next line.
            let gap = self.rest.strip_prefix('[').and_then(|rest| rest.split_once(']'));
            if let Some((_, rest)) =
                gap.filter(|(gap, _)| ["pt", "em", "ex", "mm", "cm"].iter().any(|unit| gap.ends_with(unit)))
            {
                self.rest = rest;
            }
            lines.push(self.line()?);
        }
        if lines.len() > 1 {
            lines.pop_if(|last| !last.ruled && last.cells.iter().all(Vec::is_empty));
        }
        let has_columns = lines.iter().any(|line| line.cells.len() > 1);
        Ok(match (layout, lines.as_mut_slice()) {
            (Layout::Loose, _) if has_columns => table(lines, Layout::Aligned),
            (Layout::Loose, [only]) => Node::row(only.cells.pop().unwrap_or_default()),
            _ => table(lines, layout),
        })
    }

    fn line(&mut self) -> Parsed<Line> {
        let mut line = Line { ruled: false, cells: Vec::new() };
        while self.eat("\\hline") {
            line.ruled = true;
        }
        line.cells.push(self.row("")?);
        while self.eat("&") {
            line.cells.push(self.row("")?);
        }
        Ok(line)
    }
}

fn table(lines: Vec<Line>, layout: Layout) -> Node {
    let columns = if let Layout::Array(columns) = layout { column_classes(columns) } else { Vec::new() };
    let cell = |(place, mut nodes): (usize, Vec<Node>)| {
        // With something on its left, the `=` of `&=` keeps the space around it.
        if layout == Layout::Aligned && place % 2 == 1 {
            nodes.insert(0, Node::leaf("mi", ""));
        }
        let cell = Node::parent("mtd", vec![Node::row(nodes)]);
        columns.get(place).into_iter().fold(cell, |cell, class| cell.with("class", class))
    };
    let row = |line: Line| {
        let row = Node::parent("mtr", line.cells.into_iter().enumerate().map(cell).collect());
        if line.ruled { row.with("class", "ruled") } else { row }
    };
    let table = Node::parent("mtable", lines.into_iter().map(row).collect());
    match layout {
        Layout::Aligned => table.with("class", "aligned").with("displaystyle", "true"),
        Layout::Gathered => table.with("displaystyle", "true"),
        Layout::Cases => table.with("class", "cases"),
        Layout::Loose => table.with("class", "stacked"),
        Layout::Matrix | Layout::Array(_) => table,
    }
}

fn column_classes(columns: &str) -> Vec<&'static str> {
    let mut ruled = false;
    let class = |letter| {
        let (plain, with_rule) = match letter {
            'l' => ("left", "left ruled"),
            'c' => ("centre", "centre ruled"),
            'r' => ("right", "right ruled"),
            other => {
                ruled |= other == '|';
                return None;
            }
        };
        Some(if std::mem::take(&mut ruled) { with_rule } else { plain })
    };
    columns.chars().filter_map(class).collect()
}
