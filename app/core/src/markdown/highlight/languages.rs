//! The languages that are highlighted, and their names.

use super::Token;
use super::syntax::Grammar::{self, Code};
use super::syntax::Trait::{
    AnyCase, Apostrophes, BareText, Calls, CapitalTypes, Characters, Patterns, Sections, Selectors,
};
use super::syntax::{Quote, Syntax};

static NAMES: [(&str, Grammar); 21] = [
    ("rust rs", Code(&RUST)),
    ("javascript js jsx mjs cjs typescript ts tsx mts cts", Code(&JAVASCRIPT)),
    ("python py python3 py3", Code(&PYTHON)),
    ("go golang", Code(&GO)),
    ("c h cpp c++ cc cxx hpp", Code(&C)),
    ("java groovy gradle", Code(&JAVA)),
    ("kotlin kt kts", Code(&KOTLIN)),
    ("csharp cs c#", Code(&C_SHARP)),
    ("swift", Code(&SWIFT)),
    ("ruby rb", Code(&RUBY)),
    ("php", Code(&PHP)),
    ("lua", Code(&LUA)),
    ("shell sh bash zsh ksh console", Code(&SHELL)),
    ("sql postgres postgresql psql mysql sqlite", Code(&SQL)),
    ("json jsonc json5 jsonl ndjson", Code(&JSON)),
    ("yaml yml", Code(&YAML)),
    ("toml ini cfg env dotenv properties", Code(&TOML)),
    ("css scss less", Code(&CSS)),
    ("dockerfile docker containerfile", Code(&DOCKERFILE)),
    ("html htm xhtml xml svg plist vue svelte", Grammar::Markup),
    ("diff patch", Grammar::Diff),
];

/// The name may have more after it, as in `rust,ignore` and `js:app.js`.
pub(super) fn find(language: &str) -> Option<Grammar> {
    let wanted = language.split([',', ':', '{', ' ']).next()?;
    let is_named = |names: &str| names.split(' ').any(|name| name.eq_ignore_ascii_case(wanted));
    NAMES.iter().find(|(names, _)| is_named(names)).map(|(_, grammar)| *grammar)
}

const QUOTES: &[Quote] = &[Quote::line("\""), Quote::line("'")];
const ANNOTATIONS: &[(u8, Token)] = &[(b'@', Token::Function)];
const VARIABLES: &[(u8, Token)] = &[(b'$', Token::Property)];

const C_LIKE: Syntax = Syntax {
    keywords: "",
    types: "",
    line_comments: &["//"],
    block_comment: Some(("/*", "*/")),
    strings: &[Quote::long("\"\"\""), Quote::line("\""), Quote::line("'")],
    word_signs: "",
    sigils: ANNOTATIONS,
    key_sign: None,
    traits: &[Calls, CapitalTypes],
};

const SCRIPT: Syntax = Syntax { line_comments: &["#"], block_comment: None, strings: QUOTES, sigils: &[], ..C_LIKE };

static RUST: Syntax = Syntax {
    keywords: "as async await break const continue crate dyn else enum extern false fn for if impl in let loop match \
        mod move mut pub ref return self Self static struct super trait true type unsafe use where while",
    types: "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize Some Ok Err",
    strings: &[Quote::raw("r##\"", "\"##"), Quote::raw("r#\"", "\"#"), Quote::raw("r\"", "\""), Quote::long("\"")],
    sigils: &[],
    traits: &[Calls, CapitalTypes, Characters],
    ..C_LIKE
};

pub(super) static JAVASCRIPT: Syntax = Syntax {
    keywords: "abstract as async await break case catch class const continue declare default delete do else enum \
        export extends false finally for from function if implements import in instanceof interface keyof let \
        namespace new null of private protected public readonly return satisfies static super switch this throw true \
        try type typeof undefined var void while yield",
    types: "any bigint boolean never number object string symbol unknown",
    strings: &[Quote::long("`"), Quote::line("\""), Quote::line("'")],
    word_signs: "$",
    traits: &[Calls, CapitalTypes, Patterns, Apostrophes],
    ..C_LIKE
};

static PYTHON: Syntax = Syntax {
    keywords: "False None True and as assert async await break case class continue def del elif else except finally \
        for from global if import in is lambda match nonlocal not or pass raise return self try while with yield",
    types: "bool bytes dict float int list object set str tuple",
    strings: &[Quote::long("\"\"\""), Quote::long("'''"), Quote::line("\""), Quote::line("'")],
    sigils: ANNOTATIONS,
    ..SCRIPT
};

static GO: Syntax = Syntax {
    keywords: "break case chan const continue default defer else fallthrough false for func go goto if import \
        interface iota map nil package range return select struct switch true type var",
    types: "any bool byte error float32 float64 int int8 int16 int32 int64 rune string uint uint8 uint16 uint32 uint64",
    strings: &[Quote::raw("`", "`"), Quote::line("\""), Quote::line("'")],
    ..C_LIKE
};

static C: Syntax = Syntax {
    keywords: "NULL auto break case catch class const constexpr continue default delete do else enum explicit extern \
        false for friend goto if inline namespace new noexcept nullptr operator override private protected public \
        return sizeof static struct switch template this throw true try typedef typename union using virtual \
        volatile while",
    types: "bool char double float int int8_t int16_t int32_t int64_t long short signed size_t uint8_t uint16_t \
        uint32_t uint64_t unsigned void",
    sigils: &[(b'#', Token::Keyword)],
    ..C_LIKE
};

