//! The objectives that need one label a cell, each as a rule in a file of its own.
//!
//! A smaller label is always better, and a step keeps that order. So the least labels that no step
//! improves are unique, whatever order the steps are tried in, rounding included.

mod batch;
mod cost;
mod costs;
mod fan;
mod join;
mod label;
mod length;
mod pace;
mod peak;
mod rise;
mod rule;
mod seeds;
mod steps;
mod sum;
mod time;
mod walk;

pub(crate) use batch::Batched;
pub(crate) use cost::Cost;
pub(crate) use costs::{CellRule, Costs, Lanes};
pub(crate) use fan::{Fan, Fans, RAYS};
pub(crate) use join::Join;
pub(crate) use label::{Label, best_first};
pub(crate) use length::Length;
pub(crate) use pace::exp;
pub(crate) use peak::Peak;
pub(crate) use rise::{Gentle, Height, Rise};
pub(crate) use rule::{Crossing, Itinerary, MOST_PLANES, Rule, Saturation, Valued};
pub(crate) use seeds::Seeds;
pub(crate) use steps::{StepRule, Steps, Weight};
pub(crate) use sum::{Sum, first_negative_cell, has_cell_beyond};
pub(crate) use time::Time;
pub use walk::Walk;
