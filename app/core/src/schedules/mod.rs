//! The rules of schedules.
