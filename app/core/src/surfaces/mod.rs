//! Widgets and A2UI surfaces that an agent shows.
