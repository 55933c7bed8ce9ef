//! Words of schedules.

catalog! {}
