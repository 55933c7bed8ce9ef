//! The rules of paired devices.
