//! The statement, word for word: every node is stored.

pub struct Model {
    /// By node, its parent and depth, if it is on the tree. The root's parent is 0.
    pub nodes: Vec<Option<(usize, usize)>>,
}

impl Model {
    pub fn new() -> Self {
        Self { nodes: vec![None, Some((0, 0))] }
    }

    /// Operation 1.
    pub fn grow(&mut self, x: u64, l: u64, k: u64) {
        for _ in 0..k {
            let mut parent = x as usize;
            for _ in 0..l {
                let (_, depth) = self.nodes[parent].unwrap();
                self.nodes.push(Some((parent, depth + 1)));
                parent = self.nodes.len() - 1;
            }
        }
    }

    /// Operation 2. A parent's number is below its children's, so one sweep finds the subtree.
    pub fn cut(&mut self, x: u64) {
        self.nodes[x as usize].take().unwrap();
        for node in x as usize..self.nodes.len() {
            if self.nodes[node].is_some_and(|(parent, _)| self.nodes[parent].is_none()) {
                self.nodes[node] = None;
            }
        }
    }

    /// The number of nodes at each depth. Operation 3 asks for the largest.
    pub fn counts(&self) -> Vec<u64> {
        let mut counts = Vec::new();
        for &(_, depth) in self.nodes.iter().flatten() {
            counts.resize(counts.len().max(depth + 1), 0);
            counts[depth] += 1;
        }
        counts
    }
}
