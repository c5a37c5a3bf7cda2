//! Lays out a forest in rows, and prints it as SVG.
//!
//! Each subtree gets a vertical strip of its own, with its top box in the middle, so no boxes overlap
//! and no edges cross. A new row starts at each depth where some box starts or ends. The picture paints
//! its own background, so it is readable on a light or a dark page.

use std::ops::Range;

use itertools::Itertools;
use svg::Document;
use svg::node::element::{Line, Rectangle, Text};
use unicode_width::UnicodeWidthStr;

pub const MOST_BOXES: usize = 500;

/// A little more than the width of a monospace character at [`FONT_SIZE`].
const CHARACTER: usize = 8;
const FONTS: &str = "DejaVu Sans Mono, Menlo, Consolas, monospace";
const FONT_SIZE: usize = 13;
const LINE_HEIGHT: usize = 18;
const MARGIN: usize = 16;
const GAP: usize = 12;
const BOX_LINE_HEIGHT: usize = 15;
const NARROWEST_BOX: usize = 44;
const ROW_GAP: usize = 28;
const INK: &str = "#1f2328";
const FAINT_INK: &str = "#57606a";
const MARK: &str = "#c2410c";

pub struct Picture {
    /// A title, then how to read it.
    caption: Vec<String>,
    /// Parents come before their children.
    nodes: Vec<Node>,
    /// The first depth of each row, and then the depth past the last.
    borders: Vec<u64>,
    rows: Vec<Row>,
}

/// A box, for one node or many. Its texts may have several lines.
pub struct Node {
    /// An index into the picture's nodes.
    pub parent: Option<usize>,
    pub depths: Range<u64>,
    pub label: String,
    pub detail: String,
    pub style: Style,
    pub marked: bool,
}

#[derive(Clone, Copy)]
pub enum Style {
    /// One of a series of colours, in which neighbours differ clearly.
    Colour(usize),
    Faded,
}

pub struct Row {
    pub label: String,
    pub marked: bool,
}

impl Picture {
    /// The `caption`'s first line is the title. `row` describes a range of depths.
    pub fn new(caption: String, nodes: Vec<Node>, row: impl Fn(Range<u64>) -> Row) -> Self {
        let ends = nodes.iter().flat_map(|node| [node.depths.start, node.depths.end]);
        let borders = ends.sorted_unstable().dedup().collect_vec();
        let rows = borders.iter().tuple_windows().map(|(&start, &end)| row(start..end)).collect();
        Self { caption: caption.lines().map(String::from).collect(), nodes, borders, rows }
    }

    pub fn to_svg(&self) -> Document {
        let left = 2 * MARGIN + widest(self.rows.iter().map(|row| &row.label));
        let ((centres, breadth), tops) = (self.centres(), self.row_tops());
        let top = |depth: u64| tops[self.row_of(depth)];
        let (width, height) =
            ((left + breadth).max(MARGIN + widest(&self.caption)) + MARGIN, tops[self.rows.len()]);

        let mut svg = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", FONTS)
            .set("font-size", FONT_SIZE)
            .add(rectangle((0, 0), (width, height), "#ffffff"));
        for (index, line) in self.caption.iter().enumerate() {
            svg =
                svg.add(text(line, (MARGIN, MARGIN + FONT_SIZE + index * LINE_HEIGHT), index == 0));
        }
        for (row, (&top, &next)) in self.rows.iter().zip(tops.iter().tuple_windows()) {
            if row.marked {
                let size = (width - MARGIN, next - top - ROW_GAP + GAP);
                svg = svg.add(
                    rectangle((MARGIN / 2, top - GAP / 2), size, "#fff4e5").set("stroke", MARK),
                );
            }
            let first = (top + next - ROW_GAP - height_of(row.label.lines().count())) / 2;
            for (index, line) in row.label.lines().enumerate() {
                svg = svg.add(text(line, (MARGIN, first + baseline(index)), row.marked));
            }
        }
        for (node, centre) in self.nodes.iter().zip(&centres) {
            if let Some(parent) = node.parent {
                let edge = Line::new().set("stroke", FAINT_INK);
                let edge = edge
                    .set("x1", left + centres[parent])
                    .set("y1", top(node.depths.start) - ROW_GAP);
                svg = svg.add(edge.set("x2", left + centre).set("y2", top(node.depths.start)));
            }
        }
        for (node, centre) in self.nodes.iter().zip(centres) {
            let (x, y) = (left + centre, top(node.depths.start));
            let size = (node.width(), top(node.depths.end) - ROW_GAP - y);
            svg = svg.add(node.frame((x - size.0 / 2, y), size));
            for (index, (line, is_bold)) in node.lines().enumerate() {
                svg = svg.add(
                    text(line, (x, y + baseline(index)), is_bold).set("text-anchor", "middle"),
                );
            }
        }
        svg
    }

