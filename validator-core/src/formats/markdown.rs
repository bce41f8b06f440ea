//! Putting foreign text into Markdown.

/// Markdown that shows the text as it is. Only `code` on one line keeps its meaning, as nothing in it is active.
pub(crate) fn inert(text: &str) -> String {
    let lines = text.lines().map(|line| {
        let line = line.trim().replace(char::is_control, " ");
        let parts: Vec<_> = line.split('`').collect();
        let is_balanced = parts.len() % 2 == 1 && !line.contains("``");
        let shown = parts.iter().enumerate().map(|(position, part)| match position {
            _ if is_balanced && position % 2 == 1 => format!("`{part}`"),
            _ if is_balanced || position == 0 => escaped(part),
            _ => format!("\\`{}", escaped(part)),
        });
        shown.collect::<String>()
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn escaped(text: &str) -> String {
    let is_active = |character: char| {
        character.is_ascii_punctuation() && !matches!(character, ',' | '\'' | '"' | '/' | ';' | '?' | '%')
    };
    text.chars().flat_map(|character| is_active(character).then_some('\\').into_iter().chain([character])).collect()
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn links_and_markup_are_escaped_outside_code() {
        assert_eq!(inert("![x](http://a.b) <b> `[c](d)`"), r"\!\[x\]\(http\://a\.b\) \<b\> `[c](d)`");
        assert_eq!(inert("    ``` [a](b)"), r"\`\`\` \[a\]\(b\)");
    }
}
