//! The picture in the manual.

use std::fmt::Write;

const SERIES: [(&str, &str); 3] = [
    ("limit", "#b8bec6"),
    ("AVX-512 VBMI", "#1b6ca8"),
    ("AVX2", "#e08a1e"),
];
const LEFT: f64 = 290.0;
const PER_UNIT: f64 = 22.0;

/// An SVG bar chart of each layout's speed-ups, in the order of `SERIES`.
pub fn svg(title: &str, rows: &[(&str, [f64; 3])]) -> String {
    let height = 70 + 48 * rows.len();
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 820 {height}' font-family='sans-serif' font-size='12'>\n\
         <rect width='820' height='{height}' fill='white'/>\n<text x='12' y='24' font-size='15'>{title}</text>\n"
    );
    for (index, (name, colour)) in SERIES.iter().enumerate() {
        let x = LEFT + 130.0 * index as f64;
        writeln!(svg, "<rect x='{x}' y='38' width='11' height='11' fill='{colour}'/><text x='{}' y='48'>{name}</text>", x + 16.0).unwrap();
    }
    for (row, (layout, speedups)) in rows.iter().enumerate() {
        let top = 64 + 48 * row;
        writeln!(
            svg,
            "<text x='{}' y='{}' text-anchor='end' font-family='monospace'>{layout}</text>",
            LEFT - 10.0,
            top + 23
        )
        .unwrap();
        for (index, (speedup, (_, colour))) in speedups.iter().zip(SERIES).enumerate() {
            if speedup.is_nan() {
                continue;
            }
            let (y, width) = (top + 13 * index, speedup * PER_UNIT);
            writeln!(
                svg,
                "<rect x='{LEFT}' y='{y}' width='{width:.0}' height='12' fill='{colour}'/>"
            )
            .unwrap();
            writeln!(
                svg,
                "<text x='{:.0}' y='{}' font-size='11'>{speedup:.1}x</text>",
                LEFT + width + 5.0,
                y + 10
            )
            .unwrap();
        }
    }
    let by_hand = LEFT + PER_UNIT;
    svg + &format!(
        "<path d='M{by_hand} 58V{}' stroke='black' stroke-dasharray='2 3'/>\n</svg>\n",
        height - 8
    )
}