static JAVA: Syntax = Syntax {
    keywords: "abstract assert break case catch class continue default do else enum extends false final finally for \
        if implements import instanceof interface new null package private protected public record return sealed \
        static super switch synchronized this throw throws true try var volatile while",
    types: "boolean byte char double float int long short void",
    ..C_LIKE
};

static KOTLIN: Syntax = Syntax {
    keywords: "abstract as break by catch class companion const continue data do else enum false finally for fun if \
        import in init inline interface internal is lateinit null object open override package private protected \
        public return sealed super suspend this throw true try typealias val var when while",
    ..C_LIKE
};

static C_SHARP: Syntax = Syntax {
    keywords: "abstract as async await base break case catch class const continue default delegate do else enum event \
        false finally for foreach get if in init interface internal is lock namespace new null out override partial \
        private protected public readonly record ref return sealed set static struct switch this throw true try \
        typeof using var virtual where while yield",
    types: "bool byte char decimal double float int long object short string uint ulong void",
    strings: &[Quote::raw("\"\"\"", "\"\"\""), Quote::raw("@\"", "\""), Quote::line("\""), Quote::line("'")],
    sigils: &[(b'#', Token::Keyword)],
    ..C_LIKE
};

static SWIFT: Syntax = Syntax {
    keywords: "actor as async await break case catch class continue default defer do else enum extension false \
        fileprivate final for func guard if import in init inout internal is lazy let mutating nil override private \
        protocol public repeat return self some static struct super switch throw throws true try typealias var weak \
        where while",
    ..C_LIKE
};

static RUBY: Syntax = Syntax {
    keywords: "alias and begin break case class def do else elsif end ensure false for if in include module next nil \
        not or private raise require rescue retry return self super then true unless until when while yield",
    block_comment: Some(("\n=begin", "\n=end")),
    sigils: &[(b'@', Token::Property), (b'$', Token::Property)],
    traits: &[Calls, CapitalTypes, Patterns],
    ..SCRIPT
};

static PHP: Syntax = Syntax {
    keywords: "abstract as break case catch class const continue default do echo else elseif enum extends false final \
        finally fn for foreach function if implements include instanceof interface match namespace new null php \
        private protected public readonly require require_once return static switch throw trait true try use while \
        yield",
    types: "array bool float int mixed string void",
    line_comments: &["//", "#"],
    strings: &[Quote::long("\""), Quote::long("'")],
    sigils: VARIABLES,
    ..C_LIKE
};

static LUA: Syntax = Syntax {
    keywords: "and break do else elseif end false for function goto if in local nil not or repeat return then true \
        until while",
    line_comments: &["--"],
    block_comment: Some(("--[[", "]]")),
    strings: &[Quote::raw("[[", "]]"), Quote::line("\""), Quote::line("'")],
    ..SCRIPT
};

static SHELL: Syntax = Syntax {
    keywords: "alias break case cd continue declare do done echo elif else esac eval exec exit export fi for function \
        if in local readonly return set shift source sudo then trap unset until while",
    strings: &[Quote::long("\""), Quote::raw("'", "'")],
    word_signs: "-./",
    sigils: VARIABLES,
    traits: &[Calls, BareText, Apostrophes],
    ..SCRIPT
};

static SQL: Syntax = Syntax {
    keywords: "add all alter and as asc begin between by cascade case check column commit conflict constraint create \
        cross default delete desc distinct do drop else end exists explain false foreign from full grant group having \
        if in index inner insert into is join key left like limit not null offset on or order outer over partition \
        primary references returning right rollback select set table then true union unique update using values view \
        when where with",
    types: "bigint blob boolean char date decimal float int integer json jsonb numeric real serial smallint text \
        timestamp timestamptz uuid varchar",
    line_comments: &["--"],
    strings: &[Quote::raw("'", "'"), Quote::line("\"")],
    sigils: &[(b'@', Token::Property), (b'$', Token::Property)],
    traits: &[Calls, AnyCase],
    ..C_LIKE
};

static JSON: Syntax =
    Syntax { keywords: "false null true", strings: QUOTES, sigils: &[], key_sign: Some(b':'), traits: &[], ..C_LIKE };

static YAML: Syntax = Syntax {
    keywords: "false null true",
    word_signs: "-./",
    sigils: &[(b'&', Token::Type), (b'*', Token::Type)],
    key_sign: Some(b':'),
    traits: &[BareText, Apostrophes, AnyCase],
    ..SCRIPT
};

static TOML: Syntax = Syntax {
    keywords: "false true",
    line_comments: &["#", ";"],
    strings: &[Quote::long("\"\"\""), Quote::raw("'''", "'''"), Quote::line("\""), Quote::line("'")],
    word_signs: "-.",
    key_sign: Some(b'='),
    traits: &[BareText, Apostrophes, Sections],
    ..SCRIPT
};

pub(super) static CSS: Syntax = Syntax {
    keywords: "important",
    line_comments: &[],
    strings: QUOTES,
    word_signs: "-",
    sigils: &[(b'@', Token::Keyword), (b'$', Token::Property)],
    key_sign: Some(b':'),
    traits: &[Calls, Selectors],
    ..C_LIKE
};

static DOCKERFILE: Syntax = Syntax {
    keywords: "ADD ARG AS CMD COPY ENTRYPOINT ENV EXPOSE FROM HEALTHCHECK LABEL ONBUILD RUN SHELL STOPSIGNAL USER \
        VOLUME WORKDIR",
    word_signs: "-./",
    sigils: VARIABLES,
    traits: &[BareText, Apostrophes],
    ..SCRIPT
};
