//! The theme, the font and the size. Each is an attribute of the page, to which the styles give a meaning.

use crate::text::Text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aspect {
    Theme,
    Font,
    Size,
}

/// What is stored, which is nothing for the default, and its name.
pub type Choice = (Option<&'static str>, Text);

const THEMES: &[Choice] = &[
    (None, Text::ThemeSystem),
    (Some("light"), Text::ThemeLight),
    (Some("paper"), Text::ThemePaper),
    (Some("dune"), Text::ThemeDune),
    (Some("sage"), Text::ThemeSage),
    (Some("glacier"), Text::ThemeGlacier),
    (Some("lilac"), Text::ThemeLilac),
    (Some("coral"), Text::ThemeCoral),
    (Some("contrast-day"), Text::ThemeContrastDay),
    (Some("dark"), Text::ThemeDark),
    (Some("slate"), Text::ThemeSlate),
    (Some("abyss"), Text::ThemeAbyss),
    (Some("kelp"), Text::ThemeKelp),
    (Some("ember"), Text::ThemeEmber),
    (Some("lobster"), Text::ThemeLobster),
    (Some("plum"), Text::ThemePlum),
    (Some("midnight"), Text::ThemeMidnight),
    (Some("contrast-night"), Text::ThemeContrastNight),
];

const FONTS: &[Choice] = &[
    (None, Text::FontStandard),
    (Some("wide"), Text::FontWide),
    (Some("serif"), Text::FontSerif),
    (Some("mono"), Text::FontMono),
];

const SIZES: &[Choice] = &[
    (Some("90"), Text::ScaleSmall),
    (None, Text::ScaleMedium),
    (Some("110"), Text::ScaleLarge),
    (Some("125"), Text::ScaleLargest),
];

impl Aspect {
    pub const ALL: [Self; 3] = [Self::Theme, Self::Font, Self::Size];

    /// `static/boot.js` knows these too.
    pub fn id(self) -> &'static str {
        match self {
            Self::Theme => "theme",
            Self::Font => "font",
            Self::Size => "size",
        }
    }

    pub fn choices(self) -> &'static [Choice] {
        match self {
            Self::Theme => THEMES,
            Self::Font => FONTS,
            Self::Size => SIZES,
        }
    }

    /// A value that this release has no styles for looks like the default, and so counts as it.
    pub fn chosen(self, stored: Option<&str>) -> Option<&'static str> {
        self.choices().iter().find(|(id, _)| *id == stored)?.0
    }
}
