//! The sizes at which one method takes over from another, and at which work is cut into pieces.
//!
//! None of them can change a value. Tests shrink them, so that small grids reach every method and
//! the edges of every piece.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The least length of a strip that is searched with a heap.
    pub thin_length: usize,
    /// The fewest cells for which `detours` repays its setting up.
    pub detours_cells: usize,
    /// The floods of `min-range` hand over to contraction after this many times n log n work.
    pub flood_budget: u64,
    /// With less than this to do, a thread costs more to start than it saves.
    pub cells_a_thread: usize,
    /// The cells in one of the tasks that label the starts, or link cells to the nearest of them.
    pub link_task: usize,
    /// The most columns that are linked at once.
    pub link_cols: usize,
    /// The cells that `line` reads at once.
    pub line_batch: usize,
    /// The cells that a sweep reads at once, and the fewest lines between two that it keeps.
    pub sweep_piece: usize,
    pub sweep_band: usize,
    /// The words of a row that a flood under `other-column` reads at once.
    pub row_words: usize,
    /// The cells that `maze` lists before it drops those that are done with.
    pub maze_cells: usize,
    /// A route keeps the labels of one tile in so many, which takes at most 0.6 bytes a cell.
    pub tiles_a_slot: usize,
    /// Scales how long a route is searched for on one thread.
    pub dash: usize,
    /// The fewest cells around the first box in which a network's link is searched for.
    pub link_margin: isize,
    /// The cells of level ground that a trace looks at in vain before it follows the shore.
    pub trace_patience: usize,
    /// The times that a trace works out a tile's labels before it keeps them for good.
    pub trace_settles: u32,
    /// The most cells in a tile of the merge tree, with its halo: from 27 to 2¹⁶.
    pub tree_tile: usize,
    /// About as many of the merge tree's items as sort within the cache.
    pub sort_bucket: usize,
    /// The most lakes of other tiles that a tile of the merge tree adds up at once. It is a power of two.
    pub shared_lakes: usize,
    /// The cells that Prim's method may take for a valley: so many, or one in so many of the grid's.
    /// It needs no setting up, but is some 20 times as slow a cell as the merge tree.
    pub valley_tries: [usize; 2],
}

impl Tuning {
    /// What was measured to be quickest.
    pub const MEASURED: Self = Self {
        thin_length: 1024,
        detours_cells: 1 << 18,
        flood_budget: 2,
        cells_a_thread: 1 << 16,
        link_task: 1 << 19,
        link_cols: 1024,
        line_batch: 1024,
        sweep_piece: 256,
        sweep_band: 32,
        row_words: 4,
        maze_cells: 4096,
        tiles_a_slot: 16,
        dash: 8,
        link_margin: 12,
        trace_patience: 1024,
        trace_settles: 16,
        tree_tile: 1 << 16,
        sort_bucket: 4096,
        shared_lakes: 1024,
        valley_tries: [256, 256],
    };

    pub fn current() -> Self {
        #[cfg(test)]
        return super::knobs::KNOBS.get().tuning;
        #[cfg(not(test))]
        Self::MEASURED
    }
}
