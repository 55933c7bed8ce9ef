//! Widgets and A2UI surfaces, through the API that the views use.

mod a2ui;
mod documents;
mod properties;
mod requests;
mod rig;
mod rows;
