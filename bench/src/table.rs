/// Prints a Markdown table, row by row.
pub struct Table(());

impl Table {
    /// Prints the title and the heading of each column.
    pub fn new(title: &str, headings: &[&str]) -> Self {
        println!(
            "\n### {title}\n\n| {} |\n{}|",
            headings.join(" | "),
            "|---".repeat(headings.len())
        );
        Self(())
    }

    /// As [`Self::new`], with headings for the labels and then for the figures.
    pub fn with_columns(
        title: &str,
        labels: &[&str],
        figures: impl IntoIterator<Item = String>,
    ) -> Self {
        let figures = Vec::from_iter(figures);
        let figures = figures.iter().map(String::as_str);
        Self::new(
            title,
            &Vec::from_iter(labels.iter().copied().chain(figures)),
        )
    }

    /// Prints a row of `labels`, followed by `figures`. One that is NaN was not measured.
    pub fn row(&self, labels: &[&str], figures: &[f64]) {
        let figures: Vec<_> = figures.iter().map(|figure| rounded(*figure)).collect();
        let cells: Vec<_> = labels
            .iter()
            .copied()
            .chain(figures.iter().map(String::as_str))
            .collect();
        println!("| {} |", cells.join(" | "));
    }

    /// Prints a row of a table of goals: the case, the least ratio wanted, and the one measured.
    pub fn goal(&self, case: &str, goal: f64, measured: f64) {
        let verdict = match measured {
            _ if measured.is_nan() => "not run",
            _ if measured >= goal => "met",
            _ => "**missed**",
        };
        self.row(&[case, &rounded(goal), &rounded(measured), verdict], &[]);
    }

    /// Starts a table for [`Self::goal`].
    pub fn of_goals(title: &str) -> Self {
        Self::new(title, &["Case", "Goal", "Measured", ""])
    }
}

fn rounded(figure: f64) -> String {
    match figure {
        _ if figure.is_nan() => "not run".into(),
        ..10.0 => format!("{figure:.2}"),
        _ => format!("{figure:.1}"),
    }
}

/// `len` bytes in the largest unit that divides it.
pub fn size_label(len: usize) -> String {
    match len.trailing_zeros() {
        20.. => format!("{} MiB", len >> 20),
        10.. => format!("{} KiB", len >> 10),
        _ => format!("{len} B"),
    }
}

/// The mean that suits ratios.
pub fn geometric_mean(ratios: impl IntoIterator<Item = f64>) -> f64 {
    let logs: Vec<_> = ratios.into_iter().map(f64::ln).collect();
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
}

/// The smallest of `ratios`, or NaN unless all were measured.
pub fn worst(ratios: impl IntoIterator<Item = f64>) -> f64 {
    let lower = |a: f64, b: f64| if a.is_nan() || a < b { a } else { b };
    ratios.into_iter().reduce(lower).unwrap_or(f64::NAN)
}
