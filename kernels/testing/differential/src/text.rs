//! `str` and `char`: searching, splitting, parsing and UTF-8.

use core::net::Ipv4Addr;

use crate::digest::{all, bits};
use crate::inputs::{bytes, mix, phrase};

fn numeral(x: u32) -> &'static str {
    const NUMERALS: &str = "0 -1 +255 256 -128 ff 1e3 0.1 -2.5e-7 1e400 inf 4.9e-324 192.168.0.1 \
                            9007199254740993.00000000000000000001 340282366920938463463374607431768211455";
    let numeral = NUMERALS.split(' ').nth(x as usize % 15).unwrap_or_default();
    &numeral[..numeral.len().saturating_sub(x as usize / 15 % 3)]
}

fn character(x: u32) -> char {
    char::from_u32(mix(x, 1) as u32 % (1 << (7 + x % 11))).unwrap_or('?')
}

group! {
    text;

    fn characters(x) { (all(phrase(x, 1).char_indices()), all(phrase(x, 1).chars().rev()), phrase(x, 1).chars().count()) }
    fn compare(x) { (phrase(x, 1).cmp(phrase(x, 2)), phrase(x, 1) == phrase(x / 2 * 2, 1)) }
    fn find_a_character(x) { (phrase(x, 1).find('ö'), phrase(x, 1).rfind(','), phrase(x, 1).find(char::is_numeric)) }
    fn find_a_word(x) { (phrase(x, 1).find("the"), phrase(x, 1).rfind(", "), phrase(x, 1).contains(phrase(x, 2))) }
    fn split(x) { (all(phrase(x, 1).split(',')), phrase(x, 1).split_once('=')) }
    fn words_and_lines(x) { (all(phrase(x, 1).split_whitespace()), all(phrase(x, 1).lines())) }
    fn trim(x) { (phrase(x, 1).trim(), phrase(x, 1).trim_matches(char::is_alphabetic)) }
    fn match_words(x) {
        all(phrase(x, 1).split(' ').map(|word| match word {
            "the" | "The" => 1,
            "crab,," => 2,
            _ if word.eq_ignore_ascii_case("end") => 3,
            _ => 0,
        }))
    }
    fn validate_utf8(x) {
        let cut = phrase(x, 1).as_bytes().get(x as usize % 40..).unwrap_or_default();
        (str::from_utf8(cut).map_err(|error| error.valid_up_to()), all(bytes::<9>(x).utf8_chunks().map(|chunk| chunk.valid())))
    }
    fn encode(x) { (all(phrase(x, 1).encode_utf16()), all(character(x).encode_utf8(&mut [0; 4]).bytes())) }
    fn change_case(x) { (all(character(x).to_uppercase()), all(character(x).to_lowercase())) }
    fn classify(x) { (character(x).is_alphabetic(), character(x).is_whitespace(), character(x).to_digit(36)) }
    fn escape(x) { all(character(x).escape_debug()) }
    fn parse_integers(x) {
        (numeral(x).parse::<u8>().ok(), numeral(x).parse::<u128>().ok(), i32::from_str_radix(numeral(x), 16).ok())
    }
    fn parse_floats(x) { (numeral(x).parse::<f32>().ok().map(bits), numeral(x).parse::<f64>().ok().map(bits)) }
    fn parse_an_address(x) { numeral(x).parse::<Ipv4Addr>().ok().map(Ipv4Addr::to_bits) }
}
