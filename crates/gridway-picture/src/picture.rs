//! What a picture is to show.

use gridway::internal::memory;
use gridway::{Basins, Cell, Error, Field, Grid, Network, Objective, Place, Route};
use gridway_io::Dataset;

use crate::deciding::Extreme;
use crate::look::Look;
use crate::places::{Role, Spot};
use crate::words::{self, Words};

/// Says whether a cell lies in a region.
pub(crate) type Inside<'a> = &'a (dyn Fn(&[usize]) -> bool + Sync);

static PLAIN: Look =
    Look { title: None, label: None, colors: None, range: None, contours: None, hillshade: false };

/// What to draw. A small grid shows its numbers, a large one is a heat map, and a volume is projected.
#[derive(Clone)]
#[must_use]
pub struct Picture<'a> {
    pub(crate) title: String,
    pub(crate) subtitle: String,
    pub(crate) grid: &'a Grid<'a>,
    pub(crate) objective: Objective,
    pub(crate) field: Option<(&'a Field, FieldKind)>,
    pub(crate) has_catchments: bool,
    pub(crate) captions: [String; 2],
    pub(crate) route: Option<&'a Route>,
    pub(crate) network: Vec<&'a Route>,
    pub(crate) basins: Option<&'a Basins>,
    pub(crate) starts: Vec<Cell>,
    pub(crate) spots: Vec<Spot<'a>>,
    pub(crate) region: Option<(String, Inside<'a>)>,
    pub(crate) background: Option<&'a Grid<'a>>,
    pub(crate) is_triangle: bool,
    pub(crate) first_index: usize,
    pub(crate) dataset: Option<&'a Dataset>,
    pub(crate) spacing: Option<&'a [f64]>,
    pub(crate) z_scale: f64,
    pub(crate) threads: Option<usize>,
    pub(crate) look: &'a Look,
    pub(crate) words: &'static Words,
    /// Why the picture could not be put together. Drawing it reports this.
    pub(crate) failure: Option<Error>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FieldKind {
    BesideGrid,
    Alone,
    Corridor,
    /// Those of a network's links, as how much worse each cell is than its link.
    Corridors,
}

impl<'a> Picture<'a> {
    /// A picture of the grid that was searched.
    pub fn new(title: String, grid: &'a Grid<'a>, objective: Objective) -> Self {
        Self {
            title,
            subtitle: String::new(),
            grid,
            objective,
            field: None,
            has_catchments: false,
            captions: Default::default(),
            route: None,
            network: Vec::new(),
            basins: None,
            starts: Vec::new(),
            spots: Vec::new(),
            region: None,
            background: None,
            is_triangle: false,
            first_index: 0,
            dataset: None,
            spacing: None,
            z_scale: 1.0,
            threads: None,
            look: &PLAIN,
            words: &words::ENGLISH,
            failure: None,
        }
    }

    /// The grid with its numbered basins and saddles, beside the tree in which they join.
    pub fn basins(title: String, grid: &'a Grid<'a>, basins: &'a Basins) -> Self {
        let objective = if basins.are_peaks() { Objective::Maximin } else { Objective::Minimax };
        Self { basins: Some(basins), ..Self::new(title, grid, objective) }
    }

    /// Sets the line under the title.
    pub fn subtitle(self, subtitle: String) -> Self {
        Self { subtitle, ..self }
    }

    /// Adds a route, with its ends and its deciding cells. Unless it lies in a corridor, it has a profile.
    pub fn route(self, route: &'a Route) -> Self {
        Self { route: Some(route), ..self }
    }

    /// Adds routes between sites.
    pub fn routes(self, routes: impl IntoIterator<Item = &'a Route>) -> Self {
        match memory::collect(routes) {
            Ok(network) => Self { network, ..self },
            Err(error) => Self { failure: Some(error), ..self },
        }
    }

    /// Adds a network's links, over its corridors if it has them.
    pub fn network(self, network: &'a Network) -> Self {
        let field = network.corridors().map(|field| (field, FieldKind::Corridors));
        Self { field, ..self }.routes(network.links().iter().map(|link| &link.route))
    }

    /// Adds a field in a second panel, beside the grid.
    pub fn table(self, field: &'a Field) -> Self {
        Self { field: Some((field, FieldKind::BesideGrid)), ..self }
    }

    /// Shows a field in place of the grid, and marks the cells that it starts from.
    pub fn field(self, field: &'a Field, starts: Vec<Cell>) -> Self {
        Self { field: Some((field, FieldKind::Alone)), starts, ..self }
    }

    /// Adds a panel that colours each cell by the field's nearest start, if the field knows it.
    pub fn catchments(self) -> Self {
        Self { has_catchments: true, ..self }
    }

    /// Shows a corridor's field over the grid.
    pub fn corridor(self, field: &'a Field) -> Self {
        Self { field: Some((field, FieldKind::Corridor)), ..self }
    }

    /// Marks a place: a cell with a sign, and more cells as an area. Each role's places are numbered from 0.
    pub fn place(mut self, role: Role, name: Option<&'a str>, place: &'a Place) -> Self {
        if let Err(error) = memory::push(&mut self.spots, Spot { role, name, place }) {
            self.failure = Some(error);
        }
        self
    }

    /// Names the grid's panel and the field's.
    pub fn captions(self, input: String, table: String) -> Self {
        Self { captions: [input, table], ..self }
    }

    /// Fades every cell outside a region, which the legend calls `label`.
    pub fn region(self, label: String, inside: Inside<'a>) -> Self {
        Self { region: Some((label, inside)), ..self }
    }

    /// Shows other values of the grid's shape in its place, or under its field.
    pub fn background(self, background: &'a Grid<'a>) -> Self {
        Self { background: Some(background), ..self }
    }

    /// Applies the user's choices.
    pub fn look(self, look: &'a Look) -> Self {
        Self { look, ..self }
    }

    /// Sets the number of the first row and column.
    pub fn counting_from(self, first_index: usize) -> Self {
        Self { first_index, ..self }
    }

    /// Writes the legend and the axes in Korean.
    pub fn korean(self) -> Self {
        Self { words: &words::KOREAN, ..self }
    }

    /// Sets whether the grid is a triangle, and so drawn as one.
    pub fn triangle(self, is_triangle: bool) -> Self {
        Self { is_triangle, ..self }
    }

    /// Labels the axes in the file's coordinates, if it has them, and draws its triangle as one.
    pub fn dataset(self, dataset: &'a Dataset) -> Self {
        Self { dataset: Some(dataset), ..self.triangle(dataset.is_triangle()) }
    }

    /// Gives cells these proportions, in place of the file's.
    pub fn spacing(self, spacing: Option<&'a [f64]>) -> Self {
        Self { spacing, ..self }
    }

    /// Sets the number that turns a walk's heights into metres.
    pub fn z_scale(self, z_scale: f64) -> Self {
        Self { z_scale, ..self }
    }

    /// Sets the most threads to draw with. The default is one a core.
    pub fn threads(self, threads: Option<usize>) -> Self {
        Self { threads, ..self }
    }

    /// The threads for work on so many cells or pixels.
    pub(crate) fn threads_for(&self, count: usize) -> usize {
        /// With less than this to do, a thread costs more to start than it saves.
        const COUNT_A_THREAD: usize = 1 << 18;
        self.threads.unwrap_or_else(gridway::internal::cores).min(count / COUNT_A_THREAD)
    }

    /// The values that a route would seek.
    pub(crate) fn sought(&self) -> Extreme {
        if self.objective.prefers_larger() { Extreme::High } else { Extreme::Low }
    }

    pub(crate) fn is_walk(&self) -> bool {
        self.objective.is_walk()
    }

    /// Whether the grid holds levels, such as heights or energies, and not costs that add up.
    pub(crate) fn holds_levels(&self) -> bool {
        !self.objective.reads_costs()
    }

    pub(crate) fn is_corridor(&self) -> bool {
        matches!(self.field, Some((_, FieldKind::Corridor | FieldKind::Corridors)))
    }

    /// The places whose numbers a field's catchments hold.
    pub(crate) fn catchment_role(&self) -> Role {
        if self.field.is_some_and(|(field, _)| field.is_towards()) {
            Role::End
        } else {
            Role::Start
        }
    }

    pub(crate) fn all_routes(&self) -> impl Iterator<Item = &'a Route> + Clone {
        self.route.into_iter().chain(self.network.iter().copied())
    }

    pub(crate) fn spots_as(&self, role: Role) -> impl Iterator<Item = &Spot<'a>> {
        self.spots.iter().filter(move |spot| spot.role == role)
    }

    /// What the grid's values are, as far as the question and the file say.
    pub(crate) fn grid_label(&self) -> Option<String> {
        let unit = self.dataset.and_then(Dataset::value_unit);
        match (self.is_walk(), self.z_scale == 1.0) {
            (true, true) => Some(format!("{} (m)", self.words.height)),
            (true, false) => Some(unit.unwrap_or(self.words.height).into()),
            (false, _) => unit.filter(|_| self.holds_levels()).map(Into::into),
        }
    }
}
