//! Characters as keyboards, input methods and clipboards deliver them.
//!
//! The mapping is explicit, because Unicode normalisation misses Chinese numerals and other
//! scripts' digits, and turns `½` into two digits. `client/typing.js` is its twin.

use std::ops::Range;

use super::CodeError;

/// The zero of each run of ten decimal digits (category Nd) in Unicode 17.
#[rustfmt::skip]
const ZEROS: [u32; 77] = [
    0x30, 0x660, 0x6F0, 0x7C0, 0x966, 0x9E6, 0xA66, 0xAE6, 0xB66, 0xBE6, 0xC66, 0xCE6, 0xD66,
    0xDE6, 0xE50, 0xED0, 0xF20, 0x1040, 0x1090, 0x17E0, 0x1810, 0x1946, 0x19D0, 0x1A80, 0x1A90,
    0x1B50, 0x1BB0, 0x1C40, 0x1C50, 0xA620, 0xA8D0, 0xA900, 0xA9D0, 0xA9F0, 0xAA50, 0xABF0, 0xFF10,
    0x104A0, 0x10D30, 0x10D40, 0x11066, 0x110F0, 0x11136, 0x111D0, 0x112F0, 0x11450, 0x114D0,
    0x11650, 0x116C0, 0x116D0, 0x116DA, 0x11730, 0x118E0, 0x11950, 0x11BF0, 0x11C50, 0x11D50,
    0x11DA0, 0x11DE0, 0x11F50, 0x16130, 0x16A60, 0x16AC0, 0x16B50, 0x16D70, 0x1CCF0, 0x1D7CE,
    0x1D7D8, 0x1D7E2, 0x1D7EC, 0x1D7F6, 0x1E140, 0x1E2F0, 0x1E4F0, 0x1E5F1, 0x1E950, 0x1FBF0,
];

const CHINESE_NUMERALS: [&str; 10] =
    ["〇零○", "一壹", "二貳贰兩两", "三參叁", "四肆", "五伍", "六陸陆", "七柒", "八捌", "九玖"];

/// The ASCII that a character stands for, with letters in upper case; otherwise the character.
pub(crate) fn fold(typed: char) -> char {
    let point = u32::from(typed);
    let digit = |value: u32| char::from_digit(value, 10);
    let ascii = match point {
        0..0x80 => Some(typed),
        0xFF01..=0xFF5E => char::from_u32(point - 0xFEE0),
        _ => ZEROS.iter().find_map(|&zero| digit(point.checked_sub(zero)?)).or_else(|| {
            digit(CHINESE_NUMERALS.iter().position(|forms| forms.contains(typed))? as u32)
        }),
    };
    ascii.unwrap_or(typed).to_ascii_uppercase()
}

/// Whether a [folded](fold) character only spaces symbols out, or cannot be seen at all.
pub(crate) fn is_filler(folded: char) -> bool {
    let separator = matches!(
        folded,
        ',' | '.' | '-' | '、' | '。' | '､' | '｡' | '·' | '・' | '‧' | '،' | '\u{2010}'
            ..='\u{2015}' | '−'
    );
    folded.is_whitespace() || separator || is_invisible(folded)
}

/// Whether a character is one of the unseen marks that come along with pasted text.
pub(crate) fn is_invisible(typed: char) -> bool {
    matches!(
        typed,
        '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}'
            | '\u{2060}'..='\u{2069}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}'
    )
}

/// Whether `text` starts with a `#` that is not a spreadsheet's, as in `#N/A` or `#REF!`.
pub(crate) fn starts_comment(text: &str) -> bool {
    let errors = ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!", "SPILL!", "ERROR!"];
    text.strip_prefix('#').is_some_and(|rest| !errors.iter().any(|error| rest.starts_with(error)))
}

/// The symbols in `text`, all of which must be in the `alphabet`.
pub(super) fn symbols(text: &str, alphabet: Range<u8>) -> Result<Vec<u8>, CodeError> {
    let symbol = |typed| {
        let symbol = fold(typed).to_digit(16).map(|symbol| symbol as u8);
        symbol
            .filter(|it| alphabet.contains(it))
            .ok_or_else(|| CodeError::unknown(typed, &alphabet))
    };
    text.chars().filter(|&typed| !is_filler(fold(typed))).map(symbol).collect()
}
