//! `gridway network`: the routes that join many sites.

use gridway::{Link, Network};
use gridway_job::{Job, Task};
use gridway_picture::wording::{brief, counted, rounded};

use super::Spec;
use crate::report::{Report, Table, length};

/// The report lists this many links.
const MOST_LISTED: usize = 10;

pub(super) const SPEC: Spec = Spec {
    task: Task::Network,
    about: "Find the best set of routes that joins many sites, with their corridors",
    examples: "\
Examples:
  The cheapest roads that join ten villages, and the ground within 10% of each:
    gridway network least-cost examples/terrain/cover.tif \\
      --reclass examples/terrain/resistance.csv --sites examples/terrain/villages.csv \\
      -o links.geojson -o links.png --corridors extra.tif --within 10%
  The lowest passes between neighbouring cells:
    gridway network minimax examples/jacksboro.npy --sites 45,26 288,347 -1,0 \\
      --links neighbours --json",
    json: Some("the sites and the links"),
    adjust: |command| command.mut_arg("sites", |sites| sites.required(true)),
};

pub(super) fn report(job: &Job, network: &Network) -> Report {
    let links = network.links();
    let mut report = match links {
        [] => Report::default(),
        _ => Report::under(table(links, &job.site_names())),
    };
    report.add("sites", network.sites());
    match links.len().saturating_sub(MOST_LISTED) {
        0 => report.add("links", links.len()),
        others => report.add(
            "links",
            format_args!("{}; {others} are left out here, and --json and -o give all", links.len()),
        ),
    }
    report.add("parts", network.parts());
    let total = |of: fn(&Link) -> f64| links.iter().fold(0.0, |total, link| total + of(link));
    if job.question().objective.is_sum() {
        report.add("total", rounded(total(|link| link.route.value().to_f64()), 7));
    }
    report.add("length", length(job, total(|link| link.route.length())));
    if let Some(corridors) = network.corridors() {
        report.add("corridors", counted(job.census(&corridors.as_grid()).open, "cell"));
    }
    report
}

fn table(links: &[Link], names: &[String]) -> Table {
    let mut table = Table::new(["link", "value", "length"].map(String::from));
    for Link { from, to, route, .. } in links.iter().take(MOST_LISTED) {
        let sites = format!("{} - {}", names[*from], names[*to]);
        table.add([sites, brief(route.value(), 7), rounded(route.length(), 5)].map(Some));
    }
    table
}
