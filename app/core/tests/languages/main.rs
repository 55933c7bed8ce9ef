//! Every language's file against the catalog, and the app's rules under a translation.

mod files;
mod reading;
mod translated;