    fn row_of(&self, depth: u64) -> usize {
        self.borders.partition_point(|&border| border < depth)
    }

    /// Where each row starts, and where one more would. A box's text fits in its first row.
    fn row_tops(&self) -> Vec<usize> {
        let mut lines = self.rows.iter().map(|row| row.label.lines().count().max(2)).collect_vec();
        for node in &self.nodes {
            let most = &mut lines[self.row_of(node.depths.start)];
            *most = node.lines().count().max(*most);
        }
        let mut tops = vec![2 * MARGIN + LINE_HEIGHT * self.caption.len()];
        for (row, lines) in lines.into_iter().enumerate() {
            tops.push(tops[row] + height_of(lines) + ROW_GAP);
        }
        tops
    }

    /// Each box's centre, and the width of them all.
    fn centres(&self) -> (Vec<usize>, usize) {
        // The slot past the nodes stands for the parent of all roots.
        let parents =
            self.nodes.iter().map(|node| node.parent.unwrap_or(self.nodes.len())).collect_vec();
        let mut of_children = vec![0; parents.len() + 1];
        let strip = |node: usize, of_children: &[usize]| {
            of_children[node].max(self.nodes[node].width() + GAP)
        };
        for (node, &parent) in parents.iter().enumerate().rev() {
            of_children[parent] += strip(node, &of_children);
        }
        let mut next_free = vec![0; parents.len() + 1];
        let centres = parents.iter().enumerate().map(|(node, &parent)| {
            let centre = next_free[parent] + strip(node, &of_children) / 2;
            next_free[parent] += strip(node, &of_children);
            next_free[node] = centre - of_children[node] / 2;
            centre
        });
        (centres.collect(), of_children[parents.len()])
    }
}

impl Node {
    /// Each with whether it is bold.
    fn lines(&self) -> impl Iterator<Item = (&str, bool)> {
        self.label
            .lines()
            .map(|line| (line, true))
            .chain(self.detail.lines().map(|line| (line, false)))
    }

    fn width(&self) -> usize {
        (widest([&self.label, &self.detail]) + GAP).max(NARROWEST_BOX)
    }

    fn frame(&self, corner: (usize, usize), size: (usize, usize)) -> Rectangle {
        let (fill, dashes) = match self.style {
            Style::Colour(index) => (pastel(index), "none"),
            Style::Faded => ("#f3f4f6".to_owned(), "5 3"),
        };
        rectangle(corner, size, &fill)
            .set("stroke", if self.marked { MARK } else { FAINT_INK })
            .set("stroke-width", if self.marked { 3 } else { 1 })
            .set("stroke-dasharray", dashes)
    }
}

/// Hues a golden angle apart, from green, all light enough for dark text.
fn pastel(index: usize) -> String {
    let hue = 130 + index * 137;
    let [red, green, blue] = [0, 240, 120].map(|shift| {
        let distance = 180_usize.abs_diff((hue + shift + 180) % 360);
        250 - (distance.clamp(60, 120) - 60) * 4 / 3
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The height of a box with so many lines of text.
fn height_of(lines: usize) -> usize {
    8 + lines * BOX_LINE_HEIGHT
}

/// How far below a box's top its line `index` stands.
fn baseline(index: usize) -> usize {
    1 + (index + 1) * BOX_LINE_HEIGHT
}

fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts
        .into_iter()
        .flat_map(|text| text.lines())
        .map(|line| line.width() * CHARACTER)
        .max()
        .unwrap_or(0)
}

fn rectangle((x, y): (usize, usize), (width, height): (usize, usize), fill: &str) -> Rectangle {
    let shape = Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height);
    shape.set("rx", 6).set("fill", fill)
}

fn text(content: &str, (x, y): (usize, usize), bold: bool) -> Text {
    let text = Text::new(content).set("x", x).set("y", y).set("fill", INK);
    if bold { text.set("font-weight", "bold") } else { text }
}
