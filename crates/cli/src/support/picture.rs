//! A forest in rows, as an SVG.
//!
//! Each leaf has a column of its own and a parent is centred over its leaves, so no boxes overlap
//! and no edges cross. The picture brings its own background, so it reads the same on any page.

use itertools::Itertools;
use svg::Document;
use svg::node::element::{Line, Rectangle, Text};

pub const MOST_NODES: usize = 200;

/// A little more than the width of a monospace character at [`FONT_SIZE`].
const CHARACTER: usize = 8;
const FONT_SIZE: usize = 13;
const LINE_HEIGHT: usize = 18;
const MARGIN: usize = 16;
const GAP: usize = 12;
const BOX_HEIGHT: usize = 38;
const ROW_HEIGHT: usize = 66;
const INK: &str = "#1f2328";
const FAINT_INK: &str = "#57606a";
const MARK: &str = "#c2410c";

pub struct Picture {
    /// A title, then how to read it.
    pub caption: Vec<String>,
    /// Parents come before their children.
    pub nodes: Vec<Node>,
    pub rows: Vec<Row>,
}

pub struct Node {
    /// An index into the picture's nodes.
    pub parent: Option<usize>,
    pub row: usize,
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
    pub fn to_svg(&self) -> Document {
        let box_width =
            widest(self.nodes.iter().flat_map(|node| [&node.label, &node.detail])) + GAP;
        let left = 2 * MARGIN + widest(self.rows.iter().map(|row| &row.label));
        let top = 2 * MARGIN + LINE_HEIGHT * self.caption.len();
        let (half_columns, columns) = self.layout();
        let centre = |node: usize| left + half_columns[node] * (box_width + GAP) / 2;
        let box_top = |row: usize| top + row * ROW_HEIGHT;
        let width =
            (left + columns * (box_width + GAP)).max(MARGIN + widest(&self.caption)) + MARGIN;
        let height = box_top(self.rows.len());

        let mut svg = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "DejaVu Sans Mono, Menlo, Consolas, monospace")
            .set("font-size", FONT_SIZE)
            .add(rectangle((0, 0), (width, height), "#ffffff"));
        for (index, line) in self.caption.iter().enumerate() {
            svg =
                svg.add(text(line, (MARGIN, MARGIN + FONT_SIZE + index * LINE_HEIGHT), index == 0));
        }
        for (index, row) in self.rows.iter().enumerate() {
            if row.marked {
                let size = (width - MARGIN, BOX_HEIGHT + GAP);
                let band = rectangle((MARGIN / 2, box_top(index) - GAP / 2), size, "#fff4e5");
                svg = svg.add(band.set("stroke", MARK));
            }
            svg = svg.add(text(
                &row.label,
                (MARGIN, box_top(index) + BOX_HEIGHT / 2 + 4),
                row.marked,
            ));
        }
        for (index, node) in self.nodes.iter().enumerate() {
            if let Some(parent) = node.parent {
                let edge = Line::new().set("stroke", FAINT_INK);
                let edge =
                    edge.set("x1", centre(parent)).set("y1", box_top(node.row - 1) + BOX_HEIGHT);
                svg = svg.add(edge.set("x2", centre(index)).set("y2", box_top(node.row)));
            }
        }
        for (index, node) in self.nodes.iter().enumerate() {
            let (x, y) = (centre(index), box_top(node.row));
            svg = svg
                .add(node.frame((x - box_width / 2, y), box_width))
                .add(text(&node.label, (x, y + 16), true).set("text-anchor", "middle"))
                .add(text(&node.detail, (x, y + 31), false).set("text-anchor", "middle"));
        }
        svg
    }

    /// Each node's centre in half columns, and the number of columns.
    fn layout(&self) -> (Vec<usize>, usize) {
        // The slot past the nodes stands for the parent of all roots.
        let parents =
            self.nodes.iter().map(|node| node.parent.unwrap_or(self.nodes.len())).collect_vec();
        let mut leaves = vec![0; parents.len() + 1];
        for (node, &parent) in parents.iter().enumerate().rev() {
            leaves[node] = leaves[node].max(1);
            leaves[parent] += leaves[node];
        }
        let mut next_free = vec![0; parents.len() + 1];
        let centres = parents.iter().enumerate().map(|(node, &parent)| {
            next_free[node] = next_free[parent];
            next_free[parent] += leaves[node];
            2 * next_free[node] + leaves[node]
        });
        (centres.collect(), leaves[parents.len()])
    }
}

impl Node {
    fn frame(&self, corner: (usize, usize), width: usize) -> Rectangle {
        let (fill, dashes) = match self.style {
            Style::Colour(index) => (pastel(index), "none"),
            Style::Faded => ("#f3f4f6".to_owned(), "5 3"),
        };
        rectangle(corner, (width, BOX_HEIGHT), &fill)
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

fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| text.len() * CHARACTER).max().unwrap_or(0)
}

fn rectangle((x, y): (usize, usize), (width, height): (usize, usize), fill: &str) -> Rectangle {
    let shape = Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height);
    shape.set("rx", 6).set("fill", fill)
}

fn text(content: &str, (x, y): (usize, usize), bold: bool) -> Text {
    let text = Text::new(content).set("x", x).set("y", y).set("fill", INK);
    if bold { text.set("font-weight", "bold") } else { text }
}
