//! What must not compile, and what the error says.

#[test]
fn errors_point_at_the_field() {
    trybuild::TestCases::new().compile_fail("tests/refused/*.rs");
}
