//! The terminal client. It knows the server only through the protocol.

pub mod qr;
