//! Chances and shares, as figures and as bars.

/// Never rounded to a certainty that it is not.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        ..=0.0 => "0%".to_owned(),
        ..0.05 => "<0.1%".to_owned(),
        percent @ ..99.95 => format!("{percent:.1}%"),
        ..100.0 => ">99.9%".to_owned(),
        _ => "100%".to_owned(),
    }
}

/// Full only when `share` is.
pub fn bar(share: f64, width: usize) -> String {
    let most = if share >= 1.0 { width } else { width.saturating_sub(1) };
    let full = ((share * width as f64).round() as usize).min(most);
    format!("{}{}", "█".repeat(full), "░".repeat(width - full))
}
