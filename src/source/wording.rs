//! Phrases that many messages share.

/// The candidate that `word` is most likely a misspelling of.
pub(crate) fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORTH_COMPARING: usize = 64;
    let word = word.to_lowercase();
    let length = word.chars().count();
    if length > LONGEST_WORTH_COMPARING {
        return None;
    }
    let tolerance = (length / 3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= 4 * LONGEST_WORTH_COMPARING)
        .filter_map(|candidate| {
            let lower = candidate.to_lowercase();
            let distance = strsim::osa_distance(&word, &lower);
            let abbreviates = length >= 3 && lower.starts_with(&word);
            (distance <= tolerance || abbreviates).then_some((distance, candidate))
        })
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// The likeliest meaning of an unknown word, or else what there is to choose from.
pub(crate) fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 24;
    let candidates: Vec<&str> = candidates.into_iter().collect();
    if let Some(meant) = closest(word, candidates.iter().copied()) {
        return format!("did you mean `{meant}`?");
    }
    let mut choices: Vec<String> = candidates.iter().take(MOST_LISTED).map(|name| format!("`{name}`")).collect();
    if candidates.len() > MOST_LISTED {
        choices.push(format!("{} more", candidates.len() - MOST_LISTED));
    }
    match choices.len() {
        0 => "there are none to choose from".to_owned(),
        1 => format!("the only one is {}", choices[0]),
        _ => format!("the choices are {}", listed(&choices)),
    }
}

/// "a, b and c".
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// "1 cell", "2 cells".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "1,000,000".
pub(crate) fn grouped(number: impl Into<u64>) -> String {
    indicatif::HumanCount(number.into()).to_string()
}

/// A user's text on one line, with nothing in it that a terminal would obey.
pub(crate) fn plainly(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The word that a help of [`did_you_mean`] suggests.
pub(super) fn suggested(help: &str) -> Option<&str> {
    Some(help.split_once("did you mean `")?.1.split_once("`?")?.0)
}
