//! Files as people save them.

use frontend::decode;

fn refusal(bytes: &[u8]) -> String {
    decode(bytes).unwrap_err().to_string()
}

#[test]
fn line_ends_and_a_bom_disappear() {
    assert_eq!(decode(b"\xef\xbb\xbfa\r\nb\rc\n").unwrap(), "a\nb\nc\n");
}

#[test]
fn a_cookie_picks_the_encoding() {
    assert!(decode(b"#!/bin/python\r\n# -*- coding: Latin_1 -*-\r\n'\xe9\x80'").unwrap().ends_with("'é\u{80}'"));
    assert!(decode(b"# vim: set fileencoding=cp1252 :\n'\x80'").unwrap().ends_with("'€'"));
    assert!(decode(b"# coding=shift_jis\n'\x82\xa0'").unwrap().ends_with("'あ'"));
}

#[test]
fn a_cookie_after_code_or_on_the_third_line_is_a_comment() {
    assert_eq!(refusal(b"x = 1\n# coding: latin-1\n'\xe9'"), "3:2: the byte \\xe9 is not valid UTF-8");
    assert_eq!(refusal(b"\n\n# coding: latin-1\n'\xe9'"), "4:2: the byte \\xe9 is not valid UTF-8");
}

#[test]
fn a_wrong_cookie_is_refused() {
    assert_eq!(refusal(b"# coding: nothing\n"), "1:1: unknown encoding: nothing");
    assert_eq!(refusal(b"\xef\xbb\xbf# coding: latin-1\n"), "1:1: encoding problem: latin-1 with BOM");
    assert_eq!(refusal(b"# coding: ascii\n'\xe9'"), "1:1: the file is not valid in its declared encoding, ascii");
    assert_eq!(refusal(b"# coding: cp1252\n'\x81'"), "1:1: the file is not valid in its declared encoding, cp1252");
}
