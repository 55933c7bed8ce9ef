//! The addresses and bytes of the gateway's files.
