//! Words of paired devices.

catalog! {}
