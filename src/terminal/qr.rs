//! A link as a QR code of block characters.

use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

/// Two rows of modules to a line; empty if the link is too long. The blocks are the light modules,
/// which suits a dark terminal. With `colour` they are set white on black, which suits any.
pub fn text(link: &str, colour: bool) -> String {
    let Ok(code) = QrCode::with_error_correction_level(link, EcLevel::L) else {
        return String::new();
    };
    let blocks = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    if !colour || std::env::var_os("NO_COLOR").is_some() {
        return blocks;
    }
    blocks.lines().map(|line| format!("\x1b[97;40m{line}\x1b[0m\n")).collect()
}
