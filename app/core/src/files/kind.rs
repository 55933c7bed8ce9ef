//! What a file is, going by its name.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Archive,
    Code,
    Data,
    Image,
    Playable,
    Prose,
    Sheet,
    Other,
}

const EXTENSIONS: [(Kind, &str); 7] = [
    (Kind::Archive, "7z bz2 gz rar tar tgz xz zip zst"),
    (Kind::Code, "bash c cc cjs cpp cs css go h html java js jsx kt lua mjs php py rb rs sh sql swift ts tsx vue zsh"),
    (Kind::Data, "conf env ini json json5 jsonc jsonl lock ndjson toml xml yaml yml"),
    (Kind::Image, "avif bmp gif heic ico jpeg jpg png svg webp"),
    (Kind::Playable, "aac flac m4a mkv mov mp3 mp4 ogg opus wav webm"),
    (Kind::Prose, "doc docx log markdown md mdx pdf rst rtf txt"),
    (Kind::Sheet, "csv db ods sqlite tsv xls xlsx"),
];

impl Kind {
    pub fn of(path: &str) -> Self {
        let extension = path.rsplit_once('.').unwrap_or_default().1;
        let is_listed = |list: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(extension));
        EXTENSIONS.iter().find(|(_, list)| is_listed(list)).map_or(Self::Other, |(kind, _)| *kind)
    }
}
